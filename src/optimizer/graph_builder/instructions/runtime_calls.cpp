// CallRuntime, and the runtime functions of the self-hosted loops over arrays.
#include "optimizer/graph_builder/instructions/runtime_calls.h"

#include "optimizer/graph_builder/instructions/instructions.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/elements.h"
#include "runtime/instructions/runtime_functions.h"

namespace i6::internal::ir::graph_builder {
namespace {

RuntimeCallReducer* reducer_for(RuntimeFunction function) {
  switch (function) {
#define I6_CASE(name, reducer) \
  case RuntimeFunction::name: return reducer;
    I6_RUNTIME_CALL_REDUCERS(I6_CASE)
#undef I6_CASE
    default: return nullptr;
  }
}

}  // namespace

void reduce_call_runtime(Core& core) {
  const auto function = static_cast<RuntimeFunction>(core.op<op::CallRuntime>().function);
  const Nodes values = core.read_list();
  if (RuntimeCallReducer* reducer = reducer_for(function)) attempt(core, reducer, values);
  if (!core.is_reachable()) return;
  const Nodes arguments{core.list_address(), core.raw(std::ssize(values))};
  core.set_result(core.call_runtime(runtime_call_for(function), arguments, values));
  if (never_returns(function)) core.end_after_throw();
}

Reduction reduce_get_element(Core& core, const Nodes& values) {
  core.finish(load_present_element(core, values[0], core.scope().array_maps, to_int32(core, values[1])));
  return Reduction::Reduced;
}

// No element has been skipped, so PutElement appends too.
Reduction reduce_append_element(Core& core, const Nodes& values) {
  const Maps maps =
      array_maps(core, {ElementsKind::Packed, ElementsKind::PackedSmi, ElementsKind::PackedDouble});
  finish_with_append(core, values[0], values.back(), maps);
  return Reduction::Reduced;
}

// For the same reason, the length is right already. Nothing reads the result.
Reduction reduce_set_length(Core& core, const Nodes& /*values*/) {
  core.go_to(core.at().next_offset());
  return Reduction::Reduced;
}

}  // namespace i6::internal::ir::graph_builder
