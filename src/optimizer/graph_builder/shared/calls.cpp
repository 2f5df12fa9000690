#include "optimizer/graph_builder/shared/calls.h"

#include "ic/inline_cache.h"
#include "optimizer/graph_builder/builtins/builtins.h"
#include "optimizer/graph_builder/shared/allocation.h"
#include "optimizer/graph_builder/shared/contexts.h"
#include "optimizer/graph_builder/shared/direct_calls.h"
#include "optimizer/graph_builder/shared/inlining.h"
#include "runtime/calls/calls.h"
#include "runtime/operations/conversions.h"

namespace i6::internal::ir::graph_builder {
namespace {

constexpr size_t max_callees = 4;
// A direct call costs more than a general one for as long as its callee is not optimized.
constexpr double min_direct_frequency = 0.05;

// For a site that has tried to call what cannot be called.
Completion<Value> require_callable(Isolate& isolate, Value callee) {
  if (!is_callable(isolate, callee)) return throw_not_callable(isolate, callee);
  return Value::undefined();
}

Completion<Value> require_constructor(Isolate& isolate, Value callee) {
  if (!is_constructor(isolate, callee)) return throw_not_constructor(isolate, callee);
  return Value::undefined();
}

// A count of calls is shared by all the callers that a function is inlined into, and so is only a hint.
double frequency_of(const Core& core, const Invocation& call) {
  const double runs = std::max<uint32_t>(core.scope().bytecode->call_count, 1);
  return core.scope().frequency * (call.site != nullptr ? call.site->count->to_count() / runs : 1);
}

void call_function(Core& core, const Invocation& call, SharedFunction* shared) {
  if (shared->is(SharedFunction::IsNative)) {
    if (realm_of(shared) == core.realm()) attempt_builtin(core, call, shared->builtin);
    if (core.is_reachable()) finish_with_plain_call(core, call, shared);
    return;
  }
  const double frequency = frequency_of(core, call);
  const bool needs_receiver = call.new_target != nullptr && !shared->is(SharedFunction::CreatesOwnReceiver);
  const char* refusal = reason_not_to_inline(core, call, shared, frequency);
  const Map* initial_map = nullptr;
  if (refusal == nullptr && needs_receiver) {
    initial_map = initial_map_for(core, call.new_target);
    if (initial_map == nullptr) refusal = "new.target is not known";
  }
  report_inlining(core, shared, refusal);

  if (refusal == nullptr) {
    Node* constructed = nullptr;
    if (needs_receiver) {
      // A state from before the allocation spares the deoptimizer from rebuilding the object.
      core.checkpoint();
      constructed = allocate_object(core, initial_map);
    }
    inline_call(core, call, shared, {.frequency = frequency, .constructed = constructed});
    return;
  }
  const bool will_be_optimized = shared->optimized_code != nullptr || frequency >= min_direct_frequency;
  if (will_be_optimized && !needs_receiver && can_call_directly(shared, call)) {
    finish_with_direct_call(core, call, shared);
  } else {
    finish_with_plain_call(core, call, shared);
  }
}

// Null unless the callee is a constant that can be called in this way.
SharedFunction* function_of_constant(const Core& core, const Invocation& call, const Node* callee) {
  const auto* function = core.constant_as<JSCallable>(callee);
  if (function == nullptr || (call.new_target != nullptr && !function->map()->is(Map::IsConstructor)))
    return nullptr;
  return function->shared;
}

// A polymorphic method load leaves a phi of its functions.
bool has_few_choices(const Core& core, const Invocation& call) {
  const Node* phi = call.callee;
  const auto is_known = [&](const Node* choice) {
    return function_of_constant(core, call, choice) != nullptr;
  };
  return phi->op == Op::Phi && !phi->block->is_bytecode_loop && call.new_target == nullptr &&
         phi->inputs.size() <= max_callees && std::ranges::all_of(phi->inputs, is_known);
}

// Each gets a call of its own, to inline.
void call_each_choice(Core& core, Invocation& call) {
  Node* phi = call.callee;
  Nodes distinct;
  for (Node* choice : phi->inputs) {
    if (std::ranges::find(distinct, choice) == distinct.end()) distinct.push_back(choice);
  }
  for (Node* choice : distinct) {
    Path other;
    if (choice != distinct.back()) other = core.split(Op::BranchSame, {phi, choice});
    call.callee = choice;
    core.recall_facts(phi, choice, call.values[0]);
    call_function(core, call, function_of_constant(core, call, choice));
    core.resume(std::move(other));
  }
}

// Narrows the callee by the site's feedback, to one closure or to one function.
void call_by_feedback(Core& core, Invocation& call) {
  const CacheState state = call.site != nullptr ? state_of(*call.site) : CacheState::Megamorphic;
  if (state == CacheState::Uninitialized && call.site->target->is_zero() && core.skip_unless_it_runs())
    return;
  if (state == CacheState::Monomorphic) {
    Node* expected = core.constant(call.site->target->strong());
    core.check(DeoptReason::WrongCallee, Op::CheckSame, {call.callee, expected});
    if (call.new_target == call.callee) call.new_target = expected;
    call.callee = expected;
    call_function(core, call, core.constant_as<JSCallable>(expected)->shared);
    return;
  }
  const bool constructs = call.new_target != nullptr;
  const Map::Flag ability = constructs ? Map::IsConstructor : Map::IsCallable;
  if (state == CacheState::Polymorphic) {
    core.check(DeoptReason::NotCallable, Op::CheckMapFlag, {call.callee}, ability);
    auto* shared = call.site->target->strong().as<SharedFunction>(core.isolate());
    Node* actual = core.load(call.callee, offsetof(JSCallable, shared), Region::None);
    core.check(DeoptReason::WrongCallee, Op::CheckSame, {actual, core.constant(shared)});
    call_function(core, call, shared);
    return;
  }
  if (core.history().has_failed_for(DeoptReason::NotCallable)) {
    core.call_throwing_helper(constructs ? require_constructor : require_callable, {call.callee},
                              types::undefined);
  } else {
    core.check(DeoptReason::NotCallable, Op::CheckMapFlag, {call.callee}, ability);
  }
  finish_with_plain_call(core, call, nullptr);
}

}  // namespace

Nodes Invocation::inputs(Core& core) const {
  Nodes all{callee, new_target != nullptr ? new_target : core.undefined()};
  all.insert(all.end(), values.begin(), values.end());
  return all;
}

void finish_with_call(Core& core, Invocation call) {
  if (has_few_choices(core, call)) {
    call_each_choice(core, call);
    return;
  }
  if (SharedFunction* shared = function_of_constant(core, call, call.callee)) {
    if (call.site != nullptr && call.site->target->is_zero() && core.skip_unless_it_runs()) return;
    call_function(core, call, shared);
    return;
  }
  SharedFunction* created = function_of_new_closure(core, call.callee);
  if (created != nullptr && call.new_target == nullptr) {
    call_function(core, call, created);
  } else {
    call_by_feedback(core, call);
  }
}

void finish_with_plain_call(Core& core, const Invocation& call, const SharedFunction* shared) {
  const Nodes inputs = call.inputs(core);
  const bool creates_receiver =
      call.new_target != nullptr && (shared == nullptr || !shared->is(SharedFunction::CreatesOwnReceiver));
  Node* node = nullptr;
  if (creates_receiver) {
    node = core.graph().make(Op::Construct, inputs);
  } else if (shared == nullptr) {
    node = core.graph().make(Op::Call, inputs, KnownCallee{});
  } else if (shared->is(SharedFunction::IsNative)) {
    node = core.graph().make(Op::CallNative, inputs, CFunction{shared->native});
  } else {
    node = core.graph().make(Op::Call, inputs, KnownCallee{core.constant_kept(shared)->offset()});
  }
  node->types = call.result_types();
  core.finish(core.add_call(node));
}

}  // namespace i6::internal::ir::graph_builder
