// What the macro assembler's operations take.
#pragma once

#include <cstdint>

#include "heap/value.h"
#include "machine/registers.h"
#include "objects/types.h"

namespace i6::internal {
// Bytecode has registers, operands and labels too.
inline namespace machine {

using mir::Condition;
using mir::no_register;
using mir::Register;
using mir::RegisterSet;

// base + (index << shift) + offset. The shift is at most three.
struct Address {
  constexpr Address(Register start, int32_t bytes = 0, Register scaled = no_register, uint8_t scale = 0)
      : base(start), index(scaled), shift(scale), offset(bytes) {}

  constexpr Address operator+(int32_t more) const { return {base, offset + more, index, shift}; }

  Register base;
  Register index;
  uint8_t shift;
  int32_t offset;
};

// A register, a place in memory, or an immediate. It fits in one word, and so is cheap to pass.
class Operand {
 public:
  constexpr Operand(Register reg) : kind_(Kind::Register), base_(reg) {}
  constexpr Operand(Address address)
      : kind_(Kind::Memory),
        base_(address.base),
        index_(address.index),
        shift_(address.shift),
        number_(address.offset) {}
  // For an operation on pointers, its sign is extended.
  constexpr Operand(int32_t immediate) : kind_(Kind::Immediate), number_(immediate) {}
  constexpr Operand(uint32_t immediate) : Operand(static_cast<int32_t>(immediate)) {}
  // A Smi, or a cell that never moves.
  constexpr Operand(Value value) : Operand(value.bits()) {}

  constexpr bool is_register() const { return kind_ == Kind::Register; }
  constexpr bool is_memory() const { return kind_ == Kind::Memory; }
  constexpr bool is_immediate() const { return kind_ == Kind::Immediate; }
  constexpr bool is(Register other) const { return is_register() && base_ == other; }
  constexpr bool uses(Register other) const { return base_ == other || index_ == other; }

  constexpr Register reg() const { return base_; }
  constexpr Address address() const { return {base_, number_, index_, shift_}; }
  constexpr int32_t immediate() const { return number_; }

 private:
  enum class Kind : uint8_t { Register, Memory, Immediate };

  Kind kind_;
  Register base_ = no_register;
  Register index_ = no_register;
  uint8_t shift_ = 0;
  int32_t number_ = 0;
};

enum class Width : uint8_t { Byte = 8, Half = 16, Word = 32, Pointer = 64 };

// A place in the code being assembled, from MacroAssembler::new_label.
enum class Label : uint32_t {};

}  // namespace machine
}  // namespace i6::internal
