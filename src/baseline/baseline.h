// Tier 1: one pass from bytecode to machine code.
//
// The code keeps every register in the frame, laid out as the interpreter's, so a running loop can move over
// by a jump and no state needs translating. Each instruction gets inline code for its common case: Smis, a
// monomorphic site, a call of the usual callee. The rest goes out of line, to a shared stub or to the
// interpreter's own handler. So an instruction that is not mentioned here still works.
//
// The code reads its maps and offsets from the feedback array, and is never patched or invalidated.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// Compiles a function that has bytecode, and makes calls use the code. Returns false if there is no code
// space.
bool compile_baseline(Isolate& isolate, SharedFunction* function);

// Continues an interpreted frame, which is at a loop's header, in its function's baseline code. Returns the
// frame's result, or `keep_running` if the stack has no room.
Value enter_baseline_loop(Isolate& isolate, Frame* frame);

}  // namespace i6::internal
