#include "optimizer/graph_builder/shared/allocation.h"

#include "optimizer/graph_builder/shared/fields.h"

namespace i6::internal::ir::graph_builder {
namespace {

struct NewLists {
  HashMap<const Node*, Nodes> values;
};

}  // namespace

Node* allocate_fixed_array(Core& core, uint32_t count) {
  return core.allocate(FixedArray::own_map.as<Map>(core.isolate()), FixedArray::offset_of(count),
                       core.smi(count));
}

Node* allocate_object(Core& core, const Map* map, Node* elements) {
  Node* object = core.allocate(map, map->instance_size());
  Node* empty = core.constant(empty_array);
  core.initialize(object, offsetof(JSObject, properties), empty, Region::Properties);
  core.initialize(object, offsetof(JSObject, elements), elements != nullptr ? elements : empty,
                  Region::Elements);
  Map* const maps[] = {core.constant_as<Map>(object->inputs[0])};
  core.learn_maps(object, maps);
  return object;
}

Node* allocate_record(Core& core, Map* map, const Nodes& values, Node* elements) {
  Node* object = allocate_object(core, map, elements);
  for (uint32_t index = 0; index < values.size(); ++index) {
    core.heap().depend_on_field(map, index);
    store_field(core, object, map, index, values[index], StoreKind::Initializes);
  }
  return object;
}

Node* allocate_iterator_result(Core& core, Node* value, Node* is_done) {
  return allocate_record(core, core.realm()->map(RealmMap::IteratorResult), {value, is_done});
}

Node* allocate_closure(Core& core, const SharedFunction* shared, Node* context) {
  Node* closure = allocate_object(core, shared->closure_map);
  core.initialize(closure, offsetof(JSFunction, shared), core.constant(shared), Region::None);
  core.initialize(closure, offsetof(JSFunction, context), context, Region::None);
  return closure;
}

Node* allocate_elements(Core& core, const Nodes& values, ElementsKind kind) {
  if (values.empty()) return core.constant(empty_array);
  const auto count = static_cast<uint32_t>(values.size());
  const Value map = holds_doubles(kind) ? DoubleArray::own_map : FixedArray::own_map;
  const uint32_t size = FixedArray::header_size + (count * element_size(kind));
  Node* elements = core.allocate(map.as<Map>(core.isolate()), size, core.smi(count));
  for (uint32_t index = 0; index < count; ++index) {
    if (holds_doubles(kind)) {
      Node* node = core.graph().make(Op::StoreDoubleElement, {elements, core.integer(index), values[index]},
                                     StoreMode{StoreKind::Initializes});
      node->reads = Region::DoubleItems;
      core.add(node);
    } else {
      core.initialize(elements, FixedArray::offset_of(index), values[index], Region::TaggedItems);
    }
  }
  return elements;
}

Node* allocate_array(Core& core, const Nodes& values, ElementsKind kind, size_t spare_room) {
  Nodes items = values;
  items.resize(values.size() + spare_room, core.hole());
  Node* array = allocate_object(core, core.realm()->array_map(kind), allocate_elements(core, items, kind));
  core.initialize(array, offsetof(JSArray, length_value), core.smi(std::ssize(values)), Region::Length);
  remember_list(core, array, values);
  return array;
}

Node* allocate_roomy_array(Core& core, ElementsKind kind) {
  constexpr size_t capacity = 4;
  return allocate_array(core, {}, kind, capacity);
}

Map* initial_map_for(Core& core, Node* new_target, Type type) {
  const auto* function = core.constant_as<JSFunction>(new_target);
  Map* map = function != nullptr ? function->initial_map.get() : nullptr;
  if (map == nullptr || map->type != type) return nullptr;
  while (map->is(Map::IsTrackingSlack)) map->count_instance();
  core.heap().depend_on(map->dependents);
  return map;
}

void remember_list(Core& core, const Node* list, Nodes values) {
  core.notes<NewLists>().values[list] = std::move(values);
  if (!core.is_intact_list(list)) core.note_intact_list(list);
}

const Nodes* values_in(Core& core, const Node* list) {
  return core.is_intact_list(list) ? &core.notes<NewLists>().values.at(list) : nullptr;
}

}  // namespace i6::internal::ir::graph_builder
