// The jumps that compare two values, chosen by their hints.
#include "optimizer/graph_builder/core/reduction.h"
#include "optimizer/graph_builder/instructions/instructions.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/elements.h"
#include "optimizer/graph_builder/shared/equality.h"
#include "optimizer/graph_builder/shared/hints.h"
#include "runtime/operations/operators.h"

namespace i6::internal::ir::graph_builder {
namespace {

// Gives a Smi with the sign of their order, or the hole.
Value order_strings(Isolate& isolate, Value left, Value right) {
  auto* first = left.as<String>(isolate);
  auto* second = right.as<String>(isolate);
  const auto has_four_bytes = [](const String* string) {
    return string->is_flat() && string->is_latin1() && string->length() >= 4;
  };
  if (has_four_bytes(first) && has_four_bytes(second)) {
    if (const int order = std::memcmp(first->units<uint8_t>(), second->units<uint8_t>(), 4); order != 0)
      return Value::smi(order < 0 ? -1 : 1);
  }
  if (isolate.poll.is_stopping() || !first->try_flatten() || !second->try_flatten()) return Value::hole();
  return Value::smi(first->text().compare(second->text()));
}

TypeTest likeliest_type(uint8_t hints) {
  if ((hints & string_hints) != 0) return TypeTest::String;
  if ((hints & SawObject) != 0) return TypeTest::IsReceiver;
  return hints == SawOddball ? TypeTest::Boolean : TypeTest::Number;
}

Condition integer_condition(Opcode comparison) {
  switch (comparison) {
    case Opcode::JumpIfLess: return Condition::Less;
    case Opcode::JumpIfLessOrEqual: return Condition::LessOrEqual;
    case Opcode::JumpIfGreater: return Condition::Greater;
    case Opcode::JumpIfGreaterOrEqual: return Condition::GreaterOrEqual;
    default: return Condition::Equal;
  }
}

// Ends the instruction with both paths of the split on its test.
void jump_on(Core& core, Path otherwise) {
  const auto& jump = core.op<op::JumpIfLess>();
  core.branch_to(std::move(otherwise), jump.sense, jump.target);
}

Path compare_numbers(Core& core, Node* left, Node* right, uint8_t hints = 0) {
  left = to_number(core, left, hints);
  right = to_number(core, right, hints);
  if (left->form == Form::Int32 && right->form == Form::Int32)
    return core.split(left, integer_condition(core.opcode()), right);
  left = to_float64(core, left);
  right = to_float64(core, right);
  switch (core.opcode()) {
    case Opcode::JumpIfLess: return core.split(Op::BranchFloat, {left, right}, Condition::FloatLess);
    case Opcode::JumpIfLessOrEqual:
      return core.split(Op::BranchFloat, {left, right}, Condition::FloatLessOrEqual);
    case Opcode::JumpIfGreater: return core.split(Op::BranchFloat, {right, left}, Condition::FloatLess);
    case Opcode::JumpIfGreaterOrEqual:
      return core.split(Op::BranchFloat, {right, left}, Condition::FloatLessOrEqual);
    default: return core.split(Op::BranchFloat, {left, right}, Condition::FloatEqual);
  }
}

Path compare_in_runtime(Core& core, Node* left, Node* right) {
  Node* result = core.call_runtime(comparison, {left, right, core.raw(static_cast<int>(core.opcode())),
                                                core.address_of(core.at().hints_address())});
  return core.split(Op::BranchSame, {result, core.boolean(true)});
}

// Between values of one type, loose equality is strict.
Path compare_of_type(Core& core, Node* left, Node* right, TypeTest type) {
  if (type == TypeTest::String || type == TypeTest::Number) return compare_strictly(core, left, right);
  return core.split(Op::BranchSame, {left, right});
}

void test_loose_equality(Core& core, Node* left, Node* right, uint8_t hints) {
  const int32_t seen = core.op<op::JumpIfEqual>().hints;
  if (trusts(core, seen) && (seen == SawObject || is_within(seen, string_hints))) {
    const TypeTest type = seen == SawObject ? TypeTest::IsReceiver : TypeTest::String;
    check_type(core, left, type);
    check_type(core, right, type);
    jump_on(core, compare_of_type(core, left, right, type));
    return;
  }
  const TypeTest type = likeliest_type(hints);
  Vector<Path> others;
  core.require(others, core.split(Op::BranchType, {left}, type));
  core.require(others, core.split(Op::BranchType, {right}, type));
  if (core.is_reachable()) jump_on(core, compare_of_type(core, left, right, type));
  if (core.resume_all(std::move(others))) jump_on(core, compare_in_runtime(core, left, right));
}

Node* load_first_character(Core& core, Vector<Path>& others, Node* string) {
  core.require(others, core.split(load_count(core, string), Condition::Greater, core.integer(0)));
  const auto* text = core.constant_as<String>(string);
  if (text != nullptr && !text->is_rope() && text->length() != 0) return core.integer(text->text()[0]);
  return load_character(core, string, core.integer(0));
}

// As scanners test a character with `>= 'a'`.
Reduction order_by_first_character(Core& core, Node* left, Node* right) {
  if (!left->is_constant() && !right->is_constant()) return Reduction::Declined;
  Vector<Path> others;
  Node* left_unit = load_first_character(core, others, left);
  Node* right_unit = load_first_character(core, others, right);
  Path are_alike = core.split(left_unit, Condition::NotEqual, right_unit);
  if (core.is_reachable()) jump_on(core, compare_numbers(core, left_unit, right_unit));
  // Then, if one has no more characters, their lengths decide.
  core.resume(std::move(are_alike));
  Node* known_length = load_count(core, left->is_constant() ? left : right);
  core.require(others, core.split(known_length, Condition::Equal, core.integer(1)));
  if (core.is_reachable()) {
    Node* left_length = load_count(core, left);
    Node* right_length = load_count(core, right);
    jump_on(core, compare_numbers(core, left_length, right_length));
  }
  core.resume_all(std::move(others));
  return Reduction::Reduced;
}

void test_order_of_strings(Core& core, Node* left, Node* right) {
  check_type(core, left, TypeTest::String);
  check_type(core, right, TypeTest::String);
  attempt(core, order_by_first_character, left, right);
  if (!core.is_reachable()) return;
  Node* order = core.require_answer(core.call_helper<order_strings>({left, right}, types::smi));
  jump_on(core, compare_numbers(core, order, core.integer(0)));
}

}  // namespace

void reduce_comparison(Core& core) {
  const auto& jump = core.op<op::JumpIfLess>();
  const Opcode operation = core.opcode();
  Node* left = core.read(jump.left);
  Node* right = core.read(jump.right);
  const uint8_t hints = with_known_types(jump.hints, left, right);
  const bool is_equality = operation == Opcode::JumpIfEqual || operation == Opcode::JumpIfStrictEqual;
  if (is_within(hints, is_equality ? number_hints : number_hints | SawOddball)) {
    jump_on(core, compare_numbers(core, left, right, hints));
  } else if (operation == Opcode::JumpIfStrictEqual) {
    jump_on(core, compare_strictly(core, left, right));
  } else if (operation == Opcode::JumpIfEqual) {
    test_loose_equality(core, left, right, hints);
  } else if (trusts(core, jump.hints) && is_within(jump.hints, string_hints)) {
    test_order_of_strings(core, left, right);
  } else {
    jump_on(core, compare_in_runtime(core, left, right));
  }
}

}  // namespace i6::internal::ir::graph_builder
