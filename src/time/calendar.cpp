#include "time/calendar.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "base/unicode/unicode.h"

namespace i6::internal::temporal {
namespace {

// The latest of each calendar comes first, and the earliest reaches back without end.
constexpr Era eras[] = {
    {Calendar::Buddhist, "be"},
    {Calendar::Coptic, "am"},
    {Calendar::AmeteAlem, "aa"},
    {Calendar::Ethiopic, "am"},
    {Calendar::Ethiopic, "aa", -5499},
    {Calendar::Gregory, "ce", 1, 1, "ad"},
    {Calendar::Gregory, "bce", 0, -1, "bc"},
    {Calendar::Hebrew, "am"},
    {Calendar::Indian, "shaka"},
    {Calendar::IslamicCivil, "ah"},
    {Calendar::IslamicCivil, "bh", 0, -1},
    {Calendar::IslamicTabular, "ah"},
    {Calendar::IslamicTabular, "bh", 0, -1},
    {Calendar::UmmAlQura, "ah"},
    {Calendar::UmmAlQura, "bh", 0, -1},
    {Calendar::Japanese, "reiwa", 2019, 1, {}, IsoDate::of(2019, 5, 1)},
    {Calendar::Japanese, "heisei", 1989, 1, {}, IsoDate::of(1989, 1, 8)},
    {Calendar::Japanese, "showa", 1926, 1, {}, IsoDate::of(1926, 12, 25)},
    {Calendar::Japanese, "taisho", 1912, 1, {}, IsoDate::of(1912, 7, 30)},
    {Calendar::Japanese, "meiji", 1868, 1, {}, IsoDate::of(1873, 1, 1)},
    {Calendar::Japanese, "ce", 1, 1, "ad"},
    {Calendar::Japanese, "bce", 0, -1, "bc"},
    {Calendar::Persian, "ap"},
    {Calendar::Roc, "roc"},
    {Calendar::Roc, "broc", 0, -1},
};

constexpr Refusal missing_leap_month{"The year does not have this leap month"};

Family family_of(Calendar calendar) { return spec_of(calendar).family; }

bool equals_ignoring_case(std::string_view text, std::string_view lower_case) {
  return std::ranges::equal(text, lower_case, [](char given, char wanted) {
    return given == wanted || (is_ascii_letter(given) && static_cast<char>(given | ascii_case_bit) == wanted);
  });
}

// The year that holds a day or a month. No step overshoots, and each leaves under a tenth of the distance.
YearLayout find_year(Calendar calendar, int64_t guess, int64_t position, Unit unit) {
  const bool is_day = unit == Unit::Day;
  for (int64_t year = guess;;) {
    const YearLayout layout = layout_of(calendar, year);
    const int64_t offset = position - (is_day ? layout.first_day : layout.first_month);
    if (0 <= offset && offset < (is_day ? layout.day_count() : layout.month_count)) return layout;
    const int64_t step = offset / (is_day ? YearLayout::max_days : YearLayout::max_months);
    year += step != 0 ? step : sign_of(offset);
  }
}

// IsValidMonthCodeForCalendar
bool has_month_code(Calendar calendar, MonthCode code) {
  const Family family = family_of(calendar);
  if (code.number < 1 || code.number > (family == Family::Coptic ? 13 : 12)) return false;
  return !code.is_leap || family == Family::Chinese || (family == Family::Hebrew && code.number == 5);
}

// ConstrainMonthCode, then MonthCodeToOrdinal. Adar I gives way to the month after it, and a Chinese leap
// month to the one before.
int nearest_month(Calendar calendar, const YearLayout& layout, MonthCode code) {
  if (layout.has(code)) return layout.month_of(code);
  return layout.month_of({code.number + (calendar == Calendar::Hebrew ? 1 : 0)});
}

// The ordinal that `month` and `month_code` agree on.
Checked<int64_t> resolve_month(Calendar calendar, const YearLayout& layout, const DateFields& fields,
                               Overflow overflow) {
  if (!fields.month_code) return regulate(*fields.month, 1, layout.month_count, overflow, invalid_month);
  if (!has_month_code(calendar, *fields.month_code)) return Refusal{"The calendar has no such monthCode"};
  const int64_t month = nearest_month(calendar, layout, *fields.month_code);
  if (fields.month && *fields.month != month) return Refusal{"The month and the monthCode disagree"};
  if (overflow == Overflow::Reject && !layout.has(*fields.month_code)) return missing_leap_month;
  return month;
}

// CalendarDateToISO
Checked<IsoDate> to_iso(Calendar calendar, const DateFields& fields, Overflow overflow) {
  if (calendar == Calendar::Iso) {
    const int64_t month = OR_REFUSE(resolve_month(calendar, {}, fields, overflow));
    return regulate_iso_date(*fields.year, month, *fields.day, overflow);
  }
  if (std::abs(*fields.year) > max_year) return date_out_of_range;
  const YearLayout layout = layout_of(calendar, *fields.year);
  const int64_t month = OR_REFUSE(resolve_month(calendar, layout, fields, overflow));
  const int64_t day = OR_REFUSE(regulate(*fields.day, 1, layout.days_in_month(month), overflow, invalid_day));
  return IsoDate::from_epoch_day(layout.epoch_day_of(month, day));
}

// The last such day from 1900 to 1972, or else the first up to 2035.
std::optional<IsoDate> find_reference_date(Calendar calendar, MonthCode code, int64_t day) {
  const IsoDate limit = IsoDate::of(reference_year, 12, 31);
  const auto date_in = [&](int64_t year) -> std::optional<IsoDate> {
    const YearLayout layout = layout_of(calendar, year);
    if (!layout.has(code) || day > layout.days_in_month(layout.month_of(code))) return std::nullopt;
    return IsoDate::from_epoch_day(layout.epoch_day_of(layout.month_of(code), day));
  };
  const int64_t middle = calendar_date(calendar, limit).year;
  for (int64_t year = middle; year >= middle - (reference_year - 1900); --year) {
    if (const std::optional<IsoDate> date = date_in(year); date && *date <= limit) return date;
  }
  for (int64_t year = middle; year <= middle + (2035 - reference_year); ++year) {
    if (const std::optional<IsoDate> date = date_in(year)) return date;
  }
  return std::nullopt;
}

Checked<IsoDate> reference_date(Calendar calendar, MonthCode code, int64_t day, Overflow overflow) {
  const Family family = family_of(calendar);
  const bool is_lunar = family == Family::Chinese || family == Family::Hebrew || family == Family::Islamic;
  day = OR_REFUSE(regulate(day, 1, is_lunar ? 30 : 31, overflow, invalid_day));
  for (;;) {
    if (const std::optional<IsoDate> date = find_reference_date(calendar, code, day)) return *date;
    if (overflow == Overflow::Reject) return invalid_day;
    // Some Chinese leap months are so rare that the common month stands in for them.
    if (family == Family::Chinese && code.is_leap) {
      code.is_leap = false;
    } else {
      --day;
    }
  }
}

// The day that the years and months of a duration lead to.
Checked<int64_t> add_years_and_months(Calendar calendar, IsoDate date, const DateDuration& duration,
                                      Overflow overflow) {
  if (duration.years == 0 && duration.months == 0) return date.epoch_day();
  if (family_of(calendar) == Family::Gregorian) {
    const int64_t months =
        ((date.year + duration.years) * gregorian::months_per_year) + date.month - 1 + duration.months;
    const int64_t year = floor_divide(months, gregorian::months_per_year);
    const int64_t month = months - (year * gregorian::months_per_year) + 1;
    return OR_REFUSE(regulate_iso_date(year, month, date.day, overflow)).epoch_day();
  }

  const CalendarDate start = calendar_date(calendar, date);
  const int64_t year = start.year + duration.years;
  // No calendar has so many months in a year that this refuses a date in range.
  const int64_t rough_year = year + (duration.months / YearLayout::max_months);
  if (std::abs(rough_year) > max_year) return date_out_of_range;
  YearLayout layout = layout_of(calendar, year);
  if (overflow == Overflow::Reject && !layout.has(start.month_code)) return missing_leap_month;
  const int64_t position =
      layout.first_month + nearest_month(calendar, layout, start.month_code) - 1 + duration.months;
  layout = find_year(calendar, rough_year, position, Unit::Month);
  const int64_t month = position - layout.first_month + 1;
  return layout.epoch_day_of(
      month, OR_REFUSE(regulate(start.day, 1, layout.days_in_month(month), overflow, invalid_day)));
}

// The most whole years and months that do not lead past the end. A day that a month lacks, such as February
// 30, counts as lying beyond all of its days.
DateDuration years_and_months_until(Calendar calendar, IsoDate start_date, IsoDate end_date, Unit largest) {
  const int sign = start_date < end_date ? 1 : -1;
  const auto surpasses = [&](const auto& reached, const auto& end) {
    return sign > 0 ? reached > end : reached < end;
  };
  const CalendarDate start = calendar_date(calendar, start_date);
  const CalendarDate end = calendar_date(calendar, end_date);
  const int incomplete_month = surpasses(start.day, end.day) ? sign : 0;
  if (family_of(calendar) == Family::Gregorian) {
    const int64_t months =
        ((end.year - start.year) * gregorian::months_per_year) + end.month - start.month - incomplete_month;
    if (largest == Unit::Month) return {.months = months};
    return {.years = months / gregorian::months_per_year, .months = months % gregorian::months_per_year};
  }

  const int64_t end_position = layout_of(calendar, end.year).first_month + end.month;
  const auto months_after = [&](int64_t years) {
    const YearLayout layout = layout_of(calendar, start.year + years);
    return end_position - (layout.first_month + nearest_month(calendar, layout, start.month_code)) -
           incomplete_month;
  };
  int64_t years = largest == Unit::Year ? end.year - start.year : 0;
  const bool is_incomplete =
      surpasses(std::tie(start.month_code, start.day), std::tie(end.month_code, end.day));
  if (years != 0 && (is_incomplete || sign * months_after(years) < 0)) years -= sign;
  return {.years = years, .months = months_after(years)};
}

}  // namespace

std::optional<Calendar> find_calendar(std::string_view identifier) {
  for (const CalendarSpec& spec : calendar_specs) {
    if (equals_ignoring_case(identifier, spec.identifier)) return spec.calendar;
  }
  if (equals_ignoring_case(identifier, "ethiopic-amete-alem")) return Calendar::AmeteAlem;
  if (equals_ignoring_case(identifier, "islamicc")) return Calendar::IslamicCivil;
  return std::nullopt;
}

bool has_eras(Calendar calendar) {
  return calendar != Calendar::Iso && family_of(calendar) != Family::Chinese;
}

const Era* find_era(Calendar calendar, std::string_view name) {
  for (const Era& era : eras) {
    if (era.calendar == calendar && !name.empty() && (era.name == name || era.alias == name)) return &era;
  }
  return nullptr;
}

const Era* era_of(Calendar calendar, IsoDate date) {
  const int64_t year = calendar_date(calendar, date).year;
  const Era* found = nullptr;
  for (const Era& era : eras) {
    if (era.calendar != calendar) continue;
    found = &era;
    if (era.start ? date >= *era.start : year >= era.first_year) break;
  }
  return found;
}

CalendarDate non_iso_date(Calendar calendar, IsoDate date) {
  const int64_t solar_year = date.year - spec_of(calendar).epoch_year;
  if (family_of(calendar) == Family::Gregorian) return {solar_year, date.month, {date.month}, date.day};
  const YearLayout layout = find_year(calendar, solar_year, date.epoch_day(), Unit::Day);
  int month = 1;
  auto day = static_cast<int>(date.epoch_day() - layout.first_day) + 1;
  for (; day > layout.days_in_month(month); ++month) day -= layout.days_in_month(month);
  return {layout.year, month, layout.code_of(month), day};
}

bool is_leap_year(Calendar calendar, int64_t year) {
  return layout_of(calendar, year).day_count() > (family_of(calendar) == Family::Islamic ? 354 : 365);
}

DateFields DateFields::of(Calendar calendar, IsoDate date) {
  const CalendarDate parts = calendar_date(calendar, date);
  return {.year = parts.year, .month_code = parts.month_code, .day = parts.day};
}

Checked<IsoDate> date_from_fields(Calendar calendar, const DateFields& fields, Overflow overflow) {
  return check_date(OR_REFUSE(to_iso(calendar, fields, overflow)));
}

Checked<IsoDate> year_month_from_fields(Calendar calendar, DateFields fields, Overflow overflow) {
  fields.day = 1;
  return check_year_month(OR_REFUSE(to_iso(calendar, fields, overflow)));
}

Checked<IsoDate> month_day_from_fields(Calendar calendar, const DateFields& fields, Overflow overflow) {
  if (calendar == Calendar::Iso) {
    // The year only says whether there is a February 29, so it may be out of range.
    DateFields in_range = fields;
    in_range.year = fields.year.value_or(reference_year) % gregorian::years_per_era;
    const IsoDate date = OR_REFUSE(to_iso(calendar, in_range, overflow));
    return IsoDate::of(reference_year, date.month, date.day);
  }
  if (!fields.year) {
    if (!has_month_code(calendar, *fields.month_code)) return Refusal{"The calendar has no such monthCode"};
    return reference_date(calendar, *fields.month_code, *fields.day, overflow);
  }
  const CalendarDate date = calendar_date(calendar, OR_REFUSE(to_iso(calendar, fields, overflow)));
  const YearLayout layout = layout_of(calendar, date.year);
  if (layout.first_day > last_date.epoch_day() ||
      layout.first_day + layout.day_count() <= first_date.epoch_day())
    return date_out_of_range;
  return reference_date(calendar, date.month_code, date.day, overflow);
}

Checked<IsoDate> add_to_date(Calendar calendar, IsoDate date, const DateDuration& duration,
                             Overflow overflow) {
  const int64_t day = OR_REFUSE(add_years_and_months(calendar, date, duration, overflow));
  return date_of_epoch_day(day + (duration.weeks * gregorian::days_per_week) + duration.days);
}

Checked<IsoDateTime> add_to_date_time(Calendar calendar, IsoDateTime start, const InternalDuration& duration,
                                      Overflow overflow) {
  const Division days = divide(duration.time + start.time, ns_per_day);
  DateDuration carried = duration.date;
  carried.days += static_cast<int64_t>(days.quotient);
  return IsoDateTime{OR_REFUSE(add_to_date(calendar, start.date, carried, overflow)), days.remainder};
}

DateDuration date_until(Calendar calendar, IsoDate start, IsoDate end, Unit largest) {
  if (start == end) return {};
  DateDuration duration =
      largest < Unit::Week ? years_and_months_until(calendar, start, end, largest) : DateDuration{};
  duration.days =
      end.epoch_day() - add_years_and_months(calendar, start, duration, Overflow::Constrain).value();
  if (largest == Unit::Week) {
    duration.weeks = duration.days / gregorian::days_per_week;
    duration.days %= gregorian::days_per_week;
  }
  return duration;
}

}  // namespace i6::internal::temporal
