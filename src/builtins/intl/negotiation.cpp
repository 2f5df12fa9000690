#include "builtins/intl/negotiation.h"

#include <algorithm>

namespace i6::internal::intl {
namespace {

using NumberingSystem = Owned<UNumberingSystem, &icu::Library::unumsys_close>;

const Names& available_locales() {
  static const Names locales = [] {
    Status status;
    Names tags;
    for (std::string& name :
         names_in(api().uloc_openAvailableByType(ULOC_AVAILABLE_WITH_LEGACY_ALIASES, status))) {
      std::ranges::replace(name, '_', '-');
      const std::optional<LanguageId> id = LanguageId::parse(name);
      if (!id || contains(id->variants, "posix")) continue;
      tags.push_back(id->to_string());
      // ICU finds the script itself.
      if (!id->script.empty() && !id->region.empty()) tags.push_back(id->language + "-" + id->region);
    }
    sort_uniquely(tags);
    return tags;
  }();
  return locales;
}

Names as_keyword_values(const char* key, UEnumeration* enumeration) {
  Names names = names_in(enumeration);
  for (std::string& name : names) name = canonical_keyword_value(key, name);
  return names;
}

// "standard" and "search" are chosen by the option `usage`.
Names as_collations(UEnumeration* enumeration) {
  Names names = as_keyword_values("co", enumeration);
  std::erase_if(names, [](const std::string& name) { return is_among("standard search", name); });
  sort_uniquely(names);
  return names;
}

bool has_plain_digits(const std::string& name) {
  Status status;
  const NumberingSystem system(api().unumsys_openByName(name.c_str(), status));
  return !status.failed() && api().unumsys_isAlgorithmic(system.get()) == 0;
}

bool is_supported(Option option, const std::string& locale, const std::string& value) {
  switch (option) {
    case Option::Calendar: return contains(calendars_of(locale, Calendars::All), value);
    case Option::CaseFirst: return is_among(case_orders, value);
    case Option::Collation: return contains(collations_of(locale), value);
    case Option::HourCycle: return is_among(hour_cycles, value);
    case Option::NumberingSystem: return has_plain_digits(value);
    case Option::Numeric: return is_among("true false", value);
    default: I6_UNREACHABLE();
  }
}

// The other defaults are known only once the formatter is open.
std::string default_value(Option option, const std::string& locale) {
  if (option == Option::NumberingSystem) return numbering_system_of(locale);
  if (option != Option::Calendar) return {};
  const Names calendars = calendars_of(locale, Calendars::Preferred);
  return calendars.empty() ? "gregory" : calendars.front();
}

}  // namespace

const std::string& default_locale() {
  static const std::string locale = [] {
    Status status;
    std::optional<LanguageTag> tag =
        LanguageTag::parse(output_of<char>(status, [&](char* buffer, int32_t capacity) {
          return api().uloc_toLanguageTag(api().uloc_getDefault(), buffer, capacity, 0, status);
        }));
    if (tag) tag->id.replace_aliases();
    const std::string name = tag ? tag->id.to_string() : "";
    const std::string_view available = best_available_locale(name);
    return std::string(available.empty() ? "en-US" : available);
  }();
  return locale;
}

std::string_view best_available_locale(std::string_view tag) {
  while (!std::binary_search(available_locales().begin(), available_locales().end(), tag)) {
    const size_t hyphen = tag.rfind('-');
    if (hyphen == std::string_view::npos) return {};
    tag = tag.substr(0, hyphen);
  }
  return tag;
}

const char* keyword_of(Option option) {
  switch (option) {
    case Option::Calendar: return "ca";
    case Option::CaseFirst: return "kf";
    case Option::Collation: return "co";
    case Option::FirstDayOfWeek: return "fw";
    case Option::HourCycle: return "hc";
    case Option::NumberingSystem: return "nu";
    case Option::Numeric: return "kn";
    default: I6_UNREACHABLE();
  }
}

void resolve_locale(Settings& settings, std::span<const Option> relevant) {
  settings.set_default(Option::Locale, default_locale());
  const LanguageTag requested = *LanguageTag::parse(settings[Option::Locale]);
  LanguageTag resolved{*LanguageId::parse(best_available_locale(settings[Option::Locale]))};
  const std::string locale = resolved.to_icu_locale();
  for (const Option option : relevant) {
    const std::string key = keyword_of(option);
    // `hour12` overrides an hour cycle from anywhere.
    if (option == Option::HourCycle && settings.has(Option::Hour12)) {
      settings.set(option, "");
      continue;
    }
    std::string value = canonical_keyword_value(key, std::string(settings[option]));
    if (!value.empty() && !is_supported(option, locale, value)) value.clear();
    if (const auto keyword = requested.keywords.find(key); keyword != requested.keywords.end()) {
      const std::string in_tag = keyword->second.empty() ? "true" : keyword->second;
      if ((value.empty() || value == in_tag) && is_supported(option, locale, in_tag)) {
        value = in_tag;
        resolved.keywords.insert(*keyword);
      }
    }
    settings.set(option, value.empty() ? default_value(option, locale) : value);
  }
  settings.set(Option::Locale, resolved.to_string());
}

std::string icu_locale_of(const Settings& settings, std::initializer_list<Option> keywords) {
  LanguageTag tag{LanguageTag::parse(settings[Option::Locale])->id};
  for (const Option option : keywords) {
    if (settings.has(option)) tag.keywords.emplace(keyword_of(option), settings[option]);
  }
  return tag.to_icu_locale();
}

Names calendars_of(const std::string& locale, Calendars which) {
  Status status;
  const auto only_preferred = static_cast<UBool>(which == Calendars::Preferred);
  return as_keyword_values(
      "ca", api().ucal_getKeywordValuesForLocale("calendar", locale.c_str(), only_preferred, status));
}

Names collations_of(const std::string& locale) {
  Status status;
  return as_collations(api().ucol_getKeywordValuesForLocale("collation", locale.c_str(), 0, status));
}

Names all_collations() {
  Status status;
  return as_collations(api().ucol_getKeywordValues("collation", status));
}

std::string numbering_system_of(const std::string& locale) {
  Status status;
  const NumberingSystem system(api().unumsys_open(locale.c_str(), status));
  return status.failed() ? "latn" : api().unumsys_getName(system.get());
}

Names all_numbering_systems() {
  Status status;
  Names names = names_in(api().unumsys_openAvailableNames(status));
  std::erase_if(names, [](const std::string& name) { return !has_plain_digits(name); });
  return names;
}

}  // namespace i6::internal::intl
