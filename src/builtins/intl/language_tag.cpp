// The syntax of language tags.
#include "builtins/intl/language_tag.h"

#include <algorithm>

#include "base/unicode/unicode.h"

namespace i6::internal::intl {
namespace {

bool is_letter(char unit) { return is_ascii_letter(static_cast<uint8_t>(unit)); }
bool is_digit(char unit) { return is_decimal_digit(static_cast<uint8_t>(unit)); }
bool is_alphanumeric(char unit) { return is_letter(unit) || is_digit(unit); }

template <size_t Shortest, size_t Longest, bool (*Accepts)(char) = is_alphanumeric>
bool is_run(std::string_view text) {
  return text.size() >= Shortest && text.size() <= Longest && std::ranges::all_of(text, Accepts);
}

constexpr auto is_value_subtag = is_run<3, 8>;
bool is_variant_subtag(std::string_view text) {
  return is_run<5, 8>(text) || (is_run<4, 4>(text) && is_digit(text[0]));
}
bool is_keyword_key(std::string_view text) { return is_run<2, 2>(text) && is_letter(text[1]); }
bool is_transform_key(std::string_view text) {
  return text.size() == 2 && is_letter(text[0]) && is_digit(text[1]);
}

void append_subtag(std::string& text, std::string_view subtag) {
  if (!text.empty() && !subtag.empty()) text += '-';
  text += subtag;
}

void append_fields(std::string& text, const LanguageTag::Fields& fields) {
  for (const auto& [key, value] : fields) {
    append_subtag(text, key);
    append_subtag(text, value);
  }
}

class Subtags {
 public:
  explicit Subtags(std::string_view text) : text_(ascii_lower(text)) {}

  bool at_end() const { return position_ > text_.size(); }

  // The next subtag if it is acceptable, or else nothing.
  std::string take(bool (*accepts)(std::string_view)) {
    if (at_end()) return {};
    std::string subtag = text_.substr(position_, text_.find('-', position_) - position_);
    if (!accepts(subtag)) return {};
    position_ += subtag.size() + 1;
    return subtag;
  }
  std::vector<std::string> take_each(bool (*accepts)(std::string_view)) {
    std::vector<std::string> subtags;
    for (std::string subtag; !(subtag = take(accepts)).empty();) subtags.push_back(subtag);
    return subtags;
  }
  std::string take_joined(bool (*accepts)(std::string_view)) {
    std::string text;
    for (const std::string& subtag : take_each(accepts)) append_subtag(text, subtag);
    return text;
  }

 private:
  std::string text_;
  size_t position_ = 0;
};

// Whether it is valid. The language is empty if there is none.
bool parse_language_id(Subtags& subtags, LanguageId& id) {
  id.language = subtags.take(is_language_subtag);
  if (id.language.empty()) return true;
  id.script = ascii_title(subtags.take(is_script_subtag));
  id.region = ascii_upper(subtags.take(is_region_subtag));
  id.variants = subtags.take_each(is_variant_subtag);
  std::ranges::sort(id.variants);
  return std::ranges::adjacent_find(id.variants) == id.variants.end();
}

bool parse_unicode_extension(Subtags& subtags, LanguageTag& tag) {
  tag.attributes = subtags.take_each(is_value_subtag);
  for (std::string key; !(key = subtags.take(is_keyword_key)).empty();)
    tag.keywords.emplace(key, subtags.take_joined(is_value_subtag));
  return !tag.attributes.empty() || !tag.keywords.empty();
}

bool parse_transform_extension(Subtags& subtags, LanguageTag& tag) {
  LanguageId source;
  if (!parse_language_id(subtags, source)) return false;
  if (!source.language.empty()) tag.transformed_from = source;
  for (std::string key; !(key = subtags.take(is_transform_key)).empty();) {
    const std::string value = subtags.take_joined(is_value_subtag);
    if (value.empty()) return false;
    tag.transform_fields.emplace(key, value);
  }
  return tag.transformed_from || !tag.transform_fields.empty();
}

bool parse_extension(Subtags& subtags, const std::string& singleton, LanguageTag& tag) {
  if (singleton == "u") return parse_unicode_extension(subtags, tag);
  if (singleton == "t") return parse_transform_extension(subtags, tag);
  if (singleton == "x") return !(tag.private_use = subtags.take_joined(is_run<1, 8>)).empty();
  return !(tag.extensions[singleton] = subtags.take_joined(is_run<2, 8>)).empty();
}

}  // namespace

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& unit : lower) unit = is_letter(unit) ? static_cast<char>(unit | ascii_case_bit) : unit;
  return lower;
}

std::string ascii_upper(std::string_view text) {
  std::string upper(text);
  for (char& unit : upper) unit = is_letter(unit) ? static_cast<char>(unit & ~ascii_case_bit) : unit;
  return upper;
}

std::string ascii_title(std::string_view text) {
  return text.empty() ? std::string() : ascii_upper(text.substr(0, 1)) + ascii_lower(text.substr(1));
}

bool is_language_subtag(std::string_view text) { return is_run<2, 8, is_letter>(text) && text.size() != 4; }
bool is_script_subtag(std::string_view text) { return is_run<4, 4, is_letter>(text); }
bool is_region_subtag(std::string_view text) {
  return is_run<2, 2, is_letter>(text) || is_run<3, 3, is_digit>(text);
}

bool is_keyword_value(std::string_view text) {
  Subtags subtags(text);
  subtags.take_each(is_value_subtag);
  return subtags.at_end();
}

std::optional<LanguageId> LanguageId::parse(std::string_view text) {
  Subtags subtags(text);
  LanguageId id;
  if (!parse_language_id(subtags, id) || !subtags.at_end()) return std::nullopt;
  return id;
}

std::string LanguageId::variants_text() const {
  std::string text;
  for (const std::string& variant : variants) append_subtag(text, variant);
  return text;
}

std::string LanguageId::to_string() const {
  std::string text = language;
  for (const std::string& part : {script, region, variants_text()}) append_subtag(text, part);
  return text;
}

std::optional<LanguageTag> LanguageTag::parse(std::string_view text) {
  Subtags subtags(text);
  LanguageTag tag;
  if (!parse_language_id(subtags, tag.id) || tag.id.language.empty()) return std::nullopt;
  for (std::string seen; !subtags.at_end();) {
    const std::string singleton = subtags.take(is_run<1, 1>);
    if (singleton.empty() || seen.find(singleton) != std::string::npos) return std::nullopt;
    if (!parse_extension(subtags, singleton, tag)) return std::nullopt;
    seen += singleton;
  }
  return tag;
}

std::string LanguageTag::to_string() const {
  Fields all = extensions;
  if (transformed_from) all["t"] = ascii_lower(transformed_from->to_string());
  if (!transform_fields.empty()) append_fields(all["t"], transform_fields);
  for (const std::string& attribute : attributes) append_subtag(all["u"], attribute);
  if (!keywords.empty()) append_fields(all["u"], keywords);
  std::string text = id.to_string();
  append_fields(text, all);
  return private_use.empty() ? text : text + "-x-" + private_use;
}

}  // namespace i6::internal::intl
