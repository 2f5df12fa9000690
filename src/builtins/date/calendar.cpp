// Time values as fields, and back.
#include <algorithm>

#include "builtins/date/date.h"
#include "time/gregorian.h"

namespace i6::internal::date {
namespace {

// Far outside the range of dates, and small enough for exact arithmetic.
constexpr double max_year = 1e6;

}  // namespace

Parts split(int64_t time) {
  const int64_t days = floor_divide(time, ms_per_day);
  const int64_t in_day = time - (days * ms_per_day);
  const auto [year, month, day] = gregorian::date_of(days);
  const auto narrow = [](auto... parts) { return Parts{static_cast<int32_t>(parts)...}; };
  return narrow(year, month, day, in_day / ms_per_hour, in_day / ms_per_minute % 60,
                in_day / ms_per_second % 60, in_day % ms_per_second, gregorian::weekday_of(days));
}

double join(const LooseParts& parts) {
  if (!std::all_of(parts.begin(), parts.end(), [](double part) { return std::isfinite(part); })) return NAN;
  if (std::fabs(parts[Year]) > max_year || std::fabs(parts[Month]) > max_year * 12) return NAN;
  const int64_t first_day =
      gregorian::first_day_of_month(static_cast<int64_t>(parts[Year]), static_cast<int64_t>(parts[Month]));
  // The order of these operations is specified, since each may round.
  const double day = static_cast<double>(first_day) + std::trunc(parts[Day]) - 1;
  const double time = (std::trunc(parts[Hour]) * ms_per_hour) + (std::trunc(parts[Minute]) * ms_per_minute) +
                      (std::trunc(parts[Second]) * ms_per_second) + std::trunc(parts[Millisecond]);
  return (day * ms_per_day) + time;
}

double clip(double time) { return std::fabs(time) <= max_time ? std::trunc(time) + 0.0 : NAN; }

}  // namespace i6::internal::date
