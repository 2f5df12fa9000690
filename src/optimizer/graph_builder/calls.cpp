// Calls, and the decision to inline.
#include <fmt/core.h>

#include "ic/inline_cache.h"
#include "objects/observer.h"
#include "optimizer/graph_builder/builder.h"
#include "runtime/calls/calls.h"
#include "runtime/errors/places.h"
#include "runtime/instructions/runtime_functions.h"
#include "runtime/operations/conversions.h"

namespace i6::internal::ir {
namespace {

// Sizes are in units of bytecode.
constexpr uint32_t tiny_size = 30;
constexpr uint32_t small_size = 100;
constexpr uint32_t max_inlined_size_with_loops = 160;
constexpr uint32_t large_code_size = 8000;  // In bytes.
constexpr uint32_t max_inlining_depth = 8;
constexpr size_t max_inlined_arguments = 32;
constexpr size_t max_callees = 4;

// Most of a large program's calls run once or less for each run of their caller. Inlining them freely costs
// more in compiling, and in the processor's caches, than it saves.
struct InliningLimits {
  uint32_t size;
  uint32_t budget;
  uint32_t budget_for_small;
};
constexpr InliningLimits usual_limits{400, 1200, 2500};
constexpr InliningLimits generous_limits{900, 3000, 7000};
constexpr double generous_frequency = 2;
// A direct call costs more than a general one for as long as its callee is not optimized.
constexpr double min_direct_frequency = 0.05;

double min_frequency_for(uint32_t size) {
  if (size <= tiny_size) return 0;
  return size <= small_size ? 0.05 : 0.3;
}

// For a site that has tried to call what cannot be called.
Completion<Value> require_callable(Isolate& isolate, Value callee) {
  if (!is_callable(isolate, callee)) return throw_not_callable(isolate, callee);
  return Value::undefined();
}

Completion<Value> require_constructor(Isolate& isolate, Value callee) {
  if (!is_constructor(isolate, callee)) return throw_not_constructor(isolate, callee);
  return Value::undefined();
}

bool can_call_directly(const SharedFunction* callee, size_t argument_count) {
  const Bytecode* bytecode = callee->bytecode;
  if (bytecode == nullptr || callee->is(SharedFunction::NeverOptimize) || !has_direct_entry(bytecode))
    return false;
  return argument_count <= bytecode->parameter_count || !bytecode->keeps_arguments();
}

// The call of a generator function ends where it is first suspended.
uint32_t size_of_call(const SharedFunction* function) {
  if (!function->is(SharedFunction::IsGenerator)) return function->bytecode->unit_count();
  Decoder at(function->bytecode);
  while (!at.done() && at.opcode() != Opcode::Suspend) at.advance();
  return at.offset();
}

}  // namespace

void Builder::visit_call() {
  if (scope_->at.opcode() == Opcode::Call) {
    // A self-hosted function has never run, so its site knows nothing.
    const bool has_feedback = !scope_->function->is(SharedFunction::IsSelfHosted);
    call({read(op<op::Call>().callee), read_list(), nullptr,
          has_feedback ? &site<CalleeSite>(op<op::Call>().site) : nullptr});
    return;
  }
  const auto& construct = op<op::Construct>();
  Nodes values = read_list();
  values[0] = constant(Value::undefined());
  call({read(construct.callee), values, read(construct.new_target), &site<CalleeSite>(construct.site)});
}

// If the call comes next, each case of a polymorphic load makes its own, knowing the receiver's map.
void Builder::finish_method_load(Node* method) {
  const uint32_t offset = scope_->at.offset();
  const Decoder next(scope_->bytecode, scope_->at.next_offset());
  const bool is_called_next =
      next.opcode() == Opcode::Call && next.as<op::Call>().callee == op<op::GetMethod>().result;
  if (!is_called_next || !method->is_constant() || scope_->liveness.loop_at(next.offset()) != nullptr) {
    finish(method);
    return;
  }
  set_result(method);
  scope_->at.advance();
  visit_call();
  scope_->at.seek(offset);
}

// Where the phi has this value, the object has a map that it had on a way in with that value.
void Builder::recall_facts(const Node* phi, const Node* choice, Node* object) {
  const Vector<Vector<MapFact>>& ways = facts_behind_[phi];
  Maps maps;
  for (size_t index = 0; index < ways.size(); ++index) {
    if (phi->inputs[index] != choice) continue;
    const auto fact = std::ranges::find(ways[index], object, &MapFact::object);
    if (fact == ways[index].end()) return;
    maps.insert(maps.end(), fact->all().begin(), fact->all().end());
  }
  if (!maps.empty() && std::ranges::all_of(maps, [&](Map* map) { return heap_.depend_on_stability(map); }))
    learn_maps(object, maps);
}

// Narrows the callee by the site's feedback, to one closure or to one function. Returns false if the path
// ends.
bool Builder::speculate_on_callee(Invocation& call, SharedFunction*& shared) {
  const Map::Flag ability = call.new_target != nullptr ? Map::IsConstructor : Map::IsCallable;
  const CacheState state = call.site != nullptr ? state_of(*call.site) : CacheState::Megamorphic;
  if (state == CacheState::Uninitialized && call.site->target->is_zero() && skip_unless_it_runs())
    return false;
  if (state == CacheState::Monomorphic) {
    Node* expected = constant(call.site->target->strong());
    check(DeoptReason::WrongCallee, Op::CheckSame, {call.callee, expected});
    if (call.new_target == call.callee) call.new_target = expected;
    call.callee = expected;
    shared = heap_.constant_as<JSCallable>(expected)->shared;
    return true;
  }
  const bool expects_error = history().has_failed_for(DeoptReason::NotCallable);
  if (expects_error && state != CacheState::Polymorphic) {
    call_helper(call.new_target != nullptr ? require_constructor : require_callable, {call.callee},
                types::undefined, Op::CallRuntime);
    return true;
  }
  check(DeoptReason::NotCallable, Op::CheckMapFlag, {call.callee}, ability);
  if (state == CacheState::Polymorphic) {
    shared = call.site->target->strong().as<SharedFunction>(isolate_);
    check(DeoptReason::WrongCallee, Op::CheckSame,
          {load(call.callee, offsetof(JSCallable, shared), Region::None), constant(shared)});
  }
  return true;
}

void Builder::call(Invocation call) {
  const auto can_serve = [&](const Node* callee) {
    const auto* function = heap_.constant_as<JSCallable>(callee);
    return function != nullptr && (call.new_target == nullptr || function->map()->is(Map::IsConstructor));
  };
  // A polymorphic method load leaves a phi of its functions. Each gets a call of its own, to inline.
  const std::span<Node*> choices = call.callee->inputs;
  if (call.callee->op == Op::Phi && !call.callee->block->is_bytecode_loop && call.new_target == nullptr &&
      choices.size() <= max_callees && std::ranges::all_of(choices, can_serve)) {
    Node* phi = call.callee;
    Nodes distinct;
    std::ranges::copy_if(choices, std::back_inserter(distinct),
                         [&](Node* choice) { return std::ranges::find(distinct, choice) == distinct.end(); });
    for (Node* choice : distinct) {
      Path other = choice == distinct.back() ? Path{} : split(Op::BranchSame, {phi, choice});
      call.callee = choice;
      recall_facts(phi, choice, call.values[0]);
      call_function(call, heap_.constant_as<JSCallable>(choice)->shared);
      resume(std::move(other));
    }
    return;
  }
  SharedFunction* shared = nullptr;
  if (can_serve(call.callee)) {
    if (call.site != nullptr && call.site->target->is_zero() && skip_unless_it_runs()) return;
    shared = heap_.constant_as<JSCallable>(call.callee)->shared;
  } else if (const auto created = functions_of_.find(call.callee);
             created != functions_of_.end() && call.new_target == nullptr) {
    shared = created->second;
  } else if (!speculate_on_callee(call, shared)) {
    return;
  }
  if (shared == nullptr) {
    emit_call(call, nullptr);
  } else {
    call_function(call, shared);
  }
}

// The map of the objects that `new` makes for this new.target, if that is certain.
Map* Builder::initial_map_for(Node* new_target, Type type) {
  const auto* function = heap_.constant_as<JSFunction>(new_target);
  Map* map = function != nullptr ? function->initial_map.get() : nullptr;
  if (map == nullptr || map->type != type) return nullptr;
  while (map->is(Map::IsTrackingSlack)) map->count_instance();
  heap_.depend_on(map->dependents);
  return map;
}

const char* Builder::reason_not_to_inline(const Invocation& call, const SharedFunction* shared,
                                          double frequency) {
  const Bytecode* bytecode = shared->bytecode;
  if (bytecode == nullptr || bytecode->call_count == 0) return "it has never run";
  if (shared->is(SharedFunction::IsAsync)) return "it is async";
  if (shared->is(SharedFunction::NeverOptimize)) return "it must not be optimized";
  if (realm_of(shared) != realm()) return "it is of another realm";
  const uint32_t size = size_of_call(shared);
  const bool takes_new_object =
      std::ranges::any_of(call.values, [](const Node* value) { return value->op == Op::Allocate; });
  const bool may_avoid_allocation = takes_new_object || call.new_target != nullptr;
  const InliningLimits limits =
      may_avoid_allocation || frequency >= generous_frequency ? generous_limits : usual_limits;
  if (size > limits.size || call.count() > max_inlined_arguments) return "it is too large";
  if (scope_->depth == max_inlining_depth) return "the inlining is too deep";
  uint32_t recursion = 0;
  for (const Scope* scope = scope_; scope != nullptr; scope = scope->caller) {
    const bool is_other_closure =
        scope->closure != call.callee && scope->closure->is_constant() && call.callee->is_constant();
    recursion += scope->function == shared && !is_other_closure ? 1 : 0;
  }
  if (recursion > 1) return "it is recursive";
  // Saving one call matters little to a function that does much, and it would use up the budget of what is
  // inside.
  const bool has_large_code =
      shared->optimized_code != nullptr && shared->optimized_code->size > large_code_size;
  if (size > small_size && !takes_new_object && !shared->is(SharedFunction::IsGenerator) &&
      (has_large_code || (size > max_inlined_size_with_loops && liveness_of(bytecode).has_loops()))) {
    return "it does too much for its call to matter";
  }
  if (frequency < min_frequency_for(size)) return "the call is rare";
  if (inlined_size_ + size > (size > small_size ? limits.budget : limits.budget_for_small))
    return "the budget is used up";
  return nullptr;
}

void Builder::call_function(const Invocation& call, SharedFunction* shared) {
  if (shared->is(SharedFunction::IsNative)) {
    if (realm_of(shared) != realm() || !inline_builtin(call, shared->builtin)) emit_call(call, shared);
    return;
  }
  // A count of calls is shared by all the callers that a function is inlined into, and so is only a hint.
  const double runs = std::max<uint32_t>(scope_->bytecode->call_count, 1);
  const double frequency =
      scope_->frequency * (call.site != nullptr ? call.site->count->to_count() / runs : 1);
  const char* refusal = reason_not_to_inline(call, shared, frequency);
  const bool needs_receiver = call.new_target != nullptr && !shared->is(SharedFunction::CreatesOwnReceiver);
  const Map* initial_map = refusal == nullptr && needs_receiver ? initial_map_for(call.new_target) : nullptr;
  if (refusal == nullptr && needs_receiver && initial_map == nullptr) refusal = "new.target is not known";
  if (isolate_.observer != nullptr)
    isolate_.observer->inlining_decided(scope_->function, scope_->at.offset(), shared, refusal);
  if (isolate_.flags.trace_inlining) {
    fmt::print("[inlining] {} at {}: {}{}\n", display_name(shared),
               locate_place(scope_->function, scope_->at.offset()),
               refusal == nullptr ? "inlined" : "not inlined: ", refusal == nullptr ? "" : refusal);
  }
  if (refusal != nullptr) {
    const bool will_be_optimized = shared->optimized_code != nullptr || frequency >= min_direct_frequency;
    if (will_be_optimized && !needs_receiver && can_call_directly(shared, call.count())) {
      emit_direct_call(call, shared);
    } else {
      emit_call(call, shared);
    }
    return;
  }
  // A state from before the allocation spares the deoptimizer from rebuilding the object.
  if (needs_receiver) checkpoint();
  inline_call(call, shared, needs_receiver ? allocate_object(initial_map) : nullptr, frequency);
}

void Builder::emit_call(const Invocation& call, const SharedFunction* shared) {
  Nodes inputs{call.callee, call.new_target != nullptr ? call.new_target : constant(Value::undefined())};
  inputs.insert(inputs.end(), call.values.begin(), call.values.end());
  const bool creates_receiver =
      call.new_target != nullptr && (shared == nullptr || !shared->is(SharedFunction::CreatesOwnReceiver));
  Node* node = nullptr;
  if (creates_receiver) {
    node = graph_.make(Op::Construct, inputs);
  } else if (shared == nullptr) {
    node = graph_.make(Op::Call, inputs, KnownCallee{});
  } else if (shared->is(SharedFunction::IsNative)) {
    node = graph_.make(Op::CallNative, inputs, CFunction{shared->native});
  } else {
    node = graph_.make(Op::Call, inputs, KnownCallee{constant_kept(shared)->offset()});
  }
  node->types = call.new_target != nullptr ? types::object : types::value;
  finish(add_call(node));
}

void Builder::emit_direct_call(const Invocation& call, SharedFunction* shared) {
  shared->flags |= SharedFunction::KeepsBytecode;
  const Bytecode* bytecode = constant_kept(shared)->bytecode;
  Node* undefined = constant(Value::undefined());
  Nodes values = call.values;
  values.resize(bytecode->parameter_count + 1, undefined);
  Nodes inputs{call.callee, call.new_target != nullptr ? call.new_target : undefined};
  inputs.insert(inputs.end(), values.begin(), values.end());
  Node* node = graph_.make(Op::CallDirect, inputs,
                           DirectCall{.shared = shared->offset(),
                                      .argument_count = static_cast<uint16_t>(call.count()),
                                      .passes_new_target = shared->takes_new_target(),
                                      .passes_count = bytecode->keeps_arguments()});
  node->types = call.new_target != nullptr ? types::object : types::value;
  finish(add_call(node));
}

void Builder::inline_call(const Invocation& call, SharedFunction* shared, Node* constructed, double frequency,
                          const Maps& array_maps) {
  const Bytecode* bytecode = constant_kept(shared)->bytecode;
  inlined_size_ += size_of_call(shared);
  Node* context = nullptr;
  if (const auto* function = heap_.constant_as<JSFunction>(call.callee)) {
    context = constant(function->context);
  } else {
    const auto created = contexts_of_.find(call.callee);
    context = created != contexts_of_.end() ? created->second
                                            : load(call.callee, offsetof(JSFunction, context), Region::None);
  }
  shared->flags |= SharedFunction::KeepsBytecode;
  Scope callee{.function = shared,
               .bytecode = bytecode,
               .liveness = liveness_of(bytecode),
               .counts = counts_of(shared),
               .at = Decoder(bytecode),
               .closure = call.callee,
               .new_target = call.new_target != nullptr ? call.new_target : constant(Value::undefined()),
               .constructed = constructed,
               .arguments = {call.values.begin() + 1, call.values.end()},
               .array_maps = array_maps,
               .caller = scope_,
               .caller_state = capture_state(true),
               .caller_registers = path_.registers,
               .depth = scope_->depth + 1,
               .frequency = frequency};
  Nodes values = call.values;
  if (constructed != nullptr) values[0] = constructed;
  // The checks in a self-hosted function are guesses about the built-in's call.
  const bool was_in_builtin =
      std::exchange(is_in_builtin_, is_in_builtin_ && shared->is(SharedFunction::IsSelfHosted));
  enter_function(callee, values, context);
  scope_ = &callee;
  walk(0);
  scope_ = callee.caller;
  is_in_builtin_ = was_in_builtin;
}

void Builder::visit_runtime_call() {
  const auto function = static_cast<RuntimeFunction>(op<op::CallRuntime>().function);
  const Nodes values = read_list();
  if (expand_spread(function, values) || expand_resumption(function, values)) return;
  switch (function) {
    case RuntimeFunction::GetElement:
      set_result(load_present_element(values[0], scope_->array_maps, to_int32(values[1])));
      return;
    case RuntimeFunction::SetLength: return;  // No element has been skipped.
    case RuntimeFunction::PutElement:
    case RuntimeFunction::AppendElement:
      append(values[0], values.back(),
             {realm()->array_map(ElementsKind::Packed), realm()->array_map(ElementsKind::PackedSmi),
              realm()->array_map(ElementsKind::PackedDouble)});
      return;
    default: break;
  }
  Node* result = call_runtime(runtime_call_for(function), {list_address(), raw(std::ssize(values))}, values);
  set_result(result);
  if (function >= RuntimeFunction::ThrowError) terminate(graph_.make(Op::Unreachable));
}

}  // namespace i6::internal::ir
