// Numbers to text and back.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/text/text.h"

namespace i6::internal {

inline constexpr uint32_t min_radix = 2;
inline constexpr uint32_t max_radix = 36;

// Number::toString in radix ten.
std::string format_number(double number);
// The same without allocating. The result may point into `buffer`.
using NumberBuffer = std::array<char, 32>;
std::string_view format_number(double number, NumberBuffer& buffer);
// Number::toString in any radix.
std::string format_number_in_radix(double number, uint32_t radix);

// StringToNumber: NaN unless all of the text, less white space, is a numeric literal.
double parse_number(Text text);

struct NumberPrefix {
  double value;     // NaN if the text does not start with a number.
  uint32_t length;  // Of the part that was read.
};
// The longest StrDecimalLiteral that the text starts with.
NumberPrefix parse_decimal_prefix(Text text);
// The longest run of digits in this radix that the text starts with.
NumberPrefix parse_integer_prefix(Text text, uint32_t radix);

// The value of a digit in any radix, or else max_radix.
constexpr uint32_t digit_in_any_radix(char16_t unit) {
  if (unit >= '0' && unit <= '9') return unit - '0';
  const uint32_t lower = unit | 0x20;
  return lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : max_radix;
}
// 16, 8 or 2 if the text starts with 0x, 0o or 0b, and otherwise 10.
uint32_t radix_of_prefix(Text text);
// The text without StrWhiteSpace at either end.
Text trim_number_text(Text text);

}  // namespace i6::internal
