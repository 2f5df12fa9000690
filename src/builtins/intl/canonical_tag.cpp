// What CLDR's data says about language tags: aliases (UTS 35, Annex C) and likely subtags.
#include <algorithm>
#include <utility>

#include "builtins/intl/icu_calls.h"
#include "builtins/intl/language_tag.h"
#include "builtins/intl/settings.h"

namespace i6::internal::intl {
namespace {

// Empty if `name` is no alias. Some have a list of replacements.
std::string replacement_of(const char* table, const std::string& name) {
  if (name.empty()) return {};
  return narrow(resource_text(nullptr, "metadata", {"alias", table, name.c_str(), "replacement"}));
}

std::optional<LanguageId> parse_icu_locale(std::string name) {
  if (name.empty() || name[0] == '_') name.insert(0, "und");
  std::ranges::replace(name, '_', '-');
  // A few replacements have extensions, which the rules ignore.
  const std::optional<LanguageTag> tag = LanguageTag::parse(name);
  return tag ? std::optional(tag->id) : std::nullopt;
}

// Applies the rule, if there is one, that matches these subtags. Empty ones match anything.
bool apply_language_rule(LanguageId& id, const std::string& language, const std::string& region,
                         const std::string& variant) {
  const std::string name =
      language + (region.empty() ? "" : "_" + region) + (variant.empty() ? "" : "_" + variant);
  const std::string text = replacement_of("language", name);
  const std::optional<LanguageId> replacement = text.empty() ? std::nullopt : parse_icu_locale(text);
  if (!replacement) return false;
  LanguageId result = id;
  if (replacement->language != "und") result.language = replacement->language;
  if (result.script.empty()) result.script = replacement->script;
  if (result.region.empty() || !region.empty()) result.region = replacement->region;
  std::erase(result.variants, variant);
  result.variants.insert(result.variants.end(), replacement->variants.begin(), replacement->variants.end());
  return std::exchange(id, result) != result;
}

bool replace_language(LanguageId& id) {
  const LanguageId old = id;
  for (const std::string& variant : old.variants) {
    if (apply_language_rule(id, old.language, "", variant) || apply_language_rule(id, "und", "", variant))
      return true;
  }
  return apply_language_rule(id, old.language, old.region, "") ||
         apply_language_rule(id, old.language, "", "");
}

// A country that has split is replaced by the part where the language is likeliest, or else by the first.
void replace_region(LanguageId& id) {
  const std::string successors = replacement_of("territory", id.region);
  if (successors.empty()) return;
  LanguageId likely{id.language, id.script};
  likely.add_likely_subtags();
  id.region = is_among(successors, likely.region) ? likely.region : word_at(successors, 0);
}

void replace_variants(LanguageId& id) {
  // The one rule that matches two variants.
  if (contains(id.variants, "heploc")) std::erase(id.variants, "hepburn");
  for (std::string& variant : id.variants) {
    if (const std::string other = replacement_of("variant", variant); !other.empty()) variant = other;
  }
  sort_uniquely(id.variants);
}

}  // namespace

void LanguageId::replace_aliases() {
  while (replace_language(*this)) {
  }
  if (const std::string other = replacement_of("script", script); !other.empty()) script = other;
  replace_region(*this);
  replace_variants(*this);
}

void LanguageId::add_likely_subtags() {
  const std::string name = LanguageTag{{language, script, region}}.to_icu_locale();
  Status status;
  const std::optional<LanguageId> likely =
      parse_icu_locale(output_of<char>(status, [&](char* buffer, int32_t capacity) {
        return api().uloc_addLikelySubtags(name.empty() ? "und" : name.c_str(), buffer, capacity, status);
      }));
  if (!status.failed() && likely) *this = {likely->language, likely->script, likely->region, variants};
}

void LanguageId::remove_likely_subtags() {
  add_likely_subtags();
  for (const LanguageId& trial :
       {LanguageId{language, "", "", variants}, LanguageId{language, "", region, variants},
        LanguageId{language, script, "", variants}}) {
    LanguageId maximal = trial;
    maximal.add_likely_subtags();
    if (maximal != *this) continue;
    *this = trial;
    return;
  }
}

std::string canonical_keyword_value(const std::string& key, const std::string& value) {
  if (key == "rg" || key == "sd") {
    const std::string successor(word_at(replacement_of("subdivision", value), 0));
    if (successor.empty()) return value;
    return is_region_subtag(successor) ? ascii_lower(successor) + "zzzz" : successor;
  }
  const char* canonical =
      value.empty() ? nullptr : api().uloc_toUnicodeLocaleType(key.c_str(), value.c_str());
  return canonical == nullptr ? value : canonical;
}

void LanguageTag::canonicalize() {
  id.replace_aliases();
  if (transformed_from) transformed_from->replace_aliases();
  for (auto& [key, value] : transform_fields) value = canonical_keyword_value(key, value);
  sort_uniquely(attributes);
  for (auto& [key, value] : keywords) {
    value = canonical_keyword_value(key, value);
    if (value == "true") value.clear();
  }
}

std::string LanguageTag::to_icu_locale() const {
  const std::string text = to_string();
  Status status;
  return output_of<char>(status, [&](char* buffer, int32_t capacity) {
    return api().uloc_forLanguageTag(text.c_str(), buffer, capacity, nullptr, status);
  });
}

}  // namespace i6::internal::intl
