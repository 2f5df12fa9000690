// The elements of arrays, typed arrays and strings.
#include "optimizer/graph_builder/builder.h"

namespace i6::internal::ir {
namespace {

constexpr Range length_range{0, Value::smi_max};

constexpr Regions element_regions{Region::ArrayMap, Region::AnyMap,      Region::Elements,
                                  Region::Length,   Region::TaggedItems, Region::DoubleItems};

bool holds_floats(ElementsKind kind) {
  return kind == ElementsKind::Float32 || kind == ElementsKind::Float64;
}

Completion<Value> push(Isolate& isolate, Value array, Value value) {
  TRY(array.as<JSArray>(isolate)->push(value));
  return array.as<JSArray>(isolate)->length_value.get();
}

Growth growth_for(AccessShape shape) {
  if (!shape.is_array) return Growth::Object;
  return is_holey(shape.elements_kind) ? Growth::HoleyArray : Growth::PackedArray;
}

Range range_of(ElementsKind kind) {
  const int64_t values = int64_t{1} << (element_size(kind) * 8);
  const bool is_signed =
      kind == ElementsKind::Int8 || kind == ElementsKind::Int16 || kind == ElementsKind::Int32;
  return is_signed ? Range{-values / 2, (values / 2) - 1} : Range{0, values - 1};
}

}  // namespace

Builder::Maps Builder::tagged_array_maps() {
  Maps maps;
  for (const ElementsKind kind :
       {ElementsKind::Packed, ElementsKind::PackedSmi, ElementsKind::Holey, ElementsKind::HoleySmi})
    maps.push_back(realm()->array_map(kind));
  return maps;
}

Node* Builder::load_length(Node* array) {
  Node* length = load(array, offsetof(JSArray, length_value), Region::Length, types::smi);
  length->range = length_range;
  return to_int32(guarded_by_maps(length, array));
}

// The length of a string, or the capacity of elements.
Node* Builder::load_count(Node* cell) {
  if (const auto* string = heap_.constant_as<String>(cell)) return integer(string->length());
  Node* count = load(cell, offsetof(Sized, length_word), Region::None, types::smi);
  if (count->op == Op::LoadField) {
    count->range = length_range;
    const auto string_check = string_checks_.find(cell);
    if (string_check != string_checks_.end()) count->guard = string_check->second;
    if (cell->is_only(types::string) || cell->reads == Region::Elements) count->guard = count;
  }
  return to_int32(count);
}

// A negative index is a name, and always deoptimizes.
void Builder::finish_if_out_of_bounds(Node* index, Node* length, Node* missing_result) {
  Path inside = split(index, Condition::AboveOrEqual, length);
  weigh(inside, mir::odds::likely);
  if (is_reachable()) {
    check_bounds(index, integer(Value::smi_max + 1));
    // A typed array without a fast length may still have elements.
    if (length->op == Op::LoadRawField) check_bounds(integer(0), length);
    finish(missing_result);
  }
  resume(std::move(inside));
}

Node* Builder::require_in_bounds(Node* index, Node* length, bool allows_missing) {
  if (!allows_missing) return check_bounds(index, length);
  finish_if_out_of_bounds(index, length, constant(Value::undefined()));
  return nullptr;
}

Node* Builder::load_fast_length(Node* view, size_t offset) {
  return guarded_by_maps(load_raw(view, static_cast<int32_t>(offset), Region::Other, Form::Int32), view);
}

// A tagged hole is left to the caller. For doubles, a holey kind deoptimizes at a hole.
Node* Builder::load_fast_element(Node* elements, Node* index, ElementsKind kind) {
  Node* node = nullptr;
  if (holds_doubles(kind)) {
    node =
        graph_.make(Op::LoadDoubleElement, {elements, index}, is_holey(kind) ? Holes::Possible : Holes::None);
    node->reads = Region::DoubleItems;
    node->guess.reason = DeoptReason::Hole;
  } else {
    node = graph_.make(Op::LoadElement, {elements, index});
    node->reads = Region::TaggedItems;
    node->types = (holds_smis(kind) ? types::smi : types::value) | (is_holey(kind) ? types::hole : 0);
  }
  return add(node);
}

void Builder::load_element(Node* object, Node* key, AccessShape shape) {
  const ElementsKind kind = shape.elements_kind;
  if (is_typed(kind)) {
    access_typed_element(object, key, nullptr, shape);
    return;
  }
  Node* undefined = constant(Value::undefined());
  Node* index = to_int32(key);
  Node* elements = load_elements(object);
  Node* length = shape.is_array ? load_length(object) : load_count(elements);
  Node* guard = require_in_bounds(index, length, shape.allows_missing);
  if (!is_reachable()) return;
  if (holds_doubles(kind) && is_holey(kind) && shape.allows_missing) {
    Path present = split(Op::BranchDoubleHole, {elements, index});
    finish(undefined);
    if (resume(std::move(present))) finish(load_fast_element(elements, index, ElementsKind::PackedDouble));
    return;
  }
  Node* value = guarded_by(load_fast_element(elements, index, kind), guard);
  if (value->may_be(types::hole) && shape.allows_missing) {
    Path present = split(Op::BranchSame, {value, constant(Value::hole())});
    finish(undefined);
    resume(std::move(present));
  } else if (value->may_be(types::hole) && holds_smis(kind)) {
    value = check(DeoptReason::Hole, Op::ToSmi, {value});
  } else if (value->may_be(types::hole)) {
    check(DeoptReason::Hole, Op::CheckNotHole, {value});
  }
  finish(value);
}

void Builder::test_element(Node* object, Node* key, AccessShape shape) {
  Node* index = to_int32(key);
  Node* elements = load_elements(object);
  Node* length = shape.is_array ? load_length(object) : load_count(elements);
  finish_if_out_of_bounds(index, length, constant(Value::boolean(false)));
  if (!is_reachable()) return;
  const ElementsKind kind = shape.elements_kind;
  if (!is_holey(kind)) return finish(constant(Value::boolean(true)));
  finish_with_boolean(holds_doubles(kind) ? split(Op::BranchDoubleHole, {elements, index})
                                          : split(Op::BranchSame, {load_fast_element(elements, index, kind),
                                                                   constant(Value::hole())}),
                      false);
}

Node* Builder::checked_for_elements(Node* value, ElementsKind kind) {
  if (holds_smis(kind)) return to_smi(value);
  return holds_doubles(kind) ? to_float64(value) : value;
}

void Builder::store_fast_element(Node* elements, Node* index, Node* value, ElementsKind kind) {
  Node* node = graph_.make(holds_doubles(kind) ? Op::StoreDoubleElement : Op::StoreElement,
                           {elements, index, value}, StoreMode{});
  node->reads = holds_doubles(kind) ? Region::DoubleItems : Region::TaggedItems;
  node->writes = {node->reads};
  add(node);
}

Node* Builder::reserve_element(Node* object, Node* index, Growth growth) {
  Node* node = graph_.make(Op::ReserveElement, {object, index}, growth);
  node->guess.reason = DeoptReason::OutOfBounds;
  node->types = types::internal;
  node->writes = {Region::Elements, Region::Length};
  return add(node);
}

void Builder::store_element(Node* object, Node* key, Node* value, AccessShape shape) {
  if (is_typed(shape.elements_kind)) {
    access_typed_element(object, key, value, shape);
    return;
  }
  Node* index = to_int32(key);
  value = checked_for_elements(value, shape.elements_kind);
  Node* elements =
      shape.allows_missing ? reserve_element(object, index, growth_for(shape)) : load_elements(object);
  if (!shape.allows_missing) check_bounds(index, shape.is_array ? load_length(object) : load_count(elements));
  store_fast_element(elements, index, value, shape.elements_kind);
  finish(nullptr);
}

// The value has been converted, and the index checked. A load if `value` is null.
Node* Builder::typed_operation(Op operation, Node* view, Node* index, Node* value, TypedAccess access) {
  const ElementsKind kind = access.kind;
  Node* data = load_raw(view, offsetof(JSArrayBufferView, data), Region::None, Form::Word);
  Nodes inputs{guarded_by_maps(data, view), index, view};
  if (value != nullptr) inputs.push_back(value);
  Node* node = graph_.make(operation, inputs, access);
  if (value != nullptr) {
    node->writes = {Region::TypedItems};
    return add(node);
  }
  // Another thread may write a shared buffer, but without Atomics nothing says when that is seen.
  node->reads = Region::TypedItems;
  node->form = kind == ElementsKind::Uint32 ? Form::Uint32 : Form::Int32;
  if (holds_floats(kind)) node->form = Form::Float64;
  if (!holds_floats(kind)) node->range = range_of(kind);
  return add(node);
}

// A load if `value` is null.
void Builder::access_typed_element(Node* view, Node* key, Node* value, AccessShape shape) {
  const ElementsKind kind = shape.elements_kind;
  Node* index = to_int32(key);
  if (value != nullptr && kind == ElementsKind::Uint8Clamped) {
    value = emit(Op::IntClampToByte, {value->form == Form::Int32 ? value : to_float64(value)});
  } else if (value != nullptr) {
    value = holds_floats(kind) ? to_float64(value) : truncate(value);
  }
  Node* length = load_fast_length(view, offsetof(JSTypedArray, fast_length));
  Node* guard = require_in_bounds(index, length, shape.allows_missing);
  if (!is_reachable()) return;
  finish(guarded_by(
      typed_operation(value == nullptr ? Op::LoadTyped : Op::StoreTyped, view, index, value, {kind}), guard));
}

bool Builder::inline_view_method(const Invocation& call, Builtin builtin) {
  const int number = static_cast<int>(builtin) - static_cast<int>(Builtin::FirstDataViewMethod);
  const auto kind = static_cast<ElementsKind>(static_cast<int>(ElementsKind::Int8) + (number / 2));
  const size_t required = 1 + (number % 2);
  Node* view = call.values[0];
  if (number < 0 || kind >= ElementsKind::Float16 || call.count() < required ||
      !has_only_type(view, Type::DataView))
    return false;
  Node* index = to_int32(call.values[1]);
  Node* value = nullptr;
  if (required == 2) value = holds_floats(kind) ? to_float64(call.values[2]) : truncate(call.values[2]);
  Node* length = load_fast_length(view, offsetof(JSDataView, fast_length));
  check_bounds(index, length);
  if (element_size(kind) > 1)
    check_bounds(emit(Op::IntAdd, {index, integer(element_size(kind) - 1)}), length);
  const auto access = [&](ByteOrder order) {
    if (!is_reachable()) return;
    Node* loaded =
        typed_operation(value == nullptr ? Op::LoadView : Op::StoreView, view, index, value, {kind, order});
    finish(value == nullptr ? loaded : constant(Value::undefined()));
  };
  Path big_endian = split(
      Op::BranchTruthy, {call.count() > required ? call.values[required + 1] : constant(Value::undefined())});
  access(ByteOrder::LittleEndian);
  resume(std::move(big_endian));
  access(ByteOrder::BigEndian);
  return true;
}

// The maps are of fast arrays, whose elements are all doubles or all tagged. Anything but an element
// deoptimizes.
Node* Builder::load_present_element(Node* array, const Maps& maps, Node* index) {
  ElementsKind kind = maps[0]->elements_kind;
  for (const Map* map : maps) kind = unite(kind, map->elements_kind);
  check_maps(array, maps);
  check_bounds(index, load_length(array));
  Node* value = load_fast_element(load_elements(array), index, kind);
  check(DeoptReason::Hole, Op::CheckNotHole, {value});
  return value;
}

void Builder::append_suited(Node* array, Node* value, ElementsKind kind) {
  if (!is_reachable()) return;
  Node* length = load_length(array);
  Node* checked = checked_for_elements(value, kind);
  store_fast_element(reserve_element(array, length, Growth::Append), length, checked, kind);
  finish(emit(Op::IntAdd, {length, integer(1)}));
}

// In line if the array has one of the maps and the value suits it. It finishes the instruction.
void Builder::append(Node* array, Node* value, const Maps& maps) {
  Vector<Path> unsuited;
  for (Map* map : maps) {
    const ElementsKind kind = map->elements_kind;
    if (!is_reachable()) break;
    if (holds_smis(kind) && value->form == Form::Float64 && !value->is_often_integer) continue;
    Path other = split_on_maps(array, {map});
    Path is_other_value;
    if (holds_smis(kind)) is_other_value = split(Op::BranchSmi, {value});
    if (holds_doubles(kind)) is_other_value = split(Op::BranchType, {value}, TypeTest::Number);
    weigh(is_other_value, mir::odds::unlikely);
    append_suited(array, value, kind);
    resume(std::move(is_other_value));

    // A new array gets its first object.
    const auto general = std::ranges::find(maps, realm()->array_map(ElementsKind::Packed));
    if (is_reachable() && map == realm()->array_map(ElementsKind::PackedSmi) && general != maps.end()) {
      Path no_number = split(Op::BranchType, {value}, TypeTest::Number);
      unsuited.push_back(std::exchange(path_, std::move(no_number)));
      if (is_reachable() && map->is(Map::IsUnstable)) {
        change_map(array, {&map, 1}, *general);
        append_suited(array, value, ElementsKind::Packed);
      }
    }
    unsuited.push_back(std::exchange(path_, std::move(other)));
  }
  unsuited.push_back(std::exchange(path_, {}));
  std::erase_if(unsuited, [](const Path& path) { return path.block == nullptr; });
  if (unsuited.empty()) return;
  merge(std::move(unsuited), scope_->at.offset());
  // This changes the array's kind, and nothing else that is known.
  Node* node = make_c_call(Op::CallRuntime, to_anchored(push), {array, value}, {});
  node->writes = element_regions;
  node->types = types::number;
  add(node);
  std::erase_if(path_.facts, [](const MapFact& fact) {
    return std::ranges::any_of(fact.all(), [](const Map* map) { return map->type == Type::Array; });
  });
  finish(node);
}

void Builder::change_elements_kind(Node* object, Map* from, Map* to) {
  const std::optional<Maps> known = known_maps(object);
  if (known && std::ranges::find(*known, from) == known->end()) return;
  const bool keeps_storage = holds_doubles(from->elements_kind) == holds_doubles(to->elements_kind);
  Node* node = graph_.make(Op::ChangeElementsKind, {object, constant(from), constant(to)},
                           keeps_storage ? Storage::Kept : Storage::Converted);
  node->writes = {Region::ArrayMap, Region::ObjectMap, Region::AnyMap, Region::Elements};
  // A script cannot see the change, so it is no reason to give up the checkpoint.
  FrameState* before = path_.checkpoint;
  add(node);
  path_.checkpoint = before;
  std::erase_if(path_.facts,
                [&](const MapFact& fact) { return std::ranges::find(fact.all(), from) != fact.all().end(); });
}

Node* Builder::load_character(Node* string, Node* index) {
  Node* unit = check(DeoptReason::NoMemory, Op::LoadCharacter, {string, index});
  unit->range = {0, 0xffff};
  return unit;
}

Node* Builder::character_to_string(Node* unit) {
  Node* string = emit(Op::CharacterToString, {unit});
  string->types = types::string;
  return string;
}

}  // namespace i6::internal::ir
