#include "optimizer/graph_builder/shared/elements.h"

#include "objects/typed_array.h"
#include "optimizer/graph_builder/shared/conversions.h"

namespace i6::internal::ir::graph_builder {
namespace {

constexpr Range length_range{0, Value::smi_max};

constexpr Regions element_regions{Region::ArrayMap, Region::AnyMap,      Region::Elements,
                                  Region::Length,   Region::TaggedItems, Region::DoubleItems};

Completion<Value> push(Isolate& isolate, Value array, Value value) {
  TRY(array.as<JSArray>(isolate)->push(value));
  return array.as<JSArray>(isolate)->length_value.get();
}

Range range_of(ElementsKind kind) {
  const int64_t values = int64_t{1} << (element_size(kind) * 8);
  const bool is_signed =
      kind == ElementsKind::Int8 || kind == ElementsKind::Int16 || kind == ElementsKind::Int32;
  return is_signed ? Range{-values / 2, (values / 2) - 1} : Range{0, values - 1};
}

void append_suited(Core& core, Node* array, Node* value, ElementsKind kind) {
  if (!core.is_reachable()) return;
  Node* length = load_length(core, array);
  Node* checked = checked_for_elements(core, value, kind);
  Node* elements = reserve_element(core, array, length, Growth::Append);
  store_fast_element(core, elements, length, checked, kind);
  core.finish(core.emit(Op::IntAdd, {length, core.integer(1)}));
}

Node* load_view_data(Core& core, Node* view) {
  Node* data = core.load_raw(view, offsetof(JSArrayBufferView, data), Region::None, Form::Word);
  return core.guarded_by_maps(data, view);
}

}  // namespace

Maps array_maps(const Core& core, std::initializer_list<ElementsKind> kinds) {
  Maps maps;
  for (const ElementsKind kind : kinds) maps.push_back(core.realm()->array_map(kind));
  return maps;
}

Maps tagged_array_maps(const Core& core) {
  return array_maps(
      core, {ElementsKind::Packed, ElementsKind::PackedSmi, ElementsKind::Holey, ElementsKind::HoleySmi});
}

Node* load_elements(Core& core, Node* object) {
  Node* elements = core.load(object, offsetof(JSObject, elements), Region::Elements, types::internal);
  return core.guarded_by_maps(elements, object);
}

Node* load_length(Core& core, Node* array) {
  Node* length = core.load(array, offsetof(JSArray, length_value), Region::Length, types::smi);
  length->range = length_range;
  return to_int32(core, core.guarded_by_maps(length, array));
}

Node* load_count(Core& core, Node* cell) {
  if (const auto* string = core.constant_as<String>(cell)) return core.integer(string->length());
  Node* count = core.load(cell, offsetof(Sized, length_word), Region::None, types::smi);
  if (count->op == Op::LoadField) {
    count->range = length_range;
    guard_by_string_check(core, count, cell);
    if (cell->is_only(types::string) || cell->reads == Region::Elements) count->guard = count;
  }
  return to_int32(core, count);
}

Node* check_bounds(Core& core, Node* index, Node* length) {
  return core.check(DeoptReason::OutOfBounds, Op::CheckBounds, {index, length});
}

Node* load_fast_element(Core& core, Node* elements, Node* index, ElementsKind kind) {
  Node* node = nullptr;
  if (holds_doubles(kind)) {
    const Holes holes = is_holey(kind) ? Holes::Possible : Holes::None;
    node = core.graph().make(Op::LoadDoubleElement, {elements, index}, holes);
    node->reads = Region::DoubleItems;
    node->guess.reason = DeoptReason::Hole;
  } else {
    node = core.graph().make(Op::LoadElement, {elements, index});
    node->reads = Region::TaggedItems;
    node->types = (holds_smis(kind) ? types::smi : types::value) | (is_holey(kind) ? types::hole : 0);
  }
  return core.add(node);
}

Node* load_present_element(Core& core, Node* array, const Maps& maps, Node* index) {
  ElementsKind kind = maps[0]->elements_kind;
  for (const Map* map : maps) kind = unite(kind, map->elements_kind);
  core.check_maps(array, maps);
  check_bounds(core, index, load_length(core, array));
  Node* value = load_fast_element(core, load_elements(core, array), index, kind);
  core.check(DeoptReason::Hole, Op::CheckNotHole, {value});
  return value;
}

Node* checked_for_elements(Core& core, Node* value, ElementsKind kind) {
  if (holds_smis(kind)) return to_smi(core, value);
  return holds_doubles(kind) ? to_float64(core, value) : value;
}

void store_fast_element(Core& core, Node* elements, Node* index, Node* value, ElementsKind kind) {
  Node* node = core.graph().make(holds_doubles(kind) ? Op::StoreDoubleElement : Op::StoreElement,
                                 {elements, index, value}, StoreMode{});
  node->reads = holds_doubles(kind) ? Region::DoubleItems : Region::TaggedItems;
  node->writes = {node->reads};
  core.add(node);
}

Node* reserve_element(Core& core, Node* object, Node* index, Growth growth) {
  Node* node = core.graph().make(Op::ReserveElement, {object, index}, growth);
  node->guess.reason = DeoptReason::OutOfBounds;
  node->types = types::internal;
  node->writes = {Region::Elements, Region::Length};
  return core.add(node);
}

void finish_with_append(Core& core, Node* array, Node* value, const Maps& maps) {
  Vector<Path> unsuited;
  for (Map* map : maps) {
    const ElementsKind kind = map->elements_kind;
    if (!core.is_reachable()) break;
    if (holds_smis(kind) && value->form == Form::Float64 && !value->is_often_integer) continue;
    Path other = core.split_on_maps(array, {map});
    Path is_other_value;
    if (holds_smis(kind)) is_other_value = core.split(Op::BranchSmi, {value});
    if (holds_doubles(kind)) is_other_value = core.split(Op::BranchType, {value}, TypeTest::Number);
    core.weigh(is_other_value, mir::odds::unlikely);
    append_suited(core, array, value, kind);
    core.resume(std::move(is_other_value));

    // A new array gets its first object.
    Map* general = core.realm()->array_map(ElementsKind::Packed);
    if (core.is_reachable() && map == core.realm()->array_map(ElementsKind::PackedSmi) &&
        contains(maps, general)) {
      Path no_number = core.split(Op::BranchType, {value}, TypeTest::Number);
      unsuited.push_back(core.switch_to(std::move(no_number)));
      if (core.is_reachable() && map->is(Map::IsUnstable)) {
        core.change_map(array, {&map, 1}, general);
        append_suited(core, array, value, ElementsKind::Packed);
      }
    }
    unsuited.push_back(core.switch_to(std::move(other)));
  }
  unsuited.push_back(core.set_aside());
  if (!core.resume_all(std::move(unsuited))) return;
  // This changes the array's kind, and nothing else that is known.
  Node* length = core.call_runtime_writing(element_regions, push, {array, value}, types::number);
  core.forget_maps_if([](const Map* map) { return map->type == Type::Array; });
  core.finish(length);
}

void change_elements_kind(Core& core, Node* object, Map* from, Map* to) {
  const std::optional<Maps> known = core.known_maps(object);
  if (known && !contains(*known, from)) return;
  const bool keeps_storage = holds_doubles(from->elements_kind) == holds_doubles(to->elements_kind);
  Node* node = core.graph().make(Op::ChangeElementsKind, {object, core.constant(from), core.constant(to)},
                                 keeps_storage ? Storage::Kept : Storage::Converted);
  node->writes = {Region::ArrayMap, Region::ObjectMap, Region::AnyMap, Region::Elements};
  core.add_invisible_change(node);
  core.forget_maps_if([&](const Map* map) { return map == from; });
}

Node* load_fast_length(Core& core, Node* view) {
  const JSArrayBufferView* known = core.constant_as<JSTypedArray>(view);
  if (known == nullptr) known = core.constant_as<JSDataView>(view);
  if (known != nullptr && known->fast_length != 0) {
    core.heap().depend_on(known->buffer->dependents);
    return core.integer(static_cast<int32_t>(known->fast_length));
  }
  Node* length = core.load_raw(view, offsetof(JSArrayBufferView, fast_length), Region::Other, Form::Int32);
  length->range = natural_range;
  return core.guarded_by_maps(length, view);
}

Node* load_typed(Core& core, Op operation, Node* view, Node* index, TypedAccess access) {
  Node* node = core.graph().make(operation, {load_view_data(core, view), index, view}, access);
  // Another thread may write a shared buffer, but without Atomics nothing says when that is seen.
  node->reads = Region::TypedItems;
  if (holds_floats(access.kind)) {
    node->form = Form::Float64;
  } else if (holds_bigints(access.kind)) {
    node->form = Form::Word;
  } else {
    node->form = access.kind == ElementsKind::Uint32 ? Form::Uint32 : Form::Int32;
    node->range = range_of(access.kind);
  }
  return core.add(node);
}

Node* store_typed(Core& core, Op operation, Node* view, Node* index, Node* value, TypedAccess access) {
  Node* node = core.graph().make(operation, {load_view_data(core, view), index, view, value}, access);
  node->writes = {Region::TypedItems};
  return core.add(node);
}

Node* load_character(Core& core, Node* string, Node* index) {
  Node* unit = core.check(DeoptReason::NoMemory, Op::LoadCharacter, {string, index});
  unit->range = {0, 0xffff};
  return unit;
}

Node* character_to_string(Core& core, Node* unit) {
  Node* string = core.emit(Op::CharacterToString, {unit});
  string->types = types::string;
  return string;
}

}  // namespace i6::internal::ir::graph_builder
