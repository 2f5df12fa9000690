// Questions about nodes that folding, the passes and the back end all ask.
#pragma once

#include "bytecode/instructions.h"
#include "optimizer/ir/graph.h"

namespace i6::internal::ir {

// The values for which the test holds.
Types types_passing(TypeTest test);
Types types_accepted(Accepts accepts);

// Whether a node that is marked CanDeoptimize can fail, given what is known of its inputs.
bool can_fail(const Node* node);

}  // namespace i6::internal::ir
