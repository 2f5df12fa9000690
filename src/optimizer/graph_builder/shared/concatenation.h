// Calls that join strings.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

// Of two or three strings.
Node* join_strings(Core& core, const Nodes& strings);

// If the key of a property access has just been joined, that gives an interned string from now on.
void note_use_as_key(Node* key);

}  // namespace i6::internal::ir::graph_builder
