// ICU 72 starts some months of the Chinese, Korean and Hebrew calendars on the wrong day, such as the first
// of the Chinese year 2027. It cannot be told which date to write. So each part of such a date is taken from
// what it writes for another day, one on which it shows the right year, the right month or the right day.
#pragma once

#include <optional>

#include "builtins/intl/icu_calls.h"
#include "time/calendar.h"

namespace i6::internal::intl {

// Each counts days from 1970.
struct SubstituteDays {
  int64_t for_year;
  int64_t for_month;
  int64_t for_day;

  // Nothing for a type of part that does not depend on the calendar.
  std::optional<int64_t> for_part(std::string_view type) const;
};

// Nothing unless the identifier is that of one of these calendars.
std::optional<temporal::Calendar> find_lunisolar_calendar(std::string_view identifier);

// Nothing if ICU is right about the day. It changes the time of `icu_calendar`.
std::optional<SubstituteDays> find_substitute_days(temporal::Calendar calendar, UCalendar* icu_calendar,
                                                   int64_t day, Status& status);

}  // namespace i6::internal::intl
