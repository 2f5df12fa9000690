// Base64's digits (RFC 4648), for whole chunks. objects/text_codecs.h has the rules for padding and white
// space.
#pragma once

#include <array>
#include <span>

#include "base/text/text.h"

namespace i6::internal::base64 {

inline constexpr uint32_t digit_bits = 6;
inline constexpr uint32_t chunk_digits = 4;
inline constexpr uint32_t chunk_bytes = 3;
inline constexpr uint8_t not_a_digit = UINT8_MAX;

// Alphabets differ only in their last two digits.
struct Alphabet {
  constexpr explicit Alphabet(std::string_view characters) : digits(characters) {
    values.fill(not_a_digit);
    for (size_t value = 0; value < digits.size(); ++value)
      values[static_cast<size_t>(digits[value])] = static_cast<uint8_t>(value);
  }
  uint8_t value_of(char16_t unit) const { return unit < values.size() ? values[unit] : not_a_digit; }

  std::string_view digits;
  std::array<uint8_t, 256> values{};
};

inline constexpr Alphabet standard_alphabet(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
inline constexpr Alphabet url_alphabet("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_");

// Writes four digits for each three bytes, and two or three for the one or two that are left.
void encode(std::span<const uint8_t> bytes, const Alphabet& alphabet, uint8_t* output);
// Decodes chunks of four digits up to the first that has anything else, and returns their number. The output
// must have room for all.
size_t decode_chunks(Text text, const Alphabet& alphabet, uint8_t* output);

}  // namespace i6::internal::base64
