#include "syntax/regexp_parser.h"

#include <algorithm>

#include "base/system/system_memory.h"
#include "syntax/regexp_grammar.h"

namespace i6::internal {
namespace {

constexpr uint32_t max_captures = 1U << 15;
constexpr size_t max_tree_size = size_t{64} << 20;

}  // namespace

ParsedRegExp parse_regexp(Text pattern, RegExpFlags flags, RegExpDetail detail, Arena& arena,
                          const Poll& poll) {
  return RegExpGrammar(pattern, flags, detail, arena, poll).parse();
}

std::string regexp_error_message(Text pattern, RegExpFlags flags, const char* error) {
  return "Invalid regular expression: /" + pattern.abridged() + "/" + flags.to_string() + ": " + error;
}

std::optional<std::string> regexp_syntax_error(Text pattern, Text flags, const Poll& poll) {
  const std::optional<RegExpFlags> parsed_flags = RegExpFlags::parse(flags);
  if (!parsed_flags) return "Invalid regular expression flags";
  Arena arena;
  const char* error = parse_regexp(pattern, *parsed_flags, RegExpDetail::Outline, arena, poll).error;
  if (error == nullptr) return std::nullopt;
  return regexp_error_message(pattern, *parsed_flags, error);
}

ParsedRegExp RegExpGrammar::parse() {
  // For the tree, and for what is generated from it.
  constexpr size_t bytes_per_unit = 256;
  if (!system_has_room(std::min(pattern_.length() * bytes_per_unit, 2 * max_tree_size)))
    fail(regexp_too_large);
  result_.tree.flags = flags_;
  result_.tree.root = parse_disjunction();
  if (!at_end()) fail("Unmatched ')'");
  resolve_named_references();
  result_.tree.names = arena_.copy<RegExpGroupName>(names_);
  return result_;
}

char32_t RegExpGrammar::take() {
  if (at_end()) return end_of_pattern;
  const char32_t point = is_unicode() ? code_point_at(pattern_, position_) : pattern_[position_];
  position_ += utf16_length(point);
  return point;
}

bool RegExpGrammar::accept(char32_t expected) {
  if (peek() != expected) return false;
  ++position_;
  return true;
}

bool RegExpGrammar::accept(std::string_view expected) {
  for (uint32_t i = 0; i < expected.size(); ++i) {
    if (peek(i) != static_cast<char32_t>(expected[i])) return false;
  }
  position_ += expected.size();
  return true;
}

void RegExpGrammar::fail(const char* error) {
  if (result_.error == nullptr) result_.error = error;
  position_ = pattern_.length();
}

void RegExpGrammar::check_limits() {
  if (poll_.must_stop()) fail(regexp_stack_overflow);
  if (arena_.size() > std::min(max_tree_size, poll_.working_memory / 2)) fail(regexp_too_large);
}

bool RegExpGrammar::may_continue() {
  check_limits();
  return !at_end();
}

// What `\2` and `\k` mean depends on groups that may come later. Few patterns have to ask.
const RegExpGrammar::GroupCensus& RegExpGrammar::census() {
  if (census_) return *census_;
  GroupCensus found{};
  const uint32_t resume = std::exchange(position_, 0);
  for (uint32_t class_depth = 0; !at_end();) {
    const char32_t point = take();
    if (point == '\\') {
      take();
    } else if (point == '[' && (class_depth == 0 || flags_.has(RegExpFlag::UnicodeSets))) {
      ++class_depth;
    } else if (point == ']' && class_depth > 0) {
      --class_depth;
    } else if (point == '(' && class_depth == 0) {
      const bool is_named = peek() == '?' && peek(1) == '<' && peek(2) != '=' && peek(2) != '!';
      found.has_names |= is_named;
      if (is_named || peek() != '?') ++found.count;
    }
  }
  position_ = resume;
  return census_.emplace(found);
}

RegExpNode* RegExpGrammar::make_parent(RegExpNode node, RegExpNode* body) {
  node.children = arena_.copy<RegExpNode*>({&body, 1});
  return make(node);
}

RegExpNode* RegExpGrammar::make_list(Kind kind, size_t first_pending) {
  const auto children = std::span(pending_).subspan(first_pending);
  RegExpNode* node = children.size() == 1
                         ? children[0]
                         : make({.kind = kind, .children = arena_.copy<RegExpNode*>(children)});
  pending_.resize(first_pending);
  return node;
}

RegExpNode* RegExpGrammar::make_set(const CodePointSet& set) {
  return make({.kind = Kind::Set, .set = arena_.copy(set.ranges())});
}

RegExpNode* RegExpGrammar::make_character(char32_t point) {
  if (detail_ == RegExpDetail::Outline || !flags_.has(RegExpFlag::IgnoreCase)) {
    return make({.kind = Kind::Set, .set = {arena_.make<CodePointRange>(CodePointRange{point, point}), 1}});
  }
  CodePointSet set(point, point);
  apply_case(set);
  return make_set(set);
}

RegExpNode* RegExpGrammar::parse_disjunction() {
  const size_t first_alternative = pending_.size();
  disjunctions_.push_back({.first_capture = result_.tree.capture_count});
  do {
    disjunctions_.back().end_capture = result_.tree.capture_count;
    const size_t first_term = pending_.size();
    while (may_continue() && peek() != '|' && peek() != ')') pending_.push_back(parse_term());
    pending_.push_back(make_list(Kind::Sequence, first_term));
  } while (accept('|'));
  disjunctions_.pop_back();
  return make_list(Kind::Alternation, first_alternative);
}

RegExpNode* RegExpGrammar::parse_term() {
  RegExpNode* assertion = parse_assertion();
  if (assertion == nullptr) return parse_quantifier(parse_atom());
  if (assertion->kind != Kind::Lookaround) return assertion;

  RegExpNode* term = parse_quantifier(assertion);
  if (term != assertion && (is_unicode() || assertion->direction == MatchDirection::Backward)) {
    fail("Invalid quantifier");
  }
  return term;
}

RegExpNode* RegExpGrammar::parse_assertion() {
  if (peek() == '^' || peek() == '$') {
    return make({.kind = Kind::EdgeAssertion,
                 .direction = take() == '^' ? MatchDirection::Backward : MatchDirection::Forward,
                 .set = flags_.has(RegExpFlag::Multiline) ? line_terminators() : CodePointRanges()});
  }
  if (peek() == '\\' && (peek(1) == 'b' || peek(1) == 'B')) {
    take();
    return make({.kind = Kind::BoundaryAssertion,
                 .is_negated = take() == 'B',
                 .set = arena_.copy(word_characters().ranges())});
  }
  const auto is_sign = [&](uint32_t distance) { return peek(distance) == '=' || peek(distance) == '!'; };
  if (is_sign(2) && accept("(?")) return parse_lookaround(MatchDirection::Forward);
  if (is_sign(3) && accept("(?<")) return parse_lookaround(MatchDirection::Backward);
  return nullptr;
}

RegExpNode* RegExpGrammar::parse_lookaround(MatchDirection direction) {
  const bool is_negated = take() == '!';
  return make_parent({.kind = Kind::Lookaround, .direction = direction, .is_negated = is_negated},
                     parse_group_body());
}

RegExpNode* RegExpGrammar::parse_atom() {
  if (peek() == '{' && parse_braces()) fail("Nothing to repeat");
  const char32_t point = take();
  switch (point) {
    case '(': return parse_group();
    case '[': return make_class(parse_class());
    case '\\': return parse_atom_escape();
    case '.': {
      CodePointSet set(flags_.has(RegExpFlag::DotAll) ? CodePointRanges() : line_terminators());
      set.invert();
      return make_set(set);
    }
    case '*':
    case '+':
    case '?': fail("Nothing to repeat"); break;
    case '{':
    case '}':
    case ']':
      if (is_unicode()) fail("Lone quantifier brackets");
      break;
    default: break;
  }
  return make_character(point);
}

RegExpNode* RegExpGrammar::parse_quantifier(RegExpNode* atom) {
  std::optional<Bounds> bounds;
  if (accept('*')) {
    bounds = {0, RegExpNode::unbounded};
  } else if (accept('+')) {
    bounds = {1, RegExpNode::unbounded};
  } else if (accept('?')) {
    bounds = {0, 1};
  } else if (peek() == '{') {
    bounds = parse_braces();
    if (!bounds && is_unicode()) fail("Incomplete quantifier");
  }
  if (!bounds) return atom;
  if (bounds->min > bounds->max) fail("numbers out of order in {} quantifier");
  return make_parent(
      {.kind = Kind::Repeat, .is_greedy = !accept('?'), .min = bounds->min, .max = bounds->max}, atom);
}

// Consumes nothing unless a whole `{n}`, `{n,}` or `{n,m}` is there.
std::optional<RegExpGrammar::Bounds> RegExpGrammar::parse_braces() {
  if (!is_decimal_digit(peek(1))) return std::nullopt;
  const uint32_t start = position_++;
  const uint32_t min = parse_decimal();
  uint32_t max = min;
  if (accept(',')) max = is_decimal_digit(peek()) ? parse_decimal() : RegExpNode::unbounded;
  if (accept('}')) return Bounds{min, max};
  position_ = start;
  return std::nullopt;
}

// No subject is long enough to tell a larger count from `unbounded`.
uint32_t RegExpGrammar::parse_decimal() {
  uint64_t value = 0;
  while (is_decimal_digit(peek()))
    value = std::min<uint64_t>(value * 10 + (take() - '0'), RegExpNode::unbounded);
  return static_cast<uint32_t>(value);
}

RegExpNode* RegExpGrammar::parse_group() {
  const bool is_named = accept("?<");
  if (!is_named && accept('?')) {
    const RegExpFlags outer_flags = flags_;
    parse_modifiers();
    RegExpNode* body = parse_group_body();
    flags_ = outer_flags;
    return body;
  }
  const uint32_t capture = result_.tree.capture_count++;
  if (capture >= max_captures) fail("Too many captures");
  if (is_named) declare_name(parse_group_name(), capture);
  return make_parent({.kind = Kind::Capture, .capture = capture}, parse_group_body());
}

RegExpNode* RegExpGrammar::parse_group_body() {
  RegExpNode* body = parse_disjunction();
  if (!accept(')')) fail("Unterminated group");
  return body;
}

void RegExpGrammar::parse_modifiers() {
  RegExpFlags seen;
  bool is_removing = false;
  while (!accept(':')) {
    if (accept('-')) {
      if (std::exchange(is_removing, true)) return fail("Multiple dashes in flag group");
      continue;
    }
    const RegExpFlag flag = RegExpFlags::flag_for(take()).value_or(RegExpFlag::Global);
    if (flag != RegExpFlag::IgnoreCase && flag != RegExpFlag::Multiline && flag != RegExpFlag::DotAll) {
      return fail("Invalid group");
    }
    if (seen.has(flag)) return fail("Repeated flag in flag group");
    seen = seen.with(flag);
    flags_ = is_removing ? flags_.without(flag) : flags_.with(flag);
  }
  if (is_removing && seen == RegExpFlags()) fail("Invalid flag group");
}

void RegExpGrammar::declare_name(std::u16string_view name, uint32_t capture) {
  std::vector<uint32_t>& captures = captures_by_name_[name];
  // A group that excludes the latest of its namesakes excludes the earlier ones too.
  const auto separates = [&](FinishedAlternatives finished) {
    return finished.first_capture <= captures.back() && captures.back() < finished.end_capture;
  };
  if (!captures.empty() && std::ranges::none_of(disjunctions_, separates))
    fail("Duplicate capture group name");
  captures.push_back(capture);
  names_.push_back({name, capture});
}

// At most one group of a name has matched, and a reference to any other matches the empty string. So a
// reference by name is the sequence of references to all of them.
void RegExpGrammar::resolve_named_references() {
  for (const auto [node, name] : named_references_) {
    const auto found = captures_by_name_.find(name);
    if (found == captures_by_name_.end()) fail("Invalid named capture referenced");
    check_limits();
    if (result_.error != nullptr) return;
    const size_t first = pending_.size();
    for (const uint32_t capture : found->second) {
      pending_.push_back(
          make({.kind = Kind::Backreference, .ignores_case = node->ignores_case, .capture = capture}));
    }
    *node = *make_list(Kind::Sequence, first);
  }
}

}  // namespace i6::internal
