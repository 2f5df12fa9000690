#include "builtins/intl/lunisolar_days.h"

#include "builtins/date/date.h"
#include "builtins/intl/settings.h"

namespace i6::internal::intl {
namespace {

using temporal::CalendarDate;
using temporal::MonthCode;
using temporal::YearLayout;

constexpr int middle_of_month = 15;
constexpr int middle_of_year = 6;

// What ICU makes of a day.
class IcuReading {
 public:
  IcuReading(temporal::Calendar calendar, UCalendar* icu_calendar, Status& status)
      : calendar_(calendar), icu_calendar_(icu_calendar), status_(status) {}

  int day_of_month(int64_t day) const { return field(day, UCAL_DATE); }

  // It never misplaces the Hebrew leap month.
  bool has_month(int64_t day, MonthCode code) const {
    return calendar_ == temporal::Calendar::Hebrew ||
           code == MonthCode{field(day, UCAL_MONTH) + 1, field(day, UCAL_IS_LEAP_MONTH) != 0};
  }

 private:
  int field(int64_t day, UCalendarDateFields which) const {
    api().ucal_setMillis(icu_calendar_, static_cast<double>(day * date::ms_per_day), status_);
    return api().ucal_get(icu_calendar_, which, status_);
  }

  temporal::Calendar calendar_;
  UCalendar* icu_calendar_;
  Status& status_;
};

// Where ICU has the leap month in another place, only an earlier year has a month of this name.
std::optional<int64_t> find_month(temporal::Calendar calendar, const IcuReading& icu,
                                  const CalendarDate& wanted) {
  constexpr int years_searched = 60;
  for (int64_t year = wanted.year; year > wanted.year - years_searched; --year) {
    const YearLayout layout = layout_of(calendar, year);
    if (!layout.has(wanted.month_code)) continue;
    const int64_t day = layout.epoch_day_of(layout.month_of(wanted.month_code), middle_of_month);
    if (icu.has_month(day, wanted.month_code)) return day;
  }
  return std::nullopt;
}

// Not every month has a day 30.
std::optional<int64_t> find_day(const IcuReading& icu, int64_t start, int wanted) {
  constexpr int months_searched = 6;
  constexpr int days_per_month = 30;
  for (int month = 0; month < months_searched; ++month) {
    const int64_t within = start + (int64_t{month} * days_per_month);
    const int64_t day = within + wanted - icu.day_of_month(within);
    if (icu.day_of_month(day) == wanted) return day;
  }
  return std::nullopt;
}

}  // namespace

std::optional<int64_t> SubstituteDays::for_part(std::string_view type) const {
  if (is_among("year relatedYear yearName", type)) return for_year;
  if (type == "month") return for_month;
  if (type == "day") return for_day;
  return std::nullopt;
}

std::optional<temporal::Calendar> find_lunisolar_calendar(std::string_view identifier) {
  return is_among("chinese dangi hebrew", identifier) ? temporal::find_calendar(identifier) : std::nullopt;
}

std::optional<SubstituteDays> find_substitute_days(temporal::Calendar calendar, UCalendar* icu_calendar,
                                                   int64_t day, Status& status) {
  const IcuReading icu(calendar, icu_calendar, status);
  const CalendarDate wanted = calendar_date(calendar, temporal::IsoDate::from_epoch_day(day));
  if (icu.day_of_month(day) == wanted.day && icu.has_month(day, wanted.month_code)) return std::nullopt;
  const std::optional<int64_t> for_month = find_month(calendar, icu, wanted);
  const std::optional<int64_t> for_day = find_day(icu, day, wanted.day);
  // In far years its months fall apart.
  if (!for_month || !for_day) return std::nullopt;
  return SubstituteDays{layout_of(calendar, wanted.year).epoch_day_of(middle_of_year, 1), *for_month,
                        *for_day};
}

}  // namespace i6::internal::intl
