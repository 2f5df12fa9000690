#include "time/calendar_years.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/unicode/icu.h"
#include "time/chinese_years.h"
#include "time/iso_date_time.h"

namespace i6::internal::temporal {
namespace {

constexpr int64_t floor_modulo(int64_t dividend, int64_t divisor) {
  return dividend - (floor_divide(dividend, divisor) * divisor);
}

// A year whose months are always the same, but for one that takes the days that are left.
template <size_t Count>
YearLayout regular_year(int64_t year, auto first_day_of, const uint8_t (&lengths)[Count], int varying_month) {
  YearLayout layout{.year = year, .first_day = first_day_of(year), .month_count = Count};
  layout.first_month = year * layout.month_count;
  std::copy_n(lengths, Count, layout.month_lengths.begin());
  layout.month_lengths[varying_month - 1] += first_day_of(year + 1) - layout.first_day - layout.day_count();
  return layout;
}

YearLayout gregorian_year(int64_t year, int epoch_year) {
  const auto first_day = [&](int64_t which) { return gregorian::first_day_of_month(which + epoch_year, 0); };
  return regular_year(year, first_day, {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}, 2);
}

YearLayout coptic_year(int64_t year, int epoch_year) {
  const auto first_day = [&](int64_t which) {
    const int64_t coptic = which + epoch_year - spec_of(Calendar::Coptic).epoch_year;
    return IsoDate::of(284, 8, 29).epoch_day() + (365 * (coptic - 1)) + floor_divide(coptic, 4);
  };
  return regular_year(year, first_day, {30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 5}, 13);
}

YearLayout indian_year(int64_t year, int epoch_year) {
  constexpr int days_after_new_year = 80;
  const auto first_day = [&](int64_t which) {
    return gregorian::first_day_of_month(which + epoch_year, 0) + days_after_new_year;
  };
  return regular_year(year, first_day, {30, 31, 31, 31, 31, 31, 30, 30, 30, 30, 30, 30}, 1);
}

// Eight years in 33 are leap years. That agrees with the official calendar for all the years that it covers.
YearLayout persian_year(int64_t year) {
  const auto first_day = [](int64_t which) {
    return IsoDate::of(622, 3, 21).epoch_day() + (365 * (which - 1)) + floor_divide((8 * which) + 21, 33);
  };
  return regular_year(year, first_day, {31, 31, 31, 31, 31, 31, 30, 30, 30, 30, 30, 29}, 12);
}

// Eleven years in 30 are leap years.
YearLayout tabular_islamic_year(int64_t year, Calendar calendar) {
  const int64_t epoch = IsoDate::of(622, 7, calendar == Calendar::IslamicTabular ? 18 : 19).epoch_day();
  const auto first_day = [&](int64_t which) {
    return epoch + (354 * (which - 1)) + floor_divide((11 * which) + 3, 30);
  };
  return regular_year(year, first_day, {30, 29, 30, 29, 30, 29, 30, 29, 30, 29, 30, 29}, 12);
}

constexpr bool is_in_umm_al_qura_table(int64_t year) { return 1300 <= year && year <= 1600; }

// Each month starts within days of the tabular one. So ICU is asked which day it is in the middle of that.
YearLayout umm_al_qura_year(int64_t year) {
  const YearLayout tabular = tabular_islamic_year(year, Calendar::IslamicCivil);
  // Without ICU, only a snapshot from another system can hold such a date.
  if (!icu::library()) return tabular;
  const icu::Library& api = *icu::library();
  UErrorCode status = U_ZERO_ERROR;
  UCalendar* calendar = api.ucal_open(u"UTC", -1, "@calendar=islamic-umalqura", UCAL_DEFAULT, &status);
  const auto first_day_of = [&](int month) {
    constexpr double ms_per_day = 86'400'000;
    const int64_t middle = tabular.epoch_day_of(month, 15);
    api.ucal_setMillis(calendar, static_cast<double>(middle) * ms_per_day, &status);
    return middle - api.ucal_get(calendar, UCAL_DATE, &status) + 1;
  };
  YearLayout layout = tabular;
  layout.first_day = first_day_of(1);
  for (int month = 1; month <= layout.month_count; ++month)
    layout.month_lengths[month - 1] = first_day_of(month + 1) - layout.epoch_day_of(month, 1);
  api.ucal_close(calendar);
  return U_SUCCESS(status) != 0 ? layout : tabular;
}

// Nineteen years have 235 months.
int64_t hebrew_months_before(int64_t year) { return floor_divide((235 * year) - 234, 19); }

// The day of the year's first mean new moon, or the next if that is after noon, or on a forbidden weekday.
int64_t hebrew_days_before(int64_t year) {
  constexpr int64_t parts_per_day = 25920;
  constexpr int64_t parts_per_month = (29 * parts_per_day) + 13753;
  constexpr int64_t parts_of_first_moon = 12084;
  const int64_t day =
      floor_divide(parts_of_first_moon + (hebrew_months_before(year) * parts_per_month), parts_per_day);
  const bool is_sunday_wednesday_or_friday = floor_modulo(3 * (day + 1), gregorian::days_per_week) < 3;
  return day + (is_sunday_wednesday_or_friday ? 1 : 0);
}

// The new year is put off further where a year would otherwise have 356 or 382 days.
int64_t hebrew_new_year(int64_t year) {
  const int64_t days = hebrew_days_before(year);
  const int64_t day = IsoDate::of(-3760, 9, 7).epoch_day() + days;
  if (hebrew_days_before(year + 1) - days == 356) return day + 2;
  return days - hebrew_days_before(year - 1) == 382 ? day + 1 : day;
}

YearLayout hebrew_year(int64_t year) {
  YearLayout layout{.year = year,
                    .first_day = hebrew_new_year(year),
                    .first_month = hebrew_months_before(year),
                    .month_lengths = {30, 29, 30, 29, 30, 29, 30, 29, 30, 29, 30, 29}};
  if (hebrew_months_before(year + 1) - layout.first_month == YearLayout::max_months) {
    layout.month_count = YearLayout::max_months;
    layout.leap_month = 6;
    layout.month_lengths = {30, 29, 30, 29, 30, 30, 29, 30, 29, 30, 29, 30, 29};
  }
  // Heshvan takes a day that is left over, and Kislev gives up one that is lacking.
  const int64_t excess = hebrew_new_year(year + 1) - layout.first_day - layout.day_count();
  layout.month_lengths[excess > 0 ? 1 : 2] += excess;
  return layout;
}

// These take tens of microseconds to work out.
YearLayout costly_year(Calendar calendar, int64_t year) {
  constexpr size_t capacity = 512;
  thread_local std::map<std::pair<Calendar, int64_t>, YearLayout> known;
  if (const auto found = known.find({calendar, year}); found != known.end()) return found->second;
  if (known.size() == capacity) known.clear();
  return known[{calendar, year}] =
             calendar == Calendar::UmmAlQura ? umm_al_qura_year(year) : chinese_year(calendar, year);
}

}  // namespace

int YearLayout::days_before(int64_t month) const {
  return std::accumulate(month_lengths.begin(), month_lengths.begin() + month - 1, 0);
}

MonthCode YearLayout::code_of(int64_t month) const {
  const bool is_shifted = leap_month != 0 && month >= leap_month;
  return {static_cast<int>(month) - (is_shifted ? 1 : 0), month == leap_month};
}

int YearLayout::month_of(MonthCode code) const {
  I6_ASSERT(has(code));
  const bool is_shifted = code.is_leap || (leap_month != 0 && code.number >= leap_month);
  return code.number + (is_shifted ? 1 : 0);
}

bool is_available(Calendar calendar) { return calendar != Calendar::UmmAlQura || icu::library().has_value(); }

YearLayout layout_of(Calendar calendar, int64_t year) {
  const CalendarSpec& spec = spec_of(calendar);
  switch (spec.family) {
    case Family::Gregorian: return gregorian_year(year, spec.epoch_year);
    case Family::Chinese: return costly_year(calendar, year);
    case Family::Coptic: return coptic_year(year, spec.epoch_year);
    case Family::Hebrew: return hebrew_year(year);
    case Family::Indian: return indian_year(year, spec.epoch_year);
    case Family::Persian: return persian_year(year);
    case Family::Islamic:
      if (calendar == Calendar::UmmAlQura && is_in_umm_al_qura_table(year))
        return costly_year(calendar, year);
      return tabular_islamic_year(year, calendar);
  }
  I6_UNREACHABLE();
}

}  // namespace i6::internal::temporal
