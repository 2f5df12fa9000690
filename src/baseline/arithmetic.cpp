// Operators and comparisons: Smis in line, the rest in C++.
#include "baseline/baseline_compiler.h"
#include "runtime/operations/operators.h"

namespace i6::internal {

using namespace registers;  // NOLINT(google-build-using-namespace)

namespace {

Condition condition_for(Opcode comparison) {
  switch (comparison) {
    case Opcode::JumpIfLess: return Condition::Less;
    case Opcode::JumpIfLessOrEqual: return Condition::LessOrEqual;
    case Opcode::JumpIfGreater: return Condition::Greater;
    case Opcode::JumpIfGreaterOrEqual: return Condition::GreaterOrEqual;
    default: return Condition::Equal;
  }
}

}  // namespace

// Leaves the left operand in `result`, and the right in `key` unless it is a constant Smi.
void BaselineCompiler::check_smis(int32_t left, int32_t right) {
  if (!is_smi_constant(right)) load(key, right);
  load(result, left);
  if (is_smi_constant(right)) {
    jump_if_not_smi(result, slow());
  } else if (is_smi_constant(left)) {
    jump_if_not_smi(key, slow());
  } else {
    move(temporary, result);
    apply(Arithmetic::Or, temporary, key);
    jump_if_not_smi(temporary, slow());
  }
}

void BaselineCompiler::emit_binary() {
  const auto& op = at_.as<op::Add>();
  const bool has_other_constant =
      (op.left < 0 && !is_smi_constant(op.left)) || (op.right < 0 && !is_smi_constant(op.right));
  if (has_other_constant || at_.opcode() == Opcode::Power ||
      (op.hints & (SawString | SawInternedString)) != 0) {
    emit_binary_call();
    return;
  }
  check_smis(op.left, op.right);
  emit_smi_binary(at_.opcode(), is_smi_constant(op.right) ? operand(op.right) : key);
  store_result(op.result);
}

// As try_smi_binary, on `result`.
void BaselineCompiler::emit_smi_binary(Opcode operation, Operand right) {
  const auto untagged_right = [&]() -> Operand {
    if (right.is_immediate()) return right.immediate() >> 1;
    untag_smi(temporary, right);
    return temporary;
  };
  switch (operation) {
    case Opcode::Add: add_and_branch(result, right, Outcome::Overflow, slow()); break;
    case Opcode::Subtract: subtract_and_branch(result, right, Outcome::Overflow, slow()); break;
    case Opcode::Multiply: {
      const Label done = new_label();
      move(site, result);
      multiply_and_branch_on_overflow(result, result, untagged_right(), slow());
      branch(result, Condition::NotEqual, 0, done);
      apply_and_branch(Arithmetic::Or, site, right, Outcome::Negative, slow());
      bind(done);
      break;
    }
    case Opcode::Divide:
      branch(right, Condition::LessOrEqual, 0, slow());
      divide(result, temporary, result, right, Signedness::Signed);
      branch(temporary, Condition::NotEqual, 0, slow());
      add(result, result);
      break;
    case Opcode::Remainder:
      branch(right, Condition::LessOrEqual, 0, slow());
      branch(result, Condition::Less, 0, slow());
      divide(no_register, result, result, right, Signedness::Unsigned);
      break;
    case Opcode::BitAnd: apply(Arithmetic::And, result, right); break;
    case Opcode::BitOr: apply(Arithmetic::Or, result, right); break;
    case Opcode::BitXor: apply(Arithmetic::Xor, result, right); break;
    case Opcode::ShiftRight:
      shift(Shift::Right, result, result, untagged_right());
      apply(Arithmetic::And, result, ~1);
      break;
    default:
      untag_smi(result, result);
      shift(operation == Opcode::ShiftLeft ? Shift::Left : Shift::RightUnsigned, result, result,
            untagged_right());
      if (operation == Opcode::ShiftRightUnsigned) branch(result, Condition::Above, Value::smi_max, slow());
      add_and_branch(result, result, Outcome::Overflow, slow());
  }
}

// Where the site has met boxed numbers. This records nothing more, which at worst costs the optimizer a wrong
// guess.
void BaselineCompiler::emit_boxed_binary(Label otherwise) {
  constexpr Register left = floats[0];
  constexpr Register right = floats[1];
  const auto& op = at_.as<op::Add>();
  const Opcode operation = at_.opcode();
  if (operation <= Opcode::Divide) {
    for (const auto& [number, index] : {std::pair{left, op.left}, {right, op.right}}) {
      move(result, operand(index));
      load_number(number, result, otherwise);
    }
    apply(static_cast<FloatArithmetic>(static_cast<int>(operation) - static_cast<int>(Opcode::Add)), left,
          left, right);
    box_double(result, left, otherwise);
    return;
  }
  for (const auto& [integer, index] : {std::pair{site, op.left}, {key, op.right}}) {
    const Label done = new_label();
    move(result, operand(index));
    untag_smi(integer, result);
    if (!is_smi_constant(index)) {
      jump_if_smi(result, done);
      branch(map_field(result), Condition::NotEqual, HeapNumber::own_map, otherwise);
      load_double(left, field(result, I6_OFFSET(HeapNumber, value)));
      truncate_double(integer, left, otherwise);
    }
    bind(done);
  }
  if (operation <= Opcode::BitXor) {
    apply(static_cast<Arithmetic>(static_cast<int>(Arithmetic::And) + static_cast<int>(operation) -
                                  static_cast<int>(Opcode::BitAnd)),
          site, key);
  } else {
    shift(static_cast<Shift>(static_cast<int>(operation) - static_cast<int>(Opcode::ShiftLeft)), site, site,
          key);
  }
  // A result beyond int32 has to be recorded.
  if (operation == Opcode::ShiftRightUnsigned && (op.hints & GaveDouble) == 0)
    branch(site, Condition::Less, 0, otherwise);
  box_integer(result, site,
              operation == Opcode::ShiftRightUnsigned ? Signedness::Unsigned : Signedness::Signed, otherwise);
}

void BaselineCompiler::emit_binary_call() {
  const auto& op = at_.as<op::Add>();
  if (op.hints == 0 && op.left >= 0 && op.right >= 0) {
    step();  // Shorter code, for what has never happened.
    return;
  }
  const Label done = new_label();
  const bool has_doubles = at_.opcode() <= Opcode::Divide && (op.hints & SawDouble) != 0;
  if (has_doubles || (at_.opcode() >= Opcode::BitAnd && (op.hints & (SawInt32 | SawDouble)) != 0)) {
    const Label otherwise = new_label();
    emit_boxed_binary(otherwise);
    jump(done);
    bind(otherwise);
    held_ = nothing_held;
  }
  load(c_arguments[1], op.left);
  load(c_arguments[2], op.right);
  pass_hints(c_arguments[3]);
  record_position();
  call_runtime(binary_function_for(at_.opcode()));
  check_exception();
  extend(result, result, Width::Word, Signedness::Unsigned);
  bind(done);
  store_result(op.result);
}

void BaselineCompiler::emit_unary() {
  const auto& op = at_.as<op::Negate>();
  load(result, op.source);
  jump_if_not_smi(result, slow());
  switch (at_.opcode()) {
    case Opcode::Negate:
      // Zero and the least Smi are the two whose negation is no Smi.
      branch(result, Condition::ShareNoBits, INT32_MAX, slow());
      negate(result);
      break;
    case Opcode::BitNot: emit_smi_binary(Opcode::BitXor, Value::smi(-1)); break;
    case Opcode::Increment: emit_smi_binary(Opcode::Add, Value::smi(1)); break;
    case Opcode::Decrement: emit_smi_binary(Opcode::Subtract, Value::smi(1)); break;
    default: break;
  }
  store_result(op.result);
}

void BaselineCompiler::emit_comparison() {
  const auto& op = at_.as<op::JumpIfLess>();
  const Condition condition = condition_for(at_.opcode());
  check_smis(op.left, op.right);
  if (at_.opcode() <= Opcode::JumpIfStrictEqual) slow_paths_.back().retry = here();
  branch(result, op.sense != 0 ? condition : negated(condition),
         is_smi_constant(op.right) ? operand(op.right) : key, label_at(op.target));
}

// Where the hints say that it happens, cells whose identity decides go back to the compare in line. That
// records nothing new, which at worst costs the optimizer one wrong guess.
void BaselineCompiler::emit_slow_comparison(Label compare_bits, Label rejoin) {
  const auto& op = at_.as<op::JumpIfLess>();
  if (op.hints == 0) {
    step();
    return;
  }
  const Label general = new_label();
  if (at_.opcode() <= Opcode::JumpIfStrictEqual && !is_smi_constant(op.right)) {
    const bool is_strict = at_.opcode() == Opcode::JumpIfStrictEqual;
    jump_if_smi(result, general);
    if (is_strict && (op.hints & (SawObject | SawOddball)) != 0)
      branch(map_field(result), Condition::Above, BigInt::own_map, compare_bits);
    jump_if_smi(key, general);
    if ((op.hints & SawInternedString) != 0) {
      const Label is_other = new_label();
      branch(map_field(result), Condition::Above, static_map(StaticMap::InternedUtf16), is_other);
      branch(map_field(key), Condition::BelowOrEqual, static_map(StaticMap::InternedUtf16), compare_bits);
      bind(is_other);
    }
    if (!is_strict && (op.hints & SawObject) != 0) {
      branch(map_field(result), Condition::BelowOrEqual, static_map(StaticMap::Count), general);
      branch(map_field(key), Condition::Above, static_map(StaticMap::Count), compare_bits);
    }
  }
  bind(general);
  if (at_.opcode() > Opcode::JumpIfStrictEqual && (op.hints & SawDouble) != 0) {
    constexpr Register lesser = floats[0];
    constexpr Register greater = floats[1];
    const Label has_other = new_label();
    const bool is_less = at_.opcode() <= Opcode::JumpIfLessOrEqual;
    for (const auto& [number, index] :
         {std::pair{lesser, is_less ? op.left : op.right}, {greater, is_less ? op.right : op.left}}) {
      move(result, operand(index));
      load_number(number, result, has_other);
    }
    const Condition holds = at_.opcode() == Opcode::JumpIfLess || at_.opcode() == Opcode::JumpIfGreater
                                ? Condition::FloatLess
                                : Condition::FloatLessOrEqual;
    branch_on_doubles(lesser, op.sense != 0 ? holds : negated(holds), greater, label_at(op.target));
    jump(rejoin);
    bind(has_other);
  }
  load(c_arguments[1], op.left);
  load(c_arguments[2], op.right);
  move(c_arguments[3], static_cast<int32_t>(at_.opcode()));
  pass_hints(c_arguments[4]);
  record_position();
  call_runtime(comparison);
  branch(result, Condition::Equal, Value::boolean(op.sense != 0), label_at(op.target));
  check_exception();
}

}  // namespace i6::internal
