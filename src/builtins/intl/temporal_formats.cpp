#include "builtins/intl/temporal_formats.h"

#include <algorithm>

#include "builtins/intl/date_pattern.h"
#include "builtins/intl/intl.h"
#include "builtins/temporal/temporal.h"
#include "runtime/errors/errors.h"

namespace i6::internal::intl {
namespace {

constexpr Option numeric_date[] = {Option::Year, Option::Month, Option::Day};
constexpr Option numeric_time[] = {Option::Hour, Option::Minute, Option::Second};

bool has_component(Type type, Option component) {
  const bool is_of_year = component == Option::Era || component == Option::Year;
  const bool is_of_date =
      is_of_year || component == Option::Month || component == Option::Day || component == Option::Weekday;
  switch (type) {
    case Type::PlainYearMonth: return is_of_year || component == Option::Month;
    case Type::PlainMonthDay: return component == Option::Month || component == Option::Day;
    case Type::PlainDate: return is_of_date;
    case Type::PlainTime: return !is_of_date && component != Option::TimeZoneName;
    case Type::PlainDateTime: return component != Option::TimeZoneName;
    default: return true;
  }
}

// An era or a zone alone is shown beside the default components.
bool shows_date_or_time(const Settings& settings) {
  return std::ranges::any_of(date_components, [&](const DateComponent& component) {
    return component.option != Option::Era && component.option != Option::TimeZoneName &&
           settings.has(component.option);
  });
}

// Returns whether there were any.
bool remove_lacking_components(Settings& settings, Type type) {
  bool has_removed = false;
  for (const DateComponent& component : date_components) {
    if (has_component(type, component.option) || !settings.has(component.option)) continue;
    settings.set(component.option, "");
    has_removed = true;
  }
  return has_removed;
}

std::optional<Settings> adjust_components(Settings settings, Type type) {
  if (settings.has(Option::DefaultComponents)) {
    // Those are the defaults of a Date, which give way to the class's own.
    const auto added = static_cast<DateFields>(settings.integer(Option::DefaultComponents));
    for (const Option option : numeric_date) {
      if (added != DateFields::Time) settings.set(option, "");
    }
    for (const Option option : numeric_time) {
      if (added != DateFields::Date) settings.set(option, "");
    }
    settings.set(Option::DefaultComponents, "");
  }
  if (!shows_date_or_time(settings)) {
    for (const Option option : numeric_date) settings.set(option, "numeric");
    for (const Option option : numeric_time) settings.set(option, "numeric");
  }
  remove_lacking_components(settings, type);
  if (!shows_date_or_time(settings)) return std::nullopt;
  return settings;
}

std::optional<Settings> adjust_styles(const Settings& settings, std::u16string_view pattern, Type type) {
  Settings spelled_out = settings;
  spelled_out.set(Option::DateStyle, "");
  spelled_out.set(Option::TimeStyle, "");
  describe_pattern(pattern, spelled_out);
  if (!remove_lacking_components(spelled_out, type)) return settings;
  if (!shows_date_or_time(spelled_out)) return std::nullopt;
  return spelled_out;
}

}  // namespace

std::optional<Settings> temporal_settings(const Settings& general, std::u16string_view pattern, Type type) {
  const bool has_style = general.has(Option::DateStyle) || general.has(Option::TimeStyle);
  std::optional<Settings> settings =
      has_style ? adjust_styles(general, pattern, type) : adjust_components(general, type);
  if (settings && type != Type::Instant) settings->set(Option::TimeZone, "UTC");
  return settings;
}

Completion<void> check_calendar(Isolate& isolate, const JSObject* object, std::string_view calendar) {
  const std::optional<temporal::PlainDateTime> shown = temporal::wall_clock_if_dated(isolate, object);
  if (!shown) return {};
  // A whole date is the same day in every calendar, but a month or a day of the year is not.
  const bool is_whole_date = object->type() != Type::PlainYearMonth && object->type() != Type::PlainMonthDay;
  const std::string_view own = temporal::spec_of(shown->calendar).identifier;
  if (own == calendar || (is_whole_date && shown->calendar == temporal::Calendar::Iso)) return {};
  return throw_range_error(isolate, "Cannot format a date of the calendar {} with the calendar {}", own,
                           calendar);
}

double time_to_format(const JSObject* object) {
  using namespace temporal;
  const auto in_milliseconds = [](Nanoseconds time) {
    return static_cast<double>(divide(time, ns_per_millisecond).quotient);
  };
  switch (object->type()) {
    case Type::Instant: return in_milliseconds(static_cast<const JSInstant*>(object)->contents);
    case Type::ZonedDateTime: return in_milliseconds(static_cast<const JSZonedDateTime*>(object)->instant);
    case Type::PlainTime: return in_milliseconds(static_cast<const JSPlainTime*>(object)->contents.get());
    default: return in_milliseconds(wall_clock_if_dated(object->heap(), object)->local().as_utc());
  }
}

}  // namespace i6::internal::intl
