// Escapes that stand for one character or for a group. Each function starts after the backslash.
#include "syntax/regexp_grammar.h"

namespace i6::internal {
namespace {

bool is_octal_digit(char32_t point) { return point >= '0' && point <= '7'; }

}  // namespace

RegExpNode* RegExpGrammar::parse_atom_escape() {
  if (RegExpNode* reference = parse_backreference()) return reference;
  if (std::optional<ClassValue> value = parse_class_escape(Place::Pattern))
    return make_class(std::move(*value));
  return make_character(parse_character_escape(Place::Pattern));
}

RegExpNode* RegExpGrammar::parse_backreference() {
  RegExpNode reference{.kind = Kind::Backreference, .ignores_case = flags_.has(RegExpFlag::IgnoreCase)};
  if (peek() == 'k' && (is_unicode() || census().has_names)) {
    if (!accept("k<")) fail("Invalid named reference");
    result_.tree.has_backreferences = true;
    named_references_.push_back({make(reference), parse_group_name()});
    return named_references_.back().node;
  }
  if (!is_decimal_digit(peek()) || peek() == '0') return nullptr;

  const uint32_t start = position_;
  reference.capture = parse_decimal();
  if (reference.capture >= result_.tree.capture_count && reference.capture > census().count) {
    position_ = start;
    if (is_unicode()) fail("Invalid escape");
    return nullptr;
  }
  result_.tree.has_backreferences = true;
  return make(reference);
}

// A name is made of code points whatever the flags are.
std::u16string_view RegExpGrammar::parse_group_name() {
  std::u16string name;
  do {
    char32_t point = end_of_pattern;
    if (accept("\\u")) {
      point = parse_code_point_escape().value_or(end_of_pattern);
      if (point == end_of_pattern) fail("Invalid Unicode escape");
    } else if (!at_end()) {
      point = code_point_at(pattern_, position_);
      position_ += utf16_length(point);
    }
    if (!(name.empty() ? is_identifier_start(point) : is_identifier_part(point))) {
      fail("Invalid capture group name");
      return {};
    }
    append_code_point(name, point);
  } while (!accept('>'));
  return {arena_.copy<char16_t>(name).data(), name.size()};
}

char32_t RegExpGrammar::parse_character_escape(Place place) {
  if (at_end()) fail("\\ at end of pattern");
  if (is_decimal_digit(peek())) return parse_digit_escape(place);
  if (peek() == 'c') return parse_control_escape(place);

  const uint32_t start = position_;
  std::optional<char32_t> point;
  switch (take()) {
    case 'b': return '\b';  // Outside a class it has been read as an assertion.
    case 'f': return '\f';
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'v': return '\v';
    case 'x': point = parse_hex_digits(2); break;
    case 'u':
      point = is_unicode() ? parse_code_point_escape() : parse_hex_digits(4);
      if (!point && is_unicode()) {
        fail("Invalid Unicode escape");
        return 0;
      }
      break;
    default: break;
  }
  if (point) return *point;
  position_ = start;
  return parse_identity_escape(place);
}

char32_t RegExpGrammar::parse_control_escape(Place place) {
  constexpr char32_t control_characters = 32;
  const char32_t letter = peek(1);
  if (place == Place::Class && !is_unicode() ? is_ascii_word_character(letter) : is_ascii_letter(letter)) {
    position_ += 2;
    return letter % control_characters;
  }
  if (is_unicode()) fail("Invalid Unicode escape");
  return '\\';  // Annex B: the backslash stands for itself, and so will the `c`.
}

char32_t RegExpGrammar::parse_digit_escape(Place place) {
  if (!is_decimal_digit(peek(1)) && accept('0')) return 0;
  if (!is_octal_digit(peek())) return parse_identity_escape(place);
  if (is_unicode()) fail("Invalid decimal escape");
  char32_t value = 0;
  for (int digits = 0; digits < 3 && is_octal_digit(peek()) && value * 8 <= max_latin1; ++digits) {
    value = value * 8 + (take() - '0');
  }
  return value;
}

char32_t RegExpGrammar::parse_identity_escape(Place place) {
  const char32_t point = take();
  const auto is_one_of = [&](std::u32string_view points) {
    return points.find(point) != std::u32string_view::npos;
  };
  bool is_allowed = is_one_of(U"^$\\.*+?()[]{}|/");
  if (!is_unicode()) {
    is_allowed = point != 'k' || !census().has_names;
  } else if (place == Place::Class) {
    is_allowed |= is_one_of(flags_.has(RegExpFlag::UnicodeSets) ? U"&-!#%,:;<=>@`~" : U"-");
  }
  if (!is_allowed) fail("Invalid escape");
  return point;
}

std::optional<char32_t> RegExpGrammar::parse_hex_digits(uint32_t count) {
  char32_t value = 0;
  for (uint32_t i = 0; i < count; ++i) {
    const int digit = hex_digit_value(peek(i));
    if (digit < 0) return std::nullopt;
    value = value * 16 + digit;
  }
  position_ += count;
  return value;
}

// After `\u`: digits in braces, four digits, or a surrogate pair spelled as two escapes.
std::optional<char32_t> RegExpGrammar::parse_code_point_escape() {
  if (accept('{')) {
    char32_t value = 0;
    do {
      const std::optional<char32_t> digit = parse_hex_digits(1);
      if (!digit) return std::nullopt;
      value = value * 16 + *digit;
      if (value > max_code_point) return std::nullopt;
    } while (!accept('}'));
    return value;
  }
  const std::optional<char32_t> lead = parse_hex_digits(4);
  const uint32_t after_lead = position_;
  if (lead && is_lead_surrogate(*lead) && accept("\\u")) {
    const std::optional<char32_t> trail = parse_hex_digits(4);
    if (trail && is_trail_surrogate(*trail)) return combine_surrogates(*lead, *trail);
    position_ = after_lead;
  }
  return lead;
}

}  // namespace i6::internal
