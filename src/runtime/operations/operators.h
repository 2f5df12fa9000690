// The general form of each operator, shared by all tiers. The paths for Smis are in the tiers themselves.
#pragma once

#include "bytecode/feedback.h"
#include "runtime/operations/conversions.h"

namespace i6::internal {

// Number::exponentiate and Number::remainder.
double exponentiate(double base, double exponent);
double remainder_of(double dividend, double divisor);

I6_INLINE uint8_t hint_for_number(Value value, double number) {
  if (value.is_smi()) return 0;
  return is_int32(number) ? SawInt32 : SawDouble;
}
I6_INLINE uint8_t hint_for_result(Value value, double number) {
  if (value.is_smi()) return 0;
  return is_int32(number) ? SawInt32 : GaveDouble;
}
// The Hint for an operand.
uint8_t hint_for(const Heap& heap, Value value);

I6_INLINE double apply_to_numbers(Opcode operation, double left, double right) {
  const auto shift = [&] { return double_to_int32(right) & 31; };
  switch (operation) {
    case Opcode::Add: return left + right;
    case Opcode::Subtract: return left - right;
    case Opcode::Multiply: return left * right;
    case Opcode::Divide: return left / right;
    case Opcode::Remainder: return remainder_of(left, right);
    case Opcode::Power: return exponentiate(left, right);
    case Opcode::BitAnd: return double_to_int32(left) & double_to_int32(right);
    case Opcode::BitOr: return double_to_int32(left) | double_to_int32(right);
    case Opcode::BitXor: return double_to_int32(left) ^ double_to_int32(right);
    case Opcode::ShiftLeft:
      return static_cast<int32_t>(static_cast<uint32_t>(double_to_int32(left)) << shift());
    case Opcode::ShiftRight: return double_to_int32(left) >> shift();
    default: return static_cast<uint32_t>(double_to_int32(left)) >> shift();
  }
}

// `operation` is one of I6_BINARY_OPERATIONS, I6_UNARY_OPERATIONS or I6_COMPARISONS. `hints` is the
// instruction's own operand, and gains what was seen.
Completion<Value> binary_operation(Isolate& isolate, Value left, Value right, Opcode operation,
                                   uint8_t* hints);
Completion<Value> unary_operation(Isolate& isolate, Value operand, Opcode operation, uint8_t* hints);
// Returns a boolean.
Completion<Value> comparison(Isolate& isolate, Value left, Value right, Opcode operation, uint8_t* hints);

// The same for one operator, quicker for numbers.
template <Opcode Operation>
I6_NOINLINE Completion<Value> binary_operation(Isolate& isolate, Value left, Value right, uint8_t* hints) {
  if (!is_number(isolate, left) || !is_number(isolate, right))
    return binary_operation(isolate, left, right, Operation, hints);
  const double first = number_value(isolate, left);
  const double second = number_value(isolate, right);
  const double exact = apply_to_numbers(Operation, first, second);
  const Value result = make_number(isolate, exact);
  if ((*hints & (SawDouble | GaveDouble)) != (SawDouble | GaveDouble)) {
    *hints |= hint_for_number(left, first) | hint_for_number(right, second) | hint_for_result(result, exact);
  }
  return result;
}

using BinaryFunction = Completion<Value>(Isolate&, Value left, Value right, uint8_t* hints);
BinaryFunction* binary_function_for(Opcode operation);

I6_INLINE bool has_type(const Heap& heap, Value value, TypeTest test) {
  switch (test) {
    case TypeTest::Undefined: return value.is_undefined() || value.is_undetectable();
    case TypeTest::Object: return value.is_null() || (value.is<JSObject>(heap) && !is_callable(heap, value));
    case TypeTest::Boolean: return value.is_boolean();
    case TypeTest::Number: return is_number(heap, value);
    case TypeTest::BigInt: return value.is<BigInt>(heap);
    case TypeTest::String: return value.is<String>(heap);
    case TypeTest::Symbol: return value.is<Symbol>(heap);
    case TypeTest::Function: return is_callable(heap, value) && !value.is_undetectable();
    case TypeTest::IsNullish: return value.is_nullish();
    case TypeTest::IsLooselyNull: return value.is_loosely_null();
    case TypeTest::IsReceiver: return value.is<JSObject>(heap);
  }
  __builtin_unreachable();
}

}  // namespace i6::internal
