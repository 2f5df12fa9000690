// The components of a date, as options and as the letters of UTS 35's patterns and skeletons.
#pragma once

#include "builtins/intl/parts.h"
#include "builtins/intl/settings.h"

namespace i6::internal::intl {

struct DateComponent {
  Option option;
  Words values;
  Words symbols;             // For each value, in a skeleton.
  std::string_view letters;  // That stand for it in a pattern. The first is the one in the symbols.
};

// In the order in which they are read.
inline constexpr DateComponent date_components[] = {
    {Option::Weekday, "short long narrow", "E EEEE EEEEE", "Ece"},
    {Option::Era, "short long narrow", "G GGGG GGGGG", "G"},
    {Option::Year, "numeric 2-digit", "y yy", "yYuUr"},
    {Option::Month, "numeric 2-digit short long narrow", "M MM MMM MMMM MMMMM", "ML"},
    {Option::Day, "numeric 2-digit", "d dd", "d"},
    {Option::DayPeriod, "short long narrow", "B BBBB BBBBB", "Bb"},
    {Option::Hour, "numeric 2-digit", "h hh", "hKHk"},
    {Option::Minute, "numeric 2-digit", "m mm", "m"},
    {Option::Second, "numeric 2-digit", "s ss", "s"},
    {Option::FractionalSecondDigits, "1 2 3", "S SS SSS", "S"},
    {Option::TimeZoneName, "short long shortOffset longOffset shortGeneric longGeneric",
     "z zzzz O OOOO v vvvv", ""},
};

// A run of one letter, or literal text.
struct PatternItem {
  char letter = 0;
  size_t count = 0;
  size_t position = 0;  // In the pattern.
  std::u16string literal;
};
std::vector<PatternItem> parse_pattern(std::u16string_view pattern);

// The field that names the time zone, such as "zzzz". Empty if the pattern has none.
std::u16string zone_field_of(std::u16string_view pattern);
// Empty if the pattern shows no hour.
std::string_view hour_cycle_of(std::u16string_view pattern);
std::string_view default_hour_cycle(const UDateTimePatternGenerator* generator, Status& status);
inline bool has_twelve_hours(std::string_view hour_cycle) {
  return hour_cycle == "h11" || hour_cycle == "h12";
}
std::u16string with_hour_cycle(std::u16string pattern, std::string_view hour_cycle);

std::u16string date_skeleton(const Settings& settings);
// Replaces the components that were asked for by those that the pattern has.
void describe_pattern(std::u16string_view pattern, Settings& settings);

// The fast path of formatting, for Gregorian dates with ASCII digits. It writes numbers itself, and learns
// the names of months and the like from what ICU writes.
class QuickDatePattern {
 public:
  // It is unusable if the pattern has a rarer field, such as a period of the day.
  explicit QuickDatePattern(std::u16string_view pattern);

  bool is_usable() const { return !items_.empty(); }
  // Empty if ICU must do it. Valid until the next call. A zone's name depends on too much to be learned.
  std::u16string_view format(int64_t local_time, std::u16string_view zone_name);
  void learn(int64_t local_time, std::u16string_view zone_name, const LabelledText& from_icu);

 private:
  struct Item : PatternItem {
    std::vector<std::u16string> names;  // By the field's value. Empty for a number.
  };

  std::vector<Item> items_;
  bool is_verified_ = false;
  std::u16string output_;
};

}  // namespace i6::internal::intl
