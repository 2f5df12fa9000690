// The proleptic Gregorian calendar. The arithmetic counts years from March, which puts the leap day last, and
// in eras of 400 years, after which the calendar repeats.
#include <algorithm>

#include "builtins/date/date.h"

namespace i6::internal::date {
namespace {

constexpr int64_t years_per_era = 400;
constexpr int64_t days_per_era = 146097;
constexpr int64_t days_from_first_march_to_1970 = 719468;
constexpr int64_t weekday_of_1970 = 4;
// Far outside the range of dates, and small enough for exact arithmetic.
constexpr double max_year = 1e6;

int64_t floor_divide(int64_t dividend, int64_t divisor) {
  return (dividend - (dividend < 0 ? divisor - 1 : 0)) / divisor;
}

int64_t days_before_year(int64_t year_of_era) {
  return (year_of_era * 365) + (year_of_era / 4) - (year_of_era / 100);
}
// Every five months from March have 153 days.
int64_t days_before_month(int64_t month_from_march) { return ((153 * month_from_march) + 2) / 5; }

int64_t first_day_of_month(int64_t months_since_year_zero) {
  const int64_t months_from_march = months_since_year_zero - 2;
  const int64_t era = floor_divide(months_from_march, years_per_era * 12);
  const int64_t month_of_era = months_from_march - (era * years_per_era * 12);
  return (era * days_per_era) + days_before_year(month_of_era / 12) + days_before_month(month_of_era % 12) -
         days_from_first_march_to_1970;
}

}  // namespace

Parts split(int64_t time) {
  const int64_t days = floor_divide(time, ms_per_day);
  const int64_t in_day = time - (days * ms_per_day);
  const int64_t era = floor_divide(days + days_from_first_march_to_1970, days_per_era);
  const int64_t day_of_era = days + days_from_first_march_to_1970 - (era * days_per_era);
  // Without the leap days before it, every year has 365.
  const int64_t year_of_era =
      (day_of_era - (day_of_era / 1460) + (day_of_era / 36524) - (day_of_era / (days_per_era - 1))) / 365;
  const int64_t day_of_year = day_of_era - days_before_year(year_of_era);
  const int64_t month_from_march = ((5 * day_of_year) + 2) / 153;

  const auto narrow = [](auto... parts) { return Parts{static_cast<int32_t>(parts)...}; };
  return narrow((era * years_per_era) + year_of_era + ((month_from_march + 2) / 12),
                (month_from_march + 2) % 12, day_of_year - days_before_month(month_from_march) + 1,
                in_day / ms_per_hour, in_day / ms_per_minute % 60, in_day / ms_per_second % 60,
                in_day % ms_per_second,
                days + weekday_of_1970 - (floor_divide(days + weekday_of_1970, 7) * 7));
}

double join(const LooseParts& parts) {
  if (!std::all_of(parts.begin(), parts.end(), [](double part) { return std::isfinite(part); })) return NAN;
  if (std::fabs(parts[Year]) > max_year || std::fabs(parts[Month]) > max_year * 12) return NAN;
  const int64_t months = (static_cast<int64_t>(parts[Year]) * 12) + static_cast<int64_t>(parts[Month]);
  // The order of these operations is specified, since each may round.
  const double day = static_cast<double>(first_day_of_month(months)) + std::trunc(parts[Day]) - 1;
  const double time = (std::trunc(parts[Hour]) * ms_per_hour) + (std::trunc(parts[Minute]) * ms_per_minute) +
                      (std::trunc(parts[Second]) * ms_per_second) + std::trunc(parts[Millisecond]);
  return (day * ms_per_day) + time;
}

double clip(double time) { return std::fabs(time) <= max_time ? std::trunc(time) + 0.0 : NAN; }

}  // namespace i6::internal::date
