// Character classification, case mapping, and the two encodings: UTF-16 and UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/text/text.h"

namespace i6::internal {

inline constexpr char32_t max_ascii = 0x7f;
inline constexpr char32_t max_latin1 = 0xff;
inline constexpr char32_t max_code_unit = 0xffff;
inline constexpr char32_t max_code_point = 0x10ffff;
inline constexpr char32_t first_lead_surrogate = 0xd800;
inline constexpr char32_t first_trail_surrogate = 0xdc00;
inline constexpr char32_t last_trail_surrogate = 0xdfff;
inline constexpr char32_t replacement_character = 0xfffd;
inline constexpr char32_t byte_order_mark = 0xfeff;

// ASCII.

inline constexpr char32_t ascii_case_bit = 0x20;

constexpr bool is_decimal_digit(char32_t point) { return point - '0' <= 9; }
constexpr bool is_ascii_letter(char32_t point) { return (point | ascii_case_bit) - 'a' <= 'z' - 'a'; }
constexpr bool is_ascii_word_character(char32_t point) {
  return is_ascii_letter(point) || is_decimal_digit(point) || point == '_';
}
// Negative for anything but a hexadecimal digit.
constexpr int hex_digit_value(char32_t point) {
  if (is_decimal_digit(point)) return static_cast<int>(point - '0');
  const char32_t letter = (point | ascii_case_bit) - 'a';
  return letter <= 'f' - 'a' ? static_cast<int>(letter) + 10 : -1;
}

// The lexical grammar.

bool is_non_ascii_identifier_start(char32_t point);
bool is_non_ascii_identifier_part(char32_t point);

inline bool is_identifier_start(char32_t point) {
  if (point > max_ascii) return is_non_ascii_identifier_start(point);
  return is_ascii_letter(point) || point == '$' || point == '_';
}

inline bool is_identifier_part(char32_t point) {
  if (point > max_ascii) return is_non_ascii_identifier_part(point);
  return is_ascii_word_character(point) || point == '$';
}

constexpr bool is_line_terminator(char32_t point) {
  return point == '\n' || point == '\r' || point == U'\u2028' || point == U'\u2029';
}

// WhiteSpace in the grammar, which leaves out the line terminators.
constexpr bool is_white_space(char32_t point) {
  if (point <= max_latin1) {
    return point == ' ' || point == '\t' || point == '\v' || point == '\f' || point == U'\u00a0';
  }
  return point == U'\u1680' || (point >= U'\u2000' && point <= U'\u200a') || point == U'\u202f' ||
         point == U'\u205f' || point == U'\u3000' || point == byte_order_mark;
}

// What `trim` removes and `\s` matches.
constexpr bool is_white_space_or_line_terminator(char32_t point) {
  return is_white_space(point) || is_line_terminator(point);
}

// UTF-16.

inline constexpr int surrogate_bits = 10;
inline constexpr char32_t surrogate_mask = (1U << surrogate_bits) - 1;

constexpr bool is_lead_surrogate(char32_t unit) { return (unit & ~surrogate_mask) == first_lead_surrogate; }
constexpr bool is_trail_surrogate(char32_t unit) { return (unit & ~surrogate_mask) == first_trail_surrogate; }
constexpr bool is_surrogate(char32_t unit) { return is_lead_surrogate(unit) || is_trail_surrogate(unit); }
constexpr char32_t combine_surrogates(char32_t lead, char32_t trail) {
  return max_code_unit + 1 + ((lead & surrogate_mask) << surrogate_bits) + (trail & surrogate_mask);
}
constexpr char16_t lead_surrogate(char32_t point) {
  return static_cast<char16_t>(first_lead_surrogate + ((point - max_code_unit - 1) >> surrogate_bits));
}
constexpr char16_t trail_surrogate(char32_t point) {
  return static_cast<char16_t>(first_trail_surrogate + (point & surrogate_mask));
}
constexpr uint32_t utf16_length(char32_t point) { return point > max_code_unit ? 2 : 1; }

// A lone surrogate stands for itself.
inline char32_t code_point_at(Text text, uint32_t index) {
  const char32_t unit = text[index];
  const bool pair =
      is_lead_surrogate(unit) && index + 1 < text.length() && is_trail_surrogate(text[index + 1]);
  return pair ? combine_surrogates(unit, text[index + 1]) : unit;
}

inline char32_t code_point_before(Text text, uint32_t index) {
  const char32_t unit = text[index - 1];
  const bool pair = is_trail_surrogate(unit) && index > 1 && is_lead_surrogate(text[index - 2]);
  return pair ? combine_surrogates(text[index - 2], unit) : unit;
}

void append_code_point(std::u16string& units, char32_t point);

// UTF-8.

struct Utf8Sequence {
  char32_t point;  // U+FFFD if the sequence is not valid.
  uint8_t length;  // If it is not valid, the bytes that one U+FFFD stands for in the Encoding standard.
  bool is_valid;
};

// Reads the first character of `bytes`, which must not be empty. Overlong forms and surrogates are not valid.
Utf8Sequence decode_utf8_sequence(std::string_view bytes);

struct DecodedUtf8 {
  std::u16string units;               // With U+FFFD for each bad sequence.
  std::optional<size_t> first_error;  // The offset of the byte that starts the first of them.
};

DecodedUtf8 decode_utf8(std::string_view bytes);
bool is_ascii(std::string_view bytes);

// Case.

// The full mappings, which may change the length, without any language's tailoring.
// They convert the units in [begin, end), and look at the rest only as context.
std::u16string to_lower_case(Text text, uint32_t begin = 0, uint32_t end = UINT32_MAX);
std::u16string to_upper_case(Text text, uint32_t begin = 0, uint32_t end = UINT32_MAX);

// The two meanings of the `i` flag: Canonicalize in the specification, without and with `u` or `v`.
enum class CaseRule : uint8_t { UpperCase, SimpleFolding };

// The characters that are equal when case is ignored form a cycle of at most four. This takes one step.
char32_t next_case_variant(char32_t point, CaseRule rule);
// The lowest character of the cycle.
char32_t canonical_case(char32_t point, CaseRule rule);

}  // namespace i6::internal
