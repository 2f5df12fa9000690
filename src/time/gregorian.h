// The proleptic Gregorian calendar. Days are numbered from the first of January 1970.
//
// The arithmetic counts years from March, which puts the leap day last, and in eras of 400 years, after which
// the calendar repeats.
#pragma once

#include <cstdint>

namespace i6::internal {

// `divisor` is positive.
constexpr int64_t floor_divide(int64_t dividend, int64_t divisor) {
  return (dividend - (dividend < 0 ? divisor - 1 : 0)) / divisor;
}

namespace gregorian {

inline constexpr int64_t days_per_week = 7;
inline constexpr int64_t months_per_year = 12;
inline constexpr int64_t years_per_era = 400;
inline constexpr int64_t days_per_era = 146097;
inline constexpr int64_t days_from_first_march_to_1970 = 719468;

constexpr int64_t days_before_year(int64_t year_of_era) {
  return (year_of_era * 365) + (year_of_era / 4) - (year_of_era / 100);
}

// Every five months from March have 153 days.
constexpr int64_t days_before_month(int64_t month_from_march) { return ((153 * month_from_march) + 2) / 5; }

// January is month 0. A month that is out of range counts on into other years.
constexpr int64_t first_day_of_month(int64_t year, int64_t month) {
  constexpr int64_t months_per_era = years_per_era * months_per_year;
  const int64_t months_from_march = (year * months_per_year) + month - 2;
  const int64_t era = floor_divide(months_from_march, months_per_era);
  const int64_t month_of_era = months_from_march - (era * months_per_era);
  return (era * days_per_era) + days_before_year(month_of_era / months_per_year) +
         days_before_month(month_of_era % months_per_year) - days_from_first_march_to_1970;
}

struct Date {
  int64_t year;
  int64_t month;  // From 0.
  int64_t day;    // From 1.
};

constexpr Date date_of(int64_t day) {
  const int64_t era = floor_divide(day + days_from_first_march_to_1970, days_per_era);
  const int64_t day_of_era = day + days_from_first_march_to_1970 - (era * days_per_era);
  // Without the leap days before it, every year has 365.
  const int64_t year_of_era =
      (day_of_era - (day_of_era / 1460) + (day_of_era / 36524) - (day_of_era / (days_per_era - 1))) / 365;
  const int64_t day_of_year = day_of_era - days_before_year(year_of_era);
  const int64_t month_from_march = ((5 * day_of_year) + 2) / 153;
  return {.year = (era * years_per_era) + year_of_era + ((month_from_march + 2) / months_per_year),
          .month = (month_from_march + 2) % months_per_year,
          .day = day_of_year - days_before_month(month_from_march) + 1};
}

// Sunday is 0.
constexpr int64_t weekday_of(int64_t day) {
  constexpr int64_t weekday_of_day_zero = 4;
  const int64_t from_a_sunday = day + weekday_of_day_zero;
  return from_a_sunday - (floor_divide(from_a_sunday, days_per_week) * days_per_week);
}

}  // namespace gregorian
}  // namespace i6::internal
