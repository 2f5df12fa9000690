// Jumps, returns and exceptions.
#include <cmath>

#include "optimizer/graph_builder/instructions/instructions.h"

namespace i6::internal::ir::graph_builder {
namespace {

Completion<Value> catch_exception(Isolate& isolate) { return isolate.catch_exception(); }

Completion<Value> throw_value(Isolate& isolate, Value value, bool is_rethrow) {
  return is_rethrow ? isolate.rethrow(value) : isolate.throw_value(value);
}

}  // namespace

void reduce_jump(Core& core) { core.go_to(core.op<op::Jump>().target); }

void reduce_loop(Core& core) { core.close_loop(core.op<op::Loop>().target); }

void reduce_jump_if_truthy(Core& core) {
  const auto& jump = core.op<op::JumpIfTruthy>();
  Path otherwise = core.split(Op::BranchTruthy, {core.read(jump.source)});
  core.branch_to(std::move(otherwise), jump.sense, jump.target);
}

void reduce_jump_if_same(Core& core) {
  const auto& jump = core.op<op::JumpIfSame>();
  Path otherwise = core.split(Op::BranchSame, {core.read(jump.source), core.read(jump.other)});
  core.branch_to(std::move(otherwise), jump.sense, jump.target);
}

void reduce_jump_if_type(Core& core) {
  const auto& jump = core.op<op::JumpIfType>();
  Path otherwise = core.split(Op::BranchType, {core.read(jump.source)}, static_cast<TypeTest>(jump.test));
  core.branch_to(std::move(otherwise), jump.sense, jump.target);
}

void reduce_switch(Core& core) {
  const auto& jump = core.op<op::Switch>();
  Node* value = core.read(jump.source);
  const int32_t first = core.constant_operand(jump.first).to_smi();
  const std::span<const int32_t> targets = core.at().list();
  const uint32_t next = core.at().next_offset();
  if (value->is_number_constant()) {
    const double index = value->number - first;
    const bool is_listed = index >= 0 && index < jump.count && index == std::trunc(index);
    core.go_to(is_listed ? targets[static_cast<size_t>(index)] : next);
    return;
  }
  Vector<Path> arms =
      core.split_among(core.graph().make(Op::Switch, {value}, Integer{first}), targets.size() + 1);
  for (size_t index = 0; index < arms.size(); ++index) {
    const uint32_t target = index < targets.size() ? targets[index] : next;
    arms[index].block->probability = core.probability_of(target);
    core.resume(std::move(arms[index]));
    core.go_to(target);
  }
}

void reduce_return(Core& core) { core.return_value(core.read(core.op<op::Return>().source)); }

void reduce_throw(Core& core) {
  const auto& thrown = core.op<op::Throw>();
  core.call_runtime(throw_value, {core.read(thrown.source), core.raw(thrown.is_rethrow)});
  core.end_after_throw();
}

void reduce_catch(Core& core) {
  core.set_result(core.call_throwing_helper(catch_exception, {}, types::value));
}

}  // namespace i6::internal::ir::graph_builder
