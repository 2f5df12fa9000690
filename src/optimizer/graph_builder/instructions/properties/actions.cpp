// What an access case does, once its guards have passed.
#include "ic/inline_cache.h"
#include "objects/typed_array.h"
#include "optimizer/graph_builder/instructions/instructions.h"
#include "optimizer/graph_builder/instructions/properties/property_access.h"
#include "optimizer/graph_builder/shared/calls.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/elements.h"
#include "optimizer/graph_builder/shared/fields.h"
#include "optimizer/graph_builder/shared/variables.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal::ir::graph_builder {
namespace {

Completion<Value> test_instance_slowly(Isolate& isolate, Value value, Value prototype) {
  return Value::boolean(TRY(is_instance_by_prototype(isolate, value, prototype)));
}

Node* load_named(Core& core, Node* object, const CaseGroup& group) {
  if (group.shape.may_own_box) return load_global_variable(core, group.model->cell(), 0);
  if (group.shape.location == Location::Cell) return load_cell(core, group.model->cell());
  return load_field(core, object, group.maps, group.model->name);
}

// If the call comes next, each case of a polymorphic load makes its own, knowing the receiver's map.
void finish_method_load(Core& core, Node* method) {
  Scope& scope = core.scope();
  const uint32_t offset = scope.at.offset();
  const Decoder next = core.next_instruction();
  const bool is_called_next =
      next.opcode() == Opcode::Call && next.as<op::Call>().callee == core.op<op::GetMethod>().result;
  if (!is_called_next || !method->is_constant() || scope.liveness.loop_at(next.offset()) != nullptr) {
    core.finish(method);
    return;
  }
  core.set_result(method);
  scope.at.advance();
  reduce_call(core);
  scope.at.seek(offset);
}

void test_instance(Core& core, Node* value, Node* prototype) {
  const auto* expected = core.constant_as<JSObject>(prototype);
  const std::optional<Maps> maps = core.known_maps(value);
  if (!value->may_be(types::object)) {
    core.finish(core.boolean(false));
    return;
  }
  if (expected != nullptr && maps && maps->size() == 1 && !maps->front()->is(Map::IsWatched)) {
    const Map* map = maps->front();
    while (map->type != Type::Proxy && map->prototype != nullptr && map->prototype != expected)
      map = map->prototype->map();
    if (map->type != Type::Proxy) {
      core.heap().depend_on(maps->front()->prototype_validity());
      core.finish(core.boolean(map->prototype != nullptr));
      return;
    }
  }
  const SiteHistory history = core.history();
  if (!core.speculates() || history.has_failed_for(DeoptReason::Proxy) || history.has_failed_repeatedly()) {
    core.finish(core.call_runtime(test_instance_slowly, {value, prototype}));
    return;
  }
  check_type(core, prototype, TypeTest::IsReceiver);
  Node* is_found = core.check(DeoptReason::Proxy, Op::HasPrototype, {value, prototype});
  core.finish_with_boolean(core.split(is_found, Condition::NotEqual, core.integer(0)));
}

void load_value(Core& core, const PropertyAccess& access, const CaseGroup& group) {
  Node* value = load_named(core, access.receiver, group);
  if (access.site.state().kind == AccessKind::InstanceOf) {
    test_instance(core, access.self, value);
  } else if (core.opcode() == Opcode::GetMethod) {
    finish_method_load(core, value);
  } else {
    core.finish(value);
  }
}

void call_accessor(Core& core, const PropertyAccess& access, const CaseGroup& group) {
  const bool is_store = access.value != nullptr;
  Value function = Value::undefined();
  if (const auto* pair = core.constant_as<AccessorPair>(load_named(core, access.receiver, group)))
    function = is_store ? pair->setter.get() : pair->getter.get();
  if (function.is_undefined()) {
    access_generically(core, access);
    return;
  }
  Nodes values{access.self};
  if (is_store) values.push_back(access.value);
  finish_with_call(core, {core.constant(function), std::move(values)});
}

Node* load_array_length(Core& core, Node* array, const Maps& maps) {
  if (std::ranges::all_of(maps, [](const Map* map) { return is_fast(map->elements_kind); }))
    return load_length(core, array);
  return core.load(array, offsetof(JSArray, length_value), Region::Length, types::number);
}

void load_typed_array_length(Core& core, const PropertyAccess& access) {
  Node* length = load_fast_length(core, access.receiver);
  Path is_empty = core.split(length, Condition::NotEqual, core.integer(0));
  core.weigh(is_empty, mir::odds::rare);
  core.finish(length);
  if (!core.resume(std::move(is_empty))) return;
  const Nodes arguments{access.receiver, access.key, core.address_of(&access.site)};
  core.finish(core.call_throwing_helper(cached_load, arguments, types::number));
}

void store_named(Core& core, const PropertyAccess& access, const CaseGroup& group) {
  if (group.shape.location == Location::Cell) {
    store_cell(core, group.model->cell(), access.value);
  } else {
    for (Map* map : group.maps) core.heap().depend_on_field(map, map->find_field(group.model->name));
    const Map* map = group.maps[0];
    const uint32_t index = map->find_field(group.model->name);
    Node* value = checked_for_field(core, access.value, map->field_type(index));
    Node* holder = map->is_in_object(index) ? access.receiver : load_properties(core, access.receiver);
    store_field(core, holder, map, index, value, StoreKind::Overwrites);
  }
  core.finish(nullptr);
}

void add_field(Core& core, const PropertyAccess& access, const CaseGroup& group) {
  Map* target = group.model->target_map();
  const uint32_t index = target->field_count - 1U;
  core.heap().depend_on_field(target, index);
  Node* value = checked_for_field(core, access.value, target->field_type(index));
  Node* holder = access.receiver;
  if (!target->is_in_object(index)) {
    holder = core.graph().make(Op::ReserveFields, {access.receiver, core.constant(target)},
                               Integer{static_cast<int32_t>(index - target->in_object_capacity + 1)});
    holder->writes = {Region::Properties};
    holder->types = types::internal;
    core.add(holder);
  }
  store_field(core, holder, target, index, value, StoreKind::Initializes);
  core.change_map(access.receiver, group.maps, target);
  core.finish(nullptr);
}

}  // namespace

void perform_action(Core& core, const PropertyAccess& access, const CaseGroup& group) {
  switch (group.shape.action) {
    case Action::Load: load_value(core, access, group); break;
    case Action::CallGetter:
    case Action::CallSetter: call_accessor(core, access, group); break;
    case Action::LoadUndefined: core.finish(core.undefined()); break;
    case Action::ArrayLength: core.finish(load_array_length(core, access.receiver, group.maps)); break;
    case Action::StringLength: core.finish(load_count(core, access.receiver)); break;
    case Action::TypedArrayLength: load_typed_array_length(core, access); break;
    case Action::Present: core.finish(core.boolean(true)); break;
    case Action::Absent: core.finish(core.boolean(false)); break;
    case Action::Store: store_named(core, access, group); break;
    case Action::AddField: add_field(core, access, group); break;
    case Action::LoadElement: load_element(core, access, group.shape); break;
    case Action::HasElement: test_element(core, access, group.shape); break;
    case Action::StoreElement: store_element(core, access, group.shape); break;
    case Action::LoadCharacter: load_string_element(core, access, group.shape); break;
    case Action::General: I6_UNREACHABLE();
  }
}

}  // namespace i6::internal::ir::graph_builder
