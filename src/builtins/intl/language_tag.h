// Language tags: the Unicode BCP 47 locale identifiers of UTS 35. ICU's C API is too lenient to validate
// them, and does not replace aliases, so both are done here, the second with ICU's data.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace i6::internal::intl {

std::string ascii_lower(std::string_view text);
std::string ascii_upper(std::string_view text);
std::string ascii_title(std::string_view text);

bool is_language_subtag(std::string_view text);
bool is_script_subtag(std::string_view text);
bool is_region_subtag(std::string_view text);
// One or more subtags of three to eight letters and digits.
bool is_keyword_value(std::string_view text);

// A tag without its extensions. An absent part is empty.
struct LanguageId {
  std::string language;
  std::string script;
  std::string region;
  std::vector<std::string> variants;

  static std::optional<LanguageId> parse(std::string_view text);
  std::string variants_text() const;
  std::string to_string() const;
  bool operator==(const LanguageId&) const = default;

  // These are in canonical_tag.cpp, and need ICU.
  void replace_aliases();
  void add_likely_subtags();
  void remove_likely_subtags();
};

struct LanguageTag {
  using Fields = std::map<std::string, std::string, std::less<>>;

  LanguageId id;
  // The `u` extension. A keyword whose value is "true" has an empty one.
  std::vector<std::string> attributes;
  Fields keywords;
  // The `t` extension.
  std::optional<LanguageId> transformed_from;
  Fields transform_fields;
  // The other extensions, by their letter.
  Fields extensions;
  std::string private_use;

  // IsStructurallyValidLanguageTag, and the parts in their usual case.
  static std::optional<LanguageTag> parse(std::string_view text);
  std::string to_string() const;

  // These are in canonical_tag.cpp, and need ICU.
  // CanonicalizeUnicodeLocaleId
  void canonicalize();
  // The spelling that ICU's functions take: "de_DE@collation=phonebook".
  std::string to_icu_locale() const;
};

// CanonicalizeUValue, but "true" stays.
std::string canonical_keyword_value(const std::string& key, const std::string& value);

}  // namespace i6::internal::intl
