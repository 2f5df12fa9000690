// Generators: saving and restoring their registers, and resuming one without going through C++. The runtime
// functions are as those of the same names in runtime/async/generators.h.
#include "runtime/async/generators.h"

#include "bytecode/saved_registers.h"
#include "optimizer/graph_builder/instructions/instructions.h"
#include "optimizer/graph_builder/instructions/runtime_calls.h"
#include "optimizer/graph_builder/shared/allocation.h"

namespace i6::internal::ir::graph_builder {
namespace {

using State = JSGenerator::State;

constexpr uint32_t max_allocated_registers = 60;

Completion<Value> step_of_delegate(Isolate& isolate, Value generator) {
  return step_of_resumption(isolate, generator.as<JSGenerator>(isolate), nothing_yielded);
}

void store_state(Core& core, Node* generator, State state) {
  core.store(generator, offsetof(JSGenerator, state), core.smi(static_cast<int>(state)), Region::Other);
}

void store_sent_value(Core& core, Node* generator, Node* value) {
  core.store(generator, offsetof(JSGenerator, sent_value), value, Region::Other);
}

Node* load_resume_point(Core& core, Node* generator) {
  return core.load(generator, offsetof(JSGenerator, resume_point), Region::Other, types::smi);
}

Node* load_saved_registers(Core& core, Node* generator) {
  return core.load(generator, offsetof(JSGenerator, registers), Region::Other, types::internal);
}

// Goes on where the function has returned, and completes the generator there. Returns the other path.
Path complete_if_returned(Core& core, Node* generator) {
  Node* point = load_resume_point(core, generator);
  Path has_yielded = core.split(Op::BranchSame, {point, core.constant(JSGenerator::running)});
  store_state(core, generator, State::Completed);
  core.store(generator, offsetof(JSGenerator, registers), core.constant(empty_array), Region::Other);
  store_sent_value(core, generator, core.constant(Value()));
  return has_yielded;
}

// Marks the generator as suspended, and goes on where it is in a `yield*`. Returns the other path.
Path suspend_and_test_delegation(Core& core, Node* generator, Node* outcome) {
  store_state(core, generator, State::SuspendedYield);
  return core.split(Op::BranchSame, {outcome, core.constant(nothing_yielded)});
}

}  // namespace

void reduce_resume(Core& core) {
  const auto& resume = core.op<op::Resume>();
  Node* generator = core.read(resume.generator);
  Node* saved = load_saved_registers(core, generator);
  for (int32_t reg = 0; reg < resume.count; ++reg) {
    const bool is_needed = core.scope().liveness.is_live(core.at().next_offset(), reg);
    core.set_register(reg, is_needed ? core.load(saved, FixedArray::offset_of(reg), Region::Other) : nullptr);
  }
  core.set_register(resume.point, load_resume_point(core, generator));
  core.store(generator, offsetof(JSGenerator, resume_point), core.constant(JSGenerator::running),
             Region::Other);
}

void reduce_suspend(Core& core) {
  const auto& suspend = core.op<op::Suspend>();
  Node* generator = core.read(suspend.generator);
  Node* saved = load_saved_registers(core, generator);
  // First, since boxing a number may collect, which clears the saved registers of a running generator.
  core.store(generator, offsetof(JSGenerator, resume_point), core.smi(suspend.point), Region::Other);
  const SavedRegisters table(core.scope().bytecode);
  table.for_each([&](int32_t reg) {
    const bool is_live =
        table.is_saved_at(suspend.point, reg) && core.scope().liveness.is_live(core.at().next_offset(), reg);
    core.store(saved, FixedArray::offset_of(reg), is_live ? core.read(reg) : core.constant(Value()),
               Region::Other);
  });
  core.store(generator, offsetof(JSGenerator, suspend_offset), core.smi(core.at().offset()), Region::Other);
  core.return_value(core.read(suspend.source));
}

void reduce_load_resumed(Core& core) {
  const auto& resumed = core.op<op::LoadResumed>();
  Node* generator = core.read(resumed.generator);
  core.set_register(resumed.value, core.load(generator, offsetof(JSGenerator, sent_value), Region::Other));
  core.set_register(resumed.mode,
                    core.load(generator, offsetof(JSGenerator, resume_mode), Region::Other, types::smi));
}

Reduction reduce_create_generator(Core& core, const Nodes& values) {
  Node* closure = values[0];
  const uint32_t count = core.scope().bytecode->register_count;
  if (count > max_allocated_registers) return Reduction::Declined;
  const Map* map = initial_map_for(core, closure, Type::Generator);
  if (map == nullptr) return Reduction::Declined;
  Node* registers = allocate_fixed_array(core, count);
  Node* generator = allocate_object(core, map);
  core.initialize(generator, offsetof(JSGenerator, function), closure, Region::None);
  core.initialize(generator, offsetof(JSGenerator, registers), registers, Region::Other);
  core.finish(generator);
  return Reduction::Reduced;
}

Reduction reduce_delegate_yield(Core& core, const Nodes& values) {
  store_sent_value(core, values[0], values[1]);
  core.finish(core.constant(nothing_yielded));
  return Reduction::Reduced;
}

Reduction reduce_resume_generator(Core& core, const Nodes& values) {
  Node* generator = values[0];
  store_state(core, generator, State::Executing);
  store_sent_value(core, generator, values[1]);
  Node* mode = core.smi(static_cast<int>(JSGenerator::ResumeMode::Next));
  core.store(generator, offsetof(JSGenerator, resume_mode), mode, Region::Other);
  Node* callee = core.load(generator, offsetof(JSGenerator, function), Region::None, types::function);
  core.finish(
      core.add_call(core.graph().make(Op::Call, {callee, generator, core.undefined()}, KnownCallee{})));
  return Reduction::Reduced;
}

Reduction reduce_result_of_resumption(Core& core, const Nodes& values) {
  Node* generator = values[0];
  Node* outcome = values[1];
  Path has_yielded = complete_if_returned(core, generator);
  Path has_returned = core.switch_to(std::move(has_yielded));
  Path has_value = suspend_and_test_delegation(core, generator, outcome);
  core.finish(core.load(generator, offsetof(JSGenerator, sent_value), Region::Other, types::object));
  core.resume(std::move(has_value));
  Node* is_done = core.join(std::move(has_returned), {core.boolean(true)}, {core.boolean(false)})[0];
  core.finish(allocate_iterator_result(core, outcome, is_done));
  return Reduction::Reduced;
}

Reduction reduce_step_of_resumption(Core& core, const Nodes& values) {
  Node* generator = values[0];
  Node* outcome = values[1];
  Path has_yielded = complete_if_returned(core, generator);
  core.finish(core.hole());
  core.resume(std::move(has_yielded));
  Path has_value = suspend_and_test_delegation(core, generator, outcome);
  core.finish(core.call_runtime(step_of_delegate, {generator}));
  core.resume(std::move(has_value));
  core.finish(outcome);
  return Reduction::Reduced;
}

}  // namespace i6::internal::ir::graph_builder
