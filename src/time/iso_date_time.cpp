#include "time/iso_date_time.h"

#include <cstdlib>

namespace i6::internal::temporal {

// A week belongs to the year that has its Thursday.
IsoWeek iso_week_of(IsoDate date) {
  constexpr int thursday = 4;
  const IsoDate middle = date.plus_days(thursday - date.day_of_week());
  const int64_t days_before = middle.epoch_day() - gregorian::first_day_of_month(middle.year, 0);
  return {middle.year, static_cast<int>(days_before / gregorian::days_per_week) + 1};
}

Checked<IsoDate> regulate_iso_date(int64_t year, int64_t month, int64_t day, Overflow overflow) {
  if (std::abs(year) > max_year) return date_out_of_range;
  month = OR_REFUSE(regulate(month, 1, gregorian::months_per_year, overflow, invalid_month));
  day = OR_REFUSE(regulate(day, 1, iso_days_in_month(year, month), overflow, invalid_day));
  return IsoDate::of(year, month, day);
}

Checked<IsoDate> check_year_month(IsoDate date) {
  const auto month_of = [](IsoDate day) { return IsoDate::of(day.year, day.month, 1); };
  if (month_of(date) < month_of(first_date) || month_of(date) > month_of(last_date)) return date_out_of_range;
  return date;
}

Checked<IsoDate> date_of_epoch_day(int64_t epoch_day) {
  if (epoch_day < first_date.epoch_day() || epoch_day > last_date.epoch_day()) return date_out_of_range;
  return IsoDate::from_epoch_day(epoch_day);
}

TimeFields TimeFields::of(TimeOfDay time) {
  TimeFields fields;
  for (const Unit unit : units) fields[unit] = time_field(time, unit);
  return fields;
}

Checked<TimeOfDay> regulate_time(TimeFields fields, Overflow overflow) {
  constexpr Refusal invalid_time{
      "The time is not between 00:00 and 23:59:59.999999999 in each of its fields"};
  TimeOfDay time = 0;
  for (const Unit unit : TimeFields::units) {
    if (fields[unit] == 0) continue;
    time += length_of(unit) *
            OR_REFUSE(regulate(fields[unit], 0, count_in_larger(unit) - 1, overflow, invalid_time));
  }
  return time;
}

int64_t round_time(TimeOfDay time, const Rounding& rounding) {
  if (rounding.keeps(Unit::Nanosecond)) return time;
  // Multiples are counted from the start of the next larger unit, which decides which of them are even.
  const int64_t part = rounding.unit == Unit::Day ? time : time % length_of(next_larger(rounding.unit));
  return time - part + static_cast<int64_t>(round_length(part, rounding));
}

IsoDateTime IsoDateTime::rounded(const Rounding& rounding) const {
  const int64_t rounded_time = round_time(time, rounding);
  return {date.plus_days(rounded_time / ns_per_day), rounded_time % ns_per_day};
}

}  // namespace i6::internal::temporal
