#include "base/system/native_stack.h"

#include <cstring>

namespace i6::internal {

// AddressSanitizer would move the array off the stack.
__attribute__((noinline, no_sanitize("address"))) void clear_dead_stack() {
  // Several levels of built-ins, and well within the reserve below the stack's limit.
  char dead[4096];
  std::memset(dead, 0, sizeof(dead));
  asm volatile("" : : "r"(dead) : "memory");
}

}  // namespace i6::internal
