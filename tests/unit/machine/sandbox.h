// The memory in which the tests' functions run: data at the base pointer, a stack, and code.
//
// Compiled code runs as a coroutine. Whenever it calls a routine, exits or returns, it stops, and the test
// can look at every register, change any, and let it go on.
#pragma once

#include <array>
#include <span>

#include "machine/assembled_code.h"
#include "machine/x64/registers.h"

namespace i6::internal::mir {

#ifdef __x86_64__
inline constexpr bool can_run_code = true;
#else
inline constexpr bool can_run_code = false;
#endif

struct Registers {
  // A general register has only the lower half.
  struct Contents {
    uint64_t low;
    uint64_t high;
  };

  Contents& operator[](Register reg) { return contents[number_of(reg)]; }
  const Contents& operator[](Register reg) const { return contents[number_of(reg)]; }

  std::array<Contents, x64::register_count> contents;
};

class Sandbox {
 public:
  static constexpr size_t data_size = 1280;

  // The distances from the base pointer of the places at which code stops.
  static constexpr int32_t stop_size = 16;
  static constexpr int32_t return_stop = -0x10000;
  static constexpr int32_t exit_handler = return_stop + stop_size;
  static constexpr int32_t routine_count = 4;
  static constexpr int32_t routine(uint32_t number) {
    return exit_handler + (static_cast<int32_t>(number + 1) * stop_size);
  }

  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  uint64_t base_pointer() const;
  // Of the function that runs.
  uint64_t frame_pointer() const;
  uint64_t code_start() const;

  void install(const AssembledCode& code);
  // These return the stop that the code has reached. Its return address, if any, is on top of the stack.
  int32_t start(Registers& registers);
  int32_t resume(Registers& registers);

 private:
  uint8_t* mapping_;
};

template <typename T>
T* pointer_to(uint64_t address) {
  return reinterpret_cast<T*>(address);
}

}  // namespace i6::internal::mir
