// What the optimizer has learnt about single instructions from running its code: which guesses failed there,
// and whether the objects made there live long.
//
// A guess that fails mostly leaves new feedback, and the next compilation then does better by itself. This is
// for the rest. It is kept by site, so that one stubborn instruction costs the others of its function
// nothing.
#pragma once

#include "objects/function.h"
#include "optimizer/deopt/reasons.h"

namespace i6::internal {

// One instruction.
struct Site {
  uint32_t bytecode = 0;  // The cage offset of the cell.
  uint32_t offset = 0;
};

// What a check stands for.
struct Guess {
  Site site;
  DeoptReason reason = DeoptReason::WrongValue;
  // It is about the arguments of an inlined built-in, which the instruction's feedback does not describe.
  bool is_for_builtin = false;
  // The site's `revision` when the guess was made. Many functions may have inlined the same guess, and one
  // failure is enough to learn from.
  uint8_t revision = 0;
};

struct SiteHistory {
  uint32_t offset = 0;
  uint32_t reasons = 0;  // A bit for each DeoptReason.
  uint8_t revision = 0;
  // A reason that the optimizer has a remedy for counts only if it comes again.
  uint8_t failure_count = 0;
  bool builtin_read_past_end : 1 = false;
  bool builtin_has_failed : 1 = false;
  bool is_pretenured = false;

  bool has_failed_for(DeoptReason reason) const { return ((reasons >> static_cast<int>(reason)) & 1) != 0; }
  // Its code should handle the rare cases that leave no trace in the feedback.
  bool has_failed_repeatedly() const { return failure_count >= 2; }
  // It should get code for every case. A site may fail once for each class that it comes to know.
  bool defeats_guesses() const { return failure_count >= 5; }
  // Even that has not helped.
  bool is_hopeless() const { return failure_count >= 10; }
};
static_assert(deopt_reason_count <= 32);

SiteHistory history_of(const Heap& heap, Site site);
void record_failure(Heap& heap, const Guess& guess);
void set_pretenured(Heap& heap, Site site, bool is_pretenured);

}  // namespace i6::internal
