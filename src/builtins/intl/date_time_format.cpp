// Intl.DateTimeFormat (ECMA-402, 11), and the toLocale methods of dates and of Temporal's objects.
#include <algorithm>

#include "builtins/date/date.h"
#include "builtins/intl/cache.h"
#include "builtins/intl/date_formatter.h"
#include "builtins/intl/intl.h"
#include "builtins/intl/time_zones.h"
#include "builtins/temporal/state.h"
#include "time/iso_writer.h"

namespace i6::internal::intl {
namespace {

// A Temporal.ZonedDateTime brings its own zone.
enum class ZoneOption : uint8_t { Read, Refuse };

Completion<void> read_time_zone(OptionReader& reader, ZoneOption zone_option) {
  Isolate& isolate = reader.isolate;
  const Value value = TRY(reader.get(Option::TimeZone));
  if (value.is_undefined()) return {};
  if (zone_option == ZoneOption::Refuse)
    return throw_type_error(
        isolate, "A ZonedDateTime is shown in its own zone, so the option timeZone is not allowed");
  const String* given = TRY(to_string(isolate, value));
  const std::string zone = normalize_time_zone(TRY(to_identifier(isolate, given)));
  if (zone.empty()) return throw_range_error(isolate, "Invalid time zone specified: {}", given);
  reader.settings.set(Option::TimeZone, zone);
  return {};
}

// Adds the `defaults` unless the options ask for something of what is `required`.
void add_default_components(Settings& settings, DateFields required, DateFields defaults) {
  using enum Option;
  const auto has_any = [&](std::initializer_list<Option> options) {
    return std::ranges::any_of(options, [&](Option option) { return settings.has(option); });
  };
  if (required != DateFields::Time && has_any({Weekday, Year, Month, Day})) return;
  if (required != DateFields::Date && has_any({DayPeriod, Hour, Minute, Second, FractionalSecondDigits}))
    return;
  settings.set(DefaultComponents, static_cast<int>(defaults));
  if (defaults != DateFields::Time) {
    for (const Option option : {Year, Month, Day}) settings.set(option, "numeric");
  }
  if (defaults != DateFields::Date) {
    for (const Option option : {Hour, Minute, Second}) settings.set(option, "numeric");
  }
}

// CreateDateTimeFormat
Completion<void> read_date_options(OptionReader& reader, DateFields required, DateFields defaults,
                                   ZoneOption zone_option) {
  Settings& settings = reader.settings;
  TRY(reader.locale_matcher());
  TRY(reader.keyword(Option::Calendar));
  TRY(reader.keyword(Option::NumberingSystem));
  TRY(reader.boolean(Option::Hour12));
  TRY(reader.choice(Option::HourCycle, hour_cycles));
  TRY(read_time_zone(reader, zone_option));
  const char* explicit_component = nullptr;
  for (const DateComponent& component : date_components) {
    if (component.option == Option::FractionalSecondDigits) {
      TRY(reader.integer(component.option, 1, 3));
    } else {
      TRY(reader.choice(component.option, component.values));
    }
    if (explicit_component == nullptr && settings.has(component.option))
      explicit_component = name_of(component.option);
  }
  TRY(reader.peek_choice(Option::FormatMatcher, "basic best_fit"));
  const bool has_date_style = !TRY(reader.choice(Option::DateStyle, date_styles)).empty();
  const bool has_time_style = !TRY(reader.choice(Option::TimeStyle, date_styles)).empty();
  if (!has_date_style && !has_time_style) {
    add_default_components(settings, required, defaults);
  } else if (explicit_component != nullptr) {
    return throw_type_error(reader.isolate, "Can't set option {} when {} is used", explicit_component,
                            has_date_style ? "dateStyle" : "timeStyle");
  } else if ((required == DateFields::Date && has_time_style) ||
             (required == DateFields::Time && has_date_style)) {
    return throw_type_error(reader.isolate, "Invalid option : {}",
                            required == DateFields::Date ? "timeStyle" : "dateStyle");
  }
  return {};
}

constexpr Option keywords[] = {Option::Calendar, Option::HourCycle, Option::NumberingSystem};
constexpr Option shown[] = {Option::Locale,
                            Option::Calendar,
                            Option::NumberingSystem,
                            Option::TimeZone,
                            Option::HourCycle,
                            Option::Hour12,
                            Option::Weekday,
                            Option::Era,
                            Option::Year,
                            Option::Month,
                            Option::Day,
                            Option::DayPeriod,
                            Option::Hour,
                            Option::Minute,
                            Option::Second,
                            Option::FractionalSecondDigits,
                            Option::TimeZoneName,
                            Option::DateStyle,
                            Option::TimeStyle};

template <DateFields Required, DateFields Defaults = Required, ZoneOption Zone = ZoneOption::Read>
constexpr ServiceSpec service_for() {
  return {.name = "DateTimeFormat",
          .constructor = Intrinsic::DateTimeFormatConstructor,
          .prototype = Intrinsic::DateTimeFormatPrototype,
          .plain_call = PlainCall::ConstructsOrInitializes,
          .primitive_options = PrimitiveOptions::Wrap,
          .read_options =
              [](OptionReader& reader) { return read_date_options(reader, Required, Defaults, Zone); },
          .relevant_keywords = keywords,
          .open = open_formatter<DateFormatter>,
          .shown = shown};
}

constexpr ServiceSpec service = service_for<DateFields::Both, DateFields::Date>();
// The methods of Date differ from the constructor in their defaults. Indexed by DateFields.
constexpr ServiceSpec method_services[] = {service_for<DateFields::Date>(), service_for<DateFields::Time>(),
                                           service_for<DateFields::Both>()};
constexpr ServiceSpec zoned_service = service_for<DateFields::Both, DateFields::Both, ZoneOption::Refuse>();

// ToDateTimeFormattable: one of Temporal's objects, or else a number.
Completion<Value> to_formattable(Isolate& isolate, Value value) {
  if (is_number(isolate, value)) return value;
  const auto* object = value.try_as<JSObject>(isolate);
  if (object != nullptr && temporal::is_temporal(object->type()) && object->type() != Type::Duration)
    return value;
  return make_number(isolate, TRY(to_number(isolate, value)));
}

Completion<Value> to_formattable_or_now(Isolate& isolate, Value value) {
  return value.is_undefined() ? make_number(isolate, date::current_time()) : to_formattable(isolate, value);
}

struct Formatting {
  DateFormatter* formatter;
  double time;
};

// HandleDateTimeValue. Opening another formatter can drop `general`.
Completion<Formatting> prepare(Isolate& isolate, DateFormatter* general, Value formattable) {
  if (is_number(isolate, formattable)) {
    const double time = date::clip(number_value(isolate, formattable));
    if (std::isnan(time)) return throw_range_error(isolate, "Invalid time value");
    return Formatting{general, time};
  }
  const auto* object = formattable.as<JSObject>(isolate);
  if (object->type() == Type::ZonedDateTime)
    return throw_type_error(isolate,
                            "Cannot format a ZonedDateTime. Use its toLocaleString(), or its toInstant()");
  TRY(check_calendar(isolate, object, general->calendar()));
  const std::optional<Settings>& settings = general->settings_for(object->type());
  if (!settings) return throw_type_error(isolate, "The options show nothing that {} has", formattable);
  return Formatting{TRY(formatter_as<DateFormatter>(isolate, service, *settings)), time_to_format(object)};
}

Completion<Formatting> prepare(Isolate& isolate, JSIntl* object, Value formattable) {
  return prepare(isolate, TRY(formatter_as<DateFormatter>(isolate, service, object)), formattable);
}

Completion<Value> format_to_string(Isolate& isolate, DateFormatter* formatter, double time) {
  Status status;
  return finish(isolate, formatter->format(time, status), status);
}

Completion<Value> bound_format(Isolate& isolate, const Arguments& arguments) {
  const Value formattable = TRY(to_formattable_or_now(isolate, arguments[0]));
  const auto [formatter, time] =
      TRY(prepare(isolate, arguments.captured(isolate).as<JSIntl>(isolate), formattable));
  return format_to_string(isolate, formatter, time);
}

Completion<Value> format_to_parts(Isolate& isolate, const Arguments& arguments) {
  JSIntl* object = TRY(this_service(isolate, arguments, service));
  const auto [formatter, time] =
      TRY(prepare(isolate, object, TRY(to_formattable_or_now(isolate, arguments[0]))));
  Status status;
  return finish(isolate, formatter->format_with_fields(time, status).partition(), Output::Parts, status);
}

template <Output As>
Completion<Value> format_range(Isolate& isolate, const Arguments& arguments) {
  JSIntl* object = TRY(this_service(isolate, arguments, service));
  TRY(require_both_ends(isolate, arguments));
  const Value first = TRY(to_formattable(isolate, arguments[0]));
  const Value second = TRY(to_formattable(isolate, arguments[1]));
  const auto type_of_end = [&](Value end) {
    return is_number(isolate, end) ? Type::Number : end.as<JSObject>(isolate)->type();
  };
  if (type_of_end(first) != type_of_end(second))
    return throw_type_error(isolate, "The ends of a range must be of the same type");
  const double start = TRY(prepare(isolate, object, first)).time;
  const auto [formatter, end] = TRY(prepare(isolate, object, second));
  Status status;
  const LabelledText range = formatter->format_range(start, end, status);
  return finish(isolate, range.partition_range(), As, status);
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, service.constructor),
    resolved_options_method<service>(),
    method("formatToParts", format_to_parts, 1),
    accessor("format", get_bound_method<service, bound_format, 1>),
    method("formatRange", format_range<Output::String>, 2),
    method("formatRangeToParts", format_range<Output::Parts>, 2),
    to_string_tag("Intl.DateTimeFormat"),
};

Completion<Value> format_zoned(Isolate& isolate, const temporal::JSZonedDateTime* object, Value locales,
                               Value options) {
  Settings settings(TRY(resolve_settings(isolate, zoned_service, locales, options)));
  TRY(check_calendar(isolate, object, settings[Option::Calendar]));
  settings.set(Option::TimeZone,
               temporal::IsoWriter().zone(TRY(temporal::contents_of(isolate, object)).zone).text());
  if (settings.has(Option::DefaultComponents)) settings.set_default(Option::TimeZoneName, "short");
  return format_to_string(isolate, TRY(formatter_as<DateFormatter>(isolate, service, settings)),
                          time_to_format(object));
}

DateFields fields_of_class(Type type) {
  if (type == Type::PlainTime) return DateFields::Time;
  return type == Type::Instant || type == Type::PlainDateTime ? DateFields::Both : DateFields::Date;
}

}  // namespace

Completion<Value> format_temporal(Isolate& isolate, JSObject* object, Value locales, Value options) {
  if (object->type() == Type::ZonedDateTime)
    return format_zoned(isolate, static_cast<temporal::JSZonedDateTime*>(object), locales, options);
  const ServiceSpec& spec = method_services[static_cast<size_t>(fields_of_class(object->type()))];
  const auto [formatter, time] =
      TRY(prepare(isolate, TRY(formatter_as<DateFormatter>(isolate, spec, locales, options)), object));
  return format_to_string(isolate, formatter, time);
}

Completion<Value> format_date(Isolate& isolate, double time, DateFields fields, Value locales,
                              Value options) {
  const ServiceSpec& spec = method_services[static_cast<size_t>(fields)];
  return format_to_string(isolate, TRY(formatter_as<DateFormatter>(isolate, spec, locales, options)), time);
}

}  // namespace i6::internal::intl

namespace i6::internal {

constinit const IntrinsicSpec date_time_format_constructor_spec = intl::service_constructor<intl::service>();
constinit const IntrinsicSpec date_time_format_prototype_spec{.properties = intl::prototype_properties};

}  // namespace i6::internal
