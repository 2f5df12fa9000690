// Arithmetic on dates in any calendar: the Calendar operations of Temporal.
//
// A date is always kept as an ISO date, and the calendar is a way to read it. The specification finds a
// difference by counting up one unit at a time. Here it is estimated and then corrected, so that the time
// taken does not depend on the distance.
#pragma once

#include <optional>

#include "time/calendar_years.h"
#include "time/duration.h"
#include "time/iso_date_time.h"

namespace i6::internal::temporal {

// CanonicalizeCalendar
std::optional<Calendar> find_calendar(std::string_view identifier);

struct Era {
  Calendar calendar;
  std::string_view name;
  int first_year = 1;  // The calendar's year that is year 1 of the era.
  int direction = 1;   // -1 for an era that counts back in time.
  std::string_view alias;
  std::optional<IsoDate> start;  // For one that does not start with its year 1.

  int64_t year_of(int64_t era_year) const { return first_year + (direction * (era_year - 1)); }
  int64_t era_year_of(int64_t year) const { return (direction * (year - first_year)) + 1; }
};

bool has_eras(Calendar calendar);
// Null if the calendar has none of this name.
const Era* find_era(Calendar calendar, std::string_view name);
// Null if the calendar has no eras.
const Era* era_of(Calendar calendar, IsoDate date);

struct CalendarDate {
  int64_t year;
  int month;
  MonthCode month_code;
  int day;
};

CalendarDate non_iso_date(Calendar calendar, IsoDate date);
// CalendarISOToDate. The rest of what that gives comes from `era_of` and `layout_of`.
I6_INLINE CalendarDate calendar_date(Calendar calendar, IsoDate date) {
  if (calendar != Calendar::Iso) return non_iso_date(calendar, date);
  return {date.year, date.month, {date.month}, date.day};
}
bool is_leap_year(Calendar calendar, int64_t year);

// A date as a script describes it, with any era turned into a year. The month and the day are positive.
struct DateFields {
  std::optional<int64_t> year;
  std::optional<int64_t> month;
  std::optional<MonthCode> month_code;
  std::optional<int64_t> day;

  // ISODateToFields
  static DateFields of(Calendar calendar, IsoDate date);
};

// CalendarDateFromFields, CalendarYearMonthFromFields and CalendarMonthDayFromFields. The caller has seen to
// it that no field is missing.
Checked<IsoDate> date_from_fields(Calendar calendar, const DateFields& fields, Overflow overflow);
Checked<IsoDate> year_month_from_fields(Calendar calendar, DateFields fields, Overflow overflow);
Checked<IsoDate> month_day_from_fields(Calendar calendar, const DateFields& fields, Overflow overflow);

// CalendarDateAdd
Checked<IsoDate> add_to_date(Calendar calendar, IsoDate date, const DateDuration& duration,
                             Overflow overflow = Overflow::Constrain);
// The same with a time of day, where each day has 24 hours.
Checked<IsoDateTime> add_to_date_time(Calendar calendar, IsoDateTime start, const InternalDuration& duration,
                                      Overflow overflow = Overflow::Constrain);
// CalendarDateUntil
DateDuration date_until(Calendar calendar, IsoDate start, IsoDate end, Unit largest);

}  // namespace i6::internal::temporal
