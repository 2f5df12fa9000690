#include "optimizer/graph_builder/builtins/builtins.h"

namespace i6::internal::ir::graph_builder {
namespace {

BuiltinReducer* reducer_for(Builtin builtin) {
  switch (builtin) {
    case Builtin::None: return nullptr;
#define I6_CASE(name, reducer) \
  case Builtin::name: return reducer;
      I6_BUILTIN_REDUCERS(I6_CASE)
#undef I6_CASE
    default: return is_inlined_view_method(builtin) ? reduce_view_method : nullptr;
  }
}

// These only pass a call or a variable on, so a check that fails in them says nothing about the built-in.
bool makes_no_guesses(Builtin builtin) {
  return builtin == Builtin::FunctionCall || builtin == Builtin::FunctionApply ||
         builtin == Builtin::BoundFunction || builtin == Builtin::ExportGetter;
}

bool may_guess(const Core& core, const CalleeSite* site) {
  if (core.history().builtin_has_failed) return false;
  if (site == nullptr) return core.speculates();
  return !core.isolate().flags.always_opt || !site->count->is_zero();
}

}  // namespace

void attempt_builtin(Core& core, const Invocation& call, Builtin builtin) {
  BuiltinReducer* reducer = reducer_for(builtin);
  if (reducer == nullptr) return;
  if (call.new_target != nullptr && builtin != Builtin::ArrayConstructor) return;
  const bool guesses = !makes_no_guesses(builtin);
  if (guesses && !may_guess(core, call.site)) return;

  const bool was_in_builtin = core.is_in_builtin;
  if (guesses) core.is_in_builtin = true;
  attempt(core, reducer, BuiltinCall{builtin, call.callee, call.new_target, call.values});
  core.is_in_builtin = was_in_builtin;
}

}  // namespace i6::internal::ir::graph_builder
