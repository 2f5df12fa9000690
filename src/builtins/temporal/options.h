// The options of Temporal's methods. The specification reads them in alphabetical order, and checks how they
// go together only once it has them all.
#pragma once

#include "builtins/temporal/primitives.h"
#include "time/differences.h"
#include "time/iso_writer.h"

namespace i6::internal::temporal {

// The units that a class counts in.
struct UnitRange {
  Unit largest;
  Unit smallest;
};

inline constexpr UnitRange all_units{Unit::Year, Unit::Nanosecond};
inline constexpr UnitRange date_units{Unit::Year, Unit::Day};
inline constexpr UnitRange time_units{Unit::Hour, Unit::Nanosecond};

// An option that names a unit, before it is known to be one that the method takes.
struct GivenUnit {
  Key key = Key::Unit;
  std::optional<Unit> unit;
  bool is_auto = false;
};

// ValidateTemporalUnitValue. Nothing if the option is absent, or is a `largestUnit` of "auto".
Completion<std::optional<Unit>> check_unit(Isolate& isolate, const GivenUnit& given, UnitRange range);
Completion<Unit> require_unit(Isolate& isolate, const GivenUnit& given, UnitRange range);
// For the rounding of a duration: a unit of time must divide the next larger one.
Completion<void> check_difference_settings(Isolate& isolate, const DifferenceSettings& settings);

// `subtract` is `add` and `since` is `until`, with the opposite sign.
enum class Sign : uint8_t { Plus, Minus };

// How a string shows the seconds, and the rounding that this takes.
struct SecondsStyle {
  Precision precision;
  Rounding rounding;
};

// ToSecondsStringPrecisionRecord. `largest` is the coarsest unit at which the string may stop.
Completion<SecondsStyle> seconds_style(Isolate& isolate, std::optional<int> digits, RoundingMode mode,
                                       const GivenUnit& smallest, Unit largest = Unit::Minute);

class Options {
 public:
  Options() = default;
  // GetOptionsObject
  static Completion<Options> open(Isolate& isolate, Value value);
  // For options that must be given, and for which a string can stand that is the value of `key`.
  static Completion<Options> open_or_shorthand(Isolate& isolate, Value value, Key key);

  Completion<Value> get(Key key) const;

  Completion<Overflow> overflow() const;
  Completion<Disambiguation> disambiguation() const;
  Completion<OffsetConflict> offset_conflict(OffsetConflict fallback) const;
  Completion<Direction> direction() const;
  Completion<Show> show_calendar() const;
  Completion<Show> show_offset() const;
  Completion<Show> show_zone() const;
  Completion<RoundingMode> rounding_mode(RoundingMode fallback) const;
  Completion<int64_t> rounding_increment() const;
  Completion<GivenUnit> unit(Key key) const;
  // Nothing for "auto".
  Completion<std::optional<int>> fractional_second_digits() const;

  // These read several options, for the classes that have no other in between.
  Completion<SecondsStyle> seconds_style(Unit largest = Unit::Minute) const;
  // GetDifferenceSettings
  Completion<DifferenceSettings> difference_settings(Sign sign, UnitRange range, Unit default_largest) const;
  // For the `round` of a time on a clock, whose step must divide the next larger unit.
  Completion<Rounding> clock_rounding(Unit largest) const;
  // For that of an instant, whose step must divide a day.
  Completion<Rounding> instant_rounding() const;

 private:
  template <typename T>
  struct Choice {
    char word[sizeof("compatible")];
    T meaning;
  };

  template <typename T, size_t Count>
  Completion<T> choose(Key key, const Choice<T> (&choices)[Count], std::optional<T> fallback) const;
  Completion<Rounding> rounding(UnitRange range) const;

  Isolate* isolate_ = nullptr;
  JSObject* object_ = nullptr;
  Key shorthand_key_ = Key::Count;
  Value shorthand_;
};

// For a method that has no other option.
inline Completion<Overflow> read_overflow(Isolate& isolate, Value options) {
  if (options.is_undefined()) return Overflow::Constrain;
  return TRY(Options::open(isolate, options)).overflow();
}

}  // namespace i6::internal::temporal
