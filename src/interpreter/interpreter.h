// Tier 0: a portable interpreter, which also collects feedback.
//
// What each instruction means is written once, in executor.h. The interpreter threads those handlers together
// with computed gotos (dispatch_loop.h). Baseline code runs on the same frames, and so needs only the common
// case of an instruction: for anything else it calls `step`, which runs the same handler.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// IsolateHooks::interpret
Value interpret(Isolate& isolate, JSFunction* function, const Value* values, uint32_t argument_count,
                Value new_target);

// Runs the top frame from `frame->position` to its end. With an exception pending, that instruction has
// thrown.
Value run_frame(Isolate& isolate, Frame* frame);

// Runs the one instruction at the top frame's position, which is not Return or Loop. Returns the offset of
// the next one, or -1 if it throws.
int32_t step(Isolate& isolate, Frame* frame);

// What a call takes from a function's budget. A loop takes the length of its body each time around.
inline int32_t entry_cost(const Bytecode* bytecode) {
  return static_cast<int32_t>(bytecode->unit_count() < 1000 ? bytecode->unit_count() : 1000) + 10;
}

}  // namespace i6::internal
