// The decision to inline a function that has bytecode, and the inlining.
#pragma once

#include "optimizer/graph_builder/shared/calls.h"

namespace i6::internal::ir::graph_builder {

// Null if it should be inlined. `frequency` is how often the call runs for each run of the outermost
// function.
const char* reason_not_to_inline(Core& core, const Invocation& call, const SharedFunction* shared,
                                 double frequency);
// Tells profilers and --trace-inlining. `refusal` is null for a function that is inlined.
void report_inlining(const Core& core, SharedFunction* shared, const char* refusal);

// For the callee's Scope.
struct InliningDetails {
  double frequency;
  Node* constructed = nullptr;
  Maps array_maps;
  ReturnHandler on_return = nullptr;
};

// It ends the instruction.
void inline_call(Core& core, const Invocation& call, SharedFunction* shared, InliningDetails details);

}  // namespace i6::internal::ir::graph_builder
