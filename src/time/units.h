// Temporal's units of time, and exact rounding to them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/check.h"

namespace i6::internal::temporal {

// An instant, counted from 1970, or an exact length of time. The longest takes 84 bits.
__extension__ using Nanoseconds = __int128;

inline constexpr int64_t ns_per_millisecond = 1'000'000;
inline constexpr int64_t ns_per_second = 1000 * ns_per_millisecond;
inline constexpr int64_t ns_per_minute = 60 * ns_per_second;
inline constexpr int64_t ns_per_hour = 60 * ns_per_minute;
inline constexpr int64_t ns_per_day = 24 * ns_per_hour;

// The largest comes first, so `std::min` is LargerOfTwoTemporalUnits.
enum class Unit : uint8_t {
  Year,
  Month,
  Week,
  Day,
  Hour,
  Minute,
  Second,
  Millisecond,
  Microsecond,
  Nanosecond
};

struct UnitSpec {
  Unit unit;
  std::string_view plural;
  int64_t length;  // In nanoseconds. Zero where it depends on a calendar.

  constexpr std::string_view singular() const { return plural.substr(0, plural.size() - 1); }
};

inline constexpr UnitSpec unit_specs[] = {
    {Unit::Year, "years", 0},
    {Unit::Month, "months", 0},
    {Unit::Week, "weeks", 0},
    {Unit::Day, "days", ns_per_day},
    {Unit::Hour, "hours", ns_per_hour},
    {Unit::Minute, "minutes", ns_per_minute},
    {Unit::Second, "seconds", ns_per_second},
    {Unit::Millisecond, "milliseconds", ns_per_millisecond},
    {Unit::Microsecond, "microseconds", 1000},
    {Unit::Nanosecond, "nanoseconds", 1},
};
inline constexpr size_t unit_count = std::size(unit_specs);

constexpr size_t index_of(Unit unit) { return static_cast<size_t>(unit); }
constexpr const UnitSpec& spec_of(Unit unit) { return unit_specs[index_of(unit)]; }
constexpr int64_t length_of(Unit unit) { return spec_of(unit).length; }
constexpr Unit next_larger(Unit unit) { return unit_specs[index_of(unit) - 1].unit; }
constexpr bool is_calendar_unit(Unit unit) { return unit < Unit::Day; }
constexpr bool is_date_unit(Unit unit) { return unit <= Unit::Day; }
// How many of a unit of time make the next larger unit: 24 for hours.
constexpr int64_t count_in_larger(Unit unit) { return length_of(next_larger(unit)) / length_of(unit); }

template <typename Number>
constexpr int sign_of(Number number) {
  return (number > 0 ? 1 : 0) - (number < 0 ? 1 : 0);
}
constexpr Nanoseconds magnitude_of(Nanoseconds time) { return time < 0 ? -time : time; }

struct Division {
  Nanoseconds quotient;  // Rounded down.
  int64_t remainder;     // Never negative.
};

// Most times fit 64 bits, where dividing by a constant is a multiplication.
I6_INLINE Division divide(Nanoseconds time, int64_t divisor) {
  const auto narrow = static_cast<int64_t>(time);
  const Nanoseconds quotient = narrow == time ? narrow / divisor : time / divisor;
  const auto remainder = static_cast<int64_t>(time - (quotient * divisor));
  return remainder < 0 ? Division{quotient - 1, remainder + divisor} : Division{quotient, remainder};
}

// The double that is nearest to the exact quotient.
double divide_exactly(Nanoseconds dividend, int64_t divisor);

enum class RoundingMode : uint8_t {
  Ceil,
  Floor,
  Expand,
  Trunc,
  HalfCeil,
  HalfFloor,
  HalfExpand,
  HalfTrunc,
  HalfEven
};

// NegateRoundingMode
RoundingMode negated(RoundingMode mode);

// A number that lies between two multiples of an increment.
struct Interval {
  Nanoseconds progress;  // From the multiple that is nearer to zero.
  Nanoseconds span;      // To the other one.
  bool starts_odd;       // Whether the first is an odd multiple.
  int sign;
};
// ApplyUnsignedRoundingMode
bool rounds_away_from_zero(const Interval& interval, RoundingMode mode);

// RoundNumberToIncrement
Nanoseconds round_to_multiple(Nanoseconds time, Nanoseconds increment, RoundingMode mode);

struct Rounding {
  Unit unit = Unit::Nanosecond;
  int64_t increment = 1;
  RoundingMode mode = RoundingMode::Trunc;

  // Whether it changes nothing that is a whole number of this unit.
  bool keeps(Unit smallest) const { return unit == smallest && increment == 1; }
  Nanoseconds step() const { return Nanoseconds{length_of(unit)} * increment; }
};

inline Nanoseconds round_length(Nanoseconds length, const Rounding& rounding) {
  return rounding.keeps(Unit::Nanosecond) ? length
                                          : round_to_multiple(length, rounding.step(), rounding.mode);
}
// RoundTemporalInstant: toward zero means toward the past, also before 1970. The step is at most a day.
Nanoseconds round_instant(Nanoseconds instant, const Rounding& rounding);

}  // namespace i6::internal::temporal
