// `call`, `apply`, `bind`, and the functions that the engine makes for bound calls and exports.
#include <ranges>

#include "optimizer/graph_builder/builtins/builtins.h"
#include "optimizer/graph_builder/shared/allocation.h"
#include "runtime/calls/bound_call.h"

namespace i6::internal::ir::graph_builder {
namespace {

constexpr size_t max_bound_values = 8;

// The values are `this` and the arguments.
Reduction forward_call(Core& core, Node* target, Nodes values) {
  if (!core.speculates() && core.constant_as<JSCallable>(target) == nullptr) return Reduction::Declined;
  if (values.empty()) values.push_back(core.undefined());
  finish_with_call(core, {target, std::move(values)});
  return Reduction::Reduced;
}

// Most bound functions hold `this` and at most one argument. Those need not go through the built-in.
void call_unknown_bound_function(Core& core, const BuiltinCall& call) {
  Node* bound = core.load(call.callee, offsetof(JSFunction, context), Region::None);
  Node* length = core.load(bound, offsetof(BoundCall, length_word), Region::None);
  for (const uint32_t count : {1U, 2U}) {
    Path other = core.split(Op::BranchSame, {length, core.smi(BoundCall::field_count + count)});
    Nodes values;
    for (uint32_t index = 0; index < count; ++index)
      values.push_back(core.load(bound, BoundCall::offset_of(index), Region::None, types::value));
    values.insert(values.end(), call.arguments().begin(), call.arguments().end());
    Node* target = core.load(bound, offsetof(BoundCall, target), Region::None, types::object);
    finish_with_plain_call(core, {target, std::move(values)}, nullptr);
    core.resume(std::move(other));
  }
  finish_with_plain_call(core, {call.callee, call.values}, nullptr);
}

}  // namespace

Reduction reduce_function_call(Core& core, const BuiltinCall& call) {
  return forward_call(core, call.receiver(), Nodes(call.arguments().begin(), call.arguments().end()));
}

Reduction reduce_function_apply(Core& core, const BuiltinCall& call) {
  Nodes values{call.count() > 0 ? call.argument(0) : core.undefined()};
  const Node* list = call.count() > 1 ? call.argument(1) : core.undefined();
  if (const Nodes* known = values_in(core, list)) {
    values.insert(values.end(), known->begin(), known->end());
  } else if (!list->is_only(types::nullish)) {
    return Reduction::Declined;
  }
  return forward_call(core, call.receiver(), std::move(values));
}

// For a known function whose `length`, `name` and prototype are as it was made.
Reduction reduce_function_bind(Core& core, const BuiltinCall& call) {
  if (call.count() == 0 || call.count() > max_bound_values) return Reduction::Declined;
  const auto* target = core.constant_as<JSFunction>(call.receiver());
  if (target == nullptr || !BoundCall::is_described_by_shared(target)) return Reduction::Declined;
  const auto* shared =
      core.realm()->slot(BoundCall::shared_slot_for(target))->try_as<SharedFunction>(core.isolate());
  const auto* name = target->shared->name->try_as<String>(core.isolate());
  if (shared == nullptr || shared->closure_map->prototype != target->prototype() || name == nullptr ||
      !BoundCall::can_name_after(name) || core.known_maps(call.receiver()) != Maps{target->map()})
    return Reduction::Declined;

  Node* bound = allocate_fixed_array(core, static_cast<uint32_t>(BoundCall::field_count + call.count()));
  const Value length = BoundCall::remaining_length(target->shared, static_cast<int64_t>(call.count()) - 1);
  core.initialize(bound, offsetof(BoundCall, target), call.receiver(), Region::None);
  core.initialize(bound, offsetof(BoundCall, function_length), core.constant(length), Region::None);
  core.initialize(bound, offsetof(BoundCall, target_name), core.constant(name), Region::None);
  for (uint32_t index = 0; index < call.count(); ++index)
    core.initialize(bound, BoundCall::offset_of(index), call.argument(index), Region::None);
  core.finish(allocate_closure(core, shared, bound));
  return Reduction::Reduced;
}

Reduction reduce_bound_function(Core& core, const BuiltinCall& call) {
  const auto* bound = core.constant_as<JSFunction>(call.callee);
  if (bound == nullptr) {
    call_unknown_bound_function(core, call);
    return Reduction::Reduced;
  }
  const auto* captured = bound->context->as<BoundCall>(core.isolate());
  // Chains of bound functions have no limit, but the stack has.
  if (builtin_of(core.isolate(), captured->target.value()) == Builtin::BoundFunction)
    return Reduction::Declined;
  Node* target = core.constant(captured->target.value());
  Nodes values(call.arguments().begin(), call.arguments().end());
  for (const Value value : std::views::reverse(captured->values()))
    values.insert(values.begin(), core.constant(value));
  return forward_call(core, target, std::move(values));
}

Reduction reduce_export_getter(Core& core, const BuiltinCall& call) {
  const auto* getter = core.constant_as<JSFunction>(call.callee);
  if (getter == nullptr) return Reduction::Declined;
  Node* context = core.constant(getter->context);
  core.finish(core.load(context, Context::offset_of(0), core.graph().regions.of_slot(0), types::value));
  return Reduction::Reduced;
}

}  // namespace i6::internal::ir::graph_builder
