// Where a piece of optimized code is entered.
#pragma once

#include <cstdint>

namespace i6::internal {

class EntryPoint {
 public:
  // At the function's start, by a general or a direct call.
  static constexpr EntryPoint main() { return EntryPoint(-1); }
  // The same, with doubles in registers: see runtime/calls/frame.h.
  static constexpr EntryPoint unboxed() { return EntryPoint(-2); }
  // From a frame that is running, at the header with this offset.
  static constexpr EntryPoint loop(int32_t offset) { return EntryPoint(offset); }
  static constexpr EntryPoint from_bits(int32_t bits) { return EntryPoint(bits); }

  bool operator==(const EntryPoint&) const = default;
  constexpr bool is_loop() const { return bits_ >= 0; }
  constexpr int32_t loop_offset() const { return bits_; }
  constexpr int32_t bits() const { return bits_; }

 private:
  constexpr explicit EntryPoint(int32_t bits) : bits_(bits) {}

  int32_t bits_;
};

}  // namespace i6::internal
