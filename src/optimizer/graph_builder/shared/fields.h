// Named properties: the fields of objects, and the cells of watched ones.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

inline Region region_of_field(Core& core, Value name) { return core.graph().regions.of_field(name.bits()); }

inline Node* load_map(Core& core, Node* object, Types result = types::any) {
  return core.load(object, 0, Region::AnyMap, result);
}
Node* load_properties(Core& core, Node* object);

// The field is in the same place, and boxed or not, for all the maps.
Node* load_field(Core& core, Node* object, const Maps& maps, Value name);
Node* checked_for_field(Core& core, Node* value, FieldType field);
// `holder` is the object or its properties, and `value` has been through checked_for_field.
void store_field(Core& core, Node* holder, const Map* map, uint32_t index, Node* value, StoreKind kind);

inline Region region_of_cell(Core& core, const PropertyCell* cell) {
  return core.graph().regions.of_cell(cell->offset());
}
// Not for a global variable's, which may own a box: see variables.h.
Node* load_cell(Core& core, PropertyCell* cell);
void store_cell(Core& core, PropertyCell* cell, Node* value);

}  // namespace i6::internal::ir::graph_builder
