// Writes the program for a tree of terms, in one pass. Its parts are in generator.cpp (characters, groups and
// assertions) and generator_choices.cpp (alternations and loops).
//
// Two things are tracked at compile time so that they cost nothing at run time.
//
// The cursor: moving over a character only changes the offset in later instructions. The machine's position
// catches up when it has to, as before a loop.
//
// The failure: a label to go to if the next test fails. Whatever must be undone on the way back gets a few
// instructions out of line, which end in a jump to the previous failure and become the new one. Code at a
// failure label finds the stack as it was when that label was current. Only where paths with different
// failures meet is the label itself pushed, and the failure after that is the instruction that pops one.
#pragma once

#include <vector>

#include "regexp/program_builder.h"
#include "regexp/regexp.h"
#include "regexp/term.h"

namespace i6::internal::regexp {

class Generator {
 public:
  Generator(const RegExpTree& tree, Encoding encoding, const Poll& poll)
      : tree_(tree),
        encoding_(encoding),
        poll_(poll),
        register_count_(2 * tree.capture_count),
        captures_need_undoing_(tree.has_backreferences) {}

  Compilation generate(const Term& root);

 private:
  using Kind = Term::Kind;
  using Terms = std::span<const Term* const>;

  struct Cursor {
    int32_t offset = 0;           // From the machine's position.
    uint32_t available = 0;       // Units known to exist from here on, in the direction of matching.
    NextUnits next = anything();  // What tests have shown about the first of them.
  };

  struct Failure {
    Label label;
    // Whether the code there expects the machine's position to be what it is now. Saving it is put off until
    // it is about to change, so a choice that fails on its first characters never touches the stack.
    bool needs_position = false;
  };

  // The paths that have reached a meeting point, each with the instruction that pushes its failure.
  struct Arrival {
    Label failure;
    size_t push;
  };

  // The registers and labels of a general loop.
  struct LoopFrame {
    uint32_t counter;
    bool is_counted;
    Label head;
    Label head_failure;  // Leads back into the previous iteration, or out of the loop before the first.
    Arrival entry;
  };

  // The cursor and the failure.
  int8_t step() const { return direction_ == MatchDirection::Forward ? 1 : -1; }
  uint32_t new_register() { return register_count_++; }
  void release_position();
  void catch_up();
  void prepare_to_move();
  void save_register(uint32_t number);
  void clear_captures(const Term& term);
  void clear_captures_on_failure(const Term& term);
  Arrival arrive();
  Label meet(std::span<const Arrival> arrivals);

  // Tests, which jump to `otherwise` if they fail.
  void require(uint32_t count, Label otherwise);
  void require_neighbor(MatchDirection side, Label otherwise);
  void test_neighbor(MatchDirection side, CodePointRanges set, Label otherwise);
  void test_unit(int32_t offset, CodePointRanges set, Label otherwise);
  void guard(const NextUnits& allowed, Label otherwise);
  void reject_inside_pair();

  // Terms.
  bool may_continue();
  void emit_search(const Term& root, Program& header);
  void emit(const Term& term, const Continuation& rest);
  void emit_sequence(const Term& term, const Continuation& rest);
  void emit_units(Terms units);
  size_t emit_literal(Terms units);
  void emit_capture(const Term& term, const Continuation& rest);
  void emit_lookaround(const Term& term);
  void emit_backreference(const Term& term);
  void emit_edge_assertion(const Term& term);
  void emit_boundary_assertion(const Term& term);

  // Choices.
  void emit_alternation(const Term& term, const Continuation& rest);
  void emit_repeat(const Term& term, const Continuation& rest);
  bool can_scan(const Term& repeat) const;
  void emit_exact_scan(const Term& term);
  void emit_character_loop(const Term& term, const Continuation& rest);
  void emit_greedy_loop(const Term& term, const Continuation& rest);
  void emit_lazy_loop(const Term& term, const Continuation& rest);
  LoopFrame begin_loop(const Term& term);
  void emit_iteration(const Term& term, const LoopFrame& loop, const Continuation& rest);
  void end_loop(const LoopFrame& loop);

  const RegExpTree& tree_;
  Encoding encoding_;
  const Poll& poll_;
  ProgramBuilder code_;
  const char* error_ = nullptr;
  uint32_t register_count_;
  Label backtrack_{};
  Cursor cursor_;
  Failure failure_{};
  MatchDirection direction_ = MatchDirection::Forward;
  // False where every path to a match sets the groups again before anything can see them.
  bool captures_need_undoing_;
  const Term* leading_scan_ = nullptr;  // See `find_leading_scan`.
  uint32_t last_tried_register_ = 0;    // The search resumes after the position in it.
};

}  // namespace i6::internal::regexp
