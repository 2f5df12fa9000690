#include "regexp/term.h"

#include <algorithm>

namespace i6::internal::regexp {
namespace {

uint32_t saturate(uint64_t value) { return static_cast<uint32_t>(std::min<uint64_t>(value, unbounded)); }

void summarize_sequence(Term& term) {
  term.empty_before = anything();
  term.never_fails = true;
  for (const Term* child : term.children) {
    term.starts_with |= term.empty_before & child->starts_with;
    term.empty_before &= child->empty_before;
    term.min_length = saturate(uint64_t{term.min_length} + child->min_length);
    term.max_length = saturate(uint64_t{term.max_length} + child->max_length);
    term.never_fails &= child->never_fails;
    term.touches_start |= child->touches_start;
    term.touches_end |= child->touches_end;
  }
}

void summarize_alternation(Term& term) {
  term.min_length = unbounded;
  term.touches_start = term.touches_end = true;
  for (const Term* child : term.children) {
    term.starts_with |= child->starts_with;
    term.empty_before |= child->empty_before;
    term.min_length = std::min(term.min_length, child->min_length);
    term.max_length = std::max(term.max_length, child->max_length);
    term.never_fails |= child->never_fails;
    term.touches_start &= child->touches_start;
    term.touches_end &= child->touches_end;
  }
}

void summarize_repeat(Term& term) {
  const Term& body = term.body();
  term.starts_with = body.starts_with;
  term.empty_before = term.min == 0 ? anything() : body.empty_before;
  term.min_length = saturate(uint64_t{term.min} * body.min_length);
  term.max_length = saturate(uint64_t{term.max} * body.max_length);
  term.never_fails = term.min == 0;
}

}  // namespace

NextUnits next_units_of(CodePointRanges set) {
  NextUnits next;
  for (const auto [first, last] : set) {
    const size_t first_bit = std::min<size_t>(first, wide_unit_bit);
    const size_t last_bit = std::min<size_t>(last, wide_unit_bit);
    if (first_bit == last_bit) {
      next.set(first_bit);
    } else {
      next |= (anything() >> (subject_end_bit - (last_bit - first_bit))) << first_bit;
    }
    if (last_bit == wide_unit_bit) break;
  }
  return next;
}

CodePointSet units_of(const NextUnits& next) {
  CodePointSet set;
  for (char32_t unit = 0; unit <= max_latin1; ++unit) {
    if (!next[unit]) continue;
    const char32_t first = unit;
    while (unit < max_latin1 && next[unit + 1]) ++unit;
    set.add(first, unit);
  }
  if (next[wide_unit_bit]) set.add(max_latin1 + 1, max_code_unit);
  return set;
}

void Term::summarize(MatchDirection match_direction) {
  for (const Term* child : children) {
    first_capture = std::min(first_capture, child->first_capture);
    end_capture = std::max(end_capture, child->end_capture);
    weight = saturate(uint64_t{weight} + child->weight);
  }
  switch (kind) {
    case Kind::Unit:
    case Kind::CodePoint:
      starts_with = next_units_of(set);
      min_length = 1;
      max_length = kind == Kind::Unit ? 1 : 2;
      break;
    case Kind::Capture:
      first_capture = capture;
      end_capture = std::max(end_capture, capture + 1);
      [[fallthrough]];
    case Kind::Sequence: summarize_sequence(*this); break;
    case Kind::Alternation: summarize_alternation(*this); break;
    case Kind::Repeat: summarize_repeat(*this); break;
    case Kind::Lookaround:
      empty_before = direction == match_direction && !is_negated ? body().followed_by({}).first : anything();
      break;
    case Kind::Backreference:
      starts_with = anything().reset(subject_end_bit);
      empty_before = anything();
      max_length = unbounded;
      break;
    case Kind::EdgeAssertion:
      empty_before = direction == match_direction ? next_units_of(set).set(subject_end_bit) : anything();
      touches_start = set.empty() && direction == MatchDirection::Backward;
      touches_end = set.empty() && direction == MatchDirection::Forward;
      break;
    case Kind::BoundaryAssertion: empty_before = anything(); break;
  }
}

}  // namespace i6::internal::regexp
