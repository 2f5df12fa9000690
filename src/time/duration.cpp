#include "time/duration.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace i6::internal::temporal {
namespace {

constexpr Nanoseconds time_limit = (Nanoseconds{1} << 53) * ns_per_second;
constexpr double calendar_unit_limit = 0x1p32;

// Conversions of 128 bits are calls, which few numbers need.
Nanoseconds to_integer(double field) {
  return std::fabs(field) < 0x1p63 ? static_cast<int64_t>(field) : static_cast<Nanoseconds>(field);
}
double to_field(Nanoseconds count) {
  const auto narrow = static_cast<int64_t>(count);
  return narrow == count ? static_cast<double>(narrow) : static_cast<double>(count);
}

std::span<const UnitSpec> units_from(Unit largest) {
  return std::span(unit_specs).subspan(index_of(largest));
}

}  // namespace

int64_t& DateDuration::operator[](Unit unit) {
  switch (unit) {
    case Unit::Year: return years;
    case Unit::Month: return months;
    case Unit::Week: return weeks;
    case Unit::Day: return days;
    default: I6_UNREACHABLE();
  }
}

DateDuration DateDuration::down_to(Unit unit) const {
  return {years, unit >= Unit::Month ? months : 0, unit >= Unit::Week ? weeks : 0,
          unit >= Unit::Day ? days : 0};
}

Unit Duration::largest_unit() const {
  for (const UnitSpec& spec : unit_specs) {
    if ((*this)[spec.unit] != 0) return spec.unit;
  }
  return Unit::Nanosecond;
}

Duration Duration::negated() const {
  Duration result;
  std::ranges::transform(fields, result.fields.begin(), [](double field) { return 0.0 - field; });
  return result;
}

Nanoseconds Duration::time_from(Unit largest) const {
  Nanoseconds sum = 0;
  for (const UnitSpec& spec : units_from(largest)) {
    if ((*this)[spec.unit] != 0) sum += to_integer((*this)[spec.unit]) * spec.length;
  }
  return sum;
}

InternalDuration Duration::to_internal() const {
  const auto count = [&](Unit unit) { return static_cast<int64_t>((*this)[unit]); };
  return {{count(Unit::Year), count(Unit::Month), count(Unit::Week), count(Unit::Day)},
          time_from(Unit::Hour)};
}

DateDuration Duration::without_time() const {
  InternalDuration parts = to_internal();
  if (parts.time != 0) parts.date.days += static_cast<int64_t>(parts.time / ns_per_day);
  return parts.date;
}

Checked<Duration> check_duration(const Duration& duration) {
  const int sign = duration.sign();
  double rough_time = 0;
  for (const UnitSpec& spec : unit_specs) {
    const double magnitude = sign * duration[spec.unit];
    if (magnitude < 0) return Refusal{"The units of a duration must have the same sign"};
    if (is_calendar_unit(spec.unit) && magnitude >= calendar_unit_limit)
      return Refusal{"The years, months and weeks of a duration must each be less than 2^32"};
    rough_time += magnitude * static_cast<double>(spec.length);
  }
  // Only near the limit does it take the exact sum to tell.
  constexpr auto rough_limit = static_cast<double>(time_limit);
  if (rough_time > 2 * rough_limit) return time_too_long;
  if (rough_time > rough_limit / 2) OR_REFUSE(check_time_duration(duration.time_from(Unit::Day)));
  return duration;
}

Checked<Nanoseconds> check_time_duration(Nanoseconds time) {
  if (magnitude_of(time) >= time_limit) return time_too_long;
  return time;
}

Checked<Duration> balance(const InternalDuration& duration, Unit largest) {
  const DateDuration& date = duration.date;
  Duration result{{static_cast<double>(date.years), static_cast<double>(date.months),
                   static_cast<double>(date.weeks), static_cast<double>(date.days)}};
  Nanoseconds rest = magnitude_of(duration.time);
  for (const UnitSpec& spec : units_from(std::max(largest, Unit::Day))) {
    if (rest < spec.length) continue;
    const Division division = divide(rest, spec.length);
    result[spec.unit] += to_field(duration.time < 0 ? -division.quotient : division.quotient);
    rest = division.remainder;
  }
  return check_duration(result);
}

}  // namespace i6::internal::temporal
