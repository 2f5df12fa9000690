// What the optimizer knows about a value: its possible types and, for an integer, its range.
#pragma once

#include <cstdint>
#include <limits>

#include "heap/value.h"

namespace i6::internal::ir {

// The values that a node can have, as a set.
using Types = uint16_t;
namespace types {
inline constexpr Types smi = 1 << 0;
inline constexpr Types boxed_number = 1 << 1;
inline constexpr Types string = 1 << 2;
inline constexpr Types symbol = 1 << 3;
inline constexpr Types bigint = 1 << 4;
inline constexpr Types undefined = 1 << 5;
inline constexpr Types null = 1 << 6;
inline constexpr Types true_value = 1 << 7;
inline constexpr Types false_value = 1 << 8;
inline constexpr Types plain_object = 1 << 9;  // Not callable.
inline constexpr Types function = 1 << 10;
inline constexpr Types undetectable = 1 << 11;
inline constexpr Types hole = 1 << 12;
inline constexpr Types internal = 1 << 13;

inline constexpr Types number = smi | boxed_number;
inline constexpr Types boolean = true_value | false_value;
inline constexpr Types nullish = undefined | null;
inline constexpr Types object = plain_object | function | undetectable;
// Equal only to themselves.
inline constexpr Types unique = object | nullish | boolean | symbol | hole | internal;
inline constexpr Types any = unique | number | string | bigint;
inline constexpr Types value = any & ~(hole | internal);
}  // namespace types

// Of the integers that an Int32 or Uint32 node can be.
struct Range {
  int64_t low = INT32_MIN;
  int64_t high = INT32_MAX;

  bool is_within(Range outer) const { return low >= outer.low && high <= outer.high; }
};
inline constexpr Range int32_range;
inline constexpr Range natural_range{0, INT32_MAX};
inline constexpr Range smi_range{Value::smi_min, Value::smi_max};
// A double holds every integer of so many bits.
inline constexpr int32_t exact_bits = std::numeric_limits<double>::digits;

}  // namespace i6::internal::ir
