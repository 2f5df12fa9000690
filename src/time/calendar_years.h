// The calendars, and how each cuts a year into months. That is all that sets one apart from another, eras
// aside: calendar.h does the same arithmetic on all of them.
//
// To add a calendar, give it a row below, a case in `layout_of`, and its eras in calendar.cpp.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string_view>

namespace i6::internal::temporal {

// Calendars of one family differ only in where they start to count.
enum class Family : uint8_t { Gregorian, Chinese, Coptic, Hebrew, Indian, Islamic, Persian };

// X(name, identifier, family, the ISO year in which its year 0 starts)
#define I6_CALENDARS(X)                           \
  X(Iso, "iso8601", Gregorian, 0)                 \
  X(Buddhist, "buddhist", Gregorian, -543)        \
  X(Chinese, "chinese", Chinese, 0)               \
  X(Coptic, "coptic", Coptic, 283)                \
  X(Dangi, "dangi", Chinese, 0)                   \
  X(AmeteAlem, "ethioaa", Coptic, -5493)          \
  X(Ethiopic, "ethiopic", Coptic, 7)              \
  X(Gregory, "gregory", Gregorian, 0)             \
  X(Hebrew, "hebrew", Hebrew, -3761)              \
  X(Indian, "indian", Indian, 78)                 \
  X(IslamicCivil, "islamic-civil", Islamic, 621)  \
  X(IslamicTabular, "islamic-tbla", Islamic, 621) \
  X(UmmAlQura, "islamic-umalqura", Islamic, 621)  \
  X(Japanese, "japanese", Gregorian, 0)           \
  X(Persian, "persian", Persian, 621)             \
  X(Roc, "roc", Gregorian, 1911)

enum class Calendar : uint8_t {
#define I6_DECLARE(name, identifier, family, epoch_year) name,
  I6_CALENDARS(I6_DECLARE)
#undef I6_DECLARE
};

struct CalendarSpec {
  Calendar calendar;
  std::string_view identifier;
  Family family;
  int epoch_year;
};

inline constexpr CalendarSpec calendar_specs[] = {
#define I6_ROW(name, identifier, family, epoch_year) {Calendar::name, identifier, Family::family, epoch_year},
    I6_CALENDARS(I6_ROW)
#undef I6_ROW
};

constexpr const CalendarSpec& spec_of(Calendar calendar) {
  return calendar_specs[static_cast<size_t>(calendar)];
}

// A month's name across years, such as "M05". The leap month that follows that one is "M05L".
struct MonthCode {
  int number = 0;
  bool is_leap = false;

  auto operator<=>(const MonthCode&) const = default;
};

// Here a month is an *ordinal*: its position in this year, from 1.
struct YearLayout {
  static constexpr int max_months = 13;
  static constexpr int max_days = 385;

  int64_t year = 0;
  int64_t first_day = 0;    // From 1970.
  int64_t first_month = 0;  // In a count of the calendar's months that runs on from year to year.
  int month_count = 12;
  int leap_month = 0;  // Zero if there is none.
  std::array<uint8_t, max_months> month_lengths{};

  int days_in_month(int64_t month) const { return month_lengths[month - 1]; }
  int days_before(int64_t month) const;
  int day_count() const { return days_before(month_count + 1); }
  int64_t epoch_day_of(int64_t month, int64_t day) const { return first_day + days_before(month) + day - 1; }

  MonthCode code_of(int64_t month) const;
  bool has(MonthCode code) const { return !code.is_leap || code.number + 1 == leap_month; }
  // For a code that the year has.
  int month_of(MonthCode code) const;
};

// Only the table of Umm al-Qura comes from ICU, and is missing without it.
bool is_available(Calendar calendar);
// For an available calendar, and a year that is not far beyond `max_year`.
YearLayout layout_of(Calendar calendar, int64_t year);

}  // namespace i6::internal::temporal
