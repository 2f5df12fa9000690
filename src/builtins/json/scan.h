// Finds where a run of ordinary string characters ends, 16 bytes at a time.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "base/check.h"
#include "base/unicode/unicode.h"

namespace i6::internal {

enum class Surrogates : uint8_t { ArePlain, AreSpecial };

// For each Latin-1 character, whether it is a quote, a backslash or a control character.
inline constexpr auto json_specials = [] {
  std::array<bool, max_latin1 + 1> table{};
  for (size_t unit = 0; unit < table.size(); ++unit) table[unit] = unit == '"' || unit == '\\' || unit < ' ';
  return table;
}();

inline constexpr size_t json_block_size = 16;  // In bytes.

template <typename Unit>
constexpr bool stops_at_surrogates(Surrogates rule) {
  return rule == Surrogates::AreSpecial && sizeof(Unit) == 2;
}

// How many units of one block come before its first quote, backslash or control character.
template <Surrogates Rule, typename Unit>
I6_INLINE size_t count_plain_in_block(const Unit* block) {
  // The compiler's portable vectors become SSE2 or NEON.
  using Lane = std::conditional_t<sizeof(Unit) == 1, uint8_t, uint16_t>;
  using Vector [[gnu::vector_size(json_block_size)]] = Lane;
  constexpr size_t lanes = json_block_size / sizeof(Unit);
  constexpr int lane_bits = sizeof(Unit) * 8;

  Vector units;
  std::memcpy(&units, block, sizeof(units));
  auto is_special = (units == '"') | (units == '\\') | (units < ' ');
  if constexpr (stops_at_surrogates<Unit>(Rule)) is_special |= (units & 0xf800) == 0xd800;
  uint64_t halves[2];
  std::memcpy(halves, &is_special, sizeof(halves));
  if (halves[0] != 0) return std::countr_zero(halves[0]) / lane_bits;
  if (halves[1] != 0) return (lanes / 2) + (std::countr_zero(halves[1]) / lane_bits);
  return lanes;
}

// The first quote, backslash or control character, or `end`.
template <Surrogates Rule, typename Unit>
I6_INLINE const Unit* skip_plain_characters(const Unit* cursor, const Unit* end) {
  constexpr ptrdiff_t lanes = json_block_size / sizeof(Unit);
  for (; end - cursor >= lanes; cursor += lanes) {
    if (const size_t plain = count_plain_in_block<Rule>(cursor); plain != lanes) return cursor + plain;
  }
  for (; cursor != end; ++cursor) {
    if (*cursor <= max_latin1 ? json_specials[*cursor]
                              : stops_at_surrogates<Unit>(Rule) && is_surrogate(*cursor))
      break;
  }
  return cursor;
}

// The characters that have an escape of one letter, and those letters.
inline constexpr std::string_view json_escaped = "\"\\\b\f\n\r\t/";
inline constexpr std::string_view json_escape_letters = "\"\\bfnrt/";

}  // namespace i6::internal
