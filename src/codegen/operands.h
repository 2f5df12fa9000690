// What the macro assembler's instructions take.
#pragma once

#include <cstdint>

#include "heap/value.h"
#include "objects/types.h"

namespace i6::internal {
// Bytecode has registers, operands and labels too.
inline namespace machine {

enum class Register : uint8_t {};
enum class FloatRegister : uint8_t {};
inline constexpr Register no_register{0xff};

// base + (index << shift) + offset
struct Address {
  Register base;
  int32_t offset = 0;
  Register index = no_register;
  uint8_t shift = 0;

  constexpr Address operator+(int32_t more) const { return {base, offset + more, index, shift}; }
};

// A register, a place in memory, or an immediate. At most one operand of an instruction is in memory.
class Operand {
 public:
  constexpr Operand(Register reg) : kind_(Kind::Register), address_{reg} {}
  constexpr Operand(FloatRegister reg) : kind_(Kind::Float), address_{static_cast<Register>(reg)} {}
  constexpr Operand(Address address) : kind_(Kind::Memory), address_(address) {}
  constexpr Operand(int32_t immediate) : kind_(Kind::Immediate), address_{no_register, immediate} {}
  constexpr Operand(uint32_t immediate) : Operand(static_cast<int32_t>(immediate)) {}
  // A Smi, or a cell that never moves.
  constexpr Operand(Value value) : Operand(value.bits()) {}

  constexpr bool is_register() const { return kind_ == Kind::Register; }
  constexpr bool is_float() const { return kind_ == Kind::Float; }
  constexpr bool is_memory() const { return kind_ == Kind::Memory; }
  constexpr bool is_immediate() const { return kind_ == Kind::Immediate; }
  constexpr bool is(Register other) const { return is_register() && reg() == other; }
  constexpr bool is(FloatRegister other) const { return is_float() && float_reg() == other; }
  constexpr bool uses(Register other) const {
    return !is_float() && (address_.base == other || address_.index == other);
  }

  constexpr Register reg() const { return address_.base; }
  constexpr FloatRegister float_reg() const { return static_cast<FloatRegister>(address_.base); }
  constexpr Address address() const { return address_; }
  constexpr int32_t immediate() const { return address_.offset; }

 private:
  enum class Kind : uint8_t { Register, Float, Memory, Immediate };

  Kind kind_;
  Address address_;
};

enum class Width : uint8_t { Byte = 8, Half = 16, Word = 32, Pointer = 64 };

// In pairs of opposites. Below and Above are unsigned.
enum class Condition : uint8_t {
  Overflow,
  NoOverflow,
  Below,
  AboveOrEqual,
  Equal,
  NotEqual,
  BelowOrEqual,
  Above,
  Negative,
  NotNegative,
  Unordered,
  Ordered,
  Less,
  GreaterOrEqual,
  LessOrEqual,
  Greater,
  Zero = Equal,
  NotZero = NotEqual,
};

constexpr Condition negated(Condition condition) {
  return static_cast<Condition>(static_cast<uint8_t>(condition) ^ 1);
}

// The condition that holds for (b, a) when this one does for (a, b).
constexpr Condition swapped(Condition condition) {
  switch (condition) {
    case Condition::Below: return Condition::Above;
    case Condition::Above: return Condition::Below;
    case Condition::BelowOrEqual: return Condition::AboveOrEqual;
    case Condition::AboveOrEqual: return Condition::BelowOrEqual;
    case Condition::Less: return Condition::Greater;
    case Condition::Greater: return Condition::Less;
    case Condition::LessOrEqual: return Condition::GreaterOrEqual;
    case Condition::GreaterOrEqual: return Condition::LessOrEqual;
    default: return condition;
  }
}

// A place in the code being assembled, from MacroAssembler::new_label.
enum class Label : uint32_t {};

}  // namespace machine
}  // namespace i6::internal
