#include "optimizer/graph_builder/shared/inlining.h"

#include <fmt/core.h>

#include "objects/observer.h"
#include "optimizer/graph_builder/shared/contexts.h"
#include "runtime/errors/places.h"

namespace i6::internal::ir::graph_builder {
namespace {

// Sizes are in units of bytecode.
constexpr uint32_t tiny_size = 30;
constexpr uint32_t small_size = 100;
constexpr uint32_t max_inlined_size_with_loops = 160;
constexpr uint32_t large_code_size = 8000;  // In bytes.
constexpr uint32_t max_inlining_depth = 8;
constexpr size_t max_inlined_arguments = 32;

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
constexpr int min_constant_arguments = 2;

double min_frequency_for(uint32_t size) {
  if (size <= tiny_size) return 0;
  return size <= small_size ? 0.05 : 0.3;
}

// The call of a generator function ends where it is first suspended.
uint32_t size_of_call(const SharedFunction* function) {
  if (!function->is(SharedFunction::IsGenerator)) return function->bytecode->unit_count();
  Decoder at(function->bytecode);
  while (!at.done() && at.opcode() != Opcode::Suspend) at.advance();
  return at.offset();
}

// How many of the functions being walked may be the callee.
uint32_t recursion_depth(const Core& core, const Node* callee, const SharedFunction* shared) {
  uint32_t depth = 0;
  for (const Scope* scope = &core.scope(); scope != nullptr; scope = scope->caller) {
    const bool is_other_closure =
        scope->closure != callee && scope->closure->is_constant() && callee->is_constant();
    if (scope->function == shared && !is_other_closure) ++depth;
  }
  return depth;
}

}  // namespace

const char* reason_not_to_inline(Core& core, const Invocation& call, const SharedFunction* shared,
                                 double frequency) {
  const Bytecode* bytecode = shared->bytecode;
  if (bytecode == nullptr || bytecode->call_count == 0) return "it has never run";
  if (shared->is(SharedFunction::IsAsync)) return "it is async";
  if (shared->is(SharedFunction::NeverOptimize)) return "it must not be optimized";
  if (realm_of(shared) != core.realm()) return "it is of another realm";
  const uint32_t size = size_of_call(shared);
  const bool takes_new_object =
      std::ranges::any_of(call.values, [](const Node* value) { return value->op == Op::Allocate; });
  // Such a copy is specialized: it needs no allocation, or its arithmetic and tests fold.
  const bool is_specialized =
      takes_new_object ||
      std::ranges::count_if(call.values, &Node::is_number_constant) >= min_constant_arguments;
  const bool is_worth_much = is_specialized || call.new_target != nullptr || frequency >= generous_frequency;
  const InliningLimits limits = is_worth_much ? generous_limits : usual_limits;
  if (size > limits.size || call.count() > max_inlined_arguments) return "it is too large";
  if (core.scope().depth == max_inlining_depth) return "the inlining is too deep";
  if (recursion_depth(core, call.callee, shared) > 1) return "it is recursive";
  // Saving one call matters little to a function that does much, and it would use up the budget of what is
  // inside.
  const bool has_large_code =
      shared->optimized_code != nullptr && shared->optimized_code->size > large_code_size;
  if (size > small_size && !is_specialized && !shared->is(SharedFunction::IsGenerator) &&
      (has_large_code || (size > max_inlined_size_with_loops && core.liveness_of(bytecode).has_loops()))) {
    return "it does too much for its call to matter";
  }
  if (frequency < min_frequency_for(size)) return "the call is rare";
  if (core.inlined_size + size > (size > small_size ? limits.budget : limits.budget_for_small))
    return "the budget is used up";
  return nullptr;
}

void report_inlining(const Core& core, SharedFunction* shared, const char* refusal) {
  Isolate& isolate = core.isolate();
  SharedFunction* caller = core.scope().function;
  if (isolate.observer != nullptr)
    isolate.observer->inlining_decided(caller, core.at().offset(), shared, refusal);
  if (isolate.flags.trace_inlining) {
    fmt::print("[inlining] {} at {}: {}{}\n", display_name(shared), locate_place(caller, core.at().offset()),
               refusal == nullptr ? "inlined" : "not inlined: ", refusal == nullptr ? "" : refusal);
  }
}

void inline_call(Core& core, const Invocation& call, SharedFunction* shared, InliningDetails details) {
  core.constant_kept(shared);
  core.inlined_size += size_of_call(shared);
  Node* context = context_of_closure(core, call.callee);
  Scope callee = core.make_scope(shared);
  callee.closure = call.callee;
  callee.new_target = call.new_target != nullptr ? call.new_target : core.undefined();
  callee.constructed = details.constructed;
  callee.arguments.assign(call.values.begin() + 1, call.values.end());
  callee.array_maps = std::move(details.array_maps);
  callee.on_return = details.on_return;
  callee.frequency = details.frequency;
  Nodes values = call.values;
  if (details.constructed != nullptr) values[0] = details.constructed;
  core.walk_inlined(callee, values, context);
}

}  // namespace i6::internal::ir::graph_builder
