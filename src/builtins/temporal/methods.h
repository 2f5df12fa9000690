// What the classes share. A template's `T` is the type of object, and its `Convert` is from conversions.h.
#pragma once

#include <array>
#include <tuple>

#include "builtins/intl/intl.h"
#include "builtins/temporal/conversions.h"
#include "builtins/temporal/fields.h"
#include "builtins/temporal/text.h"

namespace i6::internal::temporal {

[[gnu::cold]] Thrown throw_incompatible_receiver(Isolate& isolate, const Arguments& arguments,
                                                 const char* class_name);

// RequireInternalSlot on `this`.
template <typename T>
I6_INLINE Completion<T*> this_object(Isolate& isolate, const Arguments& arguments) {
  if (T* object = arguments.receiver().try_as<T>(isolate); I6_LIKELY(object != nullptr)) return object;
  return throw_incompatible_receiver(isolate, arguments, T::class_name);
}

template <typename T>
I6_INLINE Completion<typename T::Contents> this_contents(Isolate& isolate, const Arguments& arguments) {
  return contents_of(isolate, TRY(this_object<T>(isolate, arguments)));
}

// CreateTemporalDate and its kin, for a value that is in range.
template <typename T>
Value create(Isolate& isolate, const typename T::Contents& contents) {
  T* object = create_object<T>(isolate, T::default_prototype);
  set_contents(object, contents);
  return object;
}

// The first step of a constructor, and the last.
template <typename T>
Completion<void> require_new(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct()) return throw_type_error(isolate, messages::requires_new, T::class_name);
  return {};
}
template <typename T>
Completion<Value> construct(Isolate& isolate, const Arguments& arguments,
                            const typename T::Contents& contents) {
  T* object = TRY(create_from_constructor<T>(isolate, arguments.new_target, T::default_prototype));
  set_contents(object, contents);
  return object;
}

// A constructor's six arguments from the hour on.
Completion<TimeFields> read_time_arguments(Isolate& isolate, const Arguments& arguments, size_t first);
// Its year, month and day, which are checked only once the other arguments have been read.
struct DateArguments {
  int64_t year = 0;
  int64_t month = 0;
  int64_t day = 0;

  static Completion<DateArguments> read(Isolate& isolate, const Arguments& arguments);
  Completion<IsoDate> to_date(Isolate& isolate) const;
};

inline Duration with_sign(Sign sign, const Duration& duration) {
  return sign == Sign::Minus ? duration.negated() : duration;
}

// The result of `until` or `since`.
inline Completion<Value> create_difference(Isolate& isolate, Sign sign, const Checked<Duration>& difference) {
  return create<JSDuration>(isolate, with_sign(sign, TRY(or_throw(isolate, difference))));
}

Completion<void> require_same_calendar(Isolate& isolate, Calendar first, Calendar second);

// What `compare` goes by.
inline IsoDate rank_of(PlainDate day) { return day.date; }
inline IsoDateTime rank_of(const PlainDateTime& date_time) { return date_time.local(); }
inline Nanoseconds rank_of(const ZonedDateTime& zoned) { return zoned.instant; }
inline Nanoseconds rank_of(Nanoseconds time) { return time; }

template <typename Rank>
Value order_of(const Rank& first, const Rank& second) {
  return Value::smi((first > second ? 1 : 0) - (first < second ? 1 : 0));
}

template <typename T, auto Convert>
Completion<Value> from(Isolate& isolate, const Arguments& arguments) {
  return create<T>(isolate, TRY(Convert(isolate, arguments[0], arguments[1])));
}

// The argument of a method that is usually given an object of its own class.
template <typename T, auto Convert>
I6_INLINE Completion<typename T::Contents> to_same_class(Isolate& isolate, Value item) {
  if (const T* object = item.try_as<T>(isolate); I6_LIKELY(object != nullptr))
    return contents_of(isolate, object);
  return Convert(isolate, item, Value::undefined());
}

template <typename T, auto Convert>
Completion<Value> compare_two(Isolate& isolate, const Arguments& arguments) {
  const auto first = TRY(to_same_class<T, Convert>(isolate, arguments[0]));
  const auto second = TRY(to_same_class<T, Convert>(isolate, arguments[1]));
  return order_of(rank_of(first), rank_of(second));
}

template <typename T, auto Convert>
Completion<Value> equals(Isolate& isolate, const Arguments& arguments) {
  const auto own = TRY(this_contents<T>(isolate, arguments));
  return Value::boolean(own == TRY(to_same_class<T, Convert>(isolate, arguments[0])));
}

template <typename T>
Completion<Value> with_calendar(Isolate& isolate, const Arguments& arguments) {
  auto contents = TRY(this_contents<T>(isolate, arguments));
  contents.calendar = TRY(to_calendar(isolate, arguments[0]));
  return create<T>(isolate, contents);
}

template <typename T>
Completion<Value> to_plain_date(Isolate& isolate, const Arguments& arguments) {
  return create<JSPlainDate>(isolate, wall_clock_of(TRY(this_object<T>(isolate, arguments))).day());
}

template <typename T>
Completion<Value> to_plain_time(Isolate& isolate, const Arguments& arguments) {
  return create<JSPlainTime>(isolate, wall_clock_of(TRY(this_object<T>(isolate, arguments))).time);
}

// The next three are for the classes that hold a PlainDate.
template <typename T, auto Write>
Completion<Value> date_to_string(Isolate& isolate, const Arguments& arguments) {
  const PlainDate day = TRY(this_contents<T>(isolate, arguments));
  const Show show = TRY(TRY(Options::open(isolate, arguments[0])).show_calendar());
  IsoWriter writer;
  return to_string_value(isolate, (writer.*Write)(day.date, day.calendar, show));
}

template <typename T>
DateFields date_fields_of(PlainDate day) {
  DateFields fields = DateFields::of(day.calendar, day.date);
  if (std::is_same_v<T, JSPlainMonthDay>) fields.year.reset();
  if (std::is_same_v<T, JSPlainYearMonth>) fields.day.reset();
  return fields;
}

template <typename T, const Wanted& Changeable, auto Resolve>
Completion<Value> date_with(Isolate& isolate, const Arguments& arguments) {
  const PlainDateTime shown = wall_clock_of(TRY(this_object<T>(isolate, arguments)));
  Fields fields = TRY(Fields::read_changes(isolate, arguments[0], shown, Changeable));
  fields.fill_in(date_fields_of<T>(shown.day()));
  return create<T>(isolate, TRY((fields.*Resolve)(isolate, TRY(read_overflow(isolate, arguments[1])))));
}

// The `toPlainDate` of a month or of a day of the year, which takes the field that it lacks from a bag.
template <typename T, Wanted Lacking>
Completion<Value> complete_date(Isolate& isolate, const Arguments& arguments) {
  const PlainDate day = TRY(this_contents<T>(isolate, arguments));
  auto* bag = arguments[0].try_as<JSObject>(isolate);
  if (bag == nullptr) return throw_type_error(isolate, messages::not_an_object, arguments[0]);
  Fields fields = TRY(Fields::read(isolate, bag, day.calendar, Lacking));
  fields.fill_in(date_fields_of<T>(day));
  return create<JSPlainDate>(isolate, TRY(fields.to_date(isolate, Overflow::Constrain)));
}

template <typename T>
Completion<Value> to_json(Isolate& isolate, const Arguments& arguments) {
  return to_string_value(isolate, text_of(TRY(this_object<T>(isolate, arguments))));
}

template <typename T>
Completion<Value> to_locale_string(Isolate& isolate, const Arguments& arguments) {
  T* object = TRY(this_object<T>(isolate, arguments));
  if constexpr (std::is_same_v<T, JSDuration>)
    return intl::format_duration(isolate, object, arguments[0], arguments[1]);
  return intl::format_temporal(isolate, object, arguments[0], arguments[1]);
}

Completion<Value> refuse_value_of(Isolate& isolate, const Arguments& arguments);

// The end of every prototype's table.
template <typename T>
constexpr auto closing_properties(NativeFunction to_string_method) {
  return std::array{
      method(names::to_string, to_string_method, 0),
      method(names::to_locale_string, to_locale_string<T>, 0),
      method(names::to_json, to_json<T>, 0),
      method(names::value_of, refuse_value_of, 0),
      to_string_tag(T::class_name),
  };
}

// Joins the parts of a table.
template <size_t... Counts>
constexpr auto join(const std::array<BuiltinProperty, Counts>&... parts) {
  return std::apply([](const auto&... rows) { return std::array{rows...}; }, std::tuple_cat(parts...));
}

}  // namespace i6::internal::temporal
