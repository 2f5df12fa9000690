#include "runtime/operations/operators.h"

#include "objects/long_work.h"
#include "runtime/errors/errors.h"
#include "runtime/numbers/bigint.h"

namespace i6::internal {
namespace {

uint8_t hints_for_operands(const Heap& heap, Value left, Value right) {
  const uint8_t hints = hint_for(heap, left) | hint_for(heap, right);
  const bool is_mixed =
      (left.is_smi() || right.is_smi()) && (hints & (SawInternedString | SawString | SawObject)) != 0;
  return is_mixed ? hints | SawOther : hints;
}

Completion<Value> concatenate(Isolate& isolate, Value left, Value right) {
  String* first = TRY(to_string(isolate, left));
  return String::concat(isolate, first, TRY(to_string(isolate, right)));
}

}  // namespace

double exponentiate(double base, double exponent) {
  if (std::isnan(exponent) || (std::fabs(base) == 1 && std::isinf(exponent))) return NAN;
  return exponent == 2 ? base * base : std::pow(base, exponent);
}

double remainder_of(double dividend, double divisor) {
  constexpr int fraction_bits = 52;
  constexpr uint64_t leading_bit = uint64_t{1} << fraction_bits;
  constexpr uint64_t infinite_exponent = 0x7ff;
  if (std::fabs(dividend) < std::fabs(divisor)) return dividend;
  const auto dividend_bits = std::bit_cast<uint64_t>(std::fabs(dividend));
  const auto divisor_bits = std::bit_cast<uint64_t>(std::fabs(divisor));
  const uint64_t dividend_exponent = dividend_bits >> fraction_bits;
  const uint64_t divisor_exponent = divisor_bits >> fraction_bits;
  // The C library finds one bit of the quotient at a time. It gets only what is not finite, or is tiny.
  if (std::max(dividend_exponent, divisor_exponent) == infinite_exponent || divisor_exponent <= fraction_bits)
    return std::fmod(dividend, divisor);

  // Both are whole multiples of the divisor's last place, so this is a long division of integers.
  const uint64_t modulus = (divisor_bits % leading_bit) | leading_bit;
  unsigned __int128 rest = (dividend_bits % leading_bit) | leading_bit;
  uint64_t distance = dividend_exponent - divisor_exponent;
  do {
    const uint64_t step = std::min<uint64_t>(distance, 63);
    rest = (rest << step) % modulus;
    distance -= step;
  } while (distance != 0);
  const auto last_place = std::bit_cast<double>((divisor_exponent - fraction_bits) << fraction_bits);
  return std::copysign(static_cast<double>(static_cast<int64_t>(rest)) * last_place, dividend);
}

uint8_t hint_for(const Heap& heap, Value value) {
  if (is_number(heap, value)) return hint_for_number(value, number_value(heap, value));
  if (value.is<JSObject>(heap)) return SawObject;
  if (const auto* string = value.try_as<String>(heap))
    return string->is_interned() ? SawInternedString : SawString;
  return value.as<HeapObject>(heap)->has_map(StaticMap::Oddball) ? SawOddball : SawOther;
}

Completion<Value> binary_operation(Isolate& isolate, Value left, Value right, Opcode operation,
                                   uint8_t* hints) {
  if (operation == Opcode::Add && left.is<String>(isolate) && right.is<String>(isolate)) {
    *hints |= SawString;
    return String::concat(isolate, left.as<String>(isolate), right.as<String>(isolate));
  }
  if (left.is<BigInt>(isolate) && right.is<BigInt>(isolate)) {
    *hints |= is_small(left.as<BigInt>(isolate)) && is_small(right.as<BigInt>(isolate))
                  ? SawOther
                  : SawOther | SawDouble;
    return bigint_binary(isolate, operation, left.as<BigInt>(isolate), right.as<BigInt>(isolate));
  }
  *hints |= hints_for_operands(isolate, left, right);
  if (operation == Opcode::Add) {
    if ((left.is<String>(isolate) && right.is_smi()) || (left.is_smi() && right.is<String>(isolate)))
      return concatenate(isolate, left, right);
    left = TRY(to_primitive(isolate, left));
    right = TRY(to_primitive(isolate, right));
    if (left.is<String>(isolate) || right.is<String>(isolate)) return concatenate(isolate, left, right);
  }
  left = TRY(to_numeric(isolate, left));
  right = TRY(to_numeric(isolate, right));
  if (left.is<BigInt>(isolate) != right.is<BigInt>(isolate))
    return throw_type_error(isolate, messages::mixed_bigint);
  if (left.is<BigInt>(isolate))
    return bigint_binary(isolate, operation, left.as<BigInt>(isolate), right.as<BigInt>(isolate));
  const Value result = make_number(
      isolate, apply_to_numbers(operation, number_value(isolate, left), number_value(isolate, right)));
  *hints |= hint_for_result(result, number_value(isolate, result));
  return result;
}

BinaryFunction* binary_function_for(Opcode operation) {
  switch (operation) {
#define I6_CASE(name, unused) \
  case Opcode::name: return binary_operation<Opcode::name>;
    I6_BINARY_OPERATIONS(I6_CASE, )
#undef I6_CASE
    default: I6_UNREACHABLE();
  }
}

Completion<Value> unary_operation(Isolate& isolate, Value operand, Opcode operation, uint8_t* hints) {
  if (const auto* bigint = operand.try_as<BigInt>(isolate);
      bigint != nullptr && operation != Opcode::ToNumber) {
    *hints |= SawOther;
    return operation == Opcode::ToNumeric ? Completion<Value>(operand)
                                          : bigint_unary(isolate, operation, bigint);
  }
  *hints |= hint_for(isolate, operand);
  if (operation == Opcode::ToNumber)
    return is_number(isolate, operand) ? operand : make_number(isolate, TRY(to_number(isolate, operand)));
  operand = TRY(to_numeric(isolate, operand));
  if (operation == Opcode::ToNumeric) return operand;
  if (const auto* bigint = operand.try_as<BigInt>(isolate)) return bigint_unary(isolate, operation, bigint);
  double number = number_value(isolate, operand);
  switch (operation) {
    case Opcode::Negate: number = -number; break;
    case Opcode::BitNot: number = ~double_to_int32(number); break;
    case Opcode::Increment: ++number; break;
    default: --number;
  }
  const Value result = make_number(isolate, number);
  *hints |= hint_for_result(result, number);
  return result;
}

Completion<Value> comparison(Isolate& isolate, Value left, Value right, Opcode operation, uint8_t* hints) {
  Ordering ordering = Ordering::Unordered;
  if (is_number(isolate, left) && is_number(isolate, right)) {
    const double first = number_value(isolate, left);
    const double second = number_value(isolate, right);
    if ((*hints & SawDouble) == 0) *hints |= hint_for_number(left, first) | hint_for_number(right, second);
    ordering = compare_numbers(first, second);
  } else if (left.is<BigInt>(isolate) && right.is<BigInt>(isolate) && is_small(left.as<BigInt>(isolate))) {
    *hints |= SawOther;
    ordering = compare_bigints(left.as<BigInt>(isolate), right.as<BigInt>(isolate));
  } else {
    *hints |= hints_for_operands(isolate, left, right);
    if (operation == Opcode::JumpIfStrictEqual || operation == Opcode::JumpIfEqual) {
      const bool is_equal = operation == Opcode::JumpIfEqual ? TRY(is_loosely_equal(isolate, left, right))
                                                             : is_strictly_equal(isolate, left, right);
      ordering = is_equal ? Ordering::Equal : Ordering::Unordered;
    } else {
      ordering = TRY(compare(isolate, left, right));
    }
    // Strings and BigInts can take long.
    TRY(check_stop(isolate));
  }
  switch (operation) {
    case Opcode::JumpIfLess: return Value::boolean(ordering == Ordering::Less);
    case Opcode::JumpIfLessOrEqual:
      return Value::boolean(ordering == Ordering::Less || ordering == Ordering::Equal);
    case Opcode::JumpIfGreater: return Value::boolean(ordering == Ordering::Greater);
    case Opcode::JumpIfGreaterOrEqual:
      return Value::boolean(ordering == Ordering::Greater || ordering == Ordering::Equal);
    default: return Value::boolean(ordering == Ordering::Equal);
  }
}

}  // namespace i6::internal
