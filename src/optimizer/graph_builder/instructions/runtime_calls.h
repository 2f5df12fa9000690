// The runtime functions that CallRuntime need not call.
//
// To add one, give it a row here, and define `Reduction reduce_name(Core& core, const Nodes& values)` in the
// file above that row. The values are its arguments. The call is the general code: see core/reduction.h.
#pragma once

#include "bytecode/runtime_functions.h"
#include "optimizer/graph_builder/core/reduction.h"

namespace i6::internal::ir::graph_builder {

using RuntimeCallReducer = Reduction(Core& core, const Nodes& values);

// X(runtime function, reducer)
// clang-format off
#define I6_RUNTIME_CALL_REDUCERS(X) \
  /* runtime_calls.cpp */ \
  X(GetElement, reduce_get_element) \
  X(PutElement, reduce_append_element) \
  X(AppendElement, reduce_append_element) \
  X(SetLength, reduce_set_length) \
  /* spread.cpp */ \
  X(CallSpread, reduce_call_spread) \
  X(ConstructSpread, reduce_construct_spread) \
  X(AppendIterable, reduce_append_iterable) \
  /* generators.cpp */ \
  X(CreateGenerator, reduce_create_generator) \
  X(DelegateYield, reduce_delegate_yield) \
  X(ResumeGenerator, reduce_resume_generator) \
  X(ResultOfResumption, reduce_result_of_resumption) \
  X(StepOfResumption, reduce_step_of_resumption)
// clang-format on

#define I6_DECLARE(function, reducer) RuntimeCallReducer reducer;
I6_RUNTIME_CALL_REDUCERS(I6_DECLARE)
#undef I6_DECLARE

}  // namespace i6::internal::ir::graph_builder
