// The few things about the machine's stack and registers that C++ has no words for.
#pragma once

#include <cstdint>

#include "base/check.h"

namespace i6::internal {

// The lower end of the caller's frame. The frames of its callees lie below.
I6_INLINE uintptr_t stack_pointer() {
  uintptr_t address = 0;
#if defined(__x86_64__)
  asm volatile("mov %%rsp, %0" : "=r"(address));
#elif defined(__aarch64__)
  asm volatile("mov %0, sp" : "=r"(address));
#else
  address = []() __attribute__((noinline)) { return reinterpret_cast<uintptr_t>(__builtin_dwarf_cfa()); }();
#endif
  return address;
}

// Overwrites the dead part of the stack, just below the caller's frame. The next frames to lie there then
// hold nothing stale in the words that they leave unused.
void clear_dead_stack();

// Makes the calling function save all the registers that calls preserve, on its entry and unmangled.
#define I6_SAVE_PRESERVED_REGISTERS() __builtin_unwind_init()

// The same, and then sets them to zero, so that callees which save them do not store the values of callers.
I6_INLINE void clear_preserved_registers() {
#if defined(__x86_64__)
  asm volatile(
      "xor %%ebx, %%ebx; xor %%r12d, %%r12d; xor %%r13d, %%r13d; xor %%r14d, %%r14d; xor %%r15d, %%r15d"
      :
      :
      : "rbx", "r12", "r13", "r14", "r15", "cc");
#elif defined(__aarch64__)
  asm volatile(".irp n, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28\n mov x\\n, xzr\n .endr"
               :
               :
               : "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28");
#endif
}

}  // namespace i6::internal
