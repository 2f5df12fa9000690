#include "optimizer/graph_builder/shared/iterators.h"

#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/elements.h"
#include "optimizer/graph_builder/shared/inlining.h"
#include "runtime/operations/iteration.h"

namespace i6::internal::ir::graph_builder {
namespace {

constexpr uint32_t max_resuming_depth = 6;

constexpr int last_suspended_state = 1;
static_assert(static_cast<int>(JSGenerator::State::SuspendedStart) <= last_suspended_state &&
                  static_cast<int>(JSGenerator::State::SuspendedYield) <= last_suspended_state,
              "One compare tests for both");

// Ends a StepIterator with what its self-hosted function returns, which is the hole at the end.
void finish_step(Flow& flow, Node* value) {
  const auto& step = flow.op<op::StepIterator>();
  flow.drop_checkpoint();
  Path has_value = flow.split(Op::BranchSame, {value, flow.hole()});
  flow.go_to(step.done);
  if (!flow.resume(std::move(has_value))) return;
  flow.set_register(step.result, value);
  flow.go_to(step.stepped);
}

}  // namespace

bool depend_on_plain_iteration(Core& core) {
  PropertyCell* lacks_return = array_iterators_lack_return(core.realm());
  core.heap().depend_on(lacks_return);
  return lacks_return->is_valid() && core.heap().depend_on(core.realm(), Protector::ArrayIterator) &&
         core.heap().depend_on(core.realm(), Protector::ArrayIteratorNext);
}

Node* load_position(Core& core, Node* holder, size_t offset) {
  Node* position = core.load(holder, offset, Region::Other, types::smi);
  position->range = {0, Value::smi_max};
  return to_int32(core, position);
}

void advance_position(Core& core, Node* iterator, size_t offset, Node* position) {
  Node* next = core.emit(Op::IntAdd, {position, core.integer(1)});
  next->range = {1, Value::smi_max};
  next->types = types::smi;
  core.store(iterator, offset, next, Region::Other);
}

ArrayEntry step_array_iterator(Core& core, Vector<Path>& others, Node* iterator, IterationKind kind) {
  const auto load_index = [&] {
    return core.load(iterator, offsetof(JSArrayIterator, index), Region::Other);
  };
  Node* actual_kind = core.load(iterator, offsetof(JSArrayIterator, kind), Region::None);
  core.require(others, core.split(Op::BranchSame, {actual_kind, core.smi(static_cast<int>(kind))}));
  Node* array = core.load(iterator, offsetof(JSArrayIterator, object), Region::Other);
  core.require(others, core.split_on_maps(array, tagged_array_maps(core)));
  core.require(others, core.split(Op::BranchSmi, {load_index()}));
  Node* index = to_int32(core, load_index(), Accepts::Smi);
  core.require(others, core.split(index, Condition::Below, load_length(core, array)));
  Node* element = load_fast_element(core, load_elements(core, array), index, ElementsKind::Holey);
  core.exclude(others, core.split(Op::BranchSame, {element, core.hole()}));
  advance_position(core, iterator, offsetof(JSArrayIterator, index), index);
  return {index, element};
}

bool may_inline_resumption(const Core& core) { return core.scope().depth < max_resuming_depth; }

void inline_resumption(Core& core, Vector<Path>& others, JSFunction* next, Resumption kind, Node* generator,
                       Node* sent) {
  if (!core.has_only_type(generator, Type::Generator))
    core.require(others, core.split(Op::BranchObjectType, {generator}, Type::Generator));
  Node* state = to_int32(core, core.load(generator, offsetof(JSGenerator, state), Region::Other, types::smi));
  core.require(others, core.split(state, Condition::LessOrEqual, core.integer(last_suspended_state)));
  if (!core.is_reachable()) return;
  JSFunction* self_hosted = create_resumption(next, kind);
  inline_call(
      core, {core.constant(self_hosted), {generator, sent}}, self_hosted->shared,
      {.frequency = core.scope().frequency, .on_return = kind == Resumption::ByLoop ? finish_step : nullptr});
}

}  // namespace i6::internal::ir::graph_builder
