// Turns a syntax tree into terms, rewriting it on the way into shapes that backtrack less.
#include <algorithm>
#include <vector>

#include "regexp/term.h"

namespace i6::internal::regexp {
namespace {

using Kind = Term::Kind;
using Terms = std::span<const Term* const>;
using TermList = std::vector<const Term*>;

constexpr uint32_t max_unrolled_count = 16;
constexpr uint32_t max_unrolled_weight = 128;
constexpr size_t max_alternatives_passed = 128;

// A term as the list of what it matches in turn.
Terms parts_of(const Term* const& term) {
  return term->kind == Kind::Sequence ? term->children : Terms(&term, 1);
}

const Term* leading_unit(Terms parts) {
  return !parts.empty() && parts[0]->kind == Kind::Unit ? parts[0] : nullptr;
}

class Lowering {
 public:
  Lowering(const RegExpTree& tree, Encoding encoding, Arena& arena, const Poll& poll)
      : tree_(tree), encoding_(encoding), arena_(arena), poll_(poll), is_open_(tree.capture_count) {}

  const Term* run() {
    const Term* root = lower(*tree_.root);
    return has_stopped_ ? nullptr : root;
  }

 private:
  bool must_stop() {
    return has_stopped_ = has_stopped_ || poll_.must_stop() || arena_.size() > poll_.working_memory;
  }

  const Term* make(const Term& fields, Terms children = {}) {
    Term* term = arena_.make<Term>(fields);
    term->children = arena_.copy(children);
    term->summarize(direction_);
    return term;
  }
  const Term* wrap(const Term& fields, const Term* body) { return make(fields, {&body, 1}); }
  const Term* empty() { return make({.kind = Kind::Sequence}); }
  const Term* impossible() { return make({.kind = Kind::Unit}); }
  const Term* unit(const CodePointSet& set) {
    return make({.kind = Kind::Unit, .set = arena_.copy(set.ranges())});
  }

  const Term* lower(const RegExpNode& node) {
    if (must_stop()) return empty();
    switch (node.kind) {
      case RegExpNode::Kind::Set: return lower_set(node.set);
      case RegExpNode::Kind::Sequence: return sequence_in_source_order(lower_children(node));
      case RegExpNode::Kind::Alternation: return alternation(lower_children(node));
      case RegExpNode::Kind::Capture: return lower_capture(node);
      case RegExpNode::Kind::Repeat: return lower_repeat(node);
      case RegExpNode::Kind::Lookaround: return lower_lookaround(node);
      case RegExpNode::Kind::Backreference:
        // A group has no text until it closes.
        if (is_open_[node.capture]) return empty();
        return make(
            {.kind = Kind::Backreference, .ignores_case = node.ignores_case, .capture = node.capture});
      case RegExpNode::Kind::EdgeAssertion:
        return make({.kind = Kind::EdgeAssertion, .direction = node.direction, .set = node.set});
      case RegExpNode::Kind::BoundaryAssertion:
        return make({.kind = Kind::BoundaryAssertion, .is_negated = node.is_negated, .set = node.set});
    }
    return empty();
  }

  TermList lower_children(const RegExpNode& node) {
    TermList terms;
    terms.reserve(node.children.size());
    for (const RegExpNode* child : node.children) terms.push_back(lower(*child));
    return terms;
  }

  const Term* lower_set(CodePointRanges set) {
    constexpr CodePointRange decoded[] = {{first_lead_surrogate, last_trail_surrogate},
                                          {max_code_unit + 1, max_code_point}};
    if (encoding_ == Encoding::Utf16 && tree_.flags.is_either_unicode() && intersects(set, decoded)) {
      const char32_t point = set.front().first;
      if (point != set.back().last || point <= max_code_unit)
        return make({.kind = Kind::CodePoint, .set = set});
      return sequence_in_source_order({unit({lead_surrogate(point), lead_surrogate(point)}),
                                       unit({trail_surrogate(point), trail_surrogate(point)})});
    }
    const char32_t limit = max_unit(encoding_);
    if (set.empty() || set.back().last <= limit) return make({.kind = Kind::Unit, .set = set});
    CodePointSet units;
    for (const auto [first, last] : set) {
      if (first <= limit) units.add(first, std::min(last, limit));
    }
    return unit(units);
  }

  const Term* lower_capture(const RegExpNode& node) {
    is_open_[node.capture] = true;
    const Term* body = lower(node.body());
    is_open_[node.capture] = false;
    return wrap({.kind = Kind::Capture, .capture = node.capture}, body);
  }

  const Term* lower_lookaround(const RegExpNode& node) {
    const MatchDirection outer = std::exchange(direction_, node.direction);
    const Term* body = lower(node.body());
    direction_ = outer;
    return wrap({.kind = Kind::Lookaround, .direction = node.direction, .is_negated = node.is_negated}, body);
  }

  const Term* lower_repeat(const RegExpNode& node) {
    const Term* body = lower(node.body());
    if (node.max == 0) return empty();
    // Beyond the minimum, an iteration that matches nothing does not count.
    if (body->max_length == 0 || !body->can_match()) return node.min == 0 ? empty() : body;

    // Only the last iteration of `(x)+` leaves its mark, so it is `x*(x)`.
    if (node.is_greedy && node.min <= 1 && node.max == unbounded && body->kind == Kind::Capture &&
        body->body().is_character()) {
      const Term* some = sequence(TermList{loop(node, 0, unbounded, &body->body()), body});
      return node.min == 1 ? some : alternation({some, empty()});
    }

    // Taking the required iterations out leaves a loop that needs no counter. A second copy of a group would
    // have to be cleared first, which only a loop does.
    const bool can_unroll = node.min <= (body->has_captures() ? 1 : max_unrolled_count) &&
                            uint64_t{node.min} * body->weight <= max_unrolled_weight;
    if (!can_unroll && !body->is_character()) return loop(node, node.min, node.max, body);
    TermList parts = can_unroll ? TermList(node.min, body) : TermList{loop(node, node.min, node.min, body)};
    const uint32_t optional_count = node.max == unbounded ? node.max : node.max - node.min;
    if (node.max == 1 && node.min == 0 && body->min_length > 0 && body->kind != Kind::Unit) {
      parts.push_back(node.is_greedy ? alternation({body, empty()}) : alternation({empty(), body}));
    } else if (optional_count > 0) {
      parts.push_back(loop(node, 0, optional_count, body));
    }
    return sequence(parts);
  }

  const Term* loop(const RegExpNode& node, uint32_t min, uint32_t max, const Term* body) {
    return wrap({.kind = Kind::Repeat, .is_greedy = node.is_greedy || min == max, .min = min, .max = max},
                body);
  }

  const Term* sequence_in_source_order(TermList terms) {
    if (direction_ == MatchDirection::Backward) std::ranges::reverse(terms);
    return sequence(terms);
  }

  const Term* sequence(Terms terms) {
    constexpr size_t max_spliced = 256;  // Splicing at every level of a deep nest would take quadratic space.
    if (terms.size() == 1) return terms[0];
    TermList parts;
    parts.reserve(terms.size());
    for (const Term* const& term : terms) {
      if (!term->can_match()) return impossible();
      const Terms spliced = parts_of(term).size() <= max_spliced ? parts_of(term) : Terms(&term, 1);
      parts.insert(parts.end(), spliced.begin(), spliced.end());
    }
    return parts.size() == 1 ? parts[0] : make({.kind = Kind::Sequence}, parts);
  }

  const Term* alternation(const TermList& terms) {
    std::vector<Terms> alternatives;
    for (const Term* const& term : terms) {
      if (term->can_match()) alternatives.push_back(parts_of(term));
    }
    return factor(alternatives);
  }

  // `ab|cd|ae` is `a(?:b|e)|cd`: a list of words becomes a trie.
  const Term* factor(const std::vector<Terms>& alternatives) {
    if (must_stop()) return empty();
    TermList terms;
    CodePointSet single_units;  // `a|b` is `[ab]`.
    for (std::vector<Terms>& group : group_by_first_unit(alternatives)) {
      const Term* term = group.size() == 1 ? sequence(group[0]) : factor_group(group);
      if (term->kind == Kind::Unit) {
        single_units.add(term->set);
        continue;
      }
      if (!single_units.empty()) terms.push_back(unit(std::exchange(single_units, {})));
      terms.push_back(term);
    }
    if (!single_units.empty()) terms.push_back(unit(single_units));
    if (terms.empty()) return impossible();
    return terms.size() == 1 ? terms[0] : make({.kind = Kind::Alternation}, terms);
  }

  const Term* factor_group(std::vector<Terms>& group) {
    TermList parts;
    const auto starts_like_first = [&](Terms member) {
      return leading_unit(member) != nullptr && std::ranges::equal(member[0]->set, group[0][0]->set);
    };
    while (std::ranges::all_of(group, starts_like_first)) {
      parts.push_back(group[0][0]);
      for (Terms& member : group) member = member.subspan(1);
    }
    parts.push_back(factor(group));
    return sequence(parts);
  }

  // An alternative may move ahead of those that cannot match where it does.
  static std::vector<std::vector<Terms>> group_by_first_unit(const std::vector<Terms>& alternatives) {
    std::vector<std::vector<Terms>> groups;
    const auto find_group = [&](const Term* head) -> std::vector<Terms>* {
      const size_t reach = head == nullptr ? 0 : std::min(groups.size(), max_alternatives_passed);
      for (size_t back = 1; back <= reach; ++back) {
        std::vector<Terms>& group = groups[groups.size() - back];
        const Term* other = leading_unit(group[0]);
        if (other == nullptr) break;
        if (intersects(head->set, other->set))
          return std::ranges::equal(head->set, other->set) ? &group : nullptr;
      }
      return nullptr;
    };
    for (const Terms alternative : alternatives) {
      std::vector<Terms>* group = find_group(leading_unit(alternative));
      if (group == nullptr) group = &groups.emplace_back();
      group->push_back(alternative);
    }
    return groups;
  }

  const RegExpTree& tree_;
  Encoding encoding_;
  Arena& arena_;
  const Poll& poll_;
  std::vector<bool> is_open_;  // By group.
  MatchDirection direction_ = MatchDirection::Forward;
  bool has_stopped_ = false;
};

}  // namespace

const Term* lower(const RegExpTree& tree, Encoding encoding, Arena& arena, const Poll& poll) {
  return Lowering(tree, encoding, arena, poll).run();
}

}  // namespace i6::internal::regexp
