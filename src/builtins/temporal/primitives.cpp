#include "builtins/temporal/primitives.h"

#include <algorithm>

#include "runtime/numbers/bigint.h"

namespace i6::internal::temporal {

Completion<int64_t> to_truncated_integer(Isolate& isolate, Value value, const char* what) {
  if (value.is_smi()) return value.to_smi();
  const double number = TRY(to_number(isolate, value));
  if (!std::isfinite(number))
    return throw_range_error(isolate, "The {} must be a finite number, not {}", what, number);
  constexpr auto limit = static_cast<double>(max_safe_integer);
  return static_cast<int64_t>(std::clamp(number, -limit, limit));
}

Completion<int64_t> to_positive_integer(Isolate& isolate, Value value, const char* what) {
  const int64_t integer = TRY(to_truncated_integer(isolate, value, what));
  if (integer <= 0) return throw_range_error(isolate, "The {} must be at least 1, not {}", what, integer);
  return integer;
}

Completion<double> to_integral_number(Isolate& isolate, Value value, const char* what) {
  if (value.is_smi()) return value.to_smi();
  const double number = TRY(to_number(isolate, value));
  if (!std::isfinite(number) || number != std::trunc(number))
    return throw_range_error(isolate, "The {} must be an integer, not {}", what, number);
  return number + 0.0;
}

Completion<Nanoseconds> to_epoch_nanoseconds(Isolate& isolate, Value value) {
  const std::optional<Nanoseconds> instant = bigint_to_int128(TRY(to_bigint(isolate, value)));
  return or_throw(isolate, instant ? check_instant(*instant) : instant_out_of_range);
}

Completion<std::string_view> characters_of(Isolate& isolate, Value value, const char* what) {
  // Parsing cannot be interrupted.
  constexpr uint32_t max_length = 1 << 20;
  auto* string = value.try_as<String>(isolate);
  if (string == nullptr) return throw_type_error(isolate, "Invalid {}: {} is not a string", what, value);
  if (string->length() > max_length)
    return throw_range_error(isolate, "Invalid {}: it has more than {} characters", what, max_length);
  Text text = TRY(string->flatten());
  if (I6_UNLIKELY(!text.is_latin1())) {
    if (!text.fits_latin1())
      return throw_range_error(isolate, "Invalid {} \"{}\": it has a character that is not ASCII", what,
                               value);
    text = TRY(String::try_create(isolate, text))->text();
  }
  return std::string_view(static_cast<const char*>(text.data()), text.length());
}

Completion<Calendar> canonicalize_calendar(Isolate& isolate, std::string_view identifier) {
  const std::optional<Calendar> calendar = find_calendar(identifier);
  if (!calendar) return throw_range_error(isolate, "Unknown calendar: {}", Text(identifier).abridged());
  if (!is_available(*calendar))
    return throw_range_error(isolate, "The calendar {} needs ICU, which is not installed", identifier);
  return *calendar;
}

Completion<Calendar> to_calendar_argument(Isolate& isolate, Value value) {
  if (value.is_undefined()) return Calendar::Iso;
  return canonicalize_calendar(isolate, TRY(characters_of(isolate, value, "calendar")));
}

Completion<Calendar> to_calendar(Isolate& isolate, Value value) {
  if (const std::optional<PlainDateTime> dated = wall_clock_if_dated(isolate, value)) return dated->calendar;
  const std::string_view text = TRY(characters_of(isolate, value, "calendar"));
  if (find_calendar(text)) return canonicalize_calendar(isolate, text);
  const Checked<ParsedIso> parsed = parse_iso(text, Goal::Any);
  return canonicalize_calendar(isolate, parsed.reason() == nullptr ? parsed.value().calendar_or_iso() : text);
}

Completion<Zone> to_zone(Isolate& isolate, Value value) {
  if (const auto* zoned = value.try_as<JSZonedDateTime>(isolate))
    return TRY(contents_of(isolate, zoned)).zone;
  return open_zone(isolate, TRY(parse_string(isolate, value, "time zone", parse_zone)));
}

}  // namespace i6::internal::temporal
