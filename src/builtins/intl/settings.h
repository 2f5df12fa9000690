// Options: their names, how they are read from a script's object, and how they are kept.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/isolate.h"

namespace i6::internal::intl {

// X(name, property, the type that resolvedOptions gives it)
#define I6_INTL_OPTIONS(X)                                         \
  X(Service, "", Text)                                             \
  X(Locale, "locale", Text)                                        \
  X(LocaleMatcher, "localeMatcher", Text)                          \
  X(Calendar, "calendar", Text)                                    \
  X(CaseFirst, "caseFirst", Text)                                  \
  X(Collation, "collation", Text)                                  \
  X(FirstDayOfWeek, "firstDayOfWeek", Text)                        \
  X(HourCycle, "hourCycle", Text)                                  \
  X(NumberingSystem, "numberingSystem", Text)                      \
  X(Numeric, "numeric", Boolean)                                   \
  X(Language, "language", Text)                                    \
  X(Script, "script", Text)                                        \
  X(Region, "region", Text)                                        \
  X(Variants, "variants", Text)                                    \
  X(Style, "style", Text)                                          \
  X(Type, "type", Text)                                            \
  X(Usage, "usage", Text)                                          \
  X(Sensitivity, "sensitivity", Text)                              \
  X(IgnorePunctuation, "ignorePunctuation", Boolean)               \
  X(Currency, "currency", Text)                                    \
  X(CurrencyDisplay, "currencyDisplay", Text)                      \
  X(CurrencySign, "currencySign", Text)                            \
  X(Unit, "unit", Text)                                            \
  X(UnitDisplay, "unitDisplay", Text)                              \
  X(MinimumIntegerDigits, "minimumIntegerDigits", Integer)         \
  X(MinimumFractionDigits, "minimumFractionDigits", Integer)       \
  X(MaximumFractionDigits, "maximumFractionDigits", Integer)       \
  X(MinimumSignificantDigits, "minimumSignificantDigits", Integer) \
  X(MaximumSignificantDigits, "maximumSignificantDigits", Integer) \
  X(UseGrouping, "useGrouping", Boolean)                           \
  X(Notation, "notation", Text)                                    \
  X(CompactDisplay, "compactDisplay", Text)                        \
  X(SignDisplay, "signDisplay", Text)                              \
  X(RoundingIncrement, "roundingIncrement", Integer)               \
  X(RoundingMode, "roundingMode", Text)                            \
  X(RoundingPriority, "roundingPriority", Text)                    \
  X(TrailingZeroDisplay, "trailingZeroDisplay", Text)              \
  X(PluralCategories, "pluralCategories", List)                    \
  X(TimeZone, "timeZone", Text)                                    \
  X(Hour12, "hour12", Boolean)                                     \
  X(Weekday, "weekday", Text)                                      \
  X(Era, "era", Text)                                              \
  X(Year, "year", Text)                                            \
  X(Month, "month", Text)                                          \
  X(Day, "day", Text)                                              \
  X(DayPeriod, "dayPeriod", Text)                                  \
  X(Hour, "hour", Text)                                            \
  X(Minute, "minute", Text)                                        \
  X(Second, "second", Text)                                        \
  X(FractionalSecondDigits, "fractionalSecondDigits", Integer)     \
  X(TimeZoneName, "timeZoneName", Text)                            \
  X(DefaultComponents, "", Text)                                   \
  X(FormatMatcher, "formatMatcher", Text)                          \
  X(DateStyle, "dateStyle", Text)                                  \
  X(TimeStyle, "timeStyle", Text)                                  \
  X(NumericPhrases, "numeric", Text)                               \
  X(Fallback, "fallback", Text)                                    \
  X(LanguageDisplay, "languageDisplay", Text)                      \
  X(Granularity, "granularity", Text)                              \
  X(Years, "years", Text)                                          \
  X(YearsDisplay, "yearsDisplay", Text)                            \
  X(Months, "months", Text)                                        \
  X(MonthsDisplay, "monthsDisplay", Text)                          \
  X(Weeks, "weeks", Text)                                          \
  X(WeeksDisplay, "weeksDisplay", Text)                            \
  X(Days, "days", Text)                                            \
  X(DaysDisplay, "daysDisplay", Text)                              \
  X(Hours, "hours", Text)                                          \
  X(HoursDisplay, "hoursDisplay", Text)                            \
  X(Minutes, "minutes", Text)                                      \
  X(MinutesDisplay, "minutesDisplay", Text)                        \
  X(Seconds, "seconds", Text)                                      \
  X(SecondsDisplay, "secondsDisplay", Text)                        \
  X(Milliseconds, "milliseconds", Text)                            \
  X(MillisecondsDisplay, "millisecondsDisplay", Text)              \
  X(Microseconds, "microseconds", Text)                            \
  X(MicrosecondsDisplay, "microsecondsDisplay", Text)              \
  X(Nanoseconds, "nanoseconds", Text)                              \
  X(NanosecondsDisplay, "nanosecondsDisplay", Text)                \
  X(FractionalDigits, "fractionalDigits", Integer)

enum class Option : uint8_t {
#define I6_DECLARE(name, property, type) name,
  I6_INTL_OPTIONS(I6_DECLARE)
#undef I6_DECLARE
};

const char* name_of(Option option);

// A list of words with a space between each two, such as the values that an option may have.
using Words = std::string_view;
// Takes the first word off.
std::string_view take_word(Words& words, char separator = ' ');
// The position of a word, or -1.
int index_in(Words words, std::string_view word);
inline bool is_among(Words words, std::string_view word) { return index_in(words, word) >= 0; }
std::string_view word_at(Words words, int index);

inline constexpr Words widths = "long short narrow";
inline constexpr Words hour_cycles = "h11 h12 h23 h24";
inline constexpr Words case_orders = "upper lower false";

// The characters of a string that was made here, and so is flat and has one byte for each.
inline std::string_view ascii_of(const String* string) {
  return {static_cast<const char*>(string->text().data()), string->length()};
}

// The values of options, as one Latin-1 text: for each, a byte above ASCII that names it, then its value in
// ASCII. That text is what an object holds, and the key of its formatter.
class Settings {
 public:
  Settings() = default;
  explicit Settings(const String* string) : text_(ascii_of(string)) {}

  // Empty if the option is absent. Valid until the next change.
  std::string_view operator[](Option option) const;
  bool has(Option option) const { return !(*this)[option].empty(); }
  int integer(Option option, int if_absent = 0) const;

  // An empty value removes the option.
  void set(Option option, std::string_view value);
  void set(Option option, int value) { set(option, std::to_string(value)); }
  void set_default(Option option, std::string_view value) {
    if (!has(option)) set(option, value);
  }

  const std::string& text() const { return text_; }
  // The object that resolvedOptions returns: those of the `shown` options that are present.
  Completion<Value> to_object(Isolate& isolate, std::span<const Option> shown) const;

 private:
  std::string text_;
};

// ToString, for text that is valid only if it is short and ASCII. Any other comes back as "?".
Completion<std::string> to_identifier(Isolate& isolate, Value value);

// What happens to a primitive that is given as the options.
enum class PrimitiveOptions : uint8_t { Refuse, Wrap };

// Reads options from a script's object into its `settings`.
class OptionReader {
 public:
  // `owner` is for messages: "NumberFormat".
  OptionReader(Isolate& running, const char* owner) : isolate(running), owner_(owner) {}

  // GetOptionsObject or CoerceOptionsToObject.
  Completion<void> open(Value options, PrimitiveOptions primitives);

  Completion<Value> get(Option option);
  // GetOption, with no effect on the settings.
  Completion<std::string_view> peek_choice(Option option, Words choices, std::string_view fallback = {});
  Completion<std::string_view> to_choice(Option option, Value value, Words choices);
  Completion<std::string_view> choice(Option option, Words choices, std::string_view fallback = {});
  Completion<void> boolean(Option option);
  // DefaultNumberOption and GetNumberOption.
  Completion<int> to_integer(Option option, Value value, int minimum, int maximum, int fallback);
  Completion<void> integer(Option option, int minimum, int maximum, std::optional<int> fallback = {});
  // Text that `is_valid`, which is given it in lower case.
  Completion<void> identifier(Option option, bool (*is_valid)(std::string_view));
  // The value of a Unicode extension keyword.
  Completion<void> keyword(Option option);
  Completion<void> locale_matcher();

  Thrown throw_invalid(Option option, Value value);

  Isolate& isolate;
  Settings settings;

 private:
  const char* owner_;
  JSObject* object_ = nullptr;
};

// CreateDataProperty, on a new ordinary object.
void add_property(JSObject* object, const char* name, Value value);
Completion<Value> to_array(Isolate& isolate, std::span<const std::string> names);

}  // namespace i6::internal::intl
