// Generators and async functions. runtime/async/generators.h has the other half of each sequence.
//
// A resumed call starts at the top and switches on the point that it was suspended at. To reach a point in a
// loop, it goes to the loop's header and switches again, so that the loop keeps its single entry.
#include "bytecode/generator/function_generator.h"

namespace i6::internal {
namespace {

using ResumeMode = JSGenerator::ResumeMode;

constexpr Value mode_value(ResumeMode mode) { return Value::smi(static_cast<int32_t>(mode)); }

}  // namespace

void FunctionGenerator::dispatch_resumption() {
  generator_ = new_register(RegisterUse::Variable);
  resume_point_ = new_register(RegisterUse::Variable);
  const Label start = new_label();
  emit(Opcode::LoadNewTarget, {generator_});
  jump_if_same(generator_, Value::undefined(), true, start);
  builder_.emit_resume(resume_point_, generator_);
  dispatches_.push_back({builder_.emit_switch(resume_point_, 0), {}});
  emit(Opcode::Return, {undefined()});  // The Switch covers every point.
  bind(start);
  move(resume_point_, constant(JSGenerator::running));
}

void FunctionGenerator::create_generator(RuntimeFunction function) {
  emit(Opcode::LoadCallee, {generator_});
  call_runtime(generator_, function, {generator_});
}

void FunctionGenerator::suspend(Operand source) {
  if (!builder_.is_reachable()) return;
  const Label resumed = new_label();
  for (size_t index = 0; index < dispatches_.size(); ++index) {
    builder_.add_target(dispatches_[index].table,
                        index + 1 < dispatches_.size() ? dispatches_[index + 1].header : resumed);
  }
  emit(Opcode::Suspend, {generator_, resume_point_count_++, registers_.size(), source});
  bind(resumed);
  if (dispatches_.size() > 1) move(resume_point_, constant(JSGenerator::running));
}

// `result` is a temporary.
Register FunctionGenerator::await(Operand source, Register result) {
  suspend(call_runtime(result, RuntimeFunction::AwaitValue, {generator_, source}));
  const RegisterScope temporaries(*this);
  const Register mode = new_register();
  const Label is_fulfilled = new_label();
  emit(Opcode::LoadResumed, {result, mode, generator_});
  jump_if_same(mode, mode_value(ResumeMode::Throw), false, is_fulfilled);
  emit(Opcode::Throw, {result, false});
  bind(is_fulfilled);
  return result;
}

Operand FunctionGenerator::yield(const Unary* node, Register result) {
  const Operand source = node->operand != nullptr ? value(node->operand, result) : undefined();
  at(node);
  suspend(traits_.is_async ? await(source, result) : source);
  const Register mode = new_register();
  const Label is_next = new_label();
  const Label is_throw = new_label();
  emit(Opcode::LoadResumed, {result, mode, generator_});
  emit(Opcode::JumpIfTruthy, {mode, false, is_next});
  static_assert(mode_value(ResumeMode::Next).is_zero());
  jump_if_same(mode, mode_value(ResumeMode::Throw), true, is_throw);
  take_exit({Exit::Kind::Return, nullptr}, result);
  bind(is_throw);
  emit(Opcode::Throw, {result, false});
  bind(is_next);
  return result;
}

Operand FunctionGenerator::yield_star(const Unary* node, Register result) {
  const Iterator iterator = new_iterator(traits_.is_async ? Protocol::Async : Protocol::Sync, node->operand);
  get_iterator(iterator, value_in_register(node->operand, result));
  const Register received = copy_of(undefined());
  const Register mode = copy_of(constant(mode_value(ResumeMode::Next)));
  const Label is_done = new_label();

  const Label header = begin_loop();
  at(node);
  forward_to_delegate(iterator, received, mode, result);
  if (traits_.is_async) await(result, result);
  require_object(result, Fault::ResultNotAnObject);
  emit(Opcode::GetNamed, {received, result, constant(names::done)});
  branch_on_value(received, true, is_done);
  if (traits_.is_async) {
    emit(Opcode::GetNamed, {result, result, constant(names::value)});
  } else {
    call_runtime(result, RuntimeFunction::DelegateYield, {generator_, result});
  }
  suspend(result);
  emit(Opcode::LoadResumed, {received, mode, generator_});
  end_loop(header);

  const Label goes_on = new_label();
  bind(is_done);
  emit(Opcode::GetNamed, {result, result, constant(names::value)});
  jump_if_same(mode, mode_value(ResumeMode::Return), false, goes_on);
  take_exit({Exit::Kind::Return, nullptr}, result);
  bind(goes_on);
  return result;
}

// Calls the delegate's `next`, `throw` or `return`, as the generator's own was called.
void FunctionGenerator::forward_to_delegate(const Iterator& iterator, Register received, Register mode,
                                            Register result) {
  const Label is_next = new_label();
  const Label is_return = new_label();
  const Label has_method = new_label();
  const Label done = new_label();
  emit(Opcode::JumpIfTruthy, {mode, false, is_next});
  jump_if_same(mode, mode_value(ResumeMode::Return), true, is_return);

  emit(Opcode::GetMethod, {result, iterator.object, constant(names::throw_)});
  jump_if_type(result, TypeTest::IsNullish, false, has_method);
  const Label closed = new_label();
  call_return_method(iterator, result, closed);
  require_object(result, Fault::ResultNotAnObject);
  bind(closed);
  throw_fault(Fault::IteratorLacksThrow);

  bind(is_return);
  emit(Opcode::GetMethod, {result, iterator.object, constant(names::return_)});
  jump_if_type(result, TypeTest::IsNullish, false, has_method);
  take_exit({Exit::Kind::Return, nullptr}, traits_.is_async ? await(received, result) : received);

  bind(has_method);
  call(result, result, {iterator.object, received});
  jump(done);
  bind(is_next);
  call(result, iterator.next, {iterator.object, received});
  bind(done);
}

}  // namespace i6::internal
