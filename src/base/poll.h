// The one limit that serves both stack overflow and interrupts.
//
// Code compares the stack pointer with `limit` at function entries and loop back edges. To interrupt it,
// any thread raises the limit above every stack, so that the next compare fails.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace i6::internal {

enum class Interrupt : uint8_t {
  Terminate = 1,
  HeapLimit = 2,
  TimeLimit = 4,
  CompileFinished = 8,
  CheckHeap = 16,   // The heap limit has been passed, unless there is garbage.
  Sample = 32,      // A profiler wants to know what is running.
  ClearStack = 64,  // See StackCleaner.
};

struct Poll {
  // The interrupts that end a script.
  static constexpr uint32_t stopping_interrupts = static_cast<uint32_t>(Interrupt::Terminate) |
                                                  static_cast<uint32_t>(Interrupt::HeapLimit) |
                                                  static_cast<uint32_t>(Interrupt::TimeLimit);

  std::atomic<uintptr_t> limit{0};
  uintptr_t stack_limit = 0;
  std::atomic<uint32_t> interrupts{0};
  // The bytes that a layer which knows no heap may use for one tree or program.
  size_t working_memory = SIZE_MAX;

  [[gnu::always_inline]] static uintptr_t stack_position() {
    return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  }

  // The quick test: true if the stack is full or an interrupt waits.
  [[gnu::always_inline]] bool is_due() const {
    return stack_position() < limit.load(std::memory_order_relaxed);
  }
  bool stack_is_full() const { return stack_position() < stack_limit; }

  // For layers that cannot serve interrupts (the parsers, the regexp matcher): true if they must give up
  // and let their caller find out why.
  bool must_stop() const { return is_due() && (stack_is_full() || is_stopping()); }
  // Whether the script will end at its next poll.
  bool is_stopping() const { return (interrupts.load(std::memory_order_relaxed) & stopping_interrupts) != 0; }

  bool is_requested(Interrupt interrupt) const {
    return (interrupts & static_cast<uint32_t>(interrupt)) != 0;
  }

  void request(Interrupt interrupt) {
    interrupts.fetch_or(static_cast<uint32_t>(interrupt));
    limit.store(UINTPTR_MAX);
  }

  void withdraw(Interrupt interrupt) { interrupts.fetch_and(~static_cast<uint32_t>(interrupt)); }

  uint32_t take_interrupts() {
    limit.store(stack_limit);
    return interrupts.exchange(0);
  }

  void set_stack_limit(uintptr_t address) {
    stack_limit = address;
    limit.store(address);
    if (interrupts.load() != 0) limit.store(UINTPTR_MAX);
  }
};

}  // namespace i6::internal
