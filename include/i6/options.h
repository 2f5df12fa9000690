// The settings of an isolate.
#pragma once

#include <i6/result.h>

#include <chrono>
#include <span>
#include <string_view>
#include <vector>

namespace i6 {

I6_EXPORT std::string_view version();

// Switches for watching and testing the engine: `i6 --help` lists them.
class I6_EXPORT EngineFlags {
 public:
  struct Description {
    std::string_view name;         // With underscores.
    std::string_view placeholder;  // Stands for the value in help. Empty for a flag that takes none.
    std::string_view help;
  };
  static std::span<const Description> table();

  Result<void> set(std::string_view name, std::string_view value = {});

 private:
  friend class detail::Engine;
  std::vector<std::pair<std::string, std::string>> settings_;
};

using Duration = std::chrono::steady_clock::duration;
using TimePoint = std::chrono::steady_clock::time_point;

struct Options {
  // Bytes of heap, with buffers, code and the compilers' memory. A script that needs more ends with an error
  // of kind HeapLimit. The most is 3 GB.
  size_t heap_limit = size_t{2} << 30;
  // Wall time for each entry from the host, and the end of all entries. A script that passes either ends with
  // an error of kind TimeLimit. Setting one starts a thread, which all isolates share.
  Duration time_limit = Duration::max();
  TimePoint deadline = TimePoint::max();
  // The most bytes of the stack that scripts may use, beyond which they get a RangeError.
  size_t stack_size = size_t{4} << 20;
  // Whether to compile, and to help the collector, on other threads. All isolates share them.
  bool allows_background_work = false;
  // Whether Atomics.wait may put the thread to sleep.
  bool can_block = true;
  EngineFlags flags = {};
};

}  // namespace i6
