// Registers, constants, and the short sequences that every family uses.
#include <algorithm>

#include "bytecode/generator/function_generator.h"
#include "objects/long_work.h"

namespace i6::internal {

Register FunctionGenerator::new_register(RegisterUse use) {
  registers_.push_back(use);
  frame_.register_count = std::max(frame_.register_count, static_cast<uint32_t>(registers_.size()));
  return {static_cast<int32_t>(registers_.size() - 1)};
}

Register FunctionGenerator::scratch(Register result) {
  return result.exists() && registers_[result.index] == RegisterUse::Temporary ? result : new_register();
}

Register FunctionGenerator::to_register(Operand operand) {
  return operand.is_constant() ? copy_of(operand) : operand.as_register();
}

Register FunctionGenerator::copy_of(Operand operand) {
  const Register copy = new_register();
  move(copy, operand);
  return copy;
}

Operand FunctionGenerator::preserve(Operand operand, bool may_be_assigned) {
  const bool is_at_risk = may_be_assigned && !operand.is_constant() &&
                          registers_[operand.encoded] == RegisterUse::AssignedVariable;
  return is_at_risk ? copy_of(operand) : operand;
}

Value FunctionGenerator::or_fail(Completion<Value> allocated) {
  if (!allocated.threw()) return allocated.value();
  has_failed_ = true;
  return names::empty;
}

// After a failure nothing large is asked for, since each refusal costs a full collection.
Value FunctionGenerator::intern(Text text) {
  return has_failed_ ? names::empty.value : or_fail(String::try_intern(heap_, text));
}

Operand FunctionGenerator::list_constant(std::span<const Value> values) {
  return constant(has_failed_ ? empty_array : or_fail(FixedArray::try_of(heap_, values, Generation::Old)));
}

Operand FunctionGenerator::key_constant(const Name* name) {
  uint32_t index = 0;
  return parse_array_index(name->text, index) ? number(index) : string(name);
}

bool FunctionGenerator::is_name(Operand key) const {
  if (!key.is_constant()) return false;
  const auto* text = builder_.value_of(key).try_as<String>(heap_);
  return text != nullptr && !PropertyKey::from_interned(text).is_index();
}

void FunctionGenerator::move(Register result, Operand source) {
  if (source != result) emit(Opcode::Move, {result, source});
}

void FunctionGenerator::jump_if_same(Register source, Value other, bool sense, Label target) {
  emit(Opcode::JumpIfSame, {source, constant(other), sense, target});
}

void FunctionGenerator::jump_if_type(Register source, TypeTest test, bool sense, Label target) {
  emit(Opcode::JumpIfType, {source, test, sense, target});
}

void FunctionGenerator::call(Register result, Register callee, std::initializer_list<Operand> values) {
  emit(Opcode::Call, {result, callee}, values);
}

Register FunctionGenerator::call_runtime(Register result, RuntimeFunction function,
                                         std::initializer_list<Operand> arguments) {
  emit(Opcode::CallRuntime, {result, function}, arguments);
  // This is never reached. It tells whoever follows the control flow that nothing after it is.
  if (never_returns(function)) emit(Opcode::Throw, {result, true});
  return result;
}

void FunctionGenerator::call_runtime(RuntimeFunction function, std::initializer_list<Operand> arguments) {
  const RegisterScope temporaries(*this);
  call_runtime(new_register(), function, arguments);
}

void FunctionGenerator::throw_fault(Fault fault, std::initializer_list<Operand> details) {
  const RegisterScope temporaries(*this);
  const Register unused = new_register();
  Operands arguments{smi(fault)};
  arguments.insert(arguments.end(), details);
  emit(Opcode::CallRuntime, {unused, RuntimeFunction::ThrowError}, arguments);
  emit(Opcode::Throw, {unused, true});
}

void FunctionGenerator::require_object(Register value, Fault fault) {
  const Label is_object = new_label();
  jump_if_type(value, TypeTest::IsReceiver, true, is_object);
  throw_fault(fault, {value});
  bind(is_object);
}

bool FunctionGenerator::must_stop() {
  // A unit has its share of labels and positions, in lists that double.
  constexpr size_t bytes_per_unit = 12;
  if (I6_UNLIKELY(heap_.poll.must_stop())) has_failed_ = true;
  const size_t bytes = builder_.offset() * bytes_per_unit;
  if (I6_UNLIKELY(bytes > trivial_bytes) && !has_failed_ && bytes > heap_.room()) {
    static_cast<void>(fail_for_memory(heap_));
    has_failed_ = true;
  }
  return has_failed_;
}

}  // namespace i6::internal
