// The Chinese calendar and the Korean one, which follow the true sun and moon.
//
// A month starts on the day of a new moon, and month 11 is the one with the winter solstice. If 13 months
// pass before the next month 11, the leap month is the first in which the sun enters no new twelfth of its
// circle.
//
// ICU 72 is not used for these: its astronomy is coarse enough to misplace months of this century, and breaks
// down in far years.
#pragma once

#include "time/calendar_years.h"

namespace i6::internal::temporal {

YearLayout chinese_year(Calendar calendar, int64_t year);

}  // namespace i6::internal::temporal
