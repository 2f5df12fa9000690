// Each worker has a heap of its own, and messages wait outside any heap. This bounds all of that together.
#pragma once

#include <cstddef>

namespace i6::shell {

// From the first call on, a thread ends the shell if the process comes to use much more than one full heap.
void watch_process_memory(size_t heap_limit);

}  // namespace i6::shell
