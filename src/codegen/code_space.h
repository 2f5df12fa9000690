// The memory for an isolate's machine code, just below its cage. It is never writable and executable at once.
#pragma once

#include <cstdio>
#include <map>
#include <string>
#include <string_view>

#include "base/system/image_file.h"
#include "codegen/disassembler.h"
#include "codegen/macro_assembler.h"
#include "codegen/routines.h"
#include "heap/forbidding_scopes.h"
#include "runtime/isolate.h"

namespace i6::internal {

// The code of a snapshot. It is empty if the isolate had no code space.
struct CodeImage {
  Section bytes;
  Routines routines;
};

class CodeSpace {
 public:
  // Null under --jitless, on another CPU, or where executable memory is denied. The first call creates the
  // space.
  static CodeSpace* of(Isolate& isolate);

  static CodeImage save(Isolate& isolate, ImageWriter& writer);
  // Returns false if code cannot run here. Restored code is never freed or written to.
  [[nodiscard]] static bool restore(Isolate& isolate, const ImageFile& file, const CodeImage& image);

  // While one exists no code of the isolate may run, since what is installed stays writable until the end.
  class Batch {
   public:
    explicit Batch(Isolate& isolate);
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;
    ~Batch();

   private:
    CodeSpace* space_;
    NoScriptScope no_script_;
  };

  explicit CodeSpace(Isolate& isolate);
  CodeSpace(const CodeSpace&) = delete;
  CodeSpace& operator=(const CodeSpace&) = delete;
  ~CodeSpace();

  // Returns null if the space is full, or cannot be written to. The memory is freed when the cell dies.
  // `name` is for logs and profilers, and may be empty unless `wants_names`.
  Code* install(const AssembledCode& assembled, Code::Kind kind, std::string_view name);
  [[nodiscard]] bool install(Code* code, const AssembledCode& assembled, std::string_view name);
  bool wants_names() const;

  void print(const Code* code, std::string_view title, std::span<const CodeComment> comments = {},
             uint32_t data_size = 0) const;

  const Routines& routines() const { return routines_; }
  // Runs the code at `entry` as if it were the function's, from the top frame.
  Value enter(int32_t entry, JSFunction* function, const void* values, uint32_t argument_count,
              Value new_target) const;

 private:
  struct Allocation {
    uint32_t size;
    std::string logged_name;
  };

  void start_afresh();
  void open();
  bool load(const ImageFile& file, Section bytes);
  bool protect(int32_t start, size_t size, int protection);
  bool make_writable(int32_t start, int32_t size);
  bool make_executable();
  int32_t allocate(uint32_t size);
  void free(int32_t start);
  bool write(int32_t start, const AssembledCode& assembled, std::string_view name);

  Isolate& isolate_;
  Routines routines_{};
  enum class State : uint8_t { Empty, Usable, Denied } state_ = State::Empty;
  int32_t top_ = cage::code_offset;
  // What is writable now, in whole pages.
  int32_t writable_begin_ = 0;
  int32_t writable_end_ = 0;
  uint32_t open_batches_ = 0;
  std::map<int32_t, Allocation> allocations_;
  std::multimap<uint32_t, int32_t> free_runs_;  // By size.
  std::FILE* perf_map_ = nullptr;
};

}  // namespace i6::internal
