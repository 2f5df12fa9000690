// Variables that are assigned, in contexts or global.
//
// One that has held a number beyond the Smis gets a MutableBox, which optimized code overwrites in place of
// making a HeapNumber for each store. Only loads collect hints. So a store uses a box if the compilation has
// loaded that variable as such a number.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

// As LoadAssignedSlot and StoreSlot name it.
struct SlotAddress {
  Node* context;
  int32_t depth;
  int32_t slot;
};

Node* load_assigned_slot(Core& core, SlotAddress address, uint8_t hints);
void store_slot(Core& core, SlotAddress address, Node* value);

Node* load_global_variable(Core& core, PropertyCell* cell, uint8_t hints);
// The cell is mutable.
void store_global_variable(Core& core, PropertyCell* cell, Node* value);

}  // namespace i6::internal::ir::graph_builder
