// Runs a program over a subject. The state is shared by the interpreter and native code.
#pragma once

#include <cstdlib>

#include "base/check.h"
#include "base/poll.h"
#include "base/system/anchor.h"
#include "regexp/program.h"

namespace i6::internal::regexp {

enum class MatchResult : uint8_t { NoMatch, Match, Interrupted, OutOfMemory };

// It starts inside this object, which is enough for most matches.
struct BacktrackStack {
  static constexpr size_t inline_words = 128;

  uint32_t* begin = inline_storage;
  uint32_t* limit;  // When the top has passed this, less than the program's slack is left.
  size_t capacity = inline_words;
  size_t budget;  // In bytes.
  uint32_t inline_storage[inline_words];

  BacktrackStack(size_t slack, size_t budget_in_bytes)
      : limit(slack <= inline_words ? begin + (inline_words - slack) : nullptr), budget(budget_in_bytes) {}
  BacktrackStack(const BacktrackStack&) = delete;
  BacktrackStack& operator=(const BacktrackStack&) = delete;
  ~BacktrackStack() {
    if (begin != inline_storage) std::free(begin);
  }

  // Makes room for `slack` words above `top`. Returns where the top is then, or null if there is no memory.
  uint32_t* reserve(const uint32_t* top, size_t slack);
};

struct MatchState {
  const Program* program;
  const void* subject;
  int32_t length;
  int32_t start;
  int32_t* registers;
  const Poll* poll;
  intptr_t anchor = anchor_address();  // Native code holds no addresses, and finds C++ functions from this.
  BacktrackStack stack;
};

// `interpret`, or the machine code of one program.
using MatchFunction = MatchResult (*)(MatchState* state);
MatchResult interpret(MatchState* state);

// What native code leaves to C++. The first is `BacktrackStack::reserve`. The second runs the `CodePoint` or
// `Backreference` at `index`, and returns the new position or `unmatched`.
uint32_t* grow_stack(MatchState* state, uint32_t* top);
int32_t step_over(const MatchState* state, uint32_t index, int32_t position);

class Matcher {
 public:
  // `subject` must be in the program's encoding. After a match, registers 2n and 2n + 1 hold the start and
  // end of group n, or `unmatched`. `stack_budget` is the bytes that backtracking may use.
  Matcher(const Program& program, Text subject, std::span<int32_t> registers, const Poll& poll,
          size_t stack_budget)
      : state_{.program = &program,
               .subject = subject.data(),
               .length = static_cast<int32_t>(subject.length()),
               .registers = registers.data(),
               .poll = &poll,
               .stack = BacktrackStack(program.stack_slack, stack_budget)} {
    I6_ASSERT(subject.is_latin1() == (program.encoding == Encoding::Latin1));
    I6_ASSERT(registers.size() >= program.register_count);
  }

  // `start` is at most the subject's length.
  I6_INLINE MatchResult match(uint32_t start, MatchFunction function = interpret) {
    I6_ASSERT(start <= static_cast<uint32_t>(state_.length));
    const Program& program = *state_.program;
    const auto length = static_cast<uint32_t>(state_.length);
    if (length - start > program.max_distance_from_end) {
      start = length - program.max_distance_from_end;
    } else if (program.reads_code_points && start > 0 &&
               code_point_at({static_cast<const char16_t*>(state_.subject), length}, start - 1) >
                   max_code_unit) {
      --start;  // An index into a surrogate pair names the whole character.
    }
    state_.start = static_cast<int32_t>(start);
    if (I6_UNLIKELY(state_.stack.limit == nullptr) && grow_stack(&state_, state_.stack.begin) == nullptr) {
      return MatchResult::OutOfMemory;
    }
    return function(&state_);
  }

  // Returns false if it was that high already.
  bool raise_stack_budget(size_t budget) {
    if (budget <= state_.stack.budget) return false;
    state_.stack.budget = budget;
    return true;
  }

 private:
  MatchState state_;
};

}  // namespace i6::internal::regexp
