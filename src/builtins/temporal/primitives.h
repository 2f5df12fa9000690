// Numbers and strings as Temporal takes them, and refusals as errors. Each `what` names the argument or the
// property, for messages.
#pragma once

#include "builtins/builtin.h"
#include "builtins/temporal/state.h"

namespace i6::internal::temporal {

template <typename T>
I6_INLINE Completion<T> or_throw(Isolate& isolate, const Checked<T>& result) {
  if (I6_UNLIKELY(result.reason() != nullptr)) return throw_range_error(isolate, "{}", result.reason());
  return result.value();
}

// ToIntegerWithTruncation. Beyond the safe integers, where no field is in range, it stops counting.
Completion<int64_t> to_truncated_integer(Isolate& isolate, Value value, const char* what);
// ToPositiveIntegerWithTruncation
Completion<int64_t> to_positive_integer(Isolate& isolate, Value value, const char* what);
// ToIntegerIfIntegral
Completion<double> to_integral_number(Isolate& isolate, Value value, const char* what);
// ToBigInt, and IsValidEpochNanoseconds.
Completion<Nanoseconds> to_epoch_nanoseconds(Isolate& isolate, Value value);

// The characters of a string, which stay in place while the view is on the stack. Throws a TypeError for any
// other value, and a RangeError for a string that Temporal cannot have a use for.
Completion<std::string_view> characters_of(Isolate& isolate, Value value, const char* what);

// Applies one of the parsers of time/iso_parser.h.
template <typename Parser>
auto parse_string(Isolate& isolate, Value value, const char* what, Parser parser)
    -> Completion<decltype(parser(std::string_view()).value())> {
  const auto parsed = parser(TRY(characters_of(isolate, value, what)));
  if (parsed.reason() == nullptr) return parsed.value();
  return throw_range_error(isolate, "Invalid {} \"{}\": {}", what, value, parsed.reason());
}

// CanonicalizeCalendar
Completion<Calendar> canonicalize_calendar(Isolate& isolate, std::string_view identifier);
// The last argument of a constructor.
Completion<Calendar> to_calendar_argument(Isolate& isolate, Value value);
// ToTemporalCalendarIdentifier
Completion<Calendar> to_calendar(Isolate& isolate, Value value);
// ToTemporalTimeZoneIdentifier
Completion<Zone> to_zone(Isolate& isolate, Value value);

}  // namespace i6::internal::temporal
