// Each worker has a heap of its own, and messages wait outside any heap. This bounds all of that together.
#pragma once

#include <cstddef>

namespace i6::shell {

// Ends the shell if the process has come to use much more than one full heap. From the first call on, a
// thread keeps checking. Among hundreds of workers that thread may not get its turn, so each one calls this
// too.
void watch_process_memory(size_t heap_limit);

}  // namespace i6::shell
