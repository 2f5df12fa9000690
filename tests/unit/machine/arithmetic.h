// What each operation and condition of the machine IR means, written for plainness rather than speed.
#pragma once

#include <string>

#include "machine/ir/function.h"

namespace i6::internal::mir {

// The bits of a value. Those beyond the width of its type are zero.
struct Datum {
  Datum() = default;
  // Drops the bits that the type has no room for.
  Datum(Type its_type, uint64_t low_bits, uint64_t high_bits = 0);

  int64_t as_signed() const;
  // An F32 is widened, which is exact.
  double as_double() const;
  // The IR does not say which NaN an operation gives, so all count as one.
  bool is_same_as(const Datum& other) const;
  std::string to_text() const;

  Type type = Type::None;
  uint64_t low = 0;
  uint64_t high = 0;
};

// For an operation that depends on nothing but its one or two inputs.
Datum compute(const Instruction& instruction, Datum left, Datum right);
// For AddWithOverflow and the checked operations.
bool overflows(const Instruction& instruction, Datum left, Datum right);
// For any condition but those on overflow.
bool holds(Condition condition, Datum left, Datum right);

Datum extended(Type type, Access access, Datum input);
size_t byte_count(Type type, Access access);

}  // namespace i6::internal::mir
