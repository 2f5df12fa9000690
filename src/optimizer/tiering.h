// Decides when a function moves up a tier, and what happens when it falls back.
//
// Calls and loop iterations run down a function's budget, by the amount of bytecode that they stand for. The
// first budget pays for baseline code, and the next for optimized code.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// Fills in the hooks through which the lower layers reach the compilers.
void install_tiering_hooks(Isolate& isolate);
// Waits for the compiler thread, and installs what it made.
void finish_compilations(Isolate& isolate);

// Makes the function's next call, or the next iteration of a loop in it, optimize it and wait for the result.
void mark_for_optimization(SharedFunction* function);
// Starts optimizing a function that has run, and does not wait unless the isolate has no threads.
void optimize_in_background(Isolate& isolate, JSFunction* closure);
void deoptimize_function(SharedFunction* function);
// Sends every function back to the interpreter, with its feedback. No script may be running.
void discard_all_code(Isolate& isolate);

// Calls `visit(Code*)` for the function's main code and that of its other entries. It may discard them.
template <typename Visitor>
void for_each_optimized_code(const SharedFunction* function, Visitor visit) {
  if (function->optimized_code != nullptr) visit(function->optimized_code.get());
  for (const Value& entry : GrowingList::values(function->heap(), function->other_entries)) {
    if (!entry.is_cleared()) visit(entry.as<Code>(function->heap()));
  }
}

enum class Discard : uint8_t { FailedCheck, Invalidated, DeadConstant };
// Later calls and loops no longer use the code. Frames that run it go on.
void forget_optimized_code(Code* code, Discard cause);

}  // namespace i6::internal
