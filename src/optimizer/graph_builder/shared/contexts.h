// Contexts and closures. What a new one is made with never changes, and so need not be loaded again.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

// The first `hole_count` slots start as the hole, and the rest as undefined.
Node* make_context(Core& core, Node* parent, uint32_t slot_count, uint32_t hole_count);
Node* make_closure(Core& core, SharedFunction* shared, Node* context);
// Null unless the closure is from make_closure.
SharedFunction* function_of_new_closure(Core& core, const Node* closure);
Node* context_of_closure(Core& core, Node* closure);

// Lets a load from the context move.
Node* guarded_by_context(Core& core, Node* load, const Node* context);
Node* load_from_context(Core& core, Node* context, size_t offset, Region region);
Node* outer_context(Core& core, Node* context, int32_t depth);

// For the context of a function with several closures, says what it is in one of them.
void note_varying_context(Core& core, const Node* context, Value example);
// As outer_context, but it guesses that those closures have their outer contexts in common.
Node* guess_shared_context(Core& core, Node* context, int32_t depth);

}  // namespace i6::internal::ir::graph_builder
