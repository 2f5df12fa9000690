// `for…in`.
#include "runtime/properties/for_in.h"

#include "optimizer/graph_builder/core/reduction.h"
#include "optimizer/graph_builder/instructions/instructions.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/elements.h"
#include "optimizer/graph_builder/shared/fields.h"
#include "optimizer/graph_builder/shared/listed_keys.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/operations/conversions.h"

namespace i6::internal::ir::graph_builder {
namespace {

Completion<Value> to_object_value(Isolate& isolate, Value value) { return to_object(isolate, value); }

Completion<Value> list_keys(Isolate& isolate, Value object) {
  return enumerate_keys(isolate, TRY(to_object(isolate, object)));
}

Value guard_for_keys(Isolate& isolate, Value object, Value keys) {
  return for_in_guard(object.as<JSObject>(isolate), keys.as<FixedArray>(isolate));
}

void finish_opening(Core& core, Node* guard, Node* keys) {
  const auto& open = core.op<op::OpenForIn>();
  core.set_register(open.guard, guard);
  core.set_register(open.keys, keys);
  core.go_to(core.at().next_offset());
}

// In line, for an object that inherits only from Object.prototype, has no elements, and whose map has listed
// its keys. A watched map lists none.
Reduction open_plain_object(Core& core, Node* object) {
  JSObject* prototype = core.realm()->intrinsic(Intrinsic::ObjectPrototype);
  if (!object->may_be(types::plain_object) || !has_nothing_to_enumerate(prototype))
    return Reduction::Declined;
  core.heap().depend_on(prototype->own_validity());

  Vector<Path> others;
  core.require(others, core.split(Op::BranchObjectType, {object}, Type::Object));
  Node* map = load_map(core, object, types::internal);
  Node* keys = core.load(map, offsetof(Map, enumerable_keys), Region::Other);
  Node* actual_prototype = core.load(map, offsetof(Map, prototype), Region::Other);
  core.require(others, core.split(Op::BranchSame, {actual_prototype, core.constant(prototype)}));
  core.require(others, core.split(Op::BranchSame, {load_elements(core, object), core.constant(empty_array)}));
  for (const Value none : {Value(), empty_array})
    core.exclude(others, core.split(Op::BranchSame, {keys, core.constant(none)}));
  finish_opening(core, map, keys);
  core.resume_all(std::move(others));
  return Reduction::Reduced;
}

void advance_index(Core& core, Node* index) {
  core.set_register(core.op<op::StepForIn>().index, core.emit(Op::IntAdd, {index, core.integer(1)}));
}

// A key that has been deleted is rare enough to leave to the interpreter.
void give_key(Core& core, Node* keys, Node* index) {
  const auto& step = core.op<op::StepForIn>();
  Node* object = core.read(step.object);
  Node* guard = core.read(step.guard);
  Node* key = core.graph().make(Op::LoadElement, {keys, index});
  key->types = types::string;
  key = core.add(key);
  core.notes<ListedKeys>().add(key, {index, guard});
  const auto deliver = [&] {
    if (!core.is_reachable()) return;
    advance_index(core, index);
    core.finish(key);
  };
  Path has_changed = core.split(Op::BranchSame, {load_map(core, object), guard});
  core.weigh(has_changed, mir::odds::unlikely);
  deliver();
  if (!core.resume(std::move(has_changed))) return;

  Node* remains = core.call_runtime(for_in_key_remains, {object, key});
  Path is_gone = core.split(Op::BranchSame, {remains, core.boolean(true)});
  deliver();
  core.resume(std::move(is_gone));
  advance_index(core, index);
  core.deoptimize(DeoptReason::DeletedKey);
}

}  // namespace

void reduce_open_for_in(Core& core) {
  const auto& open = core.op<op::OpenForIn>();
  attempt(core, open_plain_object, core.read(open.object));
  if (!core.is_reachable()) return;

  Node* source = core.read(open.object);
  Node* cached = core.call_helper<cached_for_in_keys>({source}, types::internal | types::hole);
  Path is_cached = core.split(Op::BranchSame, {cached, core.hole()});
  Path is_not_cached = core.switch_to(std::move(is_cached));
  finish_opening(core, load_map(core, source), cached);
  core.resume(std::move(is_not_cached));

  Node* keys = core.call_runtime(list_keys, {source});
  Node* object = core.call_helper<to_object_value>({source}, types::object);
  core.set_register(open.guard, core.call_helper<guard_for_keys>({object, keys}, types::any));
  core.set_register(open.keys, keys);
  core.set_register(open.object, object);
}

void reduce_step_for_in(Core& core) {
  const auto& step = core.op<op::StepForIn>();
  Node* keys = core.read(step.keys);
  Node* index = to_int32(core, core.read(step.index));
  Path exhausted = core.split(index, Condition::Less, load_count(core, keys));
  core.weigh(exhausted, core.probability_of(step.done));
  if (core.is_reachable()) give_key(core, keys, index);
  if (core.resume(std::move(exhausted))) core.go_to(step.done);
}

}  // namespace i6::internal::ir::graph_builder
