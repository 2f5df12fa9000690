// A function that has not run for several major collections gives up its bytecode, and with that its feedback
// and baseline code. Its next call compiles it again.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// HeapHooks::before_marking
void flush_cold_functions(Heap& heap, std::span<const uint32_t> stack_roots);

}  // namespace i6::internal
