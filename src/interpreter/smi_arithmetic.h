// Operators on Smis, mostly without untagging them. Each returns false if the result is no Smi.
#pragma once

#include "bytecode/instructions.h"
#include "heap/value.h"

namespace i6::internal {

I6_INLINE bool are_smis(Value left, Value right) {
  return ((left.bits() | right.bits()) & Value::reference_tag) == 0;
}

template <Opcode Operation>
I6_INLINE bool try_smi_binary(Value left, Value right, Value& result) {
  I6_ASSERT(are_smis(left, right));
  const auto first = static_cast<int32_t>(left.bits());
  const auto second = static_cast<int32_t>(right.bits());
  const int32_t shift = right.to_smi() & 31;
  int32_t bits = 0;
  bool fits = true;
  if constexpr (Operation == Opcode::Add) {
    fits = !__builtin_add_overflow(first, second, &bits);
  } else if constexpr (Operation == Opcode::Subtract) {
    fits = !__builtin_sub_overflow(first, second, &bits);
  } else if constexpr (Operation == Opcode::Multiply) {
    fits = !__builtin_mul_overflow(first, right.to_smi(), &bits) && (bits != 0 || (first | second) >= 0);
  } else if constexpr (Operation == Opcode::Divide) {
    fits = second > 0 && first % second == 0;
    bits = fits ? first / second * 2 : 0;
  } else if constexpr (Operation == Opcode::Remainder) {
    fits = first >= 0 && second > 0;
    bits = fits ? first % second : 0;
  } else if constexpr (Operation == Opcode::BitAnd) {
    bits = first & second;
  } else if constexpr (Operation == Opcode::BitOr) {
    bits = first | second;
  } else if constexpr (Operation == Opcode::BitXor) {
    bits = first ^ second;
  } else if constexpr (Operation == Opcode::ShiftLeft) {
    const auto shifted = static_cast<int32_t>(static_cast<uint32_t>(left.to_smi()) << shift);
    fits = !__builtin_add_overflow(shifted, shifted, &bits);
  } else if constexpr (Operation == Opcode::ShiftRight) {
    bits = (first >> shift) & ~1;
  } else if constexpr (Operation == Opcode::ShiftRightUnsigned) {
    const uint32_t shifted = static_cast<uint32_t>(left.to_smi()) >> shift;
    fits = shifted <= Value::smi_max;
    bits = static_cast<int32_t>(shifted << 1);
  } else {
    fits = false;
  }
  result = Value::from_bits(bits);
  return fits;
}

template <Opcode Operation>
I6_INLINE bool try_smi_unary(Value operand, Value& result) {
  switch (Operation) {
    case Opcode::Negate:
      return !operand.is_zero() && try_smi_binary<Opcode::Subtract>(Value::smi(0), operand, result);
    case Opcode::BitNot: return try_smi_binary<Opcode::BitXor>(operand, Value::smi(-1), result);
    case Opcode::Increment: return try_smi_binary<Opcode::Add>(operand, Value::smi(1), result);
    case Opcode::Decrement: return try_smi_binary<Opcode::Subtract>(operand, Value::smi(1), result);
    default: result = operand; return true;
  }
}

}  // namespace i6::internal
