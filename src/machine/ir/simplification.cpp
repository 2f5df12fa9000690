// Simplifications that look only at an operation and its inputs: constants, identities, and cheaper
// operations with the same result.
#include <bit>
#include <utility>

#include "machine/ir/builder.h"

namespace i6::internal::mir {
namespace {

bool fits_int32(int64_t number) { return number == static_cast<int32_t>(number); }

uint64_t as_unsigned(Type type, int64_t bits) { return is_wide(type) ? bits : static_cast<uint32_t>(bits); }

bool is_commutative(Opcode opcode) {
  switch (opcode) {
    case Opcode::Add:
    case Opcode::Multiply:
    case Opcode::MultiplyHighUnsigned:
    case Opcode::And:
    case Opcode::Or:
    case Opcode::Xor: return true;
    default: return false;
  }
}

std::optional<int64_t> evaluate(Opcode opcode, Type type, int64_t left, int64_t right) {
  const uint64_t first = as_unsigned(type, left);
  const uint64_t second = as_unsigned(type, right);
  const uint64_t count = second % bit_count(type);
  switch (opcode) {
    case Opcode::Add: return first + second;
    case Opcode::Subtract: return first - second;
    case Opcode::Multiply: return first * second;
    case Opcode::And: return first & second;
    case Opcode::Or: return first | second;
    case Opcode::Xor: return first ^ second;
    case Opcode::ShiftLeft: return first << count;
    case Opcode::ShiftRight: return (is_wide(type) ? left : static_cast<int32_t>(left)) >> count;
    case Opcode::ShiftRightUnsigned: return first >> count;
    default: return std::nullopt;
  }
}

std::optional<bool> evaluate(Condition condition, Type type, int64_t left, int64_t right) {
  const bool is_opposite = (static_cast<uint8_t>(condition) & 1) != 0;
  switch (is_opposite ? negated(condition) : condition) {
    case Condition::Equal: return (left == right) != is_opposite;
    case Condition::Less: return (left < right) != is_opposite;
    case Condition::Greater: return (left > right) != is_opposite;
    case Condition::Below: return (as_unsigned(type, left) < as_unsigned(type, right)) != is_opposite;
    case Condition::Above: return (as_unsigned(type, left) > as_unsigned(type, right)) != is_opposite;
    case Condition::ShareBits: return ((left & right) != 0) != is_opposite;
    default: return std::nullopt;
  }
}

}  // namespace

ValueId Builder::simplify_binary(Opcode opcode, ValueId left, ValueId right, Type type) {
  if (!is_integer(type)) return no_value;
  const auto widened = [&](ValueId value) -> std::optional<int64_t> {
    const std::optional<int64_t> bits = constant_in(value);
    if (!bits || !is_wide(type)) return bits;
    return as_unsigned(type_of(value), *bits);
  };
  const std::optional<int64_t> first = widened(left);
  const std::optional<int64_t> second = widened(right);
  if (first && second) {
    const std::optional<int64_t> result = evaluate(opcode, type, *first, *second);
    if (result) return constant(type, *result);
  }
  if (first && !second && is_commutative(opcode)) return binary(opcode, right, left, type);
  if (second) return simplify_with_constant(opcode, left, *second, type);
  if (opcode == Opcode::Or || opcode == Opcode::Xor) return find_rotation(left, right, type);
  return no_value;
}

ValueId Builder::simplify_with_constant(Opcode opcode, ValueId left, int64_t right, Type type) {
  // The input can stand for the result only if the collector is told about both, or about neither.
  const ValueId unchanged = type_of(left) == type ? left : no_value;
  const Instruction inner = function_[left];
  const bool has_inner_constant =
      inner.type == type && inner.inputs[1] != no_value && constant_in(inner.inputs[1]);
  const uint64_t natural = as_unsigned(type, right);
  switch (opcode) {
    case Opcode::Add:
      if (has_inner_constant && inner.opcode == Opcode::Add && !is_tagged(type) &&
          type_of(inner.inputs[1]) == type) {
        const uint64_t sum = natural + static_cast<uint64_t>(function_[inner.inputs[1]].bits);
        return binary(opcode, inner.inputs[0], constant(type, static_cast<int64_t>(sum)), type);
      }
      return right == 0 ? unchanged : no_value;
    case Opcode::Subtract:
      return binary(Opcode::Add, left, constant(type, static_cast<int64_t>(-natural)), type);
    case Opcode::Multiply:
      if (!std::has_single_bit(natural)) return no_value;
      return binary(Opcode::ShiftLeft, left, std::countr_zero(natural), type);
    case Opcode::And: return right == -1 ? unchanged : no_value;
    case Opcode::Or:
    case Opcode::Xor: return right == 0 ? unchanged : no_value;
    case Opcode::ShiftRight:
      // Scripts extend the sign of a byte with `x << 24 >> 24`.
      if (has_inner_constant && inner.opcode == Opcode::ShiftLeft && type == Type::I32 &&
          function_[inner.inputs[1]].bits == right && (right == 24 || right == 16))
        return extend(type, right == 24 ? Access::Signed8 : Access::Signed16, inner.inputs[0]);
      [[fallthrough]];
    case Opcode::ShiftLeft:
    case Opcode::ShiftRightUnsigned:
    case Opcode::RotateRight: return natural % bit_count(type) == 0 ? unchanged : no_value;
    case Opcode::DivideUnsigned:
      if (std::has_single_bit(natural))
        return binary(Opcode::ShiftRightUnsigned, left, std::countr_zero(natural), type);
      return type == Type::I32 && natural != 0 ? divide_by_constant(left, natural) : no_value;
    case Opcode::RemainderUnsigned: {
      if (std::has_single_bit(natural))
        return binary(Opcode::And, left, constant(type, static_cast<int64_t>(natural - 1)), type);
      if (type != Type::I32 || natural == 0) return no_value;
      const ValueId multiple =
          binary(Opcode::Multiply, divide_by_constant(left, natural), constant(type, right));
      return binary(Opcode::Subtract, left, multiple, type);
    }
    default: return no_value;
  }
}

// `x << n | x >>> (32 - n)`, in either order.
ValueId Builder::find_rotation(ValueId left, ValueId right, Type type) {
  Instruction up = function_[left];
  Instruction down = function_[right];
  if (up.opcode == Opcode::ShiftRightUnsigned) std::swap(up, down);
  if (up.opcode != Opcode::ShiftLeft || down.opcode != Opcode::ShiftRightUnsigned ||
      up.inputs[0] != down.inputs[0] || up.type != type || down.type != type)
    return no_value;
  const std::optional<int64_t> up_count = constant_in(up.inputs[1]);
  const std::optional<int64_t> down_count = constant_in(down.inputs[1]);
  if (!up_count || !down_count) return no_value;
  const int64_t mask = bit_count(type) - 1;
  if ((*up_count & mask) + (*down_count & mask) != bit_count(type)) return no_value;
  return binary(Opcode::RotateRight, up.inputs[0], down.inputs[1], type);
}

// A reciprocal with 64 bits of fraction, rounded up, gives the exact quotient of any 32-bit dividend.
ValueId Builder::divide_by_constant(ValueId dividend, uint32_t divisor) {
  const ValueId reciprocal = i64(static_cast<int64_t>((UINT64_MAX / divisor) + 1));
  if (is_wide(type_of(dividend))) dividend = extend(Type::I32, Access::Whole, dividend);
  return extend(Type::I32, Access::Whole,
                binary(Opcode::MultiplyHighUnsigned, dividend, reciprocal, Type::I64));
}

ValueId Builder::simplify_extension(Type type, Access access, ValueId input) {
  const std::optional<int64_t> bits = constant_in(input);
  if (!bits) return access == Access::Whole && type == type_of(input) ? input : no_value;
  switch (access) {
    case Access::Whole: return constant(type, static_cast<int64_t>(as_unsigned(type_of(input), *bits)));
    case Access::Signed8: return constant(type, static_cast<int8_t>(*bits));
    case Access::Unsigned8: return constant(type, static_cast<uint8_t>(*bits));
    case Access::Signed16: return constant(type, static_cast<int16_t>(*bits));
    case Access::Unsigned16: return constant(type, static_cast<uint16_t>(*bits));
    case Access::Signed32: return constant(type, static_cast<int32_t>(*bits));
    case Access::Unsigned32: return constant(type, static_cast<uint32_t>(*bits));
  }
  return no_value;
}

std::optional<bool> Builder::simplify(Test& test) {
  if (test.right == no_value || !is_integer(type_of(test.left))) return std::nullopt;
  const std::optional<int64_t> left = constant_in(test.left);
  const std::optional<int64_t> right = constant_in(test.right);
  if (left && right) return evaluate(test.condition, type_of(test.left), *left, *right);
  if (left) {
    test = {swapped(test.condition), test.right, test.left};
    return simplify(test);
  }
  const Instruction& tested = function_[test.left];
  const bool is_equality = test.condition == Condition::Equal || test.condition == Condition::NotEqual;
  if (is_equality && right == 0 && tested.opcode == Opcode::And &&
      is_wide(type_of(tested.inputs[0])) == is_wide(tested.type) &&
      is_wide(type_of(tested.inputs[1])) == is_wide(tested.type)) {
    const Condition condition =
        test.condition == Condition::Equal ? Condition::ShareNoBits : Condition::ShareBits;
    test = {condition, tested.inputs[0], tested.inputs[1]};
  }
  return std::nullopt;
}

// Constants move into the offset, as far as they fit.
void Builder::simplify(Address& address) const {
  const auto try_adding = [&](int64_t more) {
    if (!fits_int32(more) || !fits_int32(address.offset + more)) return false;
    address.offset += static_cast<int32_t>(more);
    return true;
  };
  if (const std::optional<int64_t> index =
          address.index == no_value ? std::nullopt : constant_in(address.index)) {
    const uint64_t scaled = as_unsigned(type_of(address.index), *index) << address.shift;
    if (try_adding(static_cast<int64_t>(scaled))) address.index = no_value;
  }
  const Instruction& sum = function_[address.base];
  if (sum.opcode != Opcode::Add || !is_wide(type_of(sum.inputs[0]))) return;
  // The collector must go on seeing something that holds the cell.
  if (is_tagged(sum.type) && !is_tagged(type_of(sum.inputs[0])) && sum.inputs[0] != base_pointer_) return;
  const std::optional<int64_t> term = constant_in(sum.inputs[1]);
  if (term && try_adding(static_cast<int64_t>(as_unsigned(type_of(sum.inputs[1]), *term))))
    address.base = sum.inputs[0];
}

}  // namespace i6::internal::mir
