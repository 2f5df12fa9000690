// Decides when a function moves up a tier, and what happens when it falls back.
//
// Calls and loop iterations run down a function's budget, by the amount of bytecode that they stand for. The
// first budget pays for baseline code, and the next for optimized code.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// After this many deoptimizations, code that has never run is compiled for the general case.
inline constexpr uint8_t patience = 12;
// After this many, the code itself handles the rare cases that leave no trace in the feedback.
inline constexpr uint8_t patience_without_feedback = 5;

// Fills in the hooks through which the lower layers reach the compilers.
void install_tiering_hooks(Isolate& isolate);
// Waits for the compiler thread, and installs what it made.
void finish_compilations(Isolate& isolate);

// Makes the function's next call, or the next iteration of a loop in it, optimize it and wait for the result.
void mark_for_optimization(SharedFunction* function);
void deoptimize_function(SharedFunction* function);
// Sends every function back to the interpreter, with its feedback. No script may be running.
void discard_all_code(Isolate& isolate);

// For the deoptimizer.
void note_deoptimization(SharedFunction* function);
void forget_optimized_code(Code* code);

}  // namespace i6::internal
