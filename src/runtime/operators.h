// The general form of each operator, shared by all tiers. Each has its fast paths in the tiers themselves.
#pragma once

#include "bytecode/feedback.h"
#include "runtime/conversions.h"

namespace i6::internal {

// Number::exponentiate and Number::remainder.
double exponentiate(double base, double exponent);
double remainder_of(double dividend, double divisor);

// The Hint for an operand or a result.
uint8_t hint_for(const Heap& heap, Value value);

// `operation` is one of I6_BINARY_OPERATIONS, I6_UNARY_OPERATIONS or I6_COMPARISONS. `hints` is the
// instruction's own operand, and gains what was seen.
Completion<Value> binary_operation(Isolate& isolate, Value left, Value right, Opcode operation, uint8_t* hints);
Completion<Value> unary_operation(Isolate& isolate, Value operand, Opcode operation, uint8_t* hints);
// Returns a boolean.
Completion<Value> comparison(Isolate& isolate, Value left, Value right, Opcode operation, uint8_t* hints);

bool has_type(const Heap& heap, Value value, TypeTest test);

}  // namespace i6::internal
