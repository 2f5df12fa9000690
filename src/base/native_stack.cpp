#include "base/native_stack.h"

#include <cstring>

namespace i6::internal {

I6_NOINLINE uintptr_t stack_pointer() { return reinterpret_cast<uintptr_t>(__builtin_dwarf_cfa()); }

// AddressSanitizer would move the array off the stack.
__attribute__((noinline, no_sanitize("address"))) void clear_dead_stack() {
  // Several levels of built-ins, and well within the reserve below the stack's limit.
  char dead[4096];
  std::memset(dead, 0, sizeof(dead));
  asm volatile("" : : "r"(dead) : "memory");
}

}  // namespace i6::internal
