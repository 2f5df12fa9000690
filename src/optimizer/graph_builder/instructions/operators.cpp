// Binary and unary operators, chosen by their hints, and conversions.
#include "runtime/operations/operators.h"

#include "optimizer/graph_builder/instructions/instructions.h"
#include "optimizer/graph_builder/shared/bigints.h"
#include "optimizer/graph_builder/shared/concatenation.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/equality.h"
#include "optimizer/graph_builder/shared/exact_products.h"
#include "optimizer/graph_builder/shared/hints.h"
#include "runtime/instructions/instruction_support.h"

namespace i6::internal::ir::graph_builder {
namespace {

// Between the two instructions that join three.
struct StringsToJoin {
  Nodes strings;
};

std::optional<Op> bitwise_op(Opcode operation) {
  switch (operation) {
    case Opcode::BitAnd: return Op::IntAnd;
    case Opcode::BitOr: return Op::IntOr;
    case Opcode::BitXor: return Op::IntXor;
    case Opcode::ShiftLeft: return Op::IntShiftLeft;
    case Opcode::ShiftRight: return Op::IntShiftRight;
    case Opcode::ShiftRightUnsigned: return Op::IntShiftRightUnsigned;
    default: return std::nullopt;
  }
}

Node* integer_operation(Core& core, Opcode operation, Node* left, Node* right) {
  switch (operation) {
    case Opcode::Add: return core.check(DeoptReason::Overflow, Op::CheckedAdd, {left, right});
    case Opcode::Subtract: return core.check(DeoptReason::Overflow, Op::CheckedSubtract, {left, right});
    case Opcode::Multiply:
      return core.check(DeoptReason::Overflow, Op::CheckedMultiply, {left, right}, NegativeZero::Possible);
    case Opcode::Remainder: return core.check(DeoptReason::Overflow, Op::CheckedRemainder, {left, right});
    default: I6_UNREACHABLE();
  }
}

Node* float_operation(Core& core, Opcode operation, Node* left, Node* right) {
  switch (operation) {
    case Opcode::Add: return core.emit(Op::FloatAdd, {left, right});
    case Opcode::Subtract: return core.emit(Op::FloatSubtract, {left, right});
    case Opcode::Multiply: return core.emit(Op::FloatMultiply, {left, right});
    case Opcode::Divide: return divide_doubles(core, left, right);
    case Opcode::Remainder:
      if (Node* exact = exact_remainder(core, left, right)) return exact;
      return float_call(core, remainder_of, left, right);
    case Opcode::Power:
      if (right->op == Op::FloatConstant && right->number == 2)
        return core.emit(Op::FloatMultiply, {left, left});
      return float_call(core, exponentiate, left, right);
    default: I6_UNREACHABLE();
  }
}

Node* number_operation(Core& core, Opcode operation, Node* left, Node* right, uint8_t hints) {
  if (const std::optional<Op> bitwise = bitwise_op(operation)) {
    left = truncate(core, left, accepts_for(hints));
    right = truncate(core, right, accepts_for(hints));
    Node* result = core.emit(*bitwise, {left, right});
    return (hints & GaveDouble) == 0 ? to_int32(core, result) : result;
  }
  left = to_number(core, left, hints);
  right = to_number(core, right, hints);
  const bool saw_only_integers = is_within(hints, SawInt32);
  if (saw_only_integers && operation != Opcode::Divide && operation != Opcode::Power) {
    left = to_int32(core, left);
    right = to_int32(core, right);
    return integer_operation(core, operation, left, right);
  }
  left = to_float64(core, left);
  right = to_float64(core, right);
  Node* result = float_operation(core, operation, left, right);
  return saw_only_integers ? to_int32(core, result) : result;
}

// Whether the next instruction joins a string to this one's result, and nothing else can see that result.
bool is_joined_again(const Core& core, const Decoder& next) {
  const Scope& scope = core.scope();
  if (next.opcode() != Opcode::Add || scope.waiting.contains(next.offset()) ||
      scope.liveness.loop_at(next.offset()) != nullptr)
    return false;
  const auto& add = next.as<op::Add>();
  const int32_t result = core.op<op::Add>().result;
  const Handler* handler = scope.bytecode->find_handler(next.offset());
  if (handler != nullptr && scope.liveness.is_live(handler->target, result)) return false;
  return (add.left == result) != (add.right == result) && add.hints != 0 &&
         is_within(add.hints, string_hints) &&
         (add.result == result || !scope.liveness.is_live(next.next_offset(), result));
}

// Three strings are joined at once, by the second instruction. The first gives a result that nothing uses.
Node* concatenate(Core& core, Node* left, Node* right) {
  check_type(core, left, TypeTest::String);
  check_type(core, right, TypeTest::String);
  const Decoder next = core.next_instruction();
  if (!is_joined_again(core, next)) return join_strings(core, {left, right});
  const auto& second = next.as<op::Add>();
  const bool is_appended = second.left == core.op<op::Add>().result;
  Node* third = core.read(is_appended ? second.right : second.left);
  check_type(core, third, TypeTest::String);
  if (core.is_reachable())
    core.notes<StringsToJoin>().strings = is_appended ? Nodes{left, right, third} : Nodes{third, left, right};
  return left;
}

Node* binary_operation(Core& core) {
  const auto& binary = core.op<op::Add>();
  const Opcode operation = core.opcode();
  Node* left = core.read(binary.left);
  Node* right = core.read(binary.right);
  uint8_t hints = with_known_types(binary.hints, left, right);
  if (is_within(hints, number_hints | SawOddball)) {
    left = count_boolean(core, left);
    right = count_boolean(core, right);
    if (left->is_only(types::number) && right->is_only(types::number))
      hints = with_known_types(binary.hints & ~SawOddball, left, right);
    return number_operation(core, operation, left, right, hints);
  }
  if (operation == Opcode::Add && trusts(core, binary.hints) && is_within(hints, string_hints))
    return concatenate(core, left, right);
  if (binary.hints == SawOther && trusts(core, binary.hints) && operation != Opcode::ShiftRightUnsigned &&
      left->may_be(types::bigint) && right->may_be(types::bigint))
    return bigint_operation(core, operation, left, right);

  Node* result = core.call_runtime(binary_function_for(operation),
                                   {left, right, core.address_of(core.at().hints_address())});
  const bool has_string =
      operation == Opcode::Add && (left->is_only(types::string) || right->is_only(types::string));
  result->types = has_string ? types::string : types::string | types::number | types::bigint;
  return result;
}

Node* unary_number_operation(Core& core, Node* operand, uint8_t hints) {
  switch (core.opcode()) {
    case Opcode::Negate:
      if (is_within(hints, SawInt32))
        return number_operation(core, Opcode::Multiply, operand, core.integer(-1), hints);
      return core.emit(Op::FloatNegate, {to_float64(core, to_number(core, operand, hints))});
    case Opcode::BitNot: return number_operation(core, Opcode::BitXor, operand, core.integer(-1), hints);
    case Opcode::Increment: return number_operation(core, Opcode::Add, operand, core.integer(1), hints);
    case Opcode::Decrement: return number_operation(core, Opcode::Subtract, operand, core.integer(1), hints);
    case Opcode::ToNumber:
    case Opcode::ToNumeric: return to_number(core, operand, hints);
    default: I6_UNREACHABLE();
  }
}

}  // namespace

void reduce_binary(Core& core) {
  const Nodes strings = std::exchange(core.notes<StringsToJoin>().strings, {});
  if (strings.empty()) {
    core.set_result(binary_operation(core));
  } else {
    core.set_result(join_strings(core, strings));
  }
}

void reduce_unary(Core& core) {
  const auto& unary = core.op<op::Negate>();
  Node* operand = core.read(unary.source);
  const uint8_t hints = with_known_types(unary.hints, operand);
  if (is_within(hints, number_hints | SawOddball)) {
    core.set_result(unary_number_operation(core, operand, hints));
    return;
  }
  const Nodes arguments{operand, core.raw(static_cast<int>(core.opcode())),
                        core.address_of(core.at().hints_address())};
  core.set_result(core.call_runtime(unary_operation, arguments));
}

void reduce_type_of(Core& core) {
  core.set_result(emit_type_of(core, core.read(core.op<op::TypeOf>().source)));
}

void reduce_to_string(Core& core) {
  Node* value = core.read(core.op<op::ToString>().source);
  Path other = core.split(Op::BranchType, {value}, TypeTest::String);
  core.finish(value);
  if (!core.resume(std::move(other))) return;
  if (value->is_only(types::number)) {
    core.finish(core.call_helper<to_string_value>({value}, types::string));
  } else {
    core.finish(core.call_runtime(to_string_value, {value}));
  }
}

// An object as a key is too rare to spoil a loop with a call.
void reduce_to_property_key(Core& core) {
  Node* value = core.read(core.op<op::ToPropertyKey>().source);
  Path primitive = core.split(Op::BranchType, {value}, TypeTest::IsReceiver);
  if (core.is_reachable() && !core.skip_unless_it_runs())
    core.finish(core.call_runtime(to_property_key_value, {value}));
  if (core.resume(std::move(primitive))) core.finish(value);
}

}  // namespace i6::internal::ir::graph_builder
