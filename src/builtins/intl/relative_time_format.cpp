// Intl.RelativeTimeFormat (ECMA-402, 18).
#include "builtins/intl/cache.h"
#include "builtins/intl/parts.h"

namespace i6::internal::intl {
namespace {

struct TimeUnit {
  const char* name;
  URelativeDateTimeUnit in_icu;
};

constexpr TimeUnit time_units[] = {{"second", UDAT_REL_UNIT_SECOND},   {"minute", UDAT_REL_UNIT_MINUTE},
                                   {"hour", UDAT_REL_UNIT_HOUR},       {"day", UDAT_REL_UNIT_DAY},
                                   {"week", UDAT_REL_UNIT_WEEK},       {"month", UDAT_REL_UNIT_MONTH},
                                   {"quarter", UDAT_REL_UNIT_QUARTER}, {"year", UDAT_REL_UNIT_YEAR}};

class RelativeTimeFormatter : public Formatter {
 public:
  RelativeTimeFormatter(const Settings& settings, Status& status)
      : has_phrases_(settings[Option::NumericPhrases] == "auto") {
    constexpr UDateRelativeDateTimeFormatterStyle styles[] = {UDAT_STYLE_LONG, UDAT_STYLE_SHORT,
                                                              UDAT_STYLE_NARROW};
    const std::string locale = icu_locale_of(settings, {Option::NumberingSystem});
    UNumberFormat* numbers = api().unum_open(UNUM_DECIMAL, nullptr, 0, locale.c_str(), nullptr, status);
    if (status.failed()) return;
    // As in a NumberFormat without options.
    api().unum_setAttribute(numbers, UNUM_MINIMUM_GROUPING_DIGITS, UNUM_MINIMUM_GROUPING_DIGITS_AUTO);
    api().unum_setAttribute(numbers, UNUM_ROUNDING_MODE, UNUM_ROUND_HALFUP);
    // It takes over `numbers`.
    formatter_.reset(api().ureldatefmt_open(locale.c_str(), numbers,
                                            styles[index_in(widths, settings[Option::Style])],
                                            UDISPCTX_CAPITALIZATION_NONE, status));
    result_.reset(api().ureldatefmt_openResult(status));
  }

  const UFormattedValue* format(double amount, const TimeUnit& unit, Status& status) {
    // ICU would say "tomorrow" for anything close to one day.
    const auto write = has_phrases_ && amount == std::trunc(amount) ? api().ureldatefmt_formatToResult
                                                                    : api().ureldatefmt_formatNumericToResult;
    write(formatter_.get(), amount, unit.in_icu, result_.get(), status);
    return api().ureldatefmt_resultAsValue(result_.get(), status);
  }

 private:
  bool has_phrases_;
  Owned<URelativeDateTimeFormatter, &icu::Library::ureldatefmt_close> formatter_;
  Owned<UFormattedRelativeDateTime, &icu::Library::ureldatefmt_closeResult> result_;
};

Completion<void> read_options(OptionReader& reader) {
  TRY(reader.locale_matcher());
  TRY(reader.keyword(Option::NumberingSystem));
  TRY(reader.choice(Option::Style, widths, "long"));
  TRY(reader.choice(Option::NumericPhrases, "always auto", "always"));
  return {};
}

constexpr Option shown[] = {Option::Locale, Option::Style, Option::NumericPhrases, Option::NumberingSystem};
constexpr ServiceSpec service{.name = "RelativeTimeFormat",
                              .constructor = Intrinsic::RelativeTimeFormatConstructor,
                              .prototype = Intrinsic::RelativeTimeFormatPrototype,
                              .primitive_options = PrimitiveOptions::Wrap,
                              .read_options = read_options,
                              .relevant_keywords = numbering_system_only,
                              .open = open_formatter<RelativeTimeFormatter>,
                              .shown = shown};

// SingularRelativeTimeUnit
Completion<const TimeUnit*> to_time_unit(Isolate& isolate, const String* text) {
  std::string name = TRY(to_identifier(isolate, text));
  if (name.ends_with('s')) name.pop_back();
  for (const TimeUnit& unit : time_units) {
    if (name == unit.name) return &unit;
  }
  return throw_range_error(isolate, "Invalid unit argument for Intl.RelativeTimeFormat '{}'", text);
}

template <Output As>
Completion<Value> format_relative_time(Isolate& isolate, const Arguments& arguments) {
  JSIntl* object = TRY(this_service(isolate, arguments, service));
  const double amount = TRY(to_number(isolate, arguments[0]));
  const String* unit_name = TRY(to_string(isolate, arguments[1]));
  if (!std::isfinite(amount))
    return throw_range_error(isolate, "A relative time must be finite, not {}", amount);
  const TimeUnit& unit = *TRY(to_time_unit(isolate, unit_name));
  Status status;
  const UFormattedValue* result =
      TRY(formatter_as<RelativeTimeFormatter>(isolate, service, object))->format(amount, unit, status);
  if (As == Output::String) return finish(isolate, text_of(result, status), status);
  Parts parts = LabelledText::of(result, status).partition();
  for (Part& part : parts) {
    if (std::string_view(part.type) != literal_type) part.unit = unit.name;
  }
  return finish(isolate, parts, As, status);
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, service.constructor),
    resolved_options_method<service>(),
    method("format", format_relative_time<Output::String>, 2),
    method("formatToParts", format_relative_time<Output::Parts>, 2),
    to_string_tag("Intl.RelativeTimeFormat"),
};

}  // namespace
}  // namespace i6::internal::intl

namespace i6::internal {

constinit const IntrinsicSpec relative_time_format_constructor_spec =
    intl::service_constructor<intl::service>();
constinit const IntrinsicSpec relative_time_format_prototype_spec{.properties = intl::prototype_properties};

}  // namespace i6::internal
