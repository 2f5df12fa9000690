// Libraries for big numbers multiply limbs as doubles, and split the result again with `/` and `%`. While
// every step gives a natural number below 2^53, 64-bit integers give the same, and several times sooner. The
// doubles are still computed if something else wants them, but the next step no longer waits for them.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

// Divides two doubles, and remembers them in case the quotient is rounded.
Node* divide_doubles(Core& core, Node* dividend, Node* divisor);

// Each gives an Int32, or null, having emitted nothing, where it does not apply.
Node* exact_remainder(Core& core, Node* dividend, Node* divisor);
Node* truncate_exactly(Core& core, Node* value);
Node* floor_exactly(Core& core, Node* value);

}  // namespace i6::internal::ir::graph_builder
