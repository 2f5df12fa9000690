// The actions on the elements of arrays, typed arrays and strings.
#include "objects/typed_array.h"
#include "optimizer/graph_builder/instructions/properties/property_access.h"
#include "optimizer/graph_builder/shared/bigints.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/elements.h"

namespace i6::internal::ir::graph_builder {
namespace {

Growth growth_for(AccessShape shape) {
  if (!shape.is_array) return Growth::Object;
  return is_holey(shape.elements_kind) ? Growth::HoleyArray : Growth::PackedArray;
}

Node* load_limit(Core& core, Node* object, Node* elements, AccessShape shape) {
  return shape.is_array ? load_length(core, object) : load_count(core, elements);
}

// Goes on where the index is in bounds. A negative one is a name, and always deoptimizes.
void finish_if_out_of_bounds(Core& core, Node* index, Node* length, Node* missing_result) {
  Path inside = core.split(index, Condition::AboveOrEqual, length);
  core.weigh(inside, mir::odds::likely);
  if (core.is_reachable()) {
    check_bounds(core, index, core.integer(Value::smi_max + 1));
    // A typed array without a fast length may still have elements.
    if (length->op == Op::LoadRawField) check_bounds(core, core.integer(0), length);
    core.finish(missing_result);
  }
  core.resume(std::move(inside));
}

// The same if the shape allows that, and otherwise a check, which it returns.
Node* require_in_bounds(Core& core, Node* index, Node* length, AccessShape shape) {
  if (!shape.allows_missing) return check_bounds(core, index, length);
  finish_if_out_of_bounds(core, index, length, core.undefined());
  return nullptr;
}

Node* converted_for_typed(Core& core, Node* value, ElementsKind kind) {
  if (holds_bigints(kind)) {
    check_type(core, value, TypeTest::BigInt);
    return low_word(core, value).bits;
  }
  if (kind == ElementsKind::Uint8Clamped)
    return core.emit(Op::IntClampToByte, {value->form == Form::Int32 ? value : to_float64(core, value)});
  return holds_floats(kind) ? to_float64(core, value) : truncate(core, value);
}

void access_typed_element(Core& core, const PropertyAccess& access, AccessShape shape) {
  const ElementsKind kind = shape.elements_kind;
  const bool is_store = shape.action == Action::StoreElement;
  Node* view = access.receiver;
  Node* index = to_int32(core, access.key);
  Node* value = is_store ? converted_for_typed(core, access.value, kind) : nullptr;
  Node* length = load_fast_length(core, view);
  Node* guard = require_in_bounds(core, index, length, shape);
  if (!core.is_reachable()) return;
  Node* node = is_store ? store_typed(core, Op::StoreTyped, view, index, value, {kind})
                        : load_typed(core, Op::LoadTyped, view, index, {kind});
  node = guarded_by(node, guard);
  if (!is_store && holds_bigints(kind))
    node = box_word(core, node, kind == ElementsKind::BigInt64 ? Signedness::Signed : Signedness::Unsigned);
  core.finish(node);
}

Path split_on_hole(Core& core, Node* elements, Node* index, ElementsKind kind) {
  if (holds_doubles(kind)) return core.split(Op::BranchDoubleHole, {elements, index});
  return core.split(Op::BranchSame, {load_fast_element(core, elements, index, kind), core.hole()});
}

}  // namespace

void load_element(Core& core, const PropertyAccess& access, AccessShape shape) {
  const ElementsKind kind = shape.elements_kind;
  if (is_typed(kind)) {
    access_typed_element(core, access, shape);
    return;
  }
  Node* undefined = core.undefined();
  Node* index = to_int32(core, access.key);
  Node* elements = load_elements(core, access.receiver);
  Node* guard = require_in_bounds(core, index, load_limit(core, access.receiver, elements, shape), shape);
  if (!core.is_reachable()) return;
  if (holds_doubles(kind) && is_holey(kind) && shape.allows_missing) {
    Path present = split_on_hole(core, elements, index, kind);
    core.finish(undefined);
    if (core.resume(std::move(present)))
      core.finish(load_fast_element(core, elements, index, ElementsKind::PackedDouble));
    return;
  }
  Node* value = guarded_by(load_fast_element(core, elements, index, kind), guard);
  if (value->may_be(types::hole) && shape.allows_missing) {
    Path present = core.split(Op::BranchSame, {value, core.hole()});
    core.finish(undefined);
    core.resume(std::move(present));
  } else if (value->may_be(types::hole) && holds_smis(kind)) {
    value = core.check(DeoptReason::Hole, Op::ToSmi, {value});
  } else if (value->may_be(types::hole)) {
    core.check(DeoptReason::Hole, Op::CheckNotHole, {value});
  }
  core.finish(value);
}

void test_element(Core& core, const PropertyAccess& access, AccessShape shape) {
  Node* index = to_int32(core, access.key);
  Node* elements = load_elements(core, access.receiver);
  Node* limit = load_limit(core, access.receiver, elements, shape);
  finish_if_out_of_bounds(core, index, limit, core.boolean(false));
  if (!core.is_reachable()) return;
  if (is_holey(shape.elements_kind)) {
    core.finish_with_boolean(split_on_hole(core, elements, index, shape.elements_kind), false);
  } else {
    core.finish(core.boolean(true));
  }
}

void store_element(Core& core, const PropertyAccess& access, AccessShape shape) {
  if (is_typed(shape.elements_kind)) {
    access_typed_element(core, access, shape);
    return;
  }
  Node* object = access.receiver;
  Node* index = to_int32(core, access.key);
  Node* value = checked_for_elements(core, access.value, shape.elements_kind);
  Node* elements = nullptr;
  if (shape.allows_missing) {
    elements = reserve_element(core, object, index, growth_for(shape));
  } else {
    elements = load_elements(core, object);
    check_bounds(core, index, load_limit(core, object, elements, shape));
  }
  store_fast_element(core, elements, index, value, shape.elements_kind);
  core.finish(nullptr);
}

void load_string_element(Core& core, const PropertyAccess& access, AccessShape shape) {
  Node* string = access.receiver;
  Node* index = to_int32(core, access.key);
  require_in_bounds(core, index, load_count(core, string), shape);
  if (core.is_reachable()) core.finish(character_to_string(core, load_character(core, string, index)));
}

}  // namespace i6::internal::ir::graph_builder
