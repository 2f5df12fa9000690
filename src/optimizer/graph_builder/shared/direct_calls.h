// Calls of a known function with its arguments in registers: see runtime/calls/frame.h.
#pragma once

#include "optimizer/graph_builder/shared/calls.h"

namespace i6::internal::ir::graph_builder {

bool can_call_directly(const SharedFunction* callee, const Invocation& call);
void finish_with_direct_call(Core& core, const Invocation& call, SharedFunction* callee);

}  // namespace i6::internal::ir::graph_builder
