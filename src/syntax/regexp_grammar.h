// The recursive descent behind regexp_parser.h. Its parts are in regexp_parser.cpp (terms and groups),
// regexp_escapes.cpp and regexp_classes.cpp.
//
// The first error is kept and moves the parser to the end of the pattern, where every loop stops. Parsing
// functions therefore always return something usable, and their callers need no checks.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "syntax/regexp_parser.h"

namespace i6::internal {

class RegExpGrammar {
 public:
  RegExpGrammar(Text pattern, RegExpFlags flags, RegExpDetail detail, Arena& arena, const Poll& poll)
      : pattern_(pattern), flags_(flags), detail_(detail), arena_(arena), poll_(poll) {}

  ParsedRegExp parse();

 private:
  using Kind = RegExpNode::Kind;

  // The value of a class or class escape. Under `i` it holds every case of its characters, and its strings
  // are in canonical case.
  struct ClassValue {
    CodePointSet points;
    std::vector<std::u32string> strings;  // Sorted. None is one character long.
    bool may_contain_strings = false;     // Judged by syntax alone.
  };

  // A member of a class: a lone character, which may start or end a range, or else `value`.
  struct ClassOperand {
    std::optional<char32_t> character;
    ClassValue value;
  };

  // The groups that an open disjunction has in its finished alternatives.
  struct FinishedAlternatives {
    uint32_t first_capture;
    uint32_t end_capture;
  };

  struct GroupCensus {
    uint32_t count;
    bool has_names;
  };

  struct NamedReference {
    RegExpNode* node;
    std::u16string_view name;
  };

  struct Bounds {
    uint32_t min;
    uint32_t max;
  };

  enum class Place : uint8_t { Pattern, Class };

  static constexpr char32_t end_of_pattern = max_code_point + 1;

  // Reading.
  bool at_end() const { return position_ >= pattern_.length(); }
  char32_t peek(uint32_t distance = 0) const {
    return position_ + distance < pattern_.length() ? pattern_[position_ + distance] : end_of_pattern;
  }
  char32_t take();
  bool accept(char32_t expected);
  bool accept(std::string_view expected);
  void fail(const char* error);
  void check_limits();
  bool may_continue();
  bool is_unicode() const { return flags_.is_either_unicode(); }
  const GroupCensus& census();

  // Making nodes.
  RegExpNode* make(const RegExpNode& node) { return arena_.make<RegExpNode>(node); }
  RegExpNode* make_parent(RegExpNode node, RegExpNode* body);
  RegExpNode* make_list(Kind kind, size_t first_pending);
  RegExpNode* make_set(const CodePointSet& set);
  RegExpNode* make_character(char32_t point);
  RegExpNode* make_class(ClassValue value);

  // Terms and groups.
  RegExpNode* parse_disjunction();
  RegExpNode* parse_term();
  RegExpNode* parse_assertion();
  RegExpNode* parse_lookaround(MatchDirection direction);
  RegExpNode* parse_atom();
  RegExpNode* parse_quantifier(RegExpNode* atom);
  std::optional<Bounds> parse_braces();
  uint32_t parse_decimal();
  RegExpNode* parse_group();
  RegExpNode* parse_group_body();
  void parse_modifiers();
  void declare_name(std::u16string_view name, uint32_t capture);
  void resolve_named_references();

  // Escapes.
  RegExpNode* parse_atom_escape();
  RegExpNode* parse_backreference();
  std::u16string_view parse_group_name();
  char32_t parse_character_escape(Place place);
  char32_t parse_control_escape(Place place);
  char32_t parse_digit_escape(Place place);
  char32_t parse_identity_escape(Place place);
  std::optional<char32_t> parse_hex_digits(uint32_t count);
  std::optional<char32_t> parse_code_point_escape();

  // Classes.
  CaseRule case_rule() const { return is_unicode() ? CaseRule::SimpleFolding : CaseRule::UpperCase; }
  void apply_case(CodePointSet& set) const;
  CodePointSet word_characters() const;
  static CodePointRanges line_terminators();
  std::optional<ClassValue> parse_class_escape(Place place);
  ClassValue parse_property(Place place);
  ClassValue parse_class();
  ClassValue parse_class_ranges();
  ClassOperand parse_class_atom();
  ClassValue parse_set_expression();
  ClassValue parse_set_union(ClassOperand operand);
  ClassOperand parse_set_operand();
  char32_t parse_set_character();
  ClassValue parse_string_disjunction();
  void add_range(ClassValue& value, char32_t first, char32_t last);
  void add_operand(ClassValue& value, ClassOperand operand);
  void normalize_strings(ClassValue& value) const;

  Text pattern_;
  RegExpFlags flags_;  // With the modifiers of the enclosing groups.
  RegExpDetail detail_;
  Arena& arena_;
  const Poll& poll_;
  uint32_t position_ = 0;
  ParsedRegExp result_;
  std::optional<GroupCensus> census_;
  std::vector<RegExpNode*> pending_;  // The children of every list that is still open.
  std::vector<FinishedAlternatives> disjunctions_;
  std::vector<RegExpGroupName> names_;
  std::map<std::u16string_view, std::vector<uint32_t>> captures_by_name_;
  std::vector<NamedReference> named_references_;
};

}  // namespace i6::internal
