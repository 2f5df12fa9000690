// New cells: allocated in line, and filled in by stores that escape analysis can follow.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

// A larger array or context is left to C++.
inline constexpr size_t max_inline_items = 64;

// Its items start as zero.
Node* allocate_fixed_array(Core& core, uint32_t count);
Node* allocate_object(Core& core, const Map* map, Node* elements = nullptr);
// The values suit the fields.
Node* allocate_record(Core& core, Map* map, const Nodes& values, Node* elements = nullptr);
Node* allocate_iterator_result(Core& core, Node* value, Node* is_done);
Node* allocate_closure(Core& core, const SharedFunction* shared, Node* context);

// For these two, the values have been through checked_for_elements, but for holes.
Node* allocate_elements(Core& core, const Nodes& values, ElementsKind kind);
Node* allocate_array(Core& core, const Nodes& values, ElementsKind kind, size_t spare_room = 0);
// An empty one, with room for its first elements.
Node* allocate_roomy_array(Core& core, ElementsKind kind);

// The map of the objects that `new` makes for this new.target, if that is certain. Otherwise null.
Map* initial_map_for(Core& core, Node* new_target, Type type = Type::Object);

// Says what a new array or arguments object holds. `allocate_array` has done so already.
void remember_list(Core& core, const Node* list, Nodes values);
// Null unless it is such a list, and nothing can have changed it.
const Nodes* values_in(Core& core, const Node* list);

}  // namespace i6::internal::ir::graph_builder
