#include "optimizer/graph_builder/shared/fields.h"

#include "optimizer/graph_builder/shared/conversions.h"

namespace i6::internal::ir::graph_builder {
namespace {

Types types_for(Representation representation) {
  switch (representation) {
    case Representation::Smi: return types::smi;
    case Representation::Double: return types::number;
    case Representation::Reference: return types::any & ~(types::smi | types::hole);
    case Representation::Any: return types::any & ~types::hole;
  }
  I6_UNREACHABLE();
}

Region region_of_cell(Core& core, const PropertyCell* cell) {
  return core.graph().regions.of_cell(cell->offset());
}

}  // namespace

Node* load_properties(Core& core, Node* object) {
  Node* properties = core.load(object, offsetof(JSObject, properties), Region::Properties, types::internal);
  return core.guarded_by_maps(properties, object);
}

Node* load_field(Core& core, Node* object, const Maps& maps, Value name) {
  Types possible = 0;
  bool is_mutable = false;
  bool is_boxed = false;
  for (Map* map : maps) {
    const uint32_t index = map->find_field(name);
    const Details details = map->details_at(index);
    core.heap().depend_on_field(map, index);
    possible |= types_for(details.representation);
    is_mutable = is_mutable || details.is_mutable;
    is_boxed = details.representation == Representation::Double;
  }
  // The map has been checked, so the property has not been deleted or redefined since.
  const auto* known = core.constant_as<JSObject>(object);
  if (known != nullptr && !is_mutable && maps == Maps{known->map()})
    return core.constant(known->read_field(known->map()->find_field(name)));

  const uint32_t index = maps[0]->find_field(name);
  Node* holder = maps[0]->is_in_object(index) ? object : load_properties(core, object);
  Node* node = core.graph().make(is_boxed ? Op::LoadBoxedField : Op::LoadField, {holder},
                                 FieldAccess{static_cast<int32_t>(maps[0]->field_offset(index))});
  node->reads = is_mutable ? region_of_field(core, name) : Region::None;
  node->types = possible;
  return core.guarded_by_maps(core.add(node), object);
}

Node* checked_for_field(Core& core, Node* value, Representation representation) {
  switch (representation) {
    case Representation::Smi: return to_smi(core, value);
    case Representation::Double: return to_float64(core, value);
    case Representation::Reference:
      return core.known_maps(value) ? value : core.check(DeoptReason::WrongType, Op::ToReference, {value});
    case Representation::Any: return value;
  }
  I6_UNREACHABLE();
}

void store_field(Core& core, Node* holder, const Map* map, uint32_t index, Node* value, StoreKind kind) {
  const Details details = map->details_at(index);
  const bool is_boxed = details.representation == Representation::Double;
  Node* node = core.graph().make(is_boxed ? Op::StoreBoxedField : Op::StoreField, {holder, value},
                                 FieldAccess{static_cast<int32_t>(map->field_offset(index)), {kind}});
  node->reads = details.is_mutable ? region_of_field(core, map->key_at(index)) : Region::None;
  if (kind == StoreKind::Overwrites) node->writes = {node->reads};
  core.add(node);
}

Node* load_cell(Core& core, PropertyCell* cell) {
  core.heap().depend_on(cell);
  if (cell->is_constant()) return core.constant(cell->value);
  Node* value = core.load(core.constant(cell), offsetof(PropertyCell, value), region_of_cell(core, cell),
                          types::any & ~types::hole);
  return guarded_by(value, value);
}

void store_cell(Core& core, PropertyCell* cell, Node* value) {
  core.heap().depend_on(cell);
  Node* store =
      core.store(core.constant(cell), offsetof(PropertyCell, value), value, region_of_cell(core, cell));
  store->writes.add(Region::AnyMap);  // For LoadData, which knows no cells.
}

}  // namespace i6::internal::ir::graph_builder
