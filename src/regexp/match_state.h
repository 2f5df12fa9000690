// What one match works with, shared by the interpreter and native code.
#pragma once

#include "regexp/regexp.h"

namespace i6::internal::regexp {

// The backtrack stack. It starts inside this object, which is enough for most matches.
struct BacktrackStack {
  static constexpr size_t inline_words = 512;

  uint32_t* begin = inline_storage;
  // When the top has passed this, less than the program's slack is left.
  uint32_t* limit = nullptr;
  size_t capacity = inline_words;
  size_t budget;  // In bytes.
  uint32_t inline_storage[inline_words];

  explicit BacktrackStack(size_t budget) : budget(budget) {}  // NOLINT(*-member-init): storage for pushes.
  BacktrackStack(const BacktrackStack&) = delete;
  BacktrackStack& operator=(const BacktrackStack&) = delete;
  ~BacktrackStack();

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
  // Native code holds no addresses, so it finds `grow_stack` and `step_over` here.
  uint32_t* (*grow_stack)(MatchState* state, uint32_t* top);
  int32_t (*step_over)(const MatchState* state, uint32_t instruction, int32_t position);
  BacktrackStack stack;
};

MatchResult interpret(MatchState& state);

}  // namespace i6::internal::regexp
