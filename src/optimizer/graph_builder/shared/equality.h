// `===`, and `typeof`, whose result is mostly made only to be compared.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

Node* emit_type_of(Core& core, Node* value);
// Goes on where the two are strictly equal, and returns the other path.
[[nodiscard]] Path compare_strictly(Core& core, Node* left, Node* right);

}  // namespace i6::internal::ir::graph_builder
