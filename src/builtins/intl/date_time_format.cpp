// Intl.DateTimeFormat (ECMA-402, 11), and the toLocale methods of dates.
#include <algorithm>

#include "builtins/date/date.h"
#include "builtins/intl/cache.h"
#include "builtins/intl/date_formatter.h"
#include "builtins/intl/intl.h"
#include "builtins/intl/time_zones.h"

namespace i6::internal::intl {
namespace {

Completion<void> read_time_zone(OptionReader& reader) {
  Isolate& isolate = reader.isolate;
  const Value value = TRY(reader.get(Option::TimeZone));
  if (value.is_undefined()) return {};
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
  if (defaults != DateFields::Time) {
    for (const Option option : {Year, Month, Day}) settings.set(option, "numeric");
  }
  if (defaults != DateFields::Date) {
    for (const Option option : {Hour, Minute, Second}) settings.set(option, "numeric");
  }
}

// CreateDateTimeFormat
Completion<void> read_date_options(OptionReader& reader, DateFields required, DateFields defaults) {
  Settings& settings = reader.settings;
  TRY(reader.locale_matcher());
  TRY(reader.keyword(Option::Calendar));
  TRY(reader.keyword(Option::NumberingSystem));
  TRY(reader.boolean(Option::Hour12));
  TRY(reader.choice(Option::HourCycle, hour_cycles));
  TRY(read_time_zone(reader));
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

template <DateFields Required, DateFields Defaults = Required>
constexpr ServiceSpec service_for() {
  return {.name = "DateTimeFormat",
          .constructor = Intrinsic::DateTimeFormatConstructor,
          .prototype = Intrinsic::DateTimeFormatPrototype,
          .plain_call = PlainCall::ConstructsOrInitializes,
          .primitive_options = PrimitiveOptions::Wrap,
          .read_options = [](OptionReader& reader) { return read_date_options(reader, Required, Defaults); },
          .relevant_keywords = keywords,
          .open = open_formatter<DateFormatter>,
          .shown = shown};
}

constexpr ServiceSpec service = service_for<DateFields::Both, DateFields::Date>();
// The methods of Date differ from the constructor in their defaults. Indexed by DateFields.
constexpr ServiceSpec method_services[] = {service_for<DateFields::Date>(), service_for<DateFields::Time>(),
                                           service_for<DateFields::Both>()};

Completion<double> require_valid_time(Isolate& isolate, double number) {
  const double time = date::clip(number);
  if (std::isnan(time)) return throw_range_error(isolate, "Invalid time value");
  return time;
}

Completion<double> to_time(Isolate& isolate, Value value) {
  return value.is_undefined() ? date::current_time()
                              : require_valid_time(isolate, TRY(to_number(isolate, value)));
}

Completion<Value> format_to_string(Isolate& isolate, DateFormatter* formatter, double time) {
  Status status;
  return finish(isolate, formatter->format(time, status), status);
}

Completion<Value> bound_format(Isolate& isolate, const Arguments& arguments) {
  const double time = TRY(to_time(isolate, arguments[0]));
  auto* object = arguments.captured(isolate).as<JSIntl>(isolate);
  return format_to_string(isolate, TRY(formatter_as<DateFormatter>(isolate, service, object)), time);
}

Completion<Value> format_to_parts(Isolate& isolate, const Arguments& arguments) {
  JSIntl* object = TRY(this_service(isolate, arguments, service));
  const double time = TRY(to_time(isolate, arguments[0]));
  auto* formatter = TRY(formatter_as<DateFormatter>(isolate, service, object));
  Status status;
  return finish(isolate, formatter->format_with_fields(time, status).partition(), Output::Parts, status);
}

template <Output As>
Completion<Value> format_range(Isolate& isolate, const Arguments& arguments) {
  JSIntl* object = TRY(this_service(isolate, arguments, service));
  TRY(require_both_ends(isolate, arguments));
  const double first = TRY(to_number(isolate, arguments[0]));
  const double second = TRY(to_number(isolate, arguments[1]));
  const double start = TRY(require_valid_time(isolate, first));
  const double end = TRY(require_valid_time(isolate, second));
  auto* formatter = TRY(formatter_as<DateFormatter>(isolate, service, object));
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

}  // namespace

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
