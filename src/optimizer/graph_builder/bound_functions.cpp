// Making bound functions, and calling those that are not constants.
#include "optimizer/graph_builder/builder.h"
#include "runtime/calls/bound_call.h"

namespace i6::internal::ir {

// For a known function whose `length`, `name` and prototype are as it was made.
bool Builder::inline_bind(const Invocation& call, Builtin builtin) {
  constexpr size_t max_count = 8;
  if (builtin != Builtin::FunctionBind || call.count() == 0 || call.count() > max_count) return false;
  const auto* target = heap_.constant_as<JSFunction>(call.values[0]);
  if (target == nullptr || !BoundCall::is_described_by_shared(target)) return false;
  const auto* shared = realm()->slot(BoundCall::shared_slot_for(target))->try_as<SharedFunction>(isolate_);
  const auto* name = target->shared->name->try_as<String>(isolate_);
  if (shared == nullptr || shared->closure_map->prototype != target->prototype() || name == nullptr ||
      !BoundCall::can_name_after(name) || known_maps(call.values[0]) != Maps{target->map()})
    return false;

  const auto count = static_cast<uint32_t>(BoundCall::field_count + call.count());
  Node* bound = allocate(FixedArray::own_map.as<Map>(isolate_), FixedArray::offset_of(count),
                         constant(Value::smi(count)));
  const Value length = BoundCall::remaining_length(target->shared, static_cast<int64_t>(call.count()) - 1);
  initialize(bound, offsetof(BoundCall, target), call.values[0], Region::None);
  initialize(bound, offsetof(BoundCall, function_length), constant(length), Region::None);
  initialize(bound, offsetof(BoundCall, target_name), constant(name), Region::None);
  for (uint32_t index = 0; index < call.count(); ++index)
    initialize(bound, BoundCall::offset_of(index), call.values[index + 1], Region::None);
  finish(allocate_closure(shared, bound));
  return true;
}

// Most bound functions hold `this` and at most one argument. Those need not go through the built-in.
void Builder::call_unknown_bound_function(const Invocation& call) {
  Node* bound = load(call.callee, offsetof(JSFunction, context), Region::None);
  Node* length = load(bound, offsetof(BoundCall, length_word), Region::None);
  for (const uint32_t count : {1U, 2U}) {
    Path other = split(Op::BranchSame, {length, constant(Value::smi(BoundCall::field_count + count))});
    Nodes values;
    for (uint32_t index = 0; index < count; ++index)
      values.push_back(load(bound, BoundCall::offset_of(index), Region::None, types::value));
    values.insert(values.end(), call.values.begin() + 1, call.values.end());
    emit_call({load(bound, offsetof(BoundCall, target), Region::None, types::object), values}, nullptr);
    resume(std::move(other));
  }
  emit_call(call, nullptr);
}

}  // namespace i6::internal::ir
