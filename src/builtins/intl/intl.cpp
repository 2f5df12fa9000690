// The Intl object (ECMA-402, 8), and case conversion by language.
#include "builtins/intl/intl.h"

#include "builtins/intl/number_formatter.h"
#include "builtins/intl/time_zones.h"

namespace i6::internal::intl {
namespace {

Completion<Value> get_canonical_locales(Isolate& isolate, const Arguments& arguments) {
  ValueList tags(isolate);
  TRY(canonicalize_locale_list(isolate, arguments[0], tags));
  return create_array_from_list(isolate, tags);
}

// Those that have a name in English.
Names all_currencies() {
  Status status;
  Names codes = names_in(api().ucurr_openISOCurrencies(UCURR_ALL, status));
  std::erase_if(codes,
                [](const std::string& code) { return currency_name(code, "en", UCURR_LONG_NAME).empty(); });
  return codes;
}

Completion<Value> supported_values_of(Isolate& isolate, const Arguments& arguments) {
  const String* given = TRY(to_string(isolate, arguments[0]));
  const std::string key = TRY(to_identifier(isolate, given));
  TRY(require_icu(isolate));
  Names values;
  if (key == "calendar") {
    values = calendars_of("und", Calendars::All);
  } else if (key == "collation") {
    values = all_collations();
  } else if (key == "currency") {
    values = all_currencies();
  } else if (key == "numberingSystem") {
    values = all_numbering_systems();
  } else if (key == "timeZone") {
    values = primary_time_zones({});
  } else if (key == "unit") {
    for (Words units = sanctioned_units; !units.empty();) values.emplace_back(take_word(units));
  } else {
    return throw_range_error(isolate, "Invalid key : {}", given);
  }
  sort_uniquely(values);
  return to_array(isolate, values);
}

constexpr BuiltinProperty intl_properties[] = {
    method("getCanonicalLocales", get_canonical_locales, 1),
    method("supportedValuesOf", supported_values_of, 1),
    link_to("DateTimeFormat", Intrinsic::DateTimeFormatConstructor),
    link_to("NumberFormat", Intrinsic::NumberFormatConstructor),
    link_to("Collator", Intrinsic::CollatorConstructor),
    link_to("PluralRules", Intrinsic::PluralRulesConstructor),
    link_to("RelativeTimeFormat", Intrinsic::RelativeTimeFormatConstructor),
    link_to("ListFormat", Intrinsic::ListFormatConstructor),
    link_to("Locale", Intrinsic::LocaleConstructor),
    link_to("DisplayNames", Intrinsic::DisplayNamesConstructor),
    link_to("Segmenter", Intrinsic::SegmenterConstructor),
    link_to("DurationFormat", Intrinsic::DurationFormatConstructor),
    to_string_tag("Intl"),
};

}  // namespace

Completion<String*> convert_case_by_language(Isolate& isolate, String* string, Case wanted, Value locales) {
  // A copy of the input, and one of the output, which can be three times as long.
  constexpr size_t bytes_per_unit = 4 * sizeof(char16_t);
  ValueList tags(isolate);
  TRY(canonicalize_locale_list(isolate, locales, tags));
  // Without ICU there is no default locale, but the usual rules still work.
  if (!icu::library()) return nullptr;
  std::string_view tag = tags.empty() ? default_locale() : ascii_of(tags[0].as<String>(isolate));
  const std::string language(take_word(tag, '-'));
  if (!is_among("az el lt tr", language)) return nullptr;

  TRY(require_room(isolate, string->length() * bytes_per_unit));
  std::u16string input(string->length(), u'\0');
  string->text().copy_to(input.data());
  const auto convert = wanted == Case::Lower ? api().u_strToLower : api().u_strToUpper;
  Status status;
  const std::u16string output = output_of(status, [&](char16_t* buffer, int32_t capacity) {
    return convert(buffer, capacity, input.data(), size_of(input), language.c_str(), status);
  });
  return TRY(finish(isolate, output, status)).as<String>(isolate);
}

}  // namespace i6::internal::intl

namespace i6::internal {

constinit const IntrinsicSpec intl_spec{.properties = intl::intl_properties};

}  // namespace i6::internal
