#include "codegen/direct_calls.h"

namespace i6::internal {

using namespace registers;  // NOLINT(google-build-using-namespace)

static_assert(direct_values.size() == max_direct_parameters + 1);

namespace {

Address value_at(Register list, size_t index) { return {list, static_cast<int32_t>(index * word_size)}; }

}  // namespace

void assemble_adapter(ValueAssembler& code) {
  constexpr RoutineFrame routine{.local_size = direct_values.size() * word_size};
  code.enter_routine(routine);
  for (size_t index = 0; index < direct_values.size(); ++index)
    code.move(value_at(stack, index), direct_values[index]);
  code.move_pointer(values, stack);

  const Register shared = result;
  const Register bytecode = temporary;
  code.move(shared, field(callee, I6_OFFSET(JSCallable, shared)));
  code.move(bytecode, field(shared, I6_OFFSET(SharedFunction, bytecode)));
  const Label has_count = code.new_label();
  code.branch(field(bytecode, I6_OFFSET(Bytecode, exposes_arguments)), Condition::NotEqual, 0, has_count,
              Width::Byte);
  code.move(argument_count, field(bytecode, I6_OFFSET(Bytecode, parameter_count)));
  code.bind(has_count);
  const Label has_new_target = code.new_label();
  code.branch(field(shared, I6_OFFSET(SharedFunction, flags)), Condition::ShareBits,
              SharedFunction::new_target_flags, has_new_target);
  code.move(new_target, Value::undefined());
  code.bind(has_new_target);

  code.load_entry(result, field(shared, I6_OFFSET(SharedFunction, entry)));
  code.call(result);
  code.extend(result, result, Width::Word, Signedness::Unsigned);
  code.leave_routine(routine);
  code.return_to_caller();
}

GeneralEntry assemble_general_entry(uint32_t parameter_count) {
  MacroAssembler code;
  const Label done = code.new_label();
  const Label too_few = code.here();
  if (parameter_count != 0) {
    for (uint32_t index = 1; index <= parameter_count; ++index)
      code.move(direct_values[index], Value::undefined());
    code.move(direct_values[0], value_at(values, 0));
    for (uint32_t index = 1; index < parameter_count; ++index) {
      code.branch(argument_count, Condition::Below, index, done);
      code.move(direct_values[index], value_at(values, index));
    }
    code.jump(done);
  }
  const Label start = code.here();
  if (parameter_count != 0) code.branch(argument_count, Condition::Below, parameter_count, too_few);
  for (uint32_t index = 0; index <= parameter_count; ++index)
    code.move(direct_values[index], value_at(values, index));
  code.bind(done);

  GeneralEntry entry{code.finish().bytes};
  const uint32_t padding = -static_cast<uint32_t>(entry.bytes.size()) % code_alignment;
  entry.bytes.insert(entry.bytes.begin(), padding, trap_byte);
  entry.position = padding + code.position_of(start);
  return entry;
}

}  // namespace i6::internal
