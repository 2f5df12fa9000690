// BigInt arithmetic and conversions, on GMP.
#pragma once

#include <optional>

#include "bytecode/instructions.h"
#include "runtime/operations/conversions.h"

namespace i6::internal {

Completion<BigInt*> to_bigint(Isolate& isolate, Value value);
// StringToBigInt: null if the text is no integer literal.
Completion<BigInt*> parse_bigint(Isolate& isolate, Text text, Generation generation = Generation::Young);
Completion<String*> bigint_to_string(Isolate& isolate, const BigInt* value, uint32_t radix = 10);
// For a message: the value has at most `max_quick_limbs`, so this cannot fail.
std::string bigint_to_decimal(const BigInt* value);
inline constexpr uint32_t max_quick_limbs = 64;
// Arithmetic on two of these cannot fail, but for division by zero, powers and long shifts.
inline bool is_small(const BigInt* value) { return value->length() < max_quick_limbs / 2; }

double bigint_to_double(const BigInt* value);
// The double nearest to a magnitude times 2^exponent. The least significant limb is first.
double limbs_to_double(std::span<const uint64_t> limbs, int64_t exponent);

// `integer` is finite, and has no fraction.
Completion<BigInt*> bigint_from_double(Isolate& isolate, double integer);
BigInt* bigint_from_int64(Heap& heap, int64_t value);
BigInt* bigint_from_uint64(Heap& heap, uint64_t value);
BigInt* bigint_from_int128(Heap& heap, __int128 value);
// Nothing if the magnitude is too large.
std::optional<__int128> bigint_to_int128(const BigInt* value);
// Modulo 2^64.
uint64_t bigint_to_uint64(const BigInt* value);

Ordering compare_bigints(const BigInt* first, const BigInt* second);
Ordering compare_bigint_with_number(const BigInt* first, double second);

// `operation` is one of I6_BINARY_OPERATIONS.
Completion<BigInt*> bigint_binary(Isolate& isolate, Opcode operation, const BigInt* left,
                                  const BigInt* right);
// Negate, BitNot, Increment or Decrement.
Completion<BigInt*> bigint_unary(Isolate& isolate, Opcode operation, const BigInt* operand);

// BigInt.asUintN and BigInt.asIntN.
Completion<BigInt*> truncate_bigint(Isolate& isolate, const BigInt* value, uint64_t bits,
                                    Signedness signedness);

}  // namespace i6::internal
