#include "optimizer/graph_builder/shared/fields.h"

#include "optimizer/graph_builder/shared/conversions.h"

namespace i6::internal::ir::graph_builder {
namespace {

Types types_for(Representation representation) {
  switch (representation) {
    case Representation::Smi: return types::smi;
    case Representation::Int32:
    case Representation::Float64: return types::number;
    case Representation::Instance: return types::plain_object;
    case Representation::Reference: return types::any & ~(types::smi | types::hole);
    case Representation::Any: return types::any & ~types::hole;
  }
  I6_UNREACHABLE();
}

// Null unless it is an Instance whose class is still alive.
Map* class_of(const Core& core, FieldType field) {
  return field.value_class.is_live_weak() ? field.value_class.strong().as<Map>(core.isolate()) : nullptr;
}

// The operations on a field that owns no box do not tell its representations apart.
FieldAccess access_to(const Map* map, uint32_t index, StoreKind kind = StoreKind::Overwrites) {
  const Representation representation = map->details_at(index).representation;
  return {static_cast<int32_t>(map->field_offset(index)), {kind}, is_boxed(representation) ? representation : Representation::Any};
}

}  // namespace

Node* load_properties(Core& core, Node* object) {
  Node* properties = core.load(object, offsetof(JSObject, properties), Region::Properties, types::internal);
  return core.guarded_by_maps(properties, object);
}

Node* load_field(Core& core, Node* object, const Maps& maps, Value name) {
  Types possible = 0;
  bool is_mutable = false;
  const uint32_t first_index = maps[0]->find_field(name);
  FieldType common = maps[0]->field_type(first_index);
  for (Map* map : maps) {
    const uint32_t index = map->find_field(name);
    const Details details = map->details_at(index);
    core.heap().depend_on_field(map, index);
    possible |= types_for(details.representation);
    is_mutable = is_mutable || details.is_mutable;
    common = unite(common, map->field_type(index));
  }
  // The map has been checked, so the property has not been deleted or redefined since.
  const auto* known = core.constant_as<JSObject>(object);
  if (known != nullptr && !is_mutable && maps == Maps{known->map()})
    return core.constant(known->read_field(known->map()->find_field(name)));

  Node* holder = maps[0]->is_in_object(first_index) ? object : load_properties(core, object);
  const FieldAccess access = access_to(maps[0], first_index);
  Node* node = core.graph().make(is_boxed(access.representation) ? Op::LoadBoxedField : Op::LoadField, {holder}, access);
  if (access.representation == Representation::Int32) node->form = Form::Int32;
  node->reads = is_mutable ? region_of_field(core, name) : Region::None;
  node->types = possible;
  if (Map* value_class = class_of(core, common)) core.learn_earlier_map(node, value_class);
  return core.guarded_by_maps(core.add(node), object);
}

Node* checked_for_field(Core& core, Node* value, FieldType field) {
  switch (field.representation) {
    case Representation::Smi: return to_smi(core, value);
    case Representation::Int32: return to_int32(core, value);
    case Representation::Float64: return to_float64(core, value);
    case Representation::Instance:
      if (Map* value_class = class_of(core, field)) {
        core.check_maps(value, {value_class});
      } else {
        core.deoptimize(DeoptReason::WrongMap);
      }
      return value;
    case Representation::Reference:
      return core.known_maps(value) ? value : core.check(DeoptReason::WrongType, Op::ToReference, {value});
    case Representation::Any: return value;
  }
  I6_UNREACHABLE();
}

void store_field(Core& core, Node* holder, const Map* map, uint32_t index, Node* value, StoreKind kind) {
  const FieldAccess access = access_to(map, index, kind);
  Node* node = core.graph().make(is_boxed(access.representation) ? Op::StoreBoxedField : Op::StoreField, {holder, value}, access);
  node->reads = map->details_at(index).is_mutable ? region_of_field(core, map->key_at(index)) : Region::None;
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
