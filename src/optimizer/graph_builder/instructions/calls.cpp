// The instructions that call a function. shared/calls.h does the work.
#include "optimizer/graph_builder/shared/calls.h"

#include "optimizer/graph_builder/instructions/instructions.h"

namespace i6::internal::ir::graph_builder {

void reduce_call(Core& core) {
  const auto& call = core.op<op::Call>();
  // A self-hosted function has never run, so its site knows nothing.
  const bool has_feedback = !core.scope().function->is(SharedFunction::IsSelfHosted);
  CalleeSite* site = has_feedback ? &core.site<CalleeSite>(call.site) : nullptr;
  finish_with_call(core, {.callee = core.read(call.callee), .values = core.read_list(), .site = site});
}

void reduce_construct(Core& core) {
  const auto& construct = core.op<op::Construct>();
  Nodes values = core.read_list();
  values[0] = core.undefined();
  finish_with_call(core, {.callee = core.read(construct.callee),
                          .values = std::move(values),
                          .new_target = core.read(construct.new_target),
                          .site = &core.site<CalleeSite>(construct.site)});
}

}  // namespace i6::internal::ir::graph_builder
