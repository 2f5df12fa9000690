// Expressions whose value only decides a jump.
#include <algorithm>
#include <array>

#include "bytecode/generator/function_generator.h"

namespace i6::internal {
namespace {

// In the order of TypeTest.
constexpr std::array<const char*, 8> type_names{"undefined", "object", "boolean", "number",
                                                "bigint",    "string", "symbol",  "function"};

bool is_equality(Token op) { return op >= Token::Equal && op <= Token::StrictNotEqual; }
bool is_negated(Token op) { return op == Token::NotEqual || op == Token::StrictNotEqual; }
bool is_typeof(const Node* node) {
  return node->is(NodeKind::Unary) && node->as<Unary>()->op == Token::Typeof;
}

std::optional<TypeTest> type_named_by(const Node* node) {
  if (!node->is(NodeKind::String)) return {};
  for (size_t index = 0; index < type_names.size(); ++index) {
    if (node->as<StringLiteral>()->value->text == Text(type_names[index]))
      return static_cast<TypeTest>(index);
  }
  return {};
}

Opcode opcode_of_comparison(Token op) {
  switch (op) {
    case Token::Equal:
    case Token::NotEqual: return Opcode::JumpIfEqual;
    case Token::Less: return Opcode::JumpIfLess;
    case Token::LessEqual: return Opcode::JumpIfLessOrEqual;
    case Token::Greater: return Opcode::JumpIfGreater;
    case Token::GreaterEqual: return Opcode::JumpIfGreaterOrEqual;
    default: return Opcode::JumpIfStrictEqual;
  }
}

// Whether only these bits are strictly equal to the value. Zero is also equal to -0.
bool has_one_representation(Value value) {
  return value.is_smi() ? !value.is_zero() : value.is_nullish() || value.is_boolean();
}

}  // namespace

void FunctionGenerator::branch(const Node* node, bool sense, Label target) {
  if (must_stop()) return;
  const RegisterScope temporaries(*this);
  for (; node->is(NodeKind::Unary) && node->as<Unary>()->op == Token::Not; node = node->as<Unary>()->operand)
    sense = !sense;

  if (node->is(NodeKind::Logical) && node->as<Binary>()->op != Token::Nullish) {
    branch_on_logical(node->as<Binary>(), sense, target);
  } else if (!node->is(NodeKind::Binary) || !is_comparison(node->as<Binary>()->op)) {
    branch_on_value(value(node), sense, target);
  } else if (is_typeof_test(node->as<Binary>())) {
    branch_on_typeof(node->as<Binary>(), sense, target);
  } else {
    branch_on_comparison(node->as<Binary>(), value(node->as<Binary>()->left), sense, target);
  }
}

void FunctionGenerator::branch_on_value(Operand source, bool sense, Label target) {
  if (source.is_constant()) {
    const Value known = builder_.value_of(source);
    if (known.is_smi() || known.is_boolean() || known.is_nullish()) {
      const bool is_truthy = known.is_smi() ? !known.is_zero() : known.is_true();
      if (is_truthy == sense) jump(target);
      return;
    }
  }
  emit(Opcode::JumpIfTruthy, {to_register(source), sense, target});
}

void FunctionGenerator::branch_on_logical(const Binary* node, bool sense, Label target) {
  const bool deciding_truth = node->op == Token::Or;
  const Label otherwise = new_label();
  for (const Node* operand : operands_of(node)) {
    if (operand == node->right || deciding_truth == sense) {
      branch(operand, sense, target);
    } else {
      branch(operand, deciding_truth, otherwise);
    }
  }
  bind(otherwise);
}

bool FunctionGenerator::is_test(const Node* node) {
  const auto is_simple_test = [](const Node* part) {
    return (part->is(NodeKind::Binary) && is_comparison(part->as<Binary>()->op)) ||
           (part->is(NodeKind::Unary) && part->as<Unary>()->op == Token::Not);
  };
  for (; node->is(NodeKind::Logical) && node->as<Binary>()->op != Token::Nullish;
       node = node->as<Binary>()->left) {
    if (!is_simple_test(node->as<Binary>()->right)) return false;
  }
  return is_simple_test(node);
}

bool FunctionGenerator::is_typeof_test(const Binary* node) {
  return is_equality(node->op) && ((is_typeof(node->left) && type_named_by(node->right)) ||
                                   (is_typeof(node->right) && type_named_by(node->left)));
}

void FunctionGenerator::branch_on_typeof(const Binary* node, bool sense, Label target) {
  const bool is_left = is_typeof(node->left);
  const Node* operand = (is_left ? node->left : node->right)->as<Unary>()->operand;
  const TypeTest test = type_named_by(is_left ? node->right : node->left).value_or(TypeTest::Undefined);
  jump_if_type(to_register(typeof_operand(operand, new_register())), test, sense != is_negated(node->op),
               target);
}

void FunctionGenerator::branch_on_comparison(const Binary* node, Operand left, bool sense, Label target) {
  left = preserve(left, node->right->may_assign);
  const Operand right = value(node->right);
  const Opcode opcode = opcode_of_comparison(node->op);
  at(node);
  if (is_equality(node->op))
    return branch_on_equality(opcode, left, right, sense != is_negated(node->op), target);
  emit(opcode, {left, right, sense, target});
}

void FunctionGenerator::branch_on_equality(Opcode opcode, Operand left, Operand right, bool sense,
                                           Label target) {
  if (left.is_constant()) std::swap(left, right);
  if (!left.is_constant() && right.is_constant()) {
    const Value known = builder_.value_of(right);
    if (opcode == Opcode::JumpIfStrictEqual && has_one_representation(known))
      return jump_if_same(left.as_register(), known, sense, target);
    if (known.is_nullish()) return jump_if_type(left.as_register(), TypeTest::IsLooselyNull, sense, target);
  }
  emit(opcode, {left, right, sense, target});
}

// Jumps if `left` is the result of the logical operator.
void FunctionGenerator::short_circuit(Token op, Register left, Label target) {
  if (op == Token::Nullish) return jump_if_type(left, TypeTest::IsNullish, false, target);
  branch_on_value(left, op == Token::Or, target);
}

Operand FunctionGenerator::boolean_of(const Node* test, Register result) {
  const Label if_true = new_label();
  branch(test, true, if_true);
  return materialize_boolean(if_true, result);
}

Operand FunctionGenerator::materialize_boolean(Label if_true, Register result) {
  const Label done = new_label();
  move(result, boolean(false));
  jump(done);
  bind(if_true);
  move(result, boolean(true));
  bind(done);
  return result;
}

// All of `a || b || c`, from left to right.
std::vector<const Node*> FunctionGenerator::operands_of(const Binary* logical) {
  constexpr size_t typical_count = 4;
  std::vector<const Node*> operands;
  operands.reserve(typical_count);
  const Node* rest = logical;
  for (; rest->is(NodeKind::Logical) && rest->as<Binary>()->op == logical->op;
       rest = rest->as<Binary>()->left) {
    operands.push_back(rest->as<Binary>()->right);
  }
  operands.push_back(rest);
  std::ranges::reverse(operands);
  return operands;
}

}  // namespace i6::internal
