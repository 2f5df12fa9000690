// The engine's own threads, and the stacks of the host's.
#pragma once

#include <cstdint>

namespace i6::internal {

// Starts a detached thread that receives no signals. Returns false if the system refuses.
[[nodiscard]] bool start_thread(const char* name, void (*run)());

struct StackBounds {
  uintptr_t low = 0;
  uintptr_t high = 0;

  bool contains(uintptr_t address) const { return address - low < high - low; }
};

// The calling thread's. Empty if the system cannot tell.
StackBounds thread_stack();

}  // namespace i6::internal
