#include "time/posix_rule.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <variant>

#include "base/check.h"
#include "base/unicode/unicode.h"
#include "time/gregorian.h"

namespace i6::internal {
namespace {

using gregorian::days_per_week;
using gregorian::first_day_of_month;

// "J60" is the first of March in every year: it counts from 1, and passes over a leap day.
struct JulianDay {
  int number;

  int64_t day_in(int64_t year) const {
    constexpr int first_of_march = 60;
    if (number < first_of_march) return first_day_of_month(year, 0) + number - 1;
    return first_day_of_month(year, 2) + number - first_of_march;
  }
};

// "59" counts from 0, and can be a leap day.
struct DayOfYear {
  int number;

  int64_t day_in(int64_t year) const { return first_day_of_month(year, 0) + number; }
};

// "M3.2.0" is the second Sunday of March. Week 5 is the last.
struct WeekdayOfMonth {
  int month;
  int week;
  int weekday;

  int64_t day_in(int64_t year) const {
    const int64_t first = first_day_of_month(year, month - 1);
    const int64_t days_to_weekday = (weekday + days_per_week - gregorian::weekday_of(first)) % days_per_week;
    const int64_t day = first + days_to_weekday + ((week - 1) * days_per_week);
    return day < first_day_of_month(year, month) ? day : day - days_per_week;
  }
};

using YearlyDate = std::variant<JulianDay, DayOfYear, WeekdayOfMonth>;

// Standard time, or daylight saving time.
struct Season {
  std::string abbreviation;
  Seconds offset = 0;
  // When it starts, on the clocks of the other season.
  YearlyDate start_date;
  Seconds start_time = 2 * seconds_per_hour;

  Seconds start_in(int64_t year, const Season& other) const {
    const int64_t day = std::visit([&](const auto& date) { return date.day_in(year); }, start_date);
    return (day * seconds_per_day) + start_time - other.offset;
  }
};

class SeasonalZone final : public TimeZone {
 public:
  SeasonalZone(Season standard, Season daylight)
      : standard_(std::move(standard)), daylight_(std::move(daylight)) {}

  Period period_at(Seconds instant) const override {
    Period period;
    // Of two transitions at one instant the second counts. That is how a rule says "all year".
    const auto narrow_to = [&](Seconds transition, const Season& season) {
      if (transition > instant) {
        period.end = std::min(period.end, transition);
      } else if (transition >= period.begin) {
        period.begin = transition;
        period.type = {season.offset, &season == &daylight_, season.abbreviation};
      }
    };
    // A time of up to a week can carry a transition into another year.
    constexpr int64_t margin = 2;
    const int64_t this_year = gregorian::date_of(floor_divide(instant, seconds_per_day)).year;
    for (int64_t year = this_year - margin; year <= this_year + margin; ++year) {
      narrow_to(daylight_.start_in(year, standard_), daylight_);
      narrow_to(standard_.start_in(year, daylight_), standard_);
    }
    I6_ASSERT(period.begin != beginning_of_time && period.end != end_of_time);
    return period;
  }

 private:
  Season standard_;
  Season daylight_;
};

// After an error it reads on, to no effect. The first error is the one reported.
class RuleParser {
 public:
  explicit RuleParser(std::string_view text) : text_(text) {}

  ZoneResult parse() {
    Season standard{.abbreviation = read_abbreviation(), .offset = read_offset()};
    if (error_.empty() && rest().empty()) return {make_fixed_zone(standard.offset, standard.abbreviation)};

    Season daylight{.abbreviation = read_abbreviation()};
    const bool has_own_offset = !rest().empty() && !rest().starts_with(',');
    daylight.offset = has_own_offset ? read_offset() : standard.offset + seconds_per_hour;
    expect(is_valid_offset(daylight.offset), "an offset of less than a day");
    if (rest().empty()) {
      // POSIX leaves these dates open. C libraries take those of the United States.
      daylight.start_date = WeekdayOfMonth{.month = 3, .week = 2, .weekday = 0};
      standard.start_date = WeekdayOfMonth{.month = 11, .week = 1, .weekday = 0};
    } else {
      read_start(daylight);
      read_start(standard);
    }
    expect(rest().empty(), "the end of the rule");
    if (!error_.empty()) return ZoneResult::failure(error_);
    return {std::make_shared<SeasonalZone>(std::move(standard), std::move(daylight))};
  }

 private:
  std::string_view rest() const { return text_.substr(position_); }

  void expect(bool is_there, std::string_view what) {
    if (is_there || !error_.empty()) return;
    error_ = fmt::format("expected {} after \"{}\"", what, text_.substr(0, position_));
  }

  bool accept(char wanted) {
    if (!rest().starts_with(wanted)) return false;
    ++position_;
    return true;
  }

  // "CET" or "<+03>"
  std::string read_abbreviation() {
    constexpr size_t min_length = 3;
    const bool is_quoted = accept('<');
    const auto is_allowed = [&](char unit) {
      return is_ascii_letter(unit) || (is_quoted && (is_decimal_digit(unit) || unit == '+' || unit == '-'));
    };
    const std::string_view from_here = rest();
    std::string name(from_here.begin(), std::ranges::find_if_not(from_here, is_allowed));
    expect(name.size() >= min_length, "a name of three or more characters");
    position_ += name.size();
    if (is_quoted) expect(accept('>'), "'>'");
    return name;
  }

  int read_number(std::string_view role, int min, int max) {
    const std::string_view digits = rest().substr(0, rest().find_first_not_of("0123456789"));
    int number = 0;
    const std::errc outcome = std::from_chars(digits.data(), digits.data() + digits.size(), number).ec;
    if (outcome != std::errc() || number < min || number > max) {
      expect(false, fmt::format("{} from {} to {}", role, min, max));
      return min;
    }
    position_ += digits.size();
    return number;
  }

  // "2", "+5:45" or "-0:25:21"
  Seconds read_time(int max_hours) {
    const bool is_negative = !accept('+') && accept('-');
    Seconds time = read_number("hours", 0, max_hours) * seconds_per_hour;
    if (accept(':')) time += read_number("minutes", 0, 59) * seconds_per_minute;
    if (accept(':')) time += read_number("seconds", 0, 59);
    return is_negative ? -time : time;
  }

  Seconds read_offset() { return -read_time(23); }

  YearlyDate read_date() {
    if (accept('J')) return JulianDay{read_number("a day", 1, 365)};
    if (!accept('M')) return DayOfYear{read_number("a day", 0, 365)};
    const int month = read_number("a month", 1, 12);
    expect(accept('.'), "'.'");
    const int week = read_number("a week", 1, 5);
    expect(accept('.'), "'.'");
    return WeekdayOfMonth{month, week, read_number("a weekday", 0, 6)};
  }

  // ",M10.5.0/3"
  void read_start(Season& season) {
    expect(accept(','), "','");
    season.start_date = read_date();
    if (accept('/')) season.start_time = read_time(167);
  }

  std::string_view text_;
  size_t position_ = 0;
  std::string error_;
};

}  // namespace

ZoneResult parse_posix_rule(std::string_view text) { return RuleParser(text).parse(); }

}  // namespace i6::internal
