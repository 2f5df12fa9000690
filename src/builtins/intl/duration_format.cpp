// Intl.DurationFormat (ECMA-402, 13). ICU has none, so it is put together from numbers and a list.
#include <algorithm>
#include <array>

#include "builtins/intl/cache.h"
#include "builtins/intl/intl.h"
#include "builtins/intl/list_formatter.h"
#include "builtins/intl/number_formatter.h"
#include "builtins/temporal/conversions.h"

namespace i6::internal::intl {
namespace {

using temporal::Duration;
using Wide = temporal::Nanoseconds;

// In the order of Temporal's units.
enum Unit : uint8_t {
  Years,
  Months,
  Weeks,
  Days,
  Hours,
  Minutes,
  Seconds,
  Milliseconds,
  Microseconds,
  Nanoseconds,
  UnitCount
};

static_assert(UnitCount == temporal::unit_count);

constexpr struct {
  const char* singular;
  Option style;
  Option display;
} units[UnitCount] = {
    {"year", Option::Years, Option::YearsDisplay},
    {"month", Option::Months, Option::MonthsDisplay},
    {"week", Option::Weeks, Option::WeeksDisplay},
    {"day", Option::Days, Option::DaysDisplay},
    {"hour", Option::Hours, Option::HoursDisplay},
    {"minute", Option::Minutes, Option::MinutesDisplay},
    {"second", Option::Seconds, Option::SecondsDisplay},
    {"millisecond", Option::Milliseconds, Option::MillisecondsDisplay},
    {"microsecond", Option::Microseconds, Option::MicrosecondsDisplay},
    {"nanosecond", Option::Nanoseconds, Option::NanosecondsDisplay},
};
constexpr int max_fractional_digits = 9;

// As on a clock. Below seconds, that means as a fraction of the unit before.
bool is_numeric(std::string_view style) { return style == "numeric" || style == "2-digit"; }

// The size of this unit and the smaller ones together, in nanoseconds.
Wide nanoseconds_from(const Duration& duration, int unit) {
  return temporal::magnitude_of(duration.time_from(temporal::unit_specs[unit].unit));
}

// `count` divided by `divisor`, a power of ten.
std::string to_decimal(Wide count, int64_t divisor) {
  std::string text;
  for (; count != 0 || divisor != 0; count /= 10, divisor /= 10) {
    if (divisor == 1 && !text.empty()) text.insert(0, ".");
    text.insert(text.begin(), static_cast<char>('0' + (count % 10)));
  }
  return text;
}

class DurationFormatter : public Formatter {
 public:
  DurationFormatter(const Settings& settings, Status& status)
      : settings_(settings), list_(list_settings(settings), status) {
    // "h:mm:ss", or "h.mm.ss" in some locales.
    const std::u16string clock =
        resource_text(U_ICUDATA_NAME "-unit", icu_locale_of(settings).c_str(), {"durationUnits", "hms"});
    const size_t minutes = clock.find(u'm');
    separator_ = minutes != std::u16string::npos && minutes > 0 ? clock[minutes - 1] : u':';
  }

  // PartitionDurationFormatPattern
  Parts partition(const Duration& duration, Status& status) {
    std::vector<Parts> elements;
    bool is_in_clock = false;
    for (int unit = 0; unit < UnitCount; ++unit) {
      const bool takes_fraction = has_fraction(unit);
      const Wide count = takes_fraction ? nanoseconds_from(duration, unit)
                                        : static_cast<Wide>(std::fabs(duration.fields[unit]));
      // A clock with hours and seconds has minutes too.
      const bool is_between = unit == Minutes && is_in_clock &&
                              (is_always_shown(Seconds) || nanoseconds_from(duration, Seconds) != 0);
      if (count != 0 || is_always_shown(unit) || is_between) {
        const bool has_sign = duration.sign() < 0 && elements.empty();
        const Amount amount{has_sign ? -1.0 : 1.0,
                            (has_sign ? "-" : "") +
                                to_decimal(count, takes_fraction ? temporal::unit_specs[unit].length : 1)};
        if (is_in_clock) {
          elements.back().push_back({literal_type, {separator_}});
        } else {
          elements.emplace_back();
        }
        for (Part& part : partition_number(unit, amount, status)) {
          part.unit = units[unit].singular;
          elements.back().push_back(std::move(part));
        }
        is_in_clock = is_numeric(settings_[units[unit].style]);
      }
      if (takes_fraction) break;
    }
    return join(elements, status);
  }

 private:
  static Settings list_settings(Settings settings) {
    settings.set(Option::Type, "unit");
    if (settings[Option::Style] == "digital") settings.set(Option::Style, "short");
    return settings;
  }

  bool is_always_shown(int unit) const { return settings_[units[unit].display] == "always"; }
  bool has_fraction(int unit) const {
    return unit >= Seconds && unit < Nanoseconds && is_numeric(settings_[units[unit + 1].style]);
  }

  Parts partition_number(int unit, const Amount& amount, Status& status) {
    if (numbers_[unit] == nullptr) {
      Settings settings = settings_;
      const std::string_view style = settings_[units[unit].style];
      if (is_numeric(style)) {
        settings.set(Option::UseGrouping, "false");
        settings.set(Option::MinimumIntegerDigits, style == "2-digit" ? 2 : 1);
      } else {
        settings.set(Option::Unit, units[unit].singular);
        settings.set(Option::UnitDisplay, style);
      }
      if (has_fraction(unit)) {
        settings.set(Option::MinimumFractionDigits, settings_.integer(Option::FractionalDigits, 0));
        settings.set(Option::MaximumFractionDigits,
                     settings_.integer(Option::FractionalDigits, max_fractional_digits));
        settings.set(Option::RoundingMode, "trunc");
      }
      auto opened = std::make_unique<NumberFormatter>(settings, status);
      if (status.failed()) return {};
      numbers_[unit] = std::move(opened);
    }
    return numbers_[unit]->partition(amount, status);
  }

  Parts join(const std::vector<Parts>& elements, Status& status) {
    if (elements.empty() || status.failed()) return {};
    const Joints joints = list_.joints(elements.size(), Text(elements.back().front().value), status);
    Parts parts;
    for (size_t index = 0; index <= elements.size(); ++index) {
      if (!joints.before(index).empty())
        parts.push_back({literal_type, std::u16string(joints.before(index))});
      if (index < elements.size()) parts.insert(parts.end(), elements[index].begin(), elements[index].end());
    }
    return parts;
  }

  Settings settings_;
  ListFormatter list_;
  char16_t separator_;
  std::unique_ptr<NumberFormatter> numbers_[UnitCount];  // Each is opened on first use.
};

// GetDurationUnitOptions
Completion<void> read_unit_options(OptionReader& reader, int unit, std::string_view base_style) {
  const bool is_on_clock = unit >= Hours && unit <= Seconds;
  const bool follows_numeric = unit > Hours && is_numeric(reader.settings[units[unit - 1].style]);
  const Words styles = is_on_clock      ? "long short narrow numeric 2-digit"
                       : unit > Seconds ? "long short narrow numeric"
                                        : widths;
  std::string_view style = TRY(reader.peek_choice(units[unit].style, styles));
  bool is_shown = !style.empty();
  if (style.empty() && (base_style == "digital" || follows_numeric)) {
    style = unit < Hours ? "short" : "numeric";
    is_shown = is_on_clock;
  } else if (style.empty()) {
    style = base_style;
  }
  const bool is_fraction = unit > Seconds && is_numeric(style);
  const std::string_view display =
      TRY(reader.choice(units[unit].display, "auto always", is_shown && !is_fraction ? "always" : "auto"));
  const char* name = name_of(units[unit].style);
  if (is_fraction && display == "always")
    return throw_range_error(reader.isolate, "Numeric {} are a fraction, and cannot always be displayed",
                             name);
  if (follows_numeric && !is_numeric(style))
    return throw_range_error(reader.isolate,
                             "The style of {} must be numeric, since that of the unit before is", name);
  reader.settings.set(units[unit].style, follows_numeric && is_on_clock ? "2-digit" : style);
  return {};
}

Completion<void> read_options(OptionReader& reader) {
  TRY(reader.locale_matcher());
  TRY(reader.keyword(Option::NumberingSystem));
  const std::string_view style = TRY(reader.choice(Option::Style, "long short narrow digital", "short"));
  for (int unit = 0; unit < UnitCount; ++unit) TRY(read_unit_options(reader, unit, style));
  return reader.integer(Option::FractionalDigits, 0, max_fractional_digits);
}

constexpr auto shown = [] {
  std::array<Option, (2 * UnitCount) + 4> options{Option::Locale, Option::NumberingSystem, Option::Style};
  size_t count = 3;
  for (const auto& unit : units) {
    options[count++] = unit.style;
    options[count++] = unit.display;
  }
  options[count] = Option::FractionalDigits;
  return options;
}();
constexpr ServiceSpec service{.name = "DurationFormat",
                              .constructor = Intrinsic::DurationFormatConstructor,
                              .prototype = Intrinsic::DurationFormatPrototype,
                              .read_options = read_options,
                              .relevant_keywords = numbering_system_only,
                              .open = open_formatter<DurationFormatter>,
                              .shown = shown};

template <Output As>
Completion<Value> format_method(Isolate& isolate, const Arguments& arguments) {
  JSIntl* object = TRY(this_service(isolate, arguments, service));
  const Duration duration = TRY(temporal::to_duration(isolate, arguments[0]));
  auto* formatter = TRY(formatter_as<DurationFormatter>(isolate, service, object));
  Status status;
  return finish(isolate, formatter->partition(duration, status), As, status);
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, service.constructor),
    resolved_options_method<service>(),
    method("format", format_method<Output::String>, 1),
    method("formatToParts", format_method<Output::Parts>, 1),
    to_string_tag("Intl.DurationFormat"),
};

}  // namespace

Completion<Value> format_duration(Isolate& isolate, JSObject* duration, Value locales, Value options) {
  auto* formatter = TRY(formatter_as<DurationFormatter>(isolate, service, locales, options));
  Status status;
  return finish(isolate, formatter->partition(static_cast<temporal::JSDuration*>(duration)->contents, status),
                Output::String, status);
}

}  // namespace i6::internal::intl

namespace i6::internal {

constinit const IntrinsicSpec duration_format_constructor_spec = intl::service_constructor<intl::service>();
constinit const IntrinsicSpec duration_format_prototype_spec{.properties = intl::prototype_properties};

}  // namespace i6::internal
