// Generators: resuming one without going through C++, and saving and restoring its registers.
#include "runtime/async/generators.h"

#include "bytecode/saved_registers.h"
#include "optimizer/graph_builder/builder.h"
#include "optimizer/graph_builder/self_hosted.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal::ir {
namespace {

using State = JSGenerator::State;

constexpr uint32_t max_resuming_depth = 6;

constexpr Value word_for(State state) { return Value::smi(static_cast<int>(state)); }

Completion<Value> step_of_delegate(Isolate& isolate, Value generator) {
  return step_of_resumption(isolate, generator.as<JSGenerator>(isolate), nothing_yielded);
}

}  // namespace

// Finishes the instruction if the generator is one, and is suspended. Elsewhere it goes on.
void Builder::inline_resumption(Vector<Path> others, JSFunction* next, Resumption kind, Node* generator,
                                Node* sent) {
  if (!has_only_type(generator, Type::Generator))
    require(others, split(Op::BranchObjectType, {generator}, Type::Generator));
  Node* state = to_int32(load(generator, offsetof(JSGenerator, state), Region::Other, types::smi));
  require(others, split(state, Condition::LessOrEqual, integer(static_cast<int>(State::SuspendedYield))));
  if (is_reachable()) {
    JSFunction* self_hosted = create_resumption(next, kind);
    inline_call({constant(self_hosted), {generator, sent}}, self_hosted->shared, nullptr, scope_->frequency);
  }
  merge(std::move(others), scope_->at.offset());
}

bool Builder::inline_generator_method(const Invocation& call, Builtin builtin) {
  auto* next = heap_.constant_as<JSFunction>(call.callee);
  if (builtin == Builtin::GeneratorNext && next != nullptr && scope_->depth < max_resuming_depth)
    inline_resumption({}, next, Resumption::ByNext, call.values[0],
                      call.count() == 0 ? constant(Value::undefined()) : call.values[1]);
  return false;
}

void Builder::step_generator() {
  const auto& step = op<op::StepIterator>();
  const Value next = peek_property(realm()->intrinsic(Intrinsic::GeneratorPrototype), names::next);
  if (builtin_of(isolate_, next) != Builtin::GeneratorNext || scope_->depth >= max_resuming_depth) return;
  Node* generator = read(step.iterator);
  Vector<Path> others;
  require(others, split(Op::BranchSame, {read(step.next), constant(next)}));
  inline_resumption(std::move(others), next.as<JSFunction>(isolate_), Resumption::ByLoop, generator,
                    constant(Value::undefined()));
}

// As `create_generator`. Null if its map is not certain.
Node* Builder::allocate_generator(Node* closure) {
  constexpr uint32_t max_registers = 60;
  const uint32_t count = scope_->bytecode->register_count;
  const Map* map = count <= max_registers ? initial_map_for(closure, Type::Generator) : nullptr;
  if (map == nullptr) return nullptr;
  Node* registers = allocate(FixedArray::own_map.as<Map>(isolate_), FixedArray::offset_of(count),
                             constant(Value::smi(count)));
  Node* generator = allocate_object(map);
  initialize(generator, offsetof(JSGenerator, function), closure, Region::None);
  initialize(generator, offsetof(JSGenerator, registers), registers, Region::Other);
  return generator;
}

// As `resume_generator` and the functions that follow it in runtime/async/generators.h. Returns false for any
// other.
bool Builder::expand_resumption(RuntimeFunction function, const Nodes& values) {
  const auto set = [&](size_t offset, Node* value) {
    store(values[0], static_cast<int32_t>(offset), value, Region::Other);
  };
  if (Node* generator =
          function == RuntimeFunction::CreateGenerator ? allocate_generator(values[0]) : nullptr) {
    set_result(generator);
    return true;
  }
  if (function == RuntimeFunction::DelegateYield) {
    set(offsetof(JSGenerator, sent_value), values[1]);
    set_result(constant(nothing_yielded));
    return true;
  }
  if (function == RuntimeFunction::ResumeGenerator) {
    set(offsetof(JSGenerator, state), constant(word_for(State::Executing)));
    set(offsetof(JSGenerator, sent_value), values[1]);
    set(offsetof(JSGenerator, resume_mode),
        constant(Value::smi(static_cast<int>(JSGenerator::ResumeMode::Next))));
    Node* callee = load(values[0], offsetof(JSGenerator, function), Region::None, types::function);
    set_result(
        add_call(graph_.make(Op::Call, {callee, values[0], constant(Value::undefined())}, KnownCallee{})));
    return true;
  }
  const bool wants_result = function == RuntimeFunction::ResultOfResumption;
  if (!wants_result && function != RuntimeFunction::StepOfResumption) return false;

  Node* point = load(values[0], offsetof(JSGenerator, resume_point), Region::Other, types::smi);
  Path has_yielded = split(Op::BranchSame, {point, constant(JSGenerator::running)});
  set(offsetof(JSGenerator, state), constant(word_for(State::Completed)));
  set(offsetof(JSGenerator, registers), constant(empty_array));
  set(offsetof(JSGenerator, sent_value), constant(Value()));
  if (!wants_result) finish(constant(Value::hole()));
  Path has_returned = std::exchange(path_, std::move(has_yielded));

  set(offsetof(JSGenerator, state), constant(word_for(State::SuspendedYield)));
  Path has_value = split(Op::BranchSame, {values[1], constant(nothing_yielded)});
  finish(wants_result ? load(values[0], offsetof(JSGenerator, sent_value), Region::Other, types::object)
                      : call_runtime(step_of_delegate, {values[0]}));
  resume(std::move(has_value));
  if (!wants_result) {
    finish(values[1]);
    return true;
  }
  Node* is_done =
      join(std::move(has_returned), {constant(Value::boolean(true))}, {constant(Value::boolean(false))})[0];
  finish(allocate_record(realm()->map(RealmMap::IteratorResult), {values[1], is_done}));
  return true;
}

void Builder::resume_generator() {
  const auto& resume = op<op::Resume>();
  Node* generator = read(resume.generator);
  Node* saved = load(generator, offsetof(JSGenerator, registers), Region::Other, types::internal);
  for (int32_t reg = 0; reg < resume.count; ++reg) {
    const bool is_needed = scope_->liveness.is_live(scope_->at.next_offset(), reg);
    path_.registers[reg] =
        is_needed ? load(saved, static_cast<int32_t>(FixedArray::offset_of(reg)), Region::Other) : nullptr;
  }
  path_.registers[resume.point] =
      load(generator, offsetof(JSGenerator, resume_point), Region::Other, types::smi);
  store(generator, offsetof(JSGenerator, resume_point), constant(JSGenerator::running), Region::Other);
}

void Builder::suspend_generator() {
  const auto& suspend = op<op::Suspend>();
  Node* generator = read(suspend.generator);
  Node* saved = load(generator, offsetof(JSGenerator, registers), Region::Other, types::internal);
  // First, since boxing a number may collect, which clears the saved registers of a generator that is running.
  store(generator, offsetof(JSGenerator, resume_point), constant(Value::smi(suspend.point)), Region::Other);
  const SavedRegisters table(scope_->bytecode);
  table.for_each([&](int32_t reg) {
    const bool is_live =
        table.is_saved_at(suspend.point, reg) && scope_->liveness.is_live(scope_->at.next_offset(), reg);
    store(saved, static_cast<int32_t>(FixedArray::offset_of(reg)), is_live ? read(reg) : constant(Value()),
          Region::Other);
  });
  store(generator, offsetof(JSGenerator, suspend_offset), constant(Value::smi(scope_->at.offset())),
        Region::Other);
  return_value(read(suspend.source));
}

}  // namespace i6::internal::ir
