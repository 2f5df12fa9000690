// The options of NumberFormat (ECMA-402, 16.1), and their translation for ICU.
#include <algorithm>

#include "base/unicode/unicode.h"
#include "builtins/intl/number_formatter.h"

namespace i6::internal::intl {

constexpr Words sanctioned_units =
    "acre bit byte celsius centimeter day degree fahrenheit fluid-ounce foot gallon gigabit gigabyte gram "
    "hectare hour inch kilobit kilobyte kilogram kilometer liter megabit megabyte meter microsecond mile "
    "mile-scandinavian milliliter millimeter millisecond minute month nanosecond ounce percent petabyte "
    "pound second stone terabit terabyte week yard year";

namespace {

constexpr int max_fraction_digits = 100;
constexpr int max_significant_digits = 21;
constexpr int max_increment = 5000;
constexpr int absent = -1;

// An option's values, and the stem that each has in a skeleton. The first is the default.
struct Stems {
  Option option;
  Words values;
  Words stems;

  std::string_view of(const Settings& settings) const {
    return word_at(stems, std::max(index_in(values, settings[option]), 0));
  }
};

constexpr Stems rounding_modes{Option::RoundingMode,
                               "halfExpand ceil floor expand trunc halfCeil halfFloor halfTrunc halfEven",
                               "half-up ceiling floor up down half-ceiling half-floor half-down half-even"};
constexpr Stems currency_displays{Option::CurrencyDisplay, "symbol code narrowSymbol name",
                                  "short iso-code narrow full-name"};
constexpr Stems unit_displays{Option::UnitDisplay, "short narrow long", "short narrow full-name"};
constexpr Stems groupings{Option::UseGrouping, "auto min2 always false", "auto min2 on-aligned off"};
constexpr Stems signs{Option::SignDisplay, "auto never always exceptZero negative",
                      "auto never always except-zero negative"};
constexpr Stems accounting_signs{
    Option::SignDisplay, signs.values,
    "accounting never accounting-always accounting-except-zero accounting-negative"};

bool is_unit_identifier(std::string_view text) {
  constexpr std::string_view per = "-per-";
  const size_t middle = text.find(per);
  if (middle == std::string_view::npos) return is_among(sanctioned_units, text);
  return is_among(sanctioned_units, text.substr(0, middle)) &&
         is_among(sanctioned_units, text.substr(middle + per.size()));
}

// SetNumberFormatUnitOptions
Completion<void> read_unit_options(OptionReader& reader) {
  Isolate& isolate = reader.isolate;
  Settings& settings = reader.settings;
  const std::string_view style =
      TRY(reader.choice(Option::Style, "decimal percent currency unit", "decimal"));
  // Each is checked in any style, but kept only in its own.
  const auto read_code = [&](Option option, bool (*is_valid)(std::string_view), const char* if_missing,
                             const char* if_invalid) -> Completion<std::string> {
    const Value value = TRY(reader.get(option));
    if (value.is_undefined() && style == name_of(option)) return throw_type_error(isolate, if_missing);
    if (value.is_undefined()) return std::string();
    const String* given = TRY(to_string(isolate, value));
    std::string code = TRY(to_identifier(isolate, given));
    if (!is_valid(code)) return throw_range_error(isolate, if_invalid, given);
    return code;
  };
  const std::string currency =
      TRY(read_code(Option::Currency, is_currency_code, "Currency code is required with currency style.",
                    "Invalid currency code : {}"));
  const std::string_view display =
      TRY(reader.peek_choice(Option::CurrencyDisplay, currency_displays.values, "symbol"));
  const std::string_view sign =
      TRY(reader.peek_choice(Option::CurrencySign, "standard accounting", "standard"));
  const std::string unit =
      TRY(read_code(Option::Unit, is_unit_identifier, "Unit is required with unit style.",
                    "Invalid unit argument for Intl.NumberFormat() '{}'"));
  const std::string_view unit_display = TRY(reader.peek_choice(Option::UnitDisplay, widths, "short"));
  if (style == "currency") {
    settings.set(Option::Currency, ascii_upper(currency));
    settings.set(Option::CurrencyDisplay, display);
    settings.set(Option::CurrencySign, sign);
  } else if (style == "unit") {
    settings.set(Option::Unit, unit);
    settings.set(Option::UnitDisplay, unit_display);
  }
  return {};
}

Completion<void> read_grouping(OptionReader& reader) {
  const Value value = TRY(reader.get(Option::UseGrouping));
  std::string_view grouping = reader.settings[Option::Notation] == "compact" ? "min2" : "auto";
  if (value.is_true()) {
    grouping = "always";
  } else if (!value.is_undefined() && !to_boolean(reader.isolate, value)) {
    grouping = "false";
  } else if (!value.is_undefined()) {
    const std::string_view word =
        TRY(reader.to_choice(Option::UseGrouping, value, "min2 auto always true false"));
    if (!is_among("true false", word)) grouping = word;
  }
  reader.settings.set(Option::UseGrouping, grouping);
  return {};
}

Completion<void> set_fraction_digits(OptionReader& reader, Value given_minimum, Value given_maximum,
                                     int default_minimum, int default_maximum) {
  int minimum =
      TRY(reader.to_integer(Option::MinimumFractionDigits, given_minimum, 0, max_fraction_digits, absent));
  const int maximum = TRY(reader.to_integer(Option::MaximumFractionDigits, given_maximum, 0,
                                            max_fraction_digits, std::max(default_maximum, minimum)));
  if (minimum == absent) minimum = std::min(default_minimum, maximum);
  if (minimum > maximum)
    return throw_range_error(reader.isolate, "maximumFractionDigits value is out of range.");
  reader.settings.set(Option::MinimumFractionDigits, minimum);
  reader.settings.set(Option::MaximumFractionDigits, maximum);
  return {};
}

Completion<void> set_significant_digits(OptionReader& reader, Value given_minimum, Value given_maximum) {
  const int minimum =
      TRY(reader.to_integer(Option::MinimumSignificantDigits, given_minimum, 1, max_significant_digits, 1));
  reader.settings.set(Option::MinimumSignificantDigits, minimum);
  reader.settings.set(Option::MaximumSignificantDigits,
                      TRY(reader.to_integer(Option::MaximumSignificantDigits, given_maximum, minimum,
                                            max_significant_digits, max_significant_digits)));
  return {};
}

std::string precision_stem(const Settings& settings) {
  const auto digits = [&](Option minimum, Option maximum, char required) {
    std::string text(settings.integer(minimum), required);
    text.resize(settings.integer(maximum), '#');
    return text;
  };
  if (settings.integer(Option::RoundingIncrement, 1) != 1) {
    const size_t decimals = settings.integer(Option::MaximumFractionDigits);
    std::string step(settings[Option::RoundingIncrement]);
    if (step.size() <= decimals) step.insert(0, decimals + 1 - step.size(), '0');
    if (decimals > 0) step.insert(step.size() - decimals, ".");
    return "precision-increment/" + step;
  }
  std::string fraction = "." + digits(Option::MinimumFractionDigits, Option::MaximumFractionDigits, '0');
  std::string significant = digits(Option::MinimumSignificantDigits, Option::MaximumSignificantDigits, '@');
  if (significant.empty()) return fraction;
  if (!settings.has(Option::MaximumFractionDigits)) return significant;
  return fraction + "/" + significant + (settings[Option::RoundingPriority] == "morePrecision" ? "r" : "s");
}

}  // namespace

bool is_currency_code(std::string_view text) {
  return text.size() == 3 && std::ranges::all_of(text, [](char unit) { return is_ascii_letter(unit); });
}

std::u16string currency_name(std::string_view code, const char* locale, UCurrNameStyle style) {
  const std::u16string wide_code = widen(code);
  Status status;
  int32_t length = 0;
  const char16_t* name = api().ucurr_getName(wide_code.c_str(), locale, style, nullptr, &length, status);
  // ICU hands back a code that it does not know.
  return status.failed() || name == wide_code.c_str() ? std::u16string() : std::u16string(name, length);
}

Completion<void> read_digit_options(OptionReader& reader, int default_minimum_fraction,
                                    int default_maximum_fraction) {
  constexpr Words increments = "1 2 5 10 20 25 50 100 200 250 500 1000 2000 2500 5000";
  Isolate& isolate = reader.isolate;
  Settings& settings = reader.settings;
  TRY(reader.integer(Option::MinimumIntegerDigits, 1, max_significant_digits, 1));
  const Value minimum_fraction = TRY(reader.get(Option::MinimumFractionDigits));
  const Value maximum_fraction = TRY(reader.get(Option::MaximumFractionDigits));
  const Value minimum_significant = TRY(reader.get(Option::MinimumSignificantDigits));
  const Value maximum_significant = TRY(reader.get(Option::MaximumSignificantDigits));
  TRY(reader.integer(Option::RoundingIncrement, 1, max_increment, 1));
  if (!is_among(increments, settings[Option::RoundingIncrement]))
    return throw_range_error(isolate, "roundingIncrement value is out of range.");
  const bool has_increment = settings[Option::RoundingIncrement] != "1";
  TRY(reader.choice(Option::RoundingMode, rounding_modes.values, "halfExpand"));
  const bool has_priority =
      TRY(reader.choice(Option::RoundingPriority, "auto morePrecision lessPrecision", "auto")) != "auto";
  TRY(reader.choice(Option::TrailingZeroDisplay, "auto stripIfInteger", "auto"));

  const bool has_significant = !minimum_significant.is_undefined() || !maximum_significant.is_undefined();
  const bool has_fraction = !minimum_fraction.is_undefined() || !maximum_fraction.is_undefined();
  if (!has_priority && !has_significant && !has_fraction && settings[Option::Notation] == "compact") {
    TRY(set_significant_digits(reader, Value::smi(1), Value::smi(2)));
    TRY(set_fraction_digits(reader, Value::smi(0), Value::smi(0), 0, 0));
    settings.set(Option::RoundingPriority, "morePrecision");
  } else {
    if (has_priority || has_significant)
      TRY(set_significant_digits(reader, minimum_significant, maximum_significant));
    if (has_priority || !has_significant) {
      TRY(set_fraction_digits(reader, minimum_fraction, maximum_fraction, default_minimum_fraction,
                              has_increment ? default_minimum_fraction : default_maximum_fraction));
    }
  }
  if (has_increment && settings.has(Option::MaximumSignificantDigits))
    return throw_type_error(isolate, "roundingIncrement cannot be used when rounding to significant digits");
  if (has_increment && settings[Option::MinimumFractionDigits] != settings[Option::MaximumFractionDigits])
    return throw_range_error(isolate,
                             "roundingIncrement needs equal minimumFractionDigits and maximumFractionDigits");
  return {};
}

Completion<void> read_compact_display(OptionReader& reader) {
  const std::string_view display = TRY(reader.peek_choice(Option::CompactDisplay, "short long", "short"));
  if (reader.settings[Option::Notation] == "compact") reader.settings.set(Option::CompactDisplay, display);
  return {};
}

Completion<void> read_number_options(OptionReader& reader) {
  constexpr int usual_fraction_digits = 3;
  const Settings& settings = reader.settings;
  TRY(reader.locale_matcher());
  TRY(reader.keyword(Option::NumberingSystem));
  TRY(read_unit_options(reader));
  if (TRY(reader.choice(Option::Notation, notations, "standard")) == "standard" &&
      settings.has(Option::Currency)) {
    Status status;
    const int digits =
        api().ucurr_getDefaultFractionDigits(widen(settings[Option::Currency]).c_str(), status);
    TRY(read_digit_options(reader, digits, digits));
  } else {
    TRY(read_digit_options(reader, 0, settings[Option::Style] == "percent" ? 0 : usual_fraction_digits));
  }
  TRY(read_compact_display(reader));
  TRY(read_grouping(reader));
  TRY(reader.choice(Option::SignDisplay, signs.values, "auto"));
  return {};
}

std::u16string number_skeleton(const Settings& settings) {
  std::string skeleton = precision_stem(settings);
  if (settings[Option::TrailingZeroDisplay] == "stripIfInteger") skeleton += "/w";
  const auto add = [&](std::string_view stem, std::string_view ending = {}) {
    ((skeleton += ' ') += stem) += ending;
  };
  add("rounding-mode-", rounding_modes.of(settings));
  add("integer-width/*", std::string(settings.integer(Option::MinimumIntegerDigits, 1), '0'));
  add("group-", groupings.of(settings));
  add("sign-", (settings[Option::CurrencySign] == "accounting" ? accounting_signs : signs).of(settings));
  if (settings[Option::Style] == "percent") add("percent");
  if (settings.has(Option::Currency)) {
    add("currency/", settings[Option::Currency]);
    add("unit-width-", currency_displays.of(settings));
  }
  if (settings.has(Option::Unit)) {
    add("unit/", settings[Option::Unit]);
    add("unit-width-", unit_displays.of(settings));
  }
  if (settings.has(Option::CompactDisplay)) add("compact-", settings[Option::CompactDisplay]);
  if (is_among("scientific engineering", settings[Option::Notation])) add(settings[Option::Notation]);
  return widen(skeleton);
}

}  // namespace i6::internal::intl
