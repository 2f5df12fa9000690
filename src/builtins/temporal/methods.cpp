#include "builtins/temporal/methods.h"

#include "builtins/running_method.h"

namespace i6::internal::temporal {

Thrown throw_incompatible_receiver(Isolate& isolate, const Arguments& arguments, const char* class_name) {
  const std::string name = qualified_method_name(isolate, arguments, std::string(class_name) + ".prototype");
  return throw_type_error(isolate, messages::incompatible_receiver, name, arguments.receiver());
}

Completion<TimeFields> read_time_arguments(Isolate& isolate, const Arguments& arguments, size_t first) {
  constexpr Key keys[] = {Key::Hour,        Key::Minute,      Key::Second,
                          Key::Millisecond, Key::Microsecond, Key::Nanosecond};
  TimeFields fields;
  for (size_t index = 0; index < std::size(keys); ++index) {
    const Value given = arguments[first + index];
    if (!given.is_undefined())
      fields.values[index] = TRY(to_truncated_integer(isolate, given, name_of(keys[index])));
  }
  return fields;
}

Completion<DateArguments> DateArguments::read(Isolate& isolate, const Arguments& arguments) {
  DateArguments given;
  given.year = TRY(to_truncated_integer(isolate, arguments[0], "year"));
  given.month = TRY(to_truncated_integer(isolate, arguments[1], "month"));
  given.day = TRY(to_truncated_integer(isolate, arguments[2], "day"));
  return given;
}

Completion<IsoDate> DateArguments::to_date(Isolate& isolate) const {
  const IsoDate date = TRY(or_throw(isolate, regulate_iso_date(year, month, day, Overflow::Reject)));
  return or_throw(isolate, check_date(date));
}

Completion<void> require_same_calendar(Isolate& isolate, Calendar first, Calendar second) {
  if (first == second) return {};
  return throw_range_error(isolate, "Cannot find the difference between dates in the calendars {} and {}",
                           spec_of(first).identifier, spec_of(second).identifier);
}

Completion<Value> refuse_value_of(Isolate& isolate, const Arguments& /*arguments*/) {
  return throw_type_error(isolate,
                          "A Temporal object has no primitive value. Use compare(), equals() or toString()");
}

}  // namespace i6::internal::temporal
