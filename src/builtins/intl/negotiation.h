// Choosing a locale (ECMA-402, 9.2), and the values that locales and ICU support.
#pragma once

#include "builtins/intl/icu_calls.h"
#include "builtins/intl/language_tag.h"
#include "builtins/intl/settings.h"

namespace i6::internal::intl {

// The environment's, as ICU reads it from LC_ALL, LC_MESSAGES and LANG. It has no extensions.
const std::string& default_locale();

// The longest prefix of the tag that ICU has data for, or else an empty string.
std::string_view best_available_locale(std::string_view tag);

// The key of the Unicode extension keyword that stands for an option.
const char* keyword_of(Option option);

// ResolveLocale. `settings` has the requested tag, unless the default is wanted, and the values of options.
// It gets the resolved tag, and the supported value of each relevant option, where there is one.
void resolve_locale(Settings& settings, std::span<const Option> relevant);

// The resolved locale without its extension, and then with these options as keywords, as ICU spells it.
std::string icu_locale_of(const Settings& settings, std::initializer_list<Option> keywords = {});

// These take a locale as ICU spells it, and give names as language tags do.
enum class Calendars : uint8_t { All, Preferred };
Names calendars_of(const std::string& locale, Calendars which);
Names collations_of(const std::string& locale);
std::string numbering_system_of(const std::string& locale);
Names all_collations();
// Those with ten plain digits.
Names all_numbering_systems();

}  // namespace i6::internal::intl
