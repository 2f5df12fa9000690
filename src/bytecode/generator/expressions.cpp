// Expressions in general, and the operators that compute a value.
#include "bytecode/generator/function_generator.h"

namespace i6::internal {
namespace {

Opcode opcode_of_operator(Token op) {
  switch (op) {
    case Token::Plus: return Opcode::Add;
    case Token::Minus: return Opcode::Subtract;
    case Token::Star: return Opcode::Multiply;
    case Token::Slash: return Opcode::Divide;
    case Token::Percent: return Opcode::Remainder;
    case Token::StarStar: return Opcode::Power;
    case Token::BitAnd: return Opcode::BitAnd;
    case Token::BitOr: return Opcode::BitOr;
    case Token::BitXor: return Opcode::BitXor;
    case Token::ShiftLeft: return Opcode::ShiftLeft;
    case Token::ShiftRight: return Opcode::ShiftRight;
    default: return Opcode::ShiftRightUnsigned;
  }
}

std::optional<double> fold_integers(Opcode operation, int32_t left, int32_t right) {
  constexpr int32_t shift_mask = 31;
  switch (operation) {
    case Opcode::BitAnd: return left & right;
    case Opcode::BitOr: return left | right;
    case Opcode::BitXor: return left ^ right;
    case Opcode::ShiftLeft: return static_cast<int32_t>(static_cast<uint32_t>(left) << (right & shift_mask));
    case Opcode::ShiftRight: return left >> (right & shift_mask);
    case Opcode::ShiftRightUnsigned: return static_cast<uint32_t>(left) >> (right & shift_mask);
    default: return {};
  }
}

std::optional<double> fold_numbers(Opcode operation, double left, double right) {
  switch (operation) {
    case Opcode::Add: return left + right;
    case Opcode::Subtract: return left - right;
    case Opcode::Multiply: return left * right;
    case Opcode::Divide: return left / right;
    default:
      if (!is_int32(left) || !is_int32(right)) return {};
      return fold_integers(operation, static_cast<int32_t>(left), static_cast<int32_t>(right));
  }
}

}  // namespace

Operand FunctionGenerator::value(const Node* node, Register hint) {
  if (const std::optional<Operand> direct = direct_operand(node)) return *direct;
  const Register result = hint.exists() ? hint : new_register();
  if (must_stop()) return result;
  const RegisterScope temporaries(*this);
  const Operand computed = evaluate(node, result);
  if (!temporaries.owns(computed)) return computed;
  move(result, computed);
  return result;
}

Register FunctionGenerator::value_in_register(const Node* node, Register hint) {
  const Operand computed = value(node, hint);
  if (!computed.is_constant() || !hint.exists()) return to_register(computed);
  move(hint, computed);
  return hint;
}

void FunctionGenerator::effect(const Node* node) {
  if (must_stop()) return;
  const RegisterScope temporaries(*this);
  if (node->is(NodeKind::PostfixUpdate) || node->is(NodeKind::PrefixUpdate)) {
    update(node->as<Unary>(), {});
  } else if (node->is(NodeKind::Assignment)) {
    assignment(node->as<Binary>(), {});
  } else if (node->is(NodeKind::Sequence)) {
    for (const Node* item : node->as<ListNode>()->items) effect(item);
  } else if (node->is(NodeKind::Logical) && node->as<Binary>()->op != Token::Nullish) {
    const auto* logical = node->as<Binary>();
    const Label done = new_label();
    branch(logical->left, logical->op == Token::Or, done);
    effect(logical->right);
    bind(done);
  } else {
    value(node);
  }
}

std::optional<Operand> FunctionGenerator::direct_operand(const Node* node) {
  switch (node->kind) {
    case NodeKind::Null:
    case NodeKind::True:
    case NodeKind::False:
    case NodeKind::Elision:
    case NodeKind::Number:
    case NodeKind::String: return constant(constant_value(node));
    case NodeKind::BigInt: return bigint_literal(node->as<StringLiteral>());
    case NodeKind::Identifier:
    case NodeKind::This:
    case NodeKind::NewTarget: return direct_variable(node->as<Identifier>());
    default: return {};
  }
}

Operand FunctionGenerator::evaluate(const Node* node, Register result) {
  switch (node->kind) {
    case NodeKind::Identifier: return load(reference(node, false), result);
    case NodeKind::This:
    case NodeKind::NewTarget: return load_variable(node->as<Identifier>(), result);
    case NodeKind::RegExp:
      at(node);
      emit(Opcode::CreateRegExp,
           {result, string(node->as<RegExpLiteral>()->pattern), string(node->as<RegExpLiteral>()->flags)});
      return result;
    case NodeKind::Template: return template_literal(node->as<TemplateLiteral>(), result);
    case NodeKind::TemplateObject: return template_object(node->as<TemplateLiteral>(), result);
    case NodeKind::Array: return array_literal(node->as<ListNode>()->items, result);
    case NodeKind::Object: return object_literal(node->as<ListNode>(), result);
    case NodeKind::Function: return create_closure(node->as<FunctionLiteral>(), result);
    case NodeKind::Class: return class_literal(node->as<ClassLiteral>(), result);
    case NodeKind::NamedMember:
    case NodeKind::KeyedMember:
    case NodeKind::PrivateMember:
    case NodeKind::Call: return chain(node, result);
    case NodeKind::OptionalChain: return optional_chain(node->as<Unary>(), result);
    case NodeKind::New: return construct(node->as<Call>(), result);
    case NodeKind::SuperCall: return super_call(node->as<SuperCall>(), result);
    case NodeKind::Intrinsic:
    case NodeKind::ImportCall: return runtime_expression(node->as<Call>(), result);
    case NodeKind::ImportMeta: return call_runtime(result, RuntimeFunction::ImportMeta, {});
    case NodeKind::Unary: return unary(node->as<Unary>(), result);
    case NodeKind::PrefixUpdate:
    case NodeKind::PostfixUpdate: return update(node->as<Unary>(), result);
    case NodeKind::Await: {
      const Register awaited = scratch(result);
      const Operand source = value(node->as<Unary>()->operand, awaited);
      at(node);
      return await(source, awaited);
    }
    case NodeKind::Yield: return yield(node->as<Unary>(), scratch(result));
    case NodeKind::YieldStar: return yield_star(node->as<Unary>(), scratch(result));
    case NodeKind::Binary: return binary_chain(node->as<Binary>(), result);
    case NodeKind::Logical: return logical(node->as<Binary>(), result);
    case NodeKind::Assignment: return assignment(node->as<Binary>(), result);
    case NodeKind::Conditional: return conditional(node->as<Conditional>(), result);
    default: {
      I6_ASSERT(node->is(NodeKind::Sequence));
      const NodeList items = node->as<ListNode>()->items;
      for (const Node* item : items.first(items.size() - 1)) effect(item);
      return value(items.back(), result);
    }
  }
}

// The operand of `typeof`, which may be a name that nothing declares.
Operand FunctionGenerator::typeof_operand(const Node* node, Register result) {
  if (!node->is(NodeKind::Identifier)) return value(node, result);
  return load(reference(node, false), result, Read::ForTypeOf);
}

Operand FunctionGenerator::unary(const Unary* node, Register result) {
  switch (node->op) {
    case Token::Delete: return deletion(node->operand, result);
    case Token::Void: effect(node->operand); return undefined();
    case Token::Typeof:
      emit(Opcode::TypeOf, {result, typeof_operand(node->operand, scratch(result))});
      return result;
    case Token::Not: {
      if (node->operand->is(NodeKind::Number)) return boolean(node->operand->as<NumberLiteral>()->value == 0);
      return boolean_of(node, result);
    }
    default: break;
  }
  const Operand source = value(node->operand, scratch(result));
  if (source.is_constant() && is_number(heap_, builder_.value_of(source))) {
    const double known = number_value(heap_, builder_.value_of(source));
    if (node->op != Token::BitNot) return number(node->op == Token::Minus ? -known : known);
    if (is_int32(known)) return number(~static_cast<int32_t>(known));
  }
  Opcode opcode = Opcode::BitNot;
  if (node->op != Token::BitNot) opcode = node->op == Token::Minus ? Opcode::Negate : Opcode::ToNumber;
  at(node);
  emit(opcode, {result, source});
  return result;
}

Operand FunctionGenerator::binary_chain(const Binary* node, Register result) {
  if (is_typeof_test(node)) return boolean_of(node, result);
  const size_t base = links_.size();
  const Node* first = node;
  for (; first->is(NodeKind::Binary) && !first->as<Binary>()->left->is(NodeKind::PrivateName);
       first = first->as<Binary>()->left) {
    links_.push_back(first);
  }
  if (first == node) return private_in(node, result);

  const Register partial = scratch(result);
  Operand left = value(first, partial);
  while (links_.size() > base) {
    const RegisterScope temporaries(*this);
    const auto* link = links_.back()->as<Binary>();
    links_.pop_back();
    left = binary(link, left, link == node ? result : partial);
  }
  return left;
}

Operand FunctionGenerator::binary(const Binary* node, Operand left, Register result) {
  if (is_comparison(node->op)) {
    const Label if_true = new_label();
    branch_on_comparison(node, left, true, if_true);
    return materialize_boolean(if_true, result);
  }
  left = preserve(left, node->right->may_assign);
  const Operand right = value(node->right);
  at(node);
  if (node->op == Token::In) {
    emit(Opcode::In, {result, to_register(right), left});
  } else if (node->op == Token::Instanceof) {
    emit(Opcode::InstanceOf, {result, left, to_register(right)});
  } else {
    return arithmetic(node->op, left, right, result);
  }
  return result;
}

Operand FunctionGenerator::arithmetic(Token op, Operand left, Operand right, Register result) {
  const Opcode operation = opcode_of_operator(op);
  if (const std::optional<Operand> folded = fold(operation, left, right)) return *folded;
  emit(operation, {result, left, right});
  return result;
}

std::optional<Operand> FunctionGenerator::fold(Opcode operation, Operand left, Operand right) {
  if (!left.is_constant() || !right.is_constant()) return {};
  const Value first = builder_.value_of(left);
  const Value second = builder_.value_of(right);
  if (!is_number(heap_, first) || !is_number(heap_, second)) return {};
  const std::optional<double> folded =
      fold_numbers(operation, number_value(heap_, first), number_value(heap_, second));
  if (!folded) return {};
  return number(*folded);
}

Operand FunctionGenerator::logical(const Binary* node, Register result) {
  if (is_test(node)) return boolean_of(node, result);
  const Register current = scratch(result);
  const Label done = new_label();
  for (const Node* operand : operands_of(node)) {
    value_into(operand, current);
    if (operand != node->right) short_circuit(node->op, current, done);
  }
  bind(done);
  return current;
}

Operand FunctionGenerator::conditional(const Conditional* node, Register result) {
  const Label done = new_label();
  const Node* rest = node;
  for (; rest->is(NodeKind::Conditional); rest = rest->as<Conditional>()->alternate) {
    const Label otherwise = new_label();
    branch(rest->as<Conditional>()->test, false, otherwise);
    value_into(rest->as<Conditional>()->consequent, result);
    jump(done);
    bind(otherwise);
  }
  value_into(rest, result);
  bind(done);
  return result;
}

}  // namespace i6::internal
