// What the engine asks of the system's memory, beside mapping it.
#pragma once

#include <cstddef>

namespace i6::internal {

// 4 KB on x86-64, and up to 64 KB on AArch64.
size_t system_page_size();

// Whether the system would grant so many more bytes just now. `operator new` and GMP end the process if it
// refuses, so work that uses them asks first. Less than a megabyte is taken for granted.
bool system_has_room(size_t bytes);

}  // namespace i6::internal
