// Numbers, escapes, templates and regular expressions.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/unicode/unicode.h"
#include "syntax/scanner.h"
#include "syntax/syntax_messages.h"

namespace i6::internal {

namespace {

constexpr int octal = 8;
constexpr int decimal = 10;
constexpr int hexadecimal = 16;

// At least `hexadecimal` for anything that is no digit.
int digit_value(char32_t unit) {
  const int value = hex_digit_value(unit);
  return value < 0 ? hexadecimal : value;
}

// Digits that no longer fit leave a trace in the lowest bit, so that the one rounding goes the right way.
double power_of_two_radix_value(std::string_view digits, int bits_per_digit) {
  constexpr uint64_t full = uint64_t{1} << 59;
  uint64_t significand = 0;
  int exponent = 0;
  for (const char digit : digits) {
    if (significand < full) {
      significand = (significand << bits_per_digit) | digit_value(digit);
    } else {
      significand |= digit != '0' ? 1 : 0;
      exponent = std::min(exponent + bits_per_digit, std::numeric_limits<double>::max_exponent);
    }
  }
  return std::ldexp(static_cast<double>(significand), exponent);
}

double decimal_value(std::string_view text) {
  double value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc()) return value;
  // Out of range: too large if the first significant digit ends up left of the point.
  const size_t marker = std::min(text.find('e'), text.size());
  double exponent = 0;
  for (const char unit : text.substr(marker)) {
    if (digit_value(unit) < decimal) exponent = (exponent * decimal) + digit_value(unit);
  }
  if (text.find('-') != std::string_view::npos) exponent = -exponent;
  const auto point = static_cast<double>(std::min(text.find('.'), marker));
  const auto first_digit = static_cast<double>(text.find_first_not_of("0."));
  return point - first_digit + exponent > 0 ? std::numeric_limits<double>::infinity() : 0;
}

}  // namespace

Token Scanner::scan_number() {
  // Most numbers are a few digits followed by punctuation.
  constexpr uint32_t safe_digits = 9;
  uint32_t value = 0;
  uint32_t position = position_;
  for (; digit_value(unit_at(position)) < decimal && position - position_ < safe_digits; ++position) {
    value = (value * decimal) + digit_value(unit_at(position));
  }
  const char32_t next = unit_at(position);
  const bool is_plain = position == position_ + 1 || (position > position_ && unit() != '0');
  if (is_plain && (next < '.' || next == ';' || next == ':' || next == ']' || next == '|')) {
    position_ = position;
    token_.number = value;
    return Token::Number;
  }

  digits_.clear();
  if (unit() == '0') {
    switch (unit_at(position_ + 1)) {
      case 'x':
      case 'X': return scan_radix_number(4);
      case 'o':
      case 'O': return scan_radix_number(3);
      case 'b':
      case 'B': return scan_radix_number(1);
      case '_':
        position_ += 2;
        return illegal({syntax_message::separator_after_zero, {position_ - 1, position_}});
      default: break;
    }
  }
  return scan_decimal_number();
}

// Adds a run of digits to `digits_`. False, with the token made illegal, if a separator is misplaced.
bool Scanner::scan_digits(int radix) {
  while (digit_value(unit()) < radix) {
    take_digit();
    if (accept('_') && digit_value(unit()) >= radix) {
      illegal({unit() == '_' ? syntax_message::separator_repeated : syntax_message::separator_at_end,
               {position_, position_ + 1}});
      return false;
    }
  }
  return true;
}

Token Scanner::scan_radix_number(int bits_per_digit) {
  digits_ = {'0', static_cast<char>(source_[position_ + 1])};
  position_ += 2;
  if (!scan_digits(1 << bits_per_digit)) return Token::Illegal;
  if (digits_.size() == 2) return illegal();
  if (accept('n')) return finish_number(Token::BigInt);
  token_.number = power_of_two_radix_value(std::string_view(digits_).substr(2), bits_per_digit);
  return finish_number(Token::Number);
}

Token Scanner::scan_decimal_number() {
  if (unit() == '0' && digit_value(unit_at(position_ + 1)) < decimal) {
    while (digit_value(unit()) < decimal) take_digit();
    if (digits_.find_first_of("89") == std::string::npos) {
      token_.complaint = {syntax_message::strict_octal_literal, {token_.start, position_}};
      token_.number = power_of_two_radix_value(digits_, 3);
      return finish_number(Token::Number);
    }
    token_.complaint = {syntax_message::strict_leading_zero, {token_.start, position_}};
  } else {
    if (!scan_digits(decimal)) return Token::Illegal;
    if (accept('n')) return finish_number(Token::BigInt);
  }
  if (accept('.')) {
    digits_ += '.';
    if (!scan_digits(decimal)) return Token::Illegal;
  }
  if (accept('e') || accept('E')) {
    digits_ += 'e';
    if (!accept('+') && accept('-')) digits_ += '-';
    if (digit_value(unit()) >= decimal) return illegal();
    if (!scan_digits(decimal)) return Token::Illegal;
  }
  token_.number = decimal_value(digits_);
  return finish_number(Token::Number);
}

Token Scanner::finish_number(Token kind) {
  const char32_t next = code_point();
  if (next != end_of_input && (digit_value(next) < decimal || next == '\\' || is_identifier_start(next))) {
    return illegal();
  }
  if (kind == Token::BigInt) token_.name = names_.intern_copy(std::string_view(digits_));
  return kind;
}

// Leaves the value in `buffer_`.
Token Scanner::scan_escaped_string() {
  const char32_t quote = source_[token_.start];
  token_.has_escape = true;
  buffer_.clear();
  while (!accept(quote)) {
    const char32_t next = unit();
    if (next == end_of_input || next == '\n' || next == '\r') return illegal();
    ++position_;
    if (next != '\\') {
      append(next);
    } else if (const Complaint bad = scan_escape(EscapeIn::String); bad.message != nullptr) {
      return illegal(bad);
    }
  }
  return Token::String;
}

Name* Scanner::string_value() {
  if (!token_.has_escape) return names_.intern(source_.slice(token_.start + 1, token_.end - 1));
  position_ = token_.start + 1;  // A look ahead may have reused the buffer.
  scan_escaped_string();
  return names_.intern_copy(std::u16string_view(buffer_));
}

// Starts after the backslash and adds the escape's value to `buffer_`.
Complaint Scanner::scan_escape(EscapeIn place) {
  const uint32_t start = position_ - 1;
  char32_t value = unit();
  if (value == end_of_input) return {};
  if (digit_value(value) < decimal) return scan_legacy_escape(place);
  ++position_;
  if (is_line_terminator(value)) {
    if (value == '\r') accept('\n');
    return {};
  }
  switch (value) {
    case 'b': value = '\b'; break;
    case 'f': value = '\f'; break;
    case 'n': value = '\n'; break;
    case 'r': value = '\r'; break;
    case 't': value = '\t'; break;
    case 'v': value = '\v'; break;
    case 'x':
      if (!scan_hex_digits(2, value)) return {syntax_message::invalid_hex_escape, {start, start + 4}};
      break;
    case 'u':
      if (const Complaint bad = scan_unicode_escape(value); bad.message != nullptr) return bad;
      break;
    default: break;
  }
  append(value);
  return {};
}

// A backslash and a digit. Only `\0` is allowed outside sloppy strings.
Complaint Scanner::scan_legacy_escape(EscapeIn place) {
  const uint32_t start = position_ - 1;
  const char32_t first = source_[position_++];
  if (first == '0' && digit_value(unit()) >= decimal) {
    append(0);
    return {};
  }
  const bool is_octal = digit_value(first) < octal;
  if (place == EscapeIn::Template) {
    return {is_octal ? syntax_message::template_octal_escape : syntax_message::template_eight_or_nine_escape,
            {start, position_}};
  }
  char32_t value = is_octal ? digit_value(first) : first;
  for (int more = first <= '3' ? 2 : 1; is_octal && more > 0 && digit_value(unit()) < octal; --more) {
    value = (value * octal) + digit_value(source_[position_++]);
  }
  append(value);
  token_.complaint = {
      is_octal ? syntax_message::strict_octal_escape : syntax_message::strict_eight_or_nine_escape,
      {start, position_}};
  return {};
}

bool Scanner::scan_hex_digits(int count, char32_t& value) {
  for (value = 0; count > 0; --count) {
    if (digit_value(unit()) >= hexadecimal) return false;
    value = (value * hexadecimal) + digit_value(source_[position_++]);
  }
  return true;
}

// Starts after `\u`.
Complaint Scanner::scan_unicode_escape(char32_t& point) {
  const uint32_t start = position_ - 2;
  if (!accept('{')) {
    if (scan_hex_digits(4, point)) return {};
    return {syntax_message::invalid_unicode_escape, {start, position_}};
  }
  const uint32_t digits_start = position_;
  for (point = 0; digit_value(unit()) < hexadecimal;) {
    point = (point * hexadecimal) + digit_value(source_[position_++]);
    if (point > max_code_point) return {syntax_message::invalid_code_point, {start, position_}};
  }
  if (position_ > digits_start && accept('}')) return {};
  return {syntax_message::invalid_unicode_escape, {start, position_}};
}

TemplatePart Scanner::rescan_as_template() {
  TemplatePart part;
  const uint32_t start = position_;
  buffer_.clear();
  while (!accept('`')) {
    if (accept("${")) {
      part.is_last = false;
      break;
    }
    const char32_t next = unit();
    if (next == end_of_input) {
      illegal({syntax_message::unexpected_end, {position_, position_}});
      return part;
    }
    ++position_;
    if (next == '\\') {
      const Complaint bad = scan_escape(EscapeIn::Template);
      if (part.bad_escape.message == nullptr) part.bad_escape = bad;
    } else if (next != '\r' || unit() != '\n') {
      append(next == '\r' ? '\n' : next);
    }
  }
  token_.end = position_;
  if (part.bad_escape.message == nullptr) part.cooked = names_.intern_copy(std::u16string_view(buffer_));

  buffer_.clear();
  const uint32_t end = position_ - (part.is_last ? 1 : 2);
  for (uint32_t i = start; i < end && !has_given_up_; ++i) {
    if (source_[i] != '\r' || source_[i + 1] != '\n') append(source_[i] == '\r' ? '\n' : source_[i]);
  }
  part.raw = names_.intern_copy(std::u16string_view(buffer_));
  return part;
}

void Scanner::rescan_as_regexp(Text& pattern, Text& flags) {
  position_ = token_.start + 1;
  bool in_class = false;
  for (bool is_escaped = false; is_escaped || in_class || unit() != '/'; ++position_) {
    const char32_t next = unit();
    if (next == end_of_input || is_line_terminator(next)) {
      illegal({syntax_message::unterminated_regexp, {token_.start, position_}});
      return;
    }
    if (!is_escaped && (next == '[' || next == ']')) in_class = next == '[';
    is_escaped = !is_escaped && next == '\\';
  }
  pattern = source_.slice(token_.start + 1, position_);
  const uint32_t flags_start = ++position_;
  while (unit() != end_of_input && is_identifier_part(unit())) ++position_;
  flags = source_.slice(flags_start, position_);
  token_.end = position_;
  if (unit() == '\\') illegal({syntax_message::invalid_regexp_flags, {flags_start, position_ + 1}});
}

}  // namespace i6::internal
