// Dates in the ISO calendar, times of day, and the limits of Temporal's range.
#pragma once

#include <array>
#include <compare>

#include "time/checked.h"
#include "time/gregorian.h"
#include "time/units.h"

namespace i6::internal::temporal {

// What happens to a field that is too large or too small, such as the day of February 30.
enum class Overflow : uint8_t { Constrain, Reject };

// Instants reach this many days to either side of 1970. Dates reach one more, to leave room for any offset.
inline constexpr int64_t max_days = 100'000'000;
inline constexpr Nanoseconds max_instant = Nanoseconds{max_days} * ns_per_day;
// No year of any calendar that is further from zero than this has a date in range.
inline constexpr int64_t max_year = 300'000;

inline constexpr Refusal date_out_of_range{
    "The date is outside the range from -271821-04-19 to +275760-09-13"};
inline constexpr Refusal instant_out_of_range{"The instant is more than 100,000,000 days from 1970"};
inline constexpr Refusal invalid_month{"The year has no such month"};
inline constexpr Refusal invalid_day{"The month has no such day"};

// The day exists, but it may be out of range: any year of six digits fits.
struct IsoDate {
  int32_t year : 21 = 0;
  int32_t month : 5 = 1;
  int32_t day : 6 = 1;

  static constexpr IsoDate of(int64_t year, int64_t month, int64_t day) {
    return {static_cast<int32_t>(year), static_cast<int32_t>(month), static_cast<int32_t>(day)};
  }
  static constexpr IsoDate from_epoch_day(int64_t epoch_day) {
    const gregorian::Date date = gregorian::date_of(epoch_day);
    return of(date.year, date.month + 1, date.day);
  }

  constexpr int64_t epoch_day() const { return gregorian::first_day_of_month(year, month - 1) + day - 1; }
  constexpr IsoDate plus_days(int64_t days) const {
    return days == 0 ? *this : from_epoch_day(epoch_day() + days);
  }
  // Monday is 1.
  int day_of_week() const { return static_cast<int>(gregorian::weekday_of(epoch_day() - 1)) + 1; }

  constexpr std::strong_ordering operator<=>(const IsoDate& other) const { return rank() <=> other.rank(); }
  constexpr bool operator==(const IsoDate& other) const { return rank() == other.rank(); }

 private:
  constexpr int32_t rank() const { return (((year * 16) + month) * 32) + day; }
};

inline constexpr IsoDate first_date = IsoDate::from_epoch_day(-max_days - 1);
inline constexpr IsoDate last_date = IsoDate::from_epoch_day(max_days);
// The year that a month and day without one are put in. It is the first leap year after 1970.
inline constexpr int reference_year = 1972;

constexpr int iso_days_in_month(int64_t year, int64_t month) {
  constexpr uint8_t lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  const bool has_leap_day = month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  return lengths[month - 1] + (has_leap_day ? 1 : 0);
}

// ISOWeekOfYear
struct IsoWeek {
  int year;
  int week;
};
IsoWeek iso_week_of(IsoDate date);

// Clamps a field to its range, or refuses one that is outside it.
inline Checked<int64_t> regulate(int64_t field, int64_t least, int64_t most, Overflow overflow,
                                 Refusal refusal) {
  if (least <= field && field <= most) return field;
  if (overflow == Overflow::Reject) return refusal;
  return field < least ? least : most;
}

// RegulateISODate. It also refuses a year that is far out of range.
Checked<IsoDate> regulate_iso_date(int64_t year, int64_t month, int64_t day, Overflow overflow);
// ISODateWithinLimits and ISOYearMonthWithinLimits
inline Checked<IsoDate> check_date(IsoDate date) {
  if (date < first_date || date > last_date) return date_out_of_range;
  return date;
}
Checked<IsoDate> check_year_month(IsoDate date);
Checked<IsoDate> date_of_epoch_day(int64_t epoch_day);

// Nanoseconds since midnight.
using TimeOfDay = int64_t;

constexpr int64_t time_field(TimeOfDay time, Unit unit) {
  return time / length_of(unit) % count_in_larger(unit);
}

// From the hour to the nanosecond, with any values.
struct TimeFields {
  static constexpr Unit units[] = {Unit::Hour,        Unit::Minute,      Unit::Second,
                                   Unit::Millisecond, Unit::Microsecond, Unit::Nanosecond};

  std::array<int64_t, std::size(units)> values{};

  static TimeFields of(TimeOfDay time);
  int64_t& operator[](Unit unit) { return values[index_of(unit) - index_of(Unit::Hour)]; }
};

// RegulateTime
Checked<TimeOfDay> regulate_time(TimeFields fields, Overflow overflow);
// RoundTime. The result can be a whole day.
int64_t round_time(TimeOfDay time, const Rounding& rounding);

struct IsoDateTime {
  IsoDate date;
  TimeOfDay time = 0;

  // What a clock in UTC shows at an instant.
  static IsoDateTime in_utc(Nanoseconds instant) {
    const Division days = divide(instant, ns_per_day);
    return {IsoDate::from_epoch_day(static_cast<int64_t>(days.quotient)), days.remainder};
  }
  // GetUTCEpochNanoseconds
  Nanoseconds as_utc() const { return (Nanoseconds{date.epoch_day()} * ns_per_day) + time; }
  // RoundISODateTime
  IsoDateTime rounded(const Rounding& rounding) const;

  auto operator<=>(const IsoDateTime&) const = default;
};

// ISODateTimeWithinLimits
inline Checked<IsoDateTime> check_date_time(IsoDateTime date_time) {
  if (date_time.date == first_date && date_time.time == 0) return date_out_of_range;
  return IsoDateTime{OR_REFUSE(check_date(date_time.date)), date_time.time};
}

// IsValidEpochNanoseconds
inline Checked<Nanoseconds> check_instant(Nanoseconds instant) {
  if (magnitude_of(instant) > max_instant) return instant_out_of_range;
  return instant;
}

}  // namespace i6::internal::temporal
