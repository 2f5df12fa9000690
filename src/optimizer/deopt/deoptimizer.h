// Deoptimization: from an optimized frame back to the interpreter.
//
// The deoptimizer builds an interpreter frame for each call that the optimized one stands for, runs the
// innermost, passes its result or exception to the next, and so on. The last result goes to the optimized
// frame's caller. Code that was entered in a loop instead writes its outermost frame back where it came from.
//
// It is reached in three ways: a check fails; a call throws to a handler that was not compiled; or a call or
// poll returns to code that was invalidated meanwhile, whose return address has been redirected.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// IsolateHooks::deoptimize and read_optimized_arguments, and HeapHooks::code_invalidated.
Value deoptimize(Isolate& isolate);
void read_optimized_arguments(Isolate& isolate, Frame* frame, uint32_t depth, ValueList& arguments);
void discard_code(Heap& heap, Cell* code);

// Stops using the code, here and in the frames that run it.
void invalidate_code(Code* code);

}  // namespace i6::internal
