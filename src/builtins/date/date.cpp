// The Date constructor and its prototype.
#include "builtins/date/date.h"

#include <algorithm>
#include <ctime>

#include "builtins/builtin.h"
#include "builtins/intl/intl.h"
#include "builtins/temporal/temporal.h"

namespace i6::internal {
namespace {

using namespace date;

// MakeFullYear
double make_full_year(double year) {
  const double whole = std::trunc(year);
  return whole >= 0 && whole <= 99 ? whole + 1900 : year;
}

Completion<double> time_from_parts(Isolate& isolate, const Arguments& arguments, Zone zone) {
  LooseParts parts = {NAN, 0, 1};
  for (size_t i = 0; i < std::min<size_t>(arguments.size(), parts.size()); ++i)
    parts[i] = TRY(to_number(isolate, arguments[i]));
  parts[Year] = make_full_year(parts[Year]);
  return join_in(isolate, zone, parts);
}

Completion<double> time_from_value(Isolate& isolate, Value value) {
  if (value.is<JSDate>(isolate)) return value.as<JSDate>(isolate)->time.get();
  const Value primitive = TRY(to_primitive(isolate, value));
  if (primitive.is<String>(isolate)) return parse(isolate, TRY(primitive.as<String>(isolate)->flatten()));
  return clip(TRY(to_number(isolate, primitive)));
}

Completion<Value> date_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct())
    return String::from_utf8(isolate, format(isolate, current_time(), Style::Full));
  const double time = arguments.size() == 0   ? current_time()
                      : arguments.size() == 1 ? TRY(time_from_value(isolate, arguments[0]))
                                              : TRY(time_from_parts(isolate, arguments, Zone::Local));
  auto* object =
      TRY(create_from_constructor<JSDate>(isolate, arguments.new_target, Intrinsic::DatePrototype));
  object->time = time;
  return object;
}

Completion<Value> date_now(Isolate& isolate, const Arguments& /*arguments*/) {
  return make_number(isolate, current_time());
}

Completion<Value> date_parse(Isolate& isolate, const Arguments& arguments) {
  return make_number(isolate, parse(isolate, TRY(to_flat_string(isolate, arguments[0]))->text()));
}

Completion<Value> date_utc(Isolate& isolate, const Arguments& arguments) {
  return make_number(isolate, TRY(time_from_parts(isolate, arguments, Zone::Utc)));
}

Completion<JSDate*> this_date(Isolate& isolate, const Arguments& arguments) {
  if (arguments.receiver().is<JSDate>(isolate)) return arguments.receiver().as<JSDate>(isolate);
  return throw_type_error(isolate, "this is not a Date object.");
}

Completion<Value> get_time(Isolate& isolate, const Arguments& arguments) {
  return make_number(isolate, TRY(this_date(isolate, arguments))->time);
}

template <Part Which, Zone In, int32_t Origin = 0>
Completion<Value> get_part(Isolate& isolate, const Arguments& arguments) {
  const double time = TRY(this_date(isolate, arguments))->time;
  return std::isnan(time) ? nan_value : Value::smi(split_in(isolate, In, time)[Which] - Origin);
}

Completion<Value> get_timezone_offset(Isolate& isolate, const Arguments& arguments) {
  const double time = TRY(this_date(isolate, arguments))->time;
  if (std::isnan(time)) return nan_value;
  // As in V8, the odd seconds of local mean time are dropped.
  return Value::smi(-local_offset(isolate, static_cast<int64_t>(time)) / ms_per_minute);
}

Value store_time(JSDate* object, double time) {
  object->time = time;
  return make_number(object->heap(), time);
}

Completion<Value> set_time(Isolate& isolate, const Arguments& arguments) {
  JSDate* object = TRY(this_date(isolate, arguments));
  return store_time(object, clip(TRY(to_number(isolate, arguments[0]))));
}

// An invalid date is taken as the start of 1970.
LooseParts parts_to_change(Isolate& isolate, Zone zone, double time) {
  const Parts current = std::isnan(time) ? split(0) : split_in(isolate, zone, time);
  LooseParts parts;
  std::copy_n(current.begin(), parts.size(), parts.begin());
  return parts;
}

// A setter takes its own part and the smaller ones, as far as the day or the millisecond.
constexpr uint8_t setter_length(Part first) { return (first <= Day ? Day : Millisecond) - first + 1; }

Completion<Value> set_parts(Isolate& isolate, const Arguments& arguments, Part first, Zone zone) {
  JSDate* object = TRY(this_date(isolate, arguments));
  const double time = object->time;
  LooseParts parts = parts_to_change(isolate, zone, time);
  const uint32_t count = std::clamp<uint32_t>(arguments.size(), 1, setter_length(first));
  for (uint32_t i = 0; i < count; ++i) parts[first + i] = TRY(to_number(isolate, arguments[i]));
  if (std::isnan(time) && first != Year) return nan_value;
  return store_time(object, join_in(isolate, zone, parts));
}

template <Part First, Zone In>
constexpr BuiltinProperty setter(const char* name) {
  return method(
      name,
      [](Isolate& isolate, const Arguments& arguments) { return set_parts(isolate, arguments, First, In); },
      setter_length(First));
}

// Annex B.
Completion<Value> set_year(Isolate& isolate, const Arguments& arguments) {
  JSDate* object = TRY(this_date(isolate, arguments));
  LooseParts parts = parts_to_change(isolate, Zone::Local, object->time);
  parts[Year] = make_full_year(TRY(to_number(isolate, arguments[0])));
  return store_time(object, join_in(isolate, Zone::Local, parts));
}

template <Style In>
Completion<Value> date_to_string(Isolate& isolate, const Arguments& arguments) {
  const double time = TRY(this_date(isolate, arguments))->time;
  if (In == Style::Iso && std::isnan(time)) return throw_range_error(isolate, "Invalid time value");
  return String::from_utf8(isolate, format(isolate, time, In));
}

template <intl::DateFields Fields>
Completion<Value> date_to_locale_string(Isolate& isolate, const Arguments& arguments) {
  const double time = TRY(this_date(isolate, arguments))->time;
  if (std::isnan(time)) return date_to_string<Style::Full>(isolate, arguments);
  return intl::format_date(isolate, time, Fields, arguments[0], arguments[1]);
}

Completion<Value> date_to_json(Isolate& isolate, const Arguments& arguments) {
  JSObject* object = TRY(to_object(isolate, arguments.receiver()));
  const Value time = TRY(to_primitive(isolate, object, PreferredType::Number));
  if (is_number(isolate, time) && !std::isfinite(number_value(isolate, time))) return Value::null();
  return call(isolate, TRY(get(isolate, object, names::to_iso_string)), object);
}

Completion<Value> date_to_temporal_instant(Isolate& isolate, const Arguments& arguments) {
  return temporal::instant_from_milliseconds(isolate, TRY(this_date(isolate, arguments))->time);
}

Completion<Value> date_to_primitive(Isolate& isolate, const Arguments& arguments) {
  auto* object = TRY(receiver_as<JSObject>(isolate, arguments, "Date.prototype [ @@toPrimitive ]"));
  const auto hint_is = [&](StaticName name) { return is_strictly_equal(isolate, arguments[0], name); };
  if (hint_is(names::number)) return ordinary_to_primitive(isolate, object, PreferredType::Number);
  if (hint_is(names::string) || hint_is(names::default_))
    return ordinary_to_primitive(isolate, object, PreferredType::String);
  return throw_type_error(isolate, "Invalid hint: {}", arguments[0]);
}

constexpr BuiltinProperty constructor_properties[] = {
    method("now", date_now, 0),
    method("parse", date_parse, 1),
    method("UTC", date_utc, 7),
};

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::DateConstructor),
    method(names::to_string, date_to_string<Style::Full>, 0),
    method("toDateString", date_to_string<Style::DateOnly>, 0),
    method("toTimeString", date_to_string<Style::TimeOnly>, 0),
    method(names::to_iso_string, date_to_string<Style::Iso>, 0),
    link_to("toUTCString", Intrinsic::DateToUtcString),
    link_to("toGMTString", Intrinsic::DateToUtcString),
    method("getDate", get_part<Day, Zone::Local>, 0),
    setter<Day, Zone::Local>("setDate"),
    method("getDay", get_part<Weekday, Zone::Local>, 0),
    method("getFullYear", get_part<Year, Zone::Local>, 0),
    setter<Year, Zone::Local>("setFullYear"),
    method("getHours", get_part<Hour, Zone::Local>, 0),
    setter<Hour, Zone::Local>("setHours"),
    method("getMilliseconds", get_part<Millisecond, Zone::Local>, 0),
    setter<Millisecond, Zone::Local>("setMilliseconds"),
    method("getMinutes", get_part<Minute, Zone::Local>, 0),
    setter<Minute, Zone::Local>("setMinutes"),
    method("getMonth", get_part<Month, Zone::Local>, 0),
    setter<Month, Zone::Local>("setMonth"),
    method("getSeconds", get_part<Second, Zone::Local>, 0),
    setter<Second, Zone::Local>("setSeconds"),
    method("getTime", get_time, 0),
    method("setTime", set_time, 1),
    method("getTimezoneOffset", get_timezone_offset, 0),
    method("getUTCDate", get_part<Day, Zone::Utc>, 0),
    setter<Day, Zone::Utc>("setUTCDate"),
    method("getUTCDay", get_part<Weekday, Zone::Utc>, 0),
    method("getUTCFullYear", get_part<Year, Zone::Utc>, 0),
    setter<Year, Zone::Utc>("setUTCFullYear"),
    method("getUTCHours", get_part<Hour, Zone::Utc>, 0),
    setter<Hour, Zone::Utc>("setUTCHours"),
    method("getUTCMilliseconds", get_part<Millisecond, Zone::Utc>, 0),
    setter<Millisecond, Zone::Utc>("setUTCMilliseconds"),
    method("getUTCMinutes", get_part<Minute, Zone::Utc>, 0),
    setter<Minute, Zone::Utc>("setUTCMinutes"),
    method("getUTCMonth", get_part<Month, Zone::Utc>, 0),
    setter<Month, Zone::Utc>("setUTCMonth"),
    method("getUTCSeconds", get_part<Second, Zone::Utc>, 0),
    setter<Second, Zone::Utc>("setUTCSeconds"),
    method(names::value_of, get_time, 0),
    method("getYear", get_part<Year, Zone::Local, 1900>, 0),
    method("setYear", set_year, 1),
    method(names::to_json, date_to_json, 1),
    method("toTemporalInstant", date_to_temporal_instant, 0),
    method(names::to_locale_string, date_to_locale_string<intl::DateFields::Both>, 0),
    method("toLocaleDateString", date_to_locale_string<intl::DateFields::Date>, 0),
    method("toLocaleTimeString", date_to_locale_string<intl::DateFields::Time>, 0),
    method(symbols::to_primitive, date_to_primitive, 1).with(Attributes::Configurable),
};

}  // namespace

double date::current_time() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  const int64_t milliseconds = (now.tv_sec * ms_per_second) + (now.tv_nsec / 1'000'000);
  return static_cast<double>(milliseconds);
}

const IntrinsicSpec date_constructor_spec{.function = date_constructor,
                                          .name = "Date",
                                          .length = 7,
                                          .prototype = Intrinsic::DatePrototype,
                                          .properties = constructor_properties};
const IntrinsicSpec date_prototype_spec{.properties = prototype_properties};
const IntrinsicSpec date_to_utc_string_spec{.function = date_to_string<Style::Utc>, .name = "toUTCString"};

}  // namespace i6::internal
