#include "builtins/temporal/options.h"

namespace i6::internal::temporal {
namespace {

Completion<std::string_view> to_word(Isolate& isolate, Value value, Key key) {
  return characters_of(isolate, TRY(to_string(isolate, value)), name_of(key));
}

Thrown throw_invalid_word(Isolate& isolate, Key key, std::string_view word, std::string_view expected) {
  return throw_range_error(isolate, "Invalid {} \"{}\": it must be {}", name_of(key), Text(word).abridged(),
                           expected);
}

Thrown throw_missing(Isolate& isolate, Key key) {
  return throw_range_error(isolate, "The option {} is required", name_of(key));
}

// ValidateTemporalRoundingIncrement
Completion<void> check_increment(Isolate& isolate, int64_t increment, int64_t dividend, int64_t maximum) {
  if (increment <= maximum && dividend % increment == 0) return {};
  return throw_range_error(isolate, "Invalid roundingIncrement {}: it must divide {}, and be at most {}",
                           increment, dividend, maximum);
}

Completion<void> check_increment_of_time(Isolate& isolate, const Rounding& rounding) {
  if (rounding.increment == 1 || is_date_unit(rounding.unit)) return {};
  const int64_t count = count_in_larger(rounding.unit);
  return check_increment(isolate, rounding.increment, count, count - 1);
}

}  // namespace

Completion<std::optional<Unit>> check_unit(Isolate& isolate, const GivenUnit& given, UnitRange range) {
  const bool is_valid = given.unit ? range.largest <= *given.unit && *given.unit <= range.smallest
                                   : !given.is_auto || given.key == Key::LargestUnit;
  if (is_valid) return given.unit;
  return throw_range_error(isolate, "Invalid {} \"{}\": here it must be from {} to {}", name_of(given.key),
                           given.unit ? spec_of(*given.unit).singular() : "auto",
                           spec_of(range.largest).singular(), spec_of(range.smallest).singular());
}

Completion<Unit> require_unit(Isolate& isolate, const GivenUnit& given, UnitRange range) {
  const std::optional<Unit> unit = TRY(check_unit(isolate, given, range));
  if (!unit) return throw_missing(isolate, given.key);
  return *unit;
}

Completion<void> check_difference_settings(Isolate& isolate, const DifferenceSettings& settings) {
  if (settings.rounding.unit < settings.largest)
    return throw_range_error(isolate, "The smallestUnit must not be larger than the largestUnit");
  return check_increment_of_time(isolate, settings.rounding);
}

Completion<SecondsStyle> seconds_style(Isolate& isolate, std::optional<int> digits, RoundingMode mode,
                                       const GivenUnit& smallest, Unit largest) {
  constexpr int digits_per_unit = 3;
  const std::optional<Unit> unit = TRY(check_unit(isolate, smallest, {largest, Unit::Nanosecond}));
  if (unit == Unit::Minute) return SecondsStyle{{.has_seconds = false}, {Unit::Minute, 1, mode}};
  if (unit) digits = digits_per_unit * static_cast<int>(index_of(*unit) - index_of(Unit::Second));
  if (!digits) return SecondsStyle{};
  const int units_shown = (*digits + digits_per_unit - 1) / digits_per_unit;
  Rounding rounding{unit_specs[index_of(Unit::Second) + units_shown].unit, 1, mode};
  for (int digit = *digits; digit < units_shown * digits_per_unit; ++digit) rounding.increment *= 10;
  return SecondsStyle{{.digits = digits}, rounding};
}

Completion<Options> Options::open(Isolate& isolate, Value value) {
  Options options;
  options.isolate_ = &isolate;
  options.object_ = value.try_as<JSObject>(isolate);
  if (options.object_ != nullptr || value.is_undefined()) return options;
  return throw_type_error(isolate, "The options must be an object, not {}", value);
}

Completion<Options> Options::open_or_shorthand(Isolate& isolate, Value value, Key key) {
  if (value.is_undefined())
    return throw_type_error(isolate, "Either options or a {} must be given", name_of(key));
  if (!value.is<String>(isolate)) return open(isolate, value);
  Options options;
  options.isolate_ = &isolate;
  options.shorthand_key_ = key;
  options.shorthand_ = value;
  return options;
}

Completion<Value> Options::get(Key key) const {
  if (object_ != nullptr) return get_property(*isolate_, object_, key);
  return key == shorthand_key_ ? shorthand_ : Value::undefined();
}

// GetOption
template <typename T, size_t Count>
Completion<T> Options::choose(Key key, const Choice<T> (&choices)[Count], std::optional<T> fallback) const {
  const Value value = TRY(get(key));
  if (value.is_undefined()) {
    if (!fallback) return throw_missing(*isolate_, key);
    return *fallback;
  }
  const std::string_view word = TRY(to_word(*isolate_, value, key));
  for (const Choice<T>& choice : choices) {
    if (word == choice.word) return choice.meaning;
  }
  std::string expected = choices[0].word;
  for (size_t index = 1; index < Count; ++index)
    expected.append(index + 1 < Count ? ", " : " or ").append(choices[index].word);
  return throw_invalid_word(*isolate_, key, word, expected);
}

Completion<Overflow> Options::overflow() const {
  static constexpr Choice<Overflow> choices[] = {{"constrain", Overflow::Constrain},
                                                 {"reject", Overflow::Reject}};
  return choose(Key::Overflow, choices, {Overflow::Constrain});
}

Completion<Disambiguation> Options::disambiguation() const {
  using enum Disambiguation;
  static constexpr Choice<Disambiguation> choices[] = {
      {"compatible", Compatible}, {"earlier", Earlier}, {"later", Later}, {"reject", Reject}};
  return choose(Key::Disambiguation, choices, {Compatible});
}

Completion<OffsetConflict> Options::offset_conflict(OffsetConflict fallback) const {
  using enum OffsetConflict;
  static constexpr Choice<OffsetConflict> choices[] = {
      {"prefer", Prefer}, {"use", Use}, {"ignore", Ignore}, {"reject", Reject}};
  return choose(Key::Offset, choices, {fallback});
}

Completion<Direction> Options::direction() const {
  static constexpr Choice<Direction> choices[] = {{"next", Direction::Next},
                                                  {"previous", Direction::Previous}};
  return choose(Key::Direction, choices, {});
}

Completion<Show> Options::show_calendar() const {
  using enum Show;
  static constexpr Choice<Show> choices[] = {
      {"auto", Auto}, {"always", Always}, {"never", Never}, {"critical", Critical}};
  return choose(Key::CalendarName, choices, {Auto});
}

Completion<Show> Options::show_offset() const {
  static constexpr Choice<Show> choices[] = {{"auto", Show::Auto}, {"never", Show::Never}};
  return choose(Key::Offset, choices, {Show::Auto});
}

Completion<Show> Options::show_zone() const {
  using enum Show;
  static constexpr Choice<Show> choices[] = {{"auto", Auto}, {"never", Never}, {"critical", Critical}};
  return choose(Key::TimeZoneName, choices, {Auto});
}

Completion<RoundingMode> Options::rounding_mode(RoundingMode fallback) const {
  using enum RoundingMode;
  static constexpr Choice<RoundingMode> choices[] = {
      {"ceil", Ceil},         {"floor", Floor},         {"expand", Expand},         {"trunc", Trunc},
      {"halfCeil", HalfCeil}, {"halfFloor", HalfFloor}, {"halfExpand", HalfExpand}, {"halfTrunc", HalfTrunc},
      {"halfEven", HalfEven}};
  return choose(Key::RoundingMode, choices, {fallback});
}

Completion<int64_t> Options::rounding_increment() const {
  constexpr int64_t maximum = 1'000'000'000;
  const Value value = TRY(get(Key::RoundingIncrement));
  if (value.is_undefined()) return 1;
  const int64_t increment = TRY(to_positive_integer(*isolate_, value, name_of(Key::RoundingIncrement)));
  if (increment > maximum)
    return throw_range_error(*isolate_, "The roundingIncrement must be at most {}", maximum);
  return increment;
}

// GetTemporalUnitValuedOption
Completion<GivenUnit> Options::unit(Key key) const {
  const Value value = TRY(get(key));
  if (value.is_undefined()) return GivenUnit{key};
  const std::string_view word = TRY(to_word(*isolate_, value, key));
  for (const UnitSpec& spec : unit_specs) {
    if (word == spec.singular() || word == spec.plural) return GivenUnit{key, spec.unit};
  }
  if (word == "auto") return GivenUnit{.key = key, .is_auto = true};
  return throw_invalid_word(*isolate_, key, word, "a unit from year to nanosecond");
}

Completion<std::optional<int>> Options::fractional_second_digits() const {
  constexpr Key key = Key::FractionalSecondDigits;
  constexpr int maximum = 9;
  const Value value = TRY(get(key));
  if (value.is_undefined()) return std::optional<int>();
  if (is_number(*isolate_, value)) {
    const double digits = std::floor(number_value(*isolate_, value));
    if (0 <= digits && digits <= maximum) return std::optional(static_cast<int>(digits));
  }
  const std::string_view word = TRY(to_word(*isolate_, value, key));
  if (word == "auto") return std::optional<int>();
  return throw_invalid_word(*isolate_, key, word, "auto or a number from 0 to 9");
}

Completion<SecondsStyle> Options::seconds_style(Unit largest) const {
  const std::optional<int> digits = TRY(fractional_second_digits());
  const RoundingMode mode = TRY(rounding_mode(RoundingMode::Trunc));
  return temporal::seconds_style(*isolate_, digits, mode, TRY(unit(Key::SmallestUnit)), largest);
}

Completion<DifferenceSettings> Options::difference_settings(Sign sign, UnitRange range,
                                                            Unit default_largest) const {
  const GivenUnit given_largest = TRY(unit(Key::LargestUnit));
  const int64_t increment = TRY(rounding_increment());
  const RoundingMode mode = TRY(rounding_mode(RoundingMode::Trunc));
  const GivenUnit given_smallest = TRY(unit(Key::SmallestUnit));
  const std::optional<Unit> largest = TRY(check_unit(*isolate_, given_largest, range));
  const Unit smallest = TRY(check_unit(*isolate_, given_smallest, range)).value_or(range.smallest);
  const DifferenceSettings settings{largest.value_or(std::min(default_largest, smallest)),
                                    {smallest, increment, sign == Sign::Minus ? negated(mode) : mode}};
  TRY(check_difference_settings(*isolate_, settings));
  return settings;
}

Completion<Rounding> Options::rounding(UnitRange range) const {
  const int64_t increment = TRY(rounding_increment());
  const RoundingMode mode = TRY(rounding_mode(RoundingMode::HalfExpand));
  return Rounding{TRY(require_unit(*isolate_, TRY(unit(Key::SmallestUnit)), range)), increment, mode};
}

Completion<Rounding> Options::clock_rounding(Unit largest) const {
  const Rounding given = TRY(rounding({largest, Unit::Nanosecond}));
  if (given.unit == Unit::Day) TRY(check_increment(*isolate_, given.increment, 1, 1));
  TRY(check_increment_of_time(*isolate_, given));
  return given;
}

Completion<Rounding> Options::instant_rounding() const {
  const Rounding given = TRY(rounding(time_units));
  const int64_t per_day = ns_per_day / length_of(given.unit);
  TRY(check_increment(*isolate_, given.increment, per_day, per_day));
  return given;
}

}  // namespace i6::internal::temporal
