#include "runtime/numbers/number_text.h"

#include <double-conversion/string-to-double.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/unicode/unicode.h"

namespace i6::internal {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::string_view digit_characters = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr double exact_integer_limit = 0x1p53;
// Every integer with this many decimal digits is a double.
constexpr uint32_t exact_digit_count = 15;

// Lays out `digits` as the number 0.digits * 10^point, without an exponent. Returns the end.
char* write_positional(char* out, std::string_view digits, int point) {
  const int count = static_cast<int>(digits.size());
  if (point <= 0) {
    *out++ = '0';
    *out++ = '.';
    return std::copy(digits.begin(), digits.end(), std::fill_n(out, -point, '0'));
  }
  if (point >= count) return std::fill_n(std::copy(digits.begin(), digits.end(), out), point - count, '0');
  out = std::copy_n(digits.begin(), point, out);
  *out++ = '.';
  return std::copy(digits.begin() + point, digits.end(), out);
}

// For a fraction with few decimals, such as a price. No two decimals of fifteen digits are the same double,
// so one that reads back is the shortest. Returns the end, or null.
char* write_short_decimal(char* out, char* limit, double number) {
  constexpr uint32_t scale = 1000000;
  if (number >= 1e9) return nullptr;
  const auto scaled = static_cast<uint64_t>(std::llrint(number * scale));
  if (static_cast<double>(scaled) / scale != number) return nullptr;
  char* point = std::to_chars(out, limit, scaled / scale).ptr;
  char* end = std::to_chars(point, limit, static_cast<uint32_t>(scale + (scaled % scale))).ptr;
  *point = '.';
  while (end[-1] == '0') --end;
  return end;
}

// Converts a literal whose grammar has been checked. `is_large` says which way it is out of range, if it is.
template <typename Unit>
double convert_decimal(std::span<const Unit> literal, bool is_large) {
  if constexpr (sizeof(Unit) == 1) {
    const auto* begin = reinterpret_cast<const char*>(literal.data());
    double value = is_large ? infinity : 0;
    std::from_chars(begin, begin + literal.size(), value);
    return value;
  } else {
    // It needs no narrow copy, for which there might be no memory.
    const double_conversion::StringToDoubleConverter converter(0, 0, not_a_number, nullptr, nullptr);
    int length = 0;
    return converter.StringToDouble(reinterpret_cast<const uint16_t*>(literal.data()),
                                    static_cast<int>(literal.size()), &length);
  }
}

// Reads a StrUnsignedDecimalLiteral other than Infinity.
template <typename Unit>
NumberPrefix scan_decimal(std::span<const Unit> units) {
  constexpr double powers_of_ten[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                      1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  constexpr int64_t exponent_cap = int64_t{1} << 40;
  const auto is_digit_at = [&](size_t i) { return i < units.size() && units[i] >= '0' && units[i] <= '9'; };

  uint32_t end = 0;
  uint64_t significand = 0;
  for (; is_digit_at(end); ++end) significand = (significand * 10) + (units[end] - '0');
  const uint32_t whole_digits = end;
  uint32_t fraction_digits = 0;
  if (end < units.size() && units[end] == '.') {
    for (++end; is_digit_at(end); ++end, ++fraction_digits)
      significand = (significand * 10) + (units[end] - '0');
  }
  if (whole_digits + fraction_digits == 0) return {not_a_number, 0};

  int64_t exponent = 0;
  if (end + 1 < units.size() && (units[end] | 0x20) == 'e') {
    const Unit sign = units[end + 1];
    for (uint32_t at = end + (sign == '+' || sign == '-' ? 2 : 1); is_digit_at(at); end = ++at) {
      exponent = std::min((exponent * 10) + (units[at] - '0'), exponent_cap);
    }
    if (sign == '-') exponent = -exponent;
  }

  // The quotient of two exact doubles is correctly rounded.
  if (exponent == 0 && whole_digits + fraction_digits <= exact_digit_count) {
    return {static_cast<double>(significand) / powers_of_ten[fraction_digits], end};
  }
  int64_t leading = 0;
  while (leading < end && (units[leading] == '0' || units[leading] == '.')) ++leading;
  return {convert_decimal(units.first(end), whole_digits - leading + exponent > 0), end};
}

// Rounds correctly, as the specification demands for these radixes.
double convert_binary_digits(Text digits, uint32_t radix) {
  constexpr int64_t infinite_exponent = 2048;
  const int bits_per_digit = std::countr_zero(radix);
  uint64_t significand = 0;
  int64_t exponent = 0;
  for (uint32_t i = 0; i < digits.length(); ++i) {
    const uint32_t digit = digit_in_any_radix(digits[i]);
    if (std::countl_zero(significand) >= bits_per_digit) {
      significand = (significand << bits_per_digit) | digit;
    } else {
      // The lowest bit is far below a double's precision, and only breaks a tie.
      significand |= digit != 0 ? 1 : 0;
      exponent += bits_per_digit;
    }
  }
  return std::ldexp(static_cast<double>(significand),
                    static_cast<int>(std::min(exponent, infinite_exponent)));
}

// The specification allows an approximation here. Digits are taken a word at a time, to round less often.
double convert_other_digits(Text digits, uint32_t radix) {
  double value = 0;
  for (uint32_t i = 0; i < digits.length();) {
    uint64_t part = 0;
    uint64_t scale = 1;
    for (; i < digits.length() && scale * radix <= UINT32_MAX / max_radix; ++i) {
      part = (part * radix) + digit_in_any_radix(digits[i]);
      scale *= radix;
    }
    value = (value * static_cast<double>(scale)) + static_cast<double>(part);
  }
  return value;
}

// Appends the digits of a number's fraction, until they tell it from its neighbours. Returns whether rounding
// the last one carried into the whole part.
bool append_fraction_digits(std::string& digits, double number, uint32_t radix) {
  double fraction = number - std::floor(number);
  double tolerance =
      std::max((std::nextafter(number, infinity) - number) / 2, std::numeric_limits<double>::denorm_min());
  while (fraction >= tolerance) {
    fraction *= radix;
    tolerance *= radix;
    const auto digit = static_cast<uint32_t>(fraction);
    fraction -= digit;
    digits += digit_characters[digit];
    const bool is_nearer_to_next = fraction > 0.5 || (fraction == 0.5 && digit % 2 == 1);
    if (!is_nearer_to_next || fraction + tolerance <= 1) continue;
    while (!digits.empty() && digits.back() == digit_characters[radix - 1]) digits.pop_back();
    if (digits.empty()) return true;
    digits.back() = digit_characters[digit_in_any_radix(digits.back()) + 1];
    break;
  }
  return false;
}

std::string format_whole_number(double whole, uint32_t radix) {
  // Digits below a double's precision are zeros.
  size_t zeros = 0;
  for (; whole / radix >= exact_integer_limit; whole /= radix) ++zeros;
  std::string reversed(zeros, '0');
  do {
    const double digit = std::fmod(whole, radix);
    reversed += digit_characters[static_cast<size_t>(digit)];
    whole = (whole - digit) / radix;
  } while (whole > 0);
  return {reversed.rbegin(), reversed.rend()};
}

}  // namespace

std::string_view format_number(double number, NumberBuffer& buffer) {
  constexpr int max_point = 21;
  constexpr int min_point = -5;
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number < 0 ? "-Infinity" : "Infinity";
  char* out = buffer.begin();
  if (std::fabs(number) < exact_integer_limit &&
      static_cast<double>(static_cast<int64_t>(number)) == number) {
    return {out, std::to_chars(out, buffer.end(), static_cast<int64_t>(number)).ptr};
  }
  if (number < 0) *out++ = '-';

  if (char* end = write_short_decimal(out, buffer.end(), std::fabs(number))) return {buffer.begin(), end};

  // The shortest digits that read back as the same number, as d.ddde+xx.
  NumberBuffer scientific;
  char* const end =
      std::to_chars(scientific.begin(), scientific.end(), std::fabs(number), std::chars_format::scientific)
          .ptr;
  char* marker = end - 1;
  while (*marker != 'e') --marker;
  int exponent = 0;
  std::from_chars(marker + (marker[1] == '+' ? 2 : 1), end, exponent);

  const int point = exponent + 1;
  if (point > max_point || point < min_point) {
    out = std::copy(scientific.begin(), marker + 2, out);
    return {buffer.begin(), std::to_chars(out, buffer.end(), std::abs(exponent)).ptr};
  }
  char* digits = scientific.begin();
  if (digits[1] == '.') {
    digits[1] = digits[0];
    ++digits;
  }
  return {buffer.begin(), write_positional(out, {digits, marker}, point)};
}

std::string format_number(double number) {
  NumberBuffer buffer;
  return std::string(format_number(number, buffer));
}

std::string format_number_in_radix(double number, uint32_t radix) {
  if (radix == 10 || !std::isfinite(number)) return format_number(number);
  if (std::fabs(number) < exact_integer_limit && std::trunc(number) == number) {
    std::array<char, 64> buffer;
    return {buffer.begin(),
            std::to_chars(buffer.begin(), buffer.end(), static_cast<int64_t>(number), static_cast<int>(radix))
                .ptr};
  }
  const double magnitude = std::fabs(number);
  std::string fraction;
  const bool carries = append_fraction_digits(fraction, magnitude, radix);
  const std::string whole = format_whole_number(std::floor(magnitude) + (carries ? 1 : 0), radix);
  return (number < 0 ? "-" : "") + whole + (fraction.empty() ? "" : ".") + fraction;
}

NumberPrefix parse_decimal_prefix(Text text) {
  constexpr Text infinity_word = "Infinity";
  const uint32_t sign_length = !text.empty() && (text[0] == '-' || text[0] == '+') ? 1 : 0;
  const Text rest = text.slice(sign_length, text.length());
  NumberPrefix prefix = rest.visit([](auto units) { return scan_decimal(units); });
  if (prefix.length == 0) {
    if (rest.length() < infinity_word.length() || rest.slice(0, infinity_word.length()) != infinity_word)
      return prefix;
    prefix = {infinity, infinity_word.length()};
  }
  return {text[0] == '-' ? -prefix.value : prefix.value, sign_length + prefix.length};
}

NumberPrefix parse_integer_prefix(Text text, uint32_t radix) {
  // 36^10 is below 2^53.
  constexpr uint32_t exact_length = 10;
  uint32_t length = 0;
  uint64_t wrapped = 0;
  for (; length < text.length() && digit_in_any_radix(text[length]) < radix; ++length) {
    wrapped = (wrapped * radix) + digit_in_any_radix(text[length]);
  }
  if (length == 0) return {not_a_number, 0};
  if (length <= exact_length) return {static_cast<double>(wrapped), length};
  const Text digits = text.slice(0, length);
  if (radix == 10) return parse_decimal_prefix(digits);
  return {
      std::has_single_bit(radix) ? convert_binary_digits(digits, radix) : convert_other_digits(digits, radix),
      length};
}

uint32_t radix_of_prefix(Text text) {
  if (text.length() < 2 || text[0] != '0') return 10;
  switch (text[1] | 0x20) {
    case 'x': return 16;
    case 'o': return 8;
    case 'b': return 2;
    default: return 10;
  }
}

Text trim_number_text(Text text) {
  uint32_t begin = 0;
  uint32_t end = text.length();
  while (begin < end && is_white_space_or_line_terminator(text[begin])) ++begin;
  while (begin < end && is_white_space_or_line_terminator(text[end - 1])) --end;
  return text.slice(begin, end);
}

double parse_number(Text text) {
  // Loose equality brings many words here.
  if (!text.empty() && text[0] > 'I' && text[0] <= 'z') return not_a_number;
  text = trim_number_text(text);
  if (text.empty()) return 0;
  const uint32_t radix = radix_of_prefix(text);
  if (radix != 10) text = text.slice(2, text.length());
  const NumberPrefix prefix = radix == 10 ? parse_decimal_prefix(text) : parse_integer_prefix(text, radix);
  return prefix.length == text.length() ? prefix.value : not_a_number;
}

}  // namespace i6::internal
