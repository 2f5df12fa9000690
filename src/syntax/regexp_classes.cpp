// Character classes, class escapes, and the set notation of the `v` flag.
//
// The specification compares canonical forms when it ignores case. Here every operand gains all the cases
// of its members instead. Union, intersection and complement keep that true, and the matcher need not know.
#include <algorithm>

#include "syntax/regexp_grammar.h"

namespace i6::internal {
namespace {

constexpr CodePointRange digits[] = {{'0', '9'}};
constexpr CodePointRange ascii_word_characters[] = {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
constexpr CodePointRange spaces[] = {{'\t', '\r'},     {' ', ' '},       {0xa0, 0xa0},     {0x1680, 0x1680},
                                     {0x2000, 0x200a}, {0x2028, 0x2029}, {0x202f, 0x202f}, {0x205f, 0x205f},
                                     {0x3000, 0x3000}, {0xfeff, 0xfeff}};

constexpr const char* invalid_set_operation = "Invalid set operation in character class";
constexpr const char* invalid_class_character = "Invalid character in character class";
constexpr const char* invalid_class = "Invalid character class";
constexpr const char* unterminated_class = "Unterminated character class";

}  // namespace

CodePointRanges RegExpGrammar::line_terminators() {
  static constexpr CodePointRange ranges[] = {{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}};
  return ranges;
}

CodePointSet RegExpGrammar::word_characters() const {
  CodePointSet set(ascii_word_characters);
  if (is_unicode()) apply_case(set);
  return set;
}

void RegExpGrammar::apply_case(CodePointSet& set) const {
  if (detail_ == RegExpDetail::Full && flags_.has(RegExpFlag::IgnoreCase)) set.add_case_variants(case_rule());
}

void RegExpGrammar::normalize_strings(ClassValue& value) const {
  if (flags_.has(RegExpFlag::IgnoreCase)) {
    for (std::u32string& string : value.strings) {
      for (char32_t& point : string) point = canonical_case(point, case_rule());
    }
  }
  std::ranges::sort(value.strings);
  value.strings.erase(std::unique(value.strings.begin(), value.strings.end()), value.strings.end());
}

// Longer members are tried first.
RegExpNode* RegExpGrammar::make_class(ClassValue value) {
  const size_t first_alternative = pending_.size();
  std::ranges::sort(value.strings, std::greater(), [](const auto& string) { return string.size(); });
  for (const std::u32string& string : value.strings) {
    const size_t first_character = pending_.size();
    for (const char32_t point : string) pending_.push_back(make_character(point));
    pending_.push_back(make_list(Kind::Sequence, first_character));
  }
  const bool has_empty_string = !value.strings.empty() && value.strings.back().empty();
  pending_.insert(pending_.end() - (has_empty_string ? 1 : 0), make_set(value.points));
  return make_list(Kind::Alternation, first_alternative);
}

std::optional<RegExpGrammar::ClassValue> RegExpGrammar::parse_class_escape(Place place) {
  ClassValue value;
  switch (peek() | ascii_case_bit) {
    case 'd': value.points.add(digits); break;
    case 's': value.points.add(spaces); break;
    case 'w': value.points = word_characters(); break;
    case 'p': return is_unicode() ? std::optional(parse_property(place)) : std::nullopt;
    default: return std::nullopt;
  }
  if ((take() & ascii_case_bit) == 0) value.points.invert();
  return value;
}

RegExpGrammar::ClassValue RegExpGrammar::parse_property(Place place) {
  const bool is_negated = take() == 'P';
  const bool has_set_notation = flags_.has(RegExpFlag::UnicodeSets);
  const auto parse_word = [&] {
    std::string word;
    while (is_ascii_word_character(peek())) word += static_cast<char>(take());
    return word;
  };
  std::optional<UnicodeProperty> property;
  if (accept('{')) {
    const std::string word = parse_word();
    property =
        accept('=') ? UnicodeProperty::find(word, parse_word()) : UnicodeProperty::find(std::nullopt, word);
  }
  if (!property || !accept('}') || (property->is_of_strings() && (is_negated || !has_set_notation))) {
    fail(place == Place::Class ? "Invalid property name in character class" : "Invalid property name");
    return {};
  }

  ClassValue value{.may_contain_strings = property->is_of_strings()};
  if (detail_ == RegExpDetail::Outline) return value;
  property->add_to(value.points, value.strings);
  normalize_strings(value);
  // The order is why /\P{Lu}/iu matches "A" and /\P{Lu}/iv does not.
  if (is_negated && !has_set_notation) value.points.invert();
  apply_case(value.points);
  if (is_negated && has_set_notation) value.points.invert();
  return value;
}

// After `[`.
RegExpGrammar::ClassValue RegExpGrammar::parse_class() {
  const bool is_negated = accept('^');
  ClassValue value = flags_.has(RegExpFlag::UnicodeSets) ? parse_set_expression() : parse_class_ranges();
  if (!accept(']')) fail(unterminated_class);
  if (is_negated) {
    if (value.may_contain_strings) fail("Negated character class may contain strings");
    value.points.invert();
  }
  return value;
}

void RegExpGrammar::add_range(ClassValue& value, char32_t first, char32_t last) {
  if (first > last) return fail("Range out of order in character class");
  if (detail_ == RegExpDetail::Outline) return;
  if (!flags_.has(RegExpFlag::IgnoreCase)) return value.points.add(first, last);
  CodePointSet range(first, last);
  apply_case(range);
  value.points.add(range.ranges());
}

void RegExpGrammar::add_operand(ClassValue& value, ClassOperand operand) {
  if (operand.character) return add_range(value, *operand.character, *operand.character);
  value.points.add(operand.value.points.ranges());
  value.may_contain_strings |= operand.value.may_contain_strings;
  if (operand.value.strings.empty()) return;
  for (std::u32string& string : operand.value.strings) value.strings.push_back(std::move(string));
  normalize_strings(value);
}

RegExpGrammar::ClassValue RegExpGrammar::parse_class_ranges() {
  ClassValue value;
  while (may_continue() && peek() != ']') {
    ClassOperand first = parse_class_atom();
    if (peek(1) == ']' || peek(1) == end_of_pattern || !accept('-')) {
      add_operand(value, std::move(first));
      continue;
    }
    ClassOperand last = parse_class_atom();
    if (first.character && last.character) {
      add_range(value, *first.character, *last.character);
      continue;
    }
    // Annex B: a dash next to a class escape stands for itself.
    if (is_unicode()) fail(invalid_class);
    add_operand(value, std::move(first));
    add_operand(value, std::move(last));
    value.points.add('-');
  }
  return value;
}

RegExpGrammar::ClassOperand RegExpGrammar::parse_class_atom() {
  if (!accept('\\')) return {.character = take()};
  if (std::optional<ClassValue> value = parse_class_escape(Place::Class)) return {.value = std::move(*value)};
  return {.character = parse_character_escape(Place::Class)};
}

RegExpGrammar::ClassValue RegExpGrammar::parse_set_expression() {
  if (!may_continue() || peek() == ']') return {};
  ClassOperand first = parse_set_operand();
  const char32_t sign = peek();
  if ((sign != '&' && sign != '-') || peek(1) != sign) return parse_set_union(std::move(first));

  const bool is_intersection = sign == '&';
  ClassValue value;
  add_operand(value, std::move(first));
  while (may_continue() && peek() != ']') {
    if (!accept(is_intersection ? "&&" : "--")) fail(invalid_set_operation);
    if (is_intersection && peek() == '&') fail(invalid_class_character);
    ClassValue other;
    add_operand(other, parse_set_operand());
    std::erase_if(value.strings, [&](const std::u32string& string) {
      return std::ranges::binary_search(other.strings, string) != is_intersection;
    });
    if (is_intersection) {
      value.points.intersect(other.points.ranges());
      value.may_contain_strings &= other.may_contain_strings;
    } else {
      value.points.remove(other.points.ranges());
    }
  }
  return value;
}

RegExpGrammar::ClassValue RegExpGrammar::parse_set_union(ClassOperand operand) {
  ClassValue value;
  while (true) {
    if (peek(1) != '-' && accept('-')) {
      const std::optional<char32_t> last = operand.character ? parse_set_operand().character : std::nullopt;
      if (operand.character && last) {
        add_range(value, *operand.character, *last);
      } else {
        fail(invalid_class);
      }
    } else {
      add_operand(value, std::move(operand));
    }
    if (accept("--")) fail(invalid_set_operation);
    if (!may_continue() || peek() == ']') return value;
    operand = parse_set_operand();
  }
}

RegExpGrammar::ClassOperand RegExpGrammar::parse_set_operand() {
  if (accept('[')) return {.value = parse_class()};
  if (accept("\\q{")) return {.value = parse_string_disjunction()};
  return peek() == '\\' ? parse_class_atom() : ClassOperand{.character = parse_set_character()};
}

char32_t RegExpGrammar::parse_set_character() {
  constexpr std::u32string_view syntax_characters = U"()[]{}/-|";
  constexpr std::u32string_view reserved_when_doubled = U"&!#$%*+,.:;<=>?@^`~";
  if (accept('\\')) return parse_character_escape(Place::Class);
  if (at_end()) fail(unterminated_class);
  const char32_t point = take();
  if (syntax_characters.find(point) != std::u32string_view::npos) fail(invalid_class_character);
  if (peek() == point && reserved_when_doubled.find(point) != std::u32string_view::npos)
    fail(invalid_set_operation);
  return point;
}

// After `\q{`.
RegExpGrammar::ClassValue RegExpGrammar::parse_string_disjunction() {
  ClassValue value;
  do {
    std::u32string string;
    while (!at_end() && peek() != '|' && peek() != '}') string += parse_set_character();
    if (string.size() == 1) {
      add_range(value, string[0], string[0]);
    } else {
      value.strings.push_back(std::move(string));
      value.may_contain_strings = true;
    }
  } while (accept('|'));
  if (!accept('}')) fail(unterminated_class);
  normalize_strings(value);
  return value;
}

}  // namespace i6::internal
