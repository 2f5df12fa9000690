// Collects instructions, labels and sets, and lays them out as a `Program`.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/check.h"
#include "regexp/program.h"

namespace i6::internal::regexp {

enum class Label : uint32_t {};

class ProgramBuilder {
 public:
  Label new_label();
  void bind(Label label);
  // Makes an unbound label another name for `other`.
  void alias(Label label, Label other);

  // Returns the instruction's place, for `erase`.
  size_t emit(Instruction instruction);
  size_t emit(Instruction instruction, Label target);
  void jump(Label target) { emit({Opcode::Jump}, target); }
  void erase(size_t place);

  // Code that runs only after a failure is kept out of the way, after all the rest.
  template <typename Emit>
  Label out_of_line(Emit emit_code) {
    I6_ASSERT(section_ == Hot);
    const Label label = new_label();
    section_ = Cold;
    bind(label);
    emit_code();
    section_ = Hot;
    return label;
  }

  uint32_t add_set(CodePointRanges ranges);

  // Grows with each instruction that does more than branch.
  size_t effect_count() const { return effect_count_; }
  size_t size_in_bytes() const;

  // Completes `header` and puts it in front.
  std::vector<uint32_t> finish(Program header);

 private:
  enum Section : uint8_t { Hot, Cold, Alias };

  struct Entry {
    Instruction instruction;
    bool is_live = true;
  };

  struct Place {
    Section section;
    uint32_t index;  // For an alias, the other label.
  };

  void resolve_labels();
  void keep_reachable();

  std::vector<Entry> sections_[2];
  Section section_ = Hot;
  std::vector<Place> labels_;
  std::vector<uint32_t> set_words_;
  std::map<std::u32string, uint32_t> set_names_;
  size_t effect_count_ = 0;
};

}  // namespace i6::internal::regexp
