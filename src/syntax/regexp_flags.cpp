#include "syntax/regexp_flags.h"

namespace i6::internal {

std::optional<RegExpFlag> RegExpFlags::flag_for(char32_t letter) {
  for (size_t i = 0; i < letters.size(); ++i) {
    if (static_cast<char32_t>(letters[i]) == letter) return static_cast<RegExpFlag>(i);
  }
  return std::nullopt;
}

std::optional<RegExpFlags> RegExpFlags::parse(Text text) {
  RegExpFlags flags;
  for (uint32_t i = 0; i < text.length(); ++i) {
    const std::optional<RegExpFlag> flag = flag_for(text[i]);
    if (!flag || flags.has(*flag)) return std::nullopt;
    flags = flags.with(*flag);
  }
  if (flags.has(RegExpFlag::Unicode) && flags.has(RegExpFlag::UnicodeSets)) return std::nullopt;
  return flags;
}

std::string RegExpFlags::to_string() const {
  std::string text;
  for (size_t i = 0; i < letters.size(); ++i) {
    if (has(static_cast<RegExpFlag>(i))) text += letters[i];
  }
  return text;
}

}  // namespace i6::internal
