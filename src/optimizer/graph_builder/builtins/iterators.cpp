// The methods of iterators and generators. Code that was compiled for older engines calls `next` itself.
#include "optimizer/graph_builder/shared/iterators.h"

#include "optimizer/graph_builder/builtins/builtins.h"
#include "optimizer/graph_builder/shared/allocation.h"

namespace i6::internal::ir::graph_builder {

Reduction reduce_iterator_itself(Core& core, const BuiltinCall& call) {
  core.finish(call.receiver());
  return Reduction::Reduced;
}

Reduction reduce_array_iterator_next(Core& core, const BuiltinCall& call) {
  Vector<Path> others;
  core.require(others, core.split(Op::BranchObjectType, {call.receiver()}, Type::ArrayIterator));
  const ArrayEntry entry = step_array_iterator(core, others, call.receiver(), IterationKind::Values);
  if (core.is_reachable()) core.finish(allocate_iterator_result(core, entry.element, core.boolean(false)));
  core.resume_all(std::move(others));
  return Reduction::Reduced;
}

Reduction reduce_generator_next(Core& core, const BuiltinCall& call) {
  auto* next = core.constant_as<JSFunction>(call.callee);
  if (next == nullptr || !may_inline_resumption(core)) return Reduction::Declined;
  Node* sent = call.count() > 0 ? call.argument(0) : core.undefined();
  Vector<Path> others;
  inline_resumption(core, others, next, Resumption::ByNext, call.receiver(), sent);
  core.resume_all(std::move(others));
  return Reduction::Reduced;
}

}  // namespace i6::internal::ir::graph_builder
