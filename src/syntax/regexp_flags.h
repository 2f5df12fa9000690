// The flags of a regular expression.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/text/text.h"

namespace i6::internal {

// In the order of `RegExpFlags::letters`, which is the order in which they are printed.
enum class RegExpFlag : uint8_t {
  HasIndices,
  Global,
  IgnoreCase,
  Multiline,
  DotAll,
  Unicode,
  UnicodeSets,
  Sticky
};

class RegExpFlags {
 public:
  static constexpr std::string_view letters = "dgimsuvy";

  constexpr RegExpFlags() = default;
  constexpr explicit RegExpFlags(uint8_t bits) : bits_(bits) {}

  static std::optional<RegExpFlag> flag_for(char32_t letter);
  // Empty if a letter is unknown or repeated, or if `u` and `v` are both there.
  static std::optional<RegExpFlags> parse(Text text);

  constexpr uint8_t bits() const { return bits_; }
  constexpr bool has(RegExpFlag flag) const { return (bits_ & bit(flag)) != 0; }
  constexpr RegExpFlags with(RegExpFlag flag) const { return RegExpFlags(bits_ | bit(flag)); }
  constexpr RegExpFlags without(RegExpFlag flag) const { return RegExpFlags(bits_ & ~bit(flag)); }
  // Whether pattern and subject are read as code points rather than code units.
  constexpr bool is_either_unicode() const {
    return has(RegExpFlag::Unicode) || has(RegExpFlag::UnicodeSets);
  }
  std::string to_string() const;

  bool operator==(const RegExpFlags&) const = default;

 private:
  static constexpr uint8_t bit(RegExpFlag flag) { return 1U << static_cast<unsigned>(flag); }

  uint8_t bits_ = 0;
};

}  // namespace i6::internal
