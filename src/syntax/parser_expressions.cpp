// Operators, from the comma down to the unary ones.
#include "syntax/parser.h"

namespace i6::internal {

namespace {

bool is_unparenthesized(const Node* node, NodeKind kind) { return node->is(kind) && !node->is_parenthesized; }

// `??` may not meet `||` or `&&` without parentheses.
bool mixes_nullish(Token op, const Node* operand) {
  return is_unparenthesized(operand, NodeKind::Logical) &&
         (op == Token::Nullish) != (operand->as<Binary>()->op == Token::Nullish);
}

bool starts_yield_operand(const Lexeme& next) {
  switch (next.kind) {
    case Token::End:
    case Token::RightParen:
    case Token::RightBracket:
    case Token::RightBrace:
    case Token::Comma:
    case Token::Semicolon:
    case Token::Colon:
    case Token::In: return false;
    default: return !next.follows_newline;
  }
}

}  // namespace

Node* Parser::parse_expression(In in) {
  const uint32_t start = token().start;
  Node* first = parse_assignment(in);
  return at(Token::Comma) ? parse_sequence(first, start, in) : first;
}

Node* Parser::parse_sequence(Node* first, uint32_t start, In in) {
  auto* sequence = begin<ListNode>(NodeKind::Sequence, start);
  const size_t list = begin_list();
  push(first);
  while (accept(Token::Comma)) push(parse_assignment(in));
  sequence->items = finish_list(list);
  return finish(sequence);
}

Node* Parser::parse_assignment(In in, Cover cover) {
  if (must_stop()) return invalid();
  if (function_.yield_is_operator && at(Word::Yield)) return parse_yield(in);
  const uint32_t start = token().start;
  const Property* earlier = std::exchange(pattern_only_, nullptr);
  Node* node = parse_arrow_or_conditional(in);
  if (is_assignment(token().kind)) node = parse_assignment_operator(node, start, in);
  if (pattern_only_ != nullptr && (cover == Cover::No || !node->is_pattern())) report_pattern_only();
  if (earlier != nullptr) pattern_only_ = earlier;
  return node;
}

Node* Parser::parse_assignment_operator(Node* target, uint32_t start, In in) {
  auto* assignment = begin<Binary>(NodeKind::Assignment, start);
  assignment->position = token().start;
  const Token op = assignment->op = token().kind;
  const bool is_short_circuit = op != Token::Assign && is_logical(operator_of(op));
  if (op == Token::Assign && target->is_pattern()) {
    pattern_only_ = nullptr;
    check_assignment_pattern(target);
  } else if (is_short_circuit) {
    check_simple_target(target, syntax_message::invalid_assignment_target);
  } else {
    check_assignment_target(target, syntax_message::invalid_assignment_target);
  }
  advance();
  assignment->left = target;
  assignment->right = parse_assignment(in);
  if (op == Token::Assign || is_short_circuit) name_after_target(target, assignment->right);
  return finish(assignment);
}

Node* Parser::parse_arrow_or_conditional(In in) {
  const bool is_async = at(Word::Async);
  if (!is_async && !at(Token::LeftParen)) {
    Node* node = parse_conditional(in);
    if (I6_LIKELY(!at(Token::Arrow))) return node;
    if (!node->is(NodeKind::Identifier)) return fail(syntax_message::malformed_arrow_parameters, *node);
    scopes_.drop_references(scopes_.reference_count() - 1);
    scanner_.seek(node->start);
    return parse_arrow_function(in);
  }

  if (is_async) {
    const Lexeme next = scanner_.peek();
    if (next.kind == Token::Identifier && !next.follows_newline) return parse_arrow_function(in);
  }
  if (!known_arrows_.empty() && known_arrows_.contains(token().start)) return parse_arrow_function(in);
  const Checkpoint checkpoint = {arena_.mark(), token().start, scopes_.reference_count(), function_count_,
                                 eager_position_};
  Node* node = parse_conditional(in);
  if (!at(Token::Arrow)) return node;

  if (function_count_ != checkpoint.function_count) known_arrows_.insert(checkpoint.position);
  pattern_only_ = nullptr;
  eager_position_ = checkpoint.eager_position;
  summaries_.forget_from(checkpoint.position);
  scopes_.drop_references(checkpoint.reference_count);
  arena_.rewind(checkpoint.arena);
  scanner_.seek(checkpoint.position);
  return parse_arrow_function(in);
}

Node* Parser::parse_yield(In in) {
  if (function_.in_parameters) return fail(syntax_message::yield_in_parameters, token());
  auto* yield = begin<Unary>(NodeKind::Yield);
  advance();
  if (starts_yield_operand(token())) {
    if (accept(Token::Star)) yield->kind = NodeKind::YieldStar;
    yield->operand = as_subject(parse_assignment(in));
  }
  return finish(yield);
}

Node* Parser::parse_conditional(In in) {
  const uint32_t start = token().start;
  Node* test = parse_binary(1, in);
  if (!accept(Token::Question)) return test;
  auto* conditional = begin<Conditional>(NodeKind::Conditional, start);
  conditional->test = test;
  conditional->consequent = parse_assignment();
  expect(Token::Colon);
  conditional->alternate = parse_assignment(in);
  return finish(conditional);
}

Node* Parser::parse_binary(int lowest_precedence, In in) {
  const uint32_t start = token().start;
  Node* left = nullptr;
  if (I6_UNLIKELY(at(Token::PrivateName))) {
    const bool is_test = in == In::Allowed && lowest_precedence <= precedence_of(Token::In) &&
                         scanner_.peek().kind == Token::In;
    left = is_test ? parse_private_name() : fail_unexpected();
  } else {
    left = parse_unary();
  }

  for (;;) {
    const Token op = token().kind;
    const int precedence = precedence_of(op);
    if (precedence < lowest_precedence || (op == Token::In && in == In::Forbidden)) return left;
    const SourceRange operator_range = token();
    if (op == Token::StarStar &&
        (is_unparenthesized(left, NodeKind::Unary) || is_unparenthesized(left, NodeKind::Await))) {
      return fail(syntax_message::unary_before_exponent, {start, operator_range.end});
    }
    if (must_stop()) return left;
    auto* binary = begin<Binary>(is_logical(op) ? NodeKind::Logical : NodeKind::Binary, start);
    binary->position = operator_range.start;
    binary->op = op;
    advance();
    binary->left = left;
    binary->right = parse_binary(op == Token::StarStar ? precedence : precedence + 1, in);
    if (is_logical(op) && (mixes_nullish(op, left) || mixes_nullish(op, binary->right))) {
      const uint32_t second = mixes_nullish(op, left) ? binary->position : binary->right->position;
      return fail(syntax_message::unexpected_token, {second, second + 2},
                  request_.source.slice(second, second + 2));
    }
    if (op == Token::Or && binary->right->is(NodeKind::Assignment)) note_default(binary);
    left = finish(binary);
  }
}

Node* Parser::parse_unary() {
  switch (token().kind) {
    case Token::Not:
    case Token::BitNot:
    case Token::Plus:
    case Token::Minus:
    case Token::Typeof:
    case Token::Void:
    case Token::Delete:
    case Token::Increment:
    case Token::Decrement: return parse_prefix_operator();
    default: break;
  }
  if (function_.await == AwaitIs::Operator && at(Word::Await)) return parse_await();

  const uint32_t start = token().start;
  Node* operand = parse_member_chain(Calls::Allowed);
  if ((!at(Token::Increment) && !at(Token::Decrement)) || token().follows_newline) return operand;
  auto* update = begin<Unary>(NodeKind::PostfixUpdate, start);
  update->op = token().kind;
  update->operand = operand;
  check_assignment_target(operand, syntax_message::invalid_postfix_target);
  advance();
  return finish(update);
}

Node* Parser::parse_prefix_operator() {
  if (must_stop()) return invalid();
  auto* unary = begin<Unary>(NodeKind::Unary);
  const Token op = unary->op = token().kind;
  advance();
  if (op == Token::Not && at(Token::Function)) eager_position_ = token().start;
  Node* operand = unary->operand = parse_unary();
  if (op == Token::Increment || op == Token::Decrement) {
    unary->kind = NodeKind::PrefixUpdate;
    check_assignment_target(operand, syntax_message::invalid_prefix_target);
  } else if (op == Token::Delete) {
    if (operand->is(NodeKind::OptionalChain)) operand = operand->as<Unary>()->operand;
    if (operand->is(NodeKind::PrivateMember)) fail(syntax_message::delete_of_private_field, *operand);
    if (operand->is(NodeKind::Identifier) && is_strict())
      fail(syntax_message::delete_of_identifier, *operand);
    if (operand->is_member()) note_write(operand);
  }
  return finish(unary);
}

Node* Parser::parse_await() {
  if (must_stop()) return invalid();
  auto* await = begin<Unary>(NodeKind::Await);
  note_await(token());
  advance();
  await->operand = parse_unary();
  return finish(await);
}

void Parser::note_await(SourceRange range) {
  if (function_.in_parameters) fail(syntax_message::await_in_parameters, range);
  if (traits().is_top_level()) function_.literal->traits.is_async = true;
}

}  // namespace i6::internal
