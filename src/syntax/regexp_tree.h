// The syntax tree of a regular expression.
//
// The parser has already applied the `i`, `m` and `s` flags and their modifiers: a letter under `i` is the
// set of its cases, a dot is a set, and a class with strings is an alternation. Only the meaning of a
// character (code unit or code point) is left to the flags of the whole pattern.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/unicode/code_point_set.h"
#include "syntax/regexp_flags.h"

namespace i6::internal {

enum class MatchDirection : uint8_t { Forward, Backward };

struct RegExpNode {
  enum class Kind : uint8_t {
    Set,               // One character of `set`.
    Sequence,          // Each of `children`. With none, it matches the empty string.
    Alternation,       // The first of `children` that leads to a match.
    Capture,           // The body, recorded as group `capture`.
    Repeat,            // The body, `min` to `max` times.
    Lookaround,        // The body, matched in `direction` without moving.
    Backreference,     // The text of group `capture`.
    EdgeAssertion,     // Looking in `direction` finds the end of the subject or a character of `set`.
    BoundaryAssertion  // Exactly one of the two neighboring characters is in `set`.
  };

  static constexpr uint32_t unbounded = INT32_MAX;

  Kind kind;
  MatchDirection direction = MatchDirection::Forward;
  bool is_negated = false;    // Lookaround, BoundaryAssertion.
  bool is_greedy = true;      // Repeat.
  bool ignores_case = false;  // Backreference.
  uint32_t capture = 0;
  uint32_t min = 0;
  uint32_t max = 0;
  CodePointRanges set;
  std::span<RegExpNode* const> children;

  const RegExpNode& body() const { return *children[0]; }
};

struct RegExpGroupName {
  std::u16string_view name;
  uint32_t capture;
};

struct RegExpTree {
  const RegExpNode* root = nullptr;
  RegExpFlags flags;
  uint32_t capture_count = 1;  // Group 0, the whole match, counts.
  bool has_backreferences = false;
  // In the order of their groups. Groups in different alternatives may share a name.
  std::span<const RegExpGroupName> names;
};

}  // namespace i6::internal
