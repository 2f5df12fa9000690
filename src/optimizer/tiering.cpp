#include "optimizer/tiering.h"

#include "baseline/baseline.h"
#include "interpreter/interpreter.h"

namespace i6::internal {

Value tier_up(Isolate& isolate, SharedFunction* function, Frame* running_loop) {
  if (!function->is(SharedFunction::HasBudget) && !isolate.flags.always_baseline) {
    function->flags |= SharedFunction::HasBudget;
    function->budget = 4000 + (entry_cost(function->bytecode) * 24);
    return Value::hole();
  }
  function->budget = INT32_MAX;
  if (function->baseline_code != nullptr || !compile_baseline(isolate, function)) return Value::hole();
  return running_loop != nullptr ? enter_baseline_loop(isolate, running_loop) : Value::hole();
}

}  // namespace i6::internal
