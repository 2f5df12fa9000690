// Suspending and resuming generators and async functions.
#include "baseline/baseline_compiler.h"
#include "bytecode/saved_registers.h"

namespace i6::internal {

using namespace registers;  // NOLINT(google-build-using-namespace)

namespace {

// The interpreter copies more registers than this. So many fit in a card, and so span at most two.
constexpr int32_t max_copied_registers = 48;
static_assert(max_copied_registers * word_size <= cage::card_size);

Address saved_register(Register array, int32_t index) {
  return field(array, static_cast<int32_t>(FixedArray::offset_of(index)));
}

}  // namespace

void BaselineCompiler::emit_resume() {
  const auto& op = at_.as<op::Resume>();
  if (op.count > max_copied_registers) {
    step();
    return;
  }
  load(receiver, op.generator);
  move(temporary, field(receiver, I6_OFFSET(JSGenerator, registers)));
  SavedRegisters(bytecode_).for_each(
      [&](int32_t index) { move(slot(index), saved_register(temporary, index)); });
  const Address point = field(receiver, I6_OFFSET(JSGenerator, resume_point));
  move(result, point);
  move(point, JSGenerator::running);
  store_result(op.point);
}

void BaselineCompiler::emit_suspend() {
  const auto& op = at_.as<op::Suspend>();
  if (op.count > max_copied_registers || SavedRegisters(bytecode_).count() > max_copied_registers) {
    step();
  } else {
    load(receiver, op.generator);
    move(temporary, field(receiver, I6_OFFSET(JSGenerator, registers)));
    const SavedRegisters table(bytecode_);
    table.for_each([&](int32_t index) {
      move(saved_register(temporary, index),
           table.is_saved_at(op.point, index) ? slot(index) : Operand(Value()));
    });
    record_write(saved_register(temporary, 0));
    record_write(saved_register(temporary, op.count - 1));
    move(field(receiver, I6_OFFSET(JSGenerator, resume_point)), Value::smi(op.point));
    move(field(receiver, I6_OFFSET(JSGenerator, suspend_offset)), Value::smi(at_.offset()));
  }
  emit_return(op.source);
}

void BaselineCompiler::emit_load_resumed() {
  const auto& op = at_.as<op::LoadResumed>();
  load(receiver, op.generator);
  move(slot(op.value), field(receiver, I6_OFFSET(JSGenerator, sent_value)));
  move(result, field(receiver, I6_OFFSET(JSGenerator, resume_mode)));
  store_result(op.mode);
}

}  // namespace i6::internal
