// A pattern as the generator wants it: simplified for one encoding, in the order in which it is matched (a
// lookbehind is reversed), and with a summary on every term of what it can match.
#pragma once

#include <bitset>
#include <span>

#include "base/containers/arena.h"
#include "base/poll.h"
#include "regexp/program.h"
#include "syntax/regexp_tree.h"

namespace i6::internal::regexp {

// What may come next in the subject: a bit for each Latin-1 unit, one for all wider units, and one for the
// end of the subject.
inline constexpr size_t wide_unit_bit = max_latin1 + 1;
inline constexpr size_t subject_end_bit = max_latin1 + 2;
using NextUnits = std::bitset<subject_end_bit + 1>;

inline NextUnits anything() { return NextUnits().set(); }
NextUnits next_units_of(CodePointRanges set);
CodePointSet units_of(const NextUnits& next);

// What is known about everything that must match after a term.
struct Continuation {
  NextUnits first = anything();  // It fails unless one of these comes next.
  bool never_fails = true;
};

struct Term {
  enum class Kind : uint8_t {
    Unit,       // One code unit of `set`.
    CodePoint,  // One code point of `set`, where that takes decoding.
    Sequence,
    Alternation,
    Capture,
    Repeat,
    Lookaround,
    Backreference,
    EdgeAssertion,
    BoundaryAssertion
  };

  // As in `RegExpNode`.
  Kind kind;
  MatchDirection direction = MatchDirection::Forward;
  bool is_negated = false;
  bool is_greedy = true;
  bool ignores_case = false;
  uint32_t capture = 0;
  uint32_t min = 0;
  uint32_t max = 0;
  CodePointRanges set;
  std::span<const Term* const> children;

  // The summary. It may promise less than is true, never more.
  NextUnits starts_with;   // When it matches some text.
  NextUnits empty_before;  // When it matches the empty string.
  uint32_t min_length = 0;
  uint32_t max_length = 0;
  uint32_t first_capture = UINT32_MAX;  // The groups inside it.
  uint32_t end_capture = 0;
  uint32_t weight = 1;  // How many terms the generator will visit.
  bool never_fails = false;
  bool touches_start = false;  // Whether every match begins at the start of the subject.
  bool touches_end = false;

  const Term& body() const { return *children[0]; }
  bool is_character() const { return kind == Kind::Unit || kind == Kind::CodePoint; }
  bool has_captures() const { return first_capture < end_capture; }
  bool can_match() const { return starts_with.any() || empty_before.any(); }
  // This term and then `rest`.
  Continuation followed_by(const Continuation& rest) const {
    return {starts_with | (empty_before & rest.first), never_fails && rest.never_fails};
  }

  // Fills in the summary, from those of the children.
  void summarize(MatchDirection match_direction);
};

// Null if the stack ran out or an interrupt came.
const Term* lower(const RegExpTree& tree, Encoding encoding, Arena& arena, const Poll& poll);

// Fills in the header's prefilters. They name sets by their index in the result.
std::vector<CodePointSet> choose_prefilters(const Term& root, Program& header);

}  // namespace i6::internal::regexp
