// Optimized code holds objects and contexts weakly, unless it is running.
//
// Code that guesses a callee or a context has it as a constant. Held strongly, that would keep all that it
// leads to, such as the whole of a lazy stream, for as long as the function lives. Once such a constant has
// died the guess cannot hold any more, and the code is discarded.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

void weaken_constants(const Code* code);
// Before a major collection looks at the stack. Allocates nothing.
void strengthen_running_constants(Heap& heap);
// After a major collection. Allocates nothing.
void discard_code_with_dead_constants(Heap& heap);

}  // namespace i6::internal
