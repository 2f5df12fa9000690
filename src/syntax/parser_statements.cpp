// Statements other than declarations.
#include "syntax/parser.h"

namespace i6::internal {

namespace {

bool is_loop(const Node* node) { return node->kind >= NodeKind::While && node->kind <= NodeKind::ForAwait; }

bool is_super_call_statement(const Node* node) {
  return node->is(NodeKind::ExpressionStatement) && node->as<Unary>()->operand->is(NodeKind::SuperCall);
}

}  // namespace

// The statements of a script or function.
NodeList Parser::parse_body(Token closer) {
  const size_t list = begin_list();
  parse_directives();
  FunctionLiteral* function = function_.literal;
  while (before(closer)) {
    Node* statement = parse_statement_list_item();
    push(statement);
    if (is_super_call_statement(statement) && function->receiver_bound_at == 0) {
      function->receiver_bound_at = statement->end;
    }
  }
  return finish_list(list);
}

void Parser::parse_directives() {
  Complaint sloppy_only;
  while (at(Token::String)) {
    const Lexeme string = token();
    Node* statement = parse_statement();
    push(statement);
    if (!statement->is(NodeKind::ExpressionStatement) ||
        !statement->as<Unary>()->operand->is(NodeKind::String))
      return;
    if (sloppy_only.message == nullptr) sloppy_only = string.complaint;
    if (request_.source.slice(string.start + 1, string.end - 1) != "use strict") continue;
    if (!traits().has_simple_parameters) fail(syntax_message::illegal_use_strict, string);
    if (sloppy_only.message != nullptr) fail(sloppy_only);
    function_.literal->traits.is_strict = true;
    scopes_.current()->is_strict = true;
  }
}

Node* Parser::parse_statement() {
  if (must_stop()) return invalid();
  switch (token().kind) {
    case Token::LeftBrace: return parse_block();
    case Token::Var: return parse_declaration_statement(DeclarationKind::Var);
    case Token::If: return parse_if();
    case Token::While: return parse_while();
    case Token::Do: return parse_do_while();
    case Token::For: return parse_for();
    case Token::Switch: return parse_switch();
    case Token::Break:
    case Token::Continue: return parse_jump();
    case Token::Return: return parse_return();
    case Token::Throw: return parse_throw();
    case Token::Try: return parse_try();
    case Token::With: return parse_with();
    case Token::Debugger:
    case Token::Semicolon: {
      Node* empty = begin(NodeKind::Empty);
      accept(Token::Debugger);
      expect_semicolon();
      return finish(empty);
    }
    case Token::Function:
      return fail(is_strict() ? syntax_message::strict_function_as_statement
                              : syntax_message::sloppy_function_as_statement,
                  token());
    case Token::Class: return fail_unexpected();
    default: return parse_expression_statement();
  }
}

// The body of a loop, an `if` or a `with`, which may not be a labelled function.
Node* Parser::parse_substatement() {
  Node* statement = parse_statement();
  const Node* inner = statement;
  while (inner->is(NodeKind::Labelled)) inner = inner->as<Unary>()->operand;
  if (inner->is(NodeKind::FunctionDeclaration))
    return fail(syntax_message::sloppy_function_as_statement, *inner);
  return statement;
}

Block* Parser::parse_block() {
  auto* block = begin<Block>(NodeKind::Block);
  block->scope = scopes_.open(ScopeKind::Block, token().start);
  const size_t list = begin_list();
  expect(Token::LeftBrace);
  while (before(Token::RightBrace)) push(parse_statement_list_item());
  expect(Token::RightBrace);
  block->body = finish_list(list);
  scopes_.close();
  return finish(block);
}

Node* Parser::parse_expression_statement() {
  if (at(Word::Let)) {
    const Lexeme next = scanner_.peek();
    const bool is_binding =
        (next.kind == Token::Identifier || next.kind == Token::LeftBrace) && !next.follows_newline;
    if (is_binding || next.kind == Token::LeftBracket) {
      return fail(syntax_message::lexical_declaration_as_statement, token());
    }
  }
  if (at_async_function()) return fail(syntax_message::async_function_as_statement, token());

  auto* statement = begin<Unary>(NodeKind::ExpressionStatement);
  Node* expression = statement->operand = parse_expression();
  if (at(Token::Colon) && expression->is(NodeKind::Identifier) && !expression->is_parenthesized) {
    scopes_.drop_references(scopes_.reference_count() - 1);
    scanner_.seek(expression->start);
    return parse_labelled();
  }
  expect_semicolon();
  return finish(statement);
}

Node* Parser::parse_labelled() {
  auto* statement = begin<Unary>(NodeKind::Labelled);
  Name* label = token().name;
  for (const JumpTarget& target : std::span(jump_targets_).subspan(function_.first_jump_target)) {
    if (target.label == label) return fail(syntax_message::duplicate_label, token(), label->text);
  }
  advance();
  advance();
  jump_targets_.push_back({statement, label, token().start});
  if (at(Token::Function) && !is_strict()) {
    if (scanner_.peek().kind == Token::Star) fail(syntax_message::generator_as_statement, token());
    statement->operand = parse_function_declaration();
  } else {
    statement->operand = parse_statement();
  }
  jump_targets_.pop_back();
  return finish(statement);
}

Node* Parser::parse_condition() {
  expect(Token::LeftParen);
  Node* condition = parse_expression();
  expect(Token::RightParen);
  return condition;
}

Node* Parser::parse_if() {
  const size_t chain = begin_list();
  Conditional* last = nullptr;
  do {
    auto* branch = begin<Conditional>(NodeKind::If);
    if (last != nullptr) last->alternate = branch;
    push(last = branch);
    advance();
    branch->test = parse_condition();
    branch->consequent = parse_if_branch();
    if (!accept(Token::Else)) break;
    if (!at(Token::If)) branch->alternate = parse_if_branch();
  } while (last->alternate == nullptr);
  Node* first = list_stack_[chain];
  for (Node* branch : std::span(list_stack_).subspan(chain)) finish(branch);
  list_stack_.resize(chain);
  return first;
}

// Annex B lets a sloppy function stand here as if it were in a block.
Node* Parser::parse_if_branch() {
  if (!at(Token::Function) || is_strict()) return parse_substatement();
  if (scanner_.peek().kind == Token::Star) return fail(syntax_message::generator_as_statement, token());
  auto* block = begin<Block>(NodeKind::Block);
  block->scope = scopes_.open(ScopeKind::Block, token().start);
  block->body = single(parse_function_declaration());
  scopes_.close();
  return finish(block);
}

Node* Parser::parse_loop_body(Node* loop) {
  jump_targets_.push_back({loop});
  ++function_.loop_depth;
  Node* body = parse_substatement();
  --function_.loop_depth;
  jump_targets_.pop_back();
  return body;
}

Node* Parser::parse_while() {
  auto* loop = begin<Loop>(NodeKind::While);
  advance();
  loop->test = parse_condition();
  loop->body = parse_loop_body(loop);
  return finish(loop);
}

Node* Parser::parse_do_while() {
  auto* loop = begin<Loop>(NodeKind::DoWhile);
  advance();
  loop->body = parse_loop_body(loop);
  expect(Token::While);
  loop->test = parse_condition();
  accept(Token::Semicolon);
  return finish(loop);
}

Node* Parser::parse_for() {
  const uint32_t start = token().start;
  advance();
  const bool is_await = function_.await == AwaitIs::Operator && at(Word::Await);
  if (is_await) {
    note_await(token());
    advance();
  }
  expect(Token::LeftParen);
  Scope* scope = scopes_.open(ScopeKind::Block, start);
  ++function_.loop_depth;
  Node* head = parse_for_head(is_await);
  --function_.loop_depth;

  Node* statement = nullptr;
  if (head != nullptr && (at(Token::In) || at(Word::Of) || is_await)) {
    statement = parse_for_each(head, start, is_await);
  } else {
    auto* loop = begin<Loop>(NodeKind::For, start);
    loop->scope = scope;
    loop->initializer = head;
    expect(Token::Semicolon);
    if (!at(Token::Semicolon)) loop->test = parse_expression();
    expect(Token::Semicolon);
    if (!at(Token::RightParen)) loop->update = parse_expression();
    expect(Token::RightParen);
    loop->body = parse_loop_body(loop);
    statement = finish(loop);
  }
  scopes_.close();
  return statement;
}

// What comes before the first `;`, or before `in` or `of`. Null if nothing does.
Node* Parser::parse_for_head(bool is_await) {
  if (at(Token::Semicolon) && !is_await) return nullptr;
  if (const std::optional<DeclarationKind> kind = declaration_ahead(Place::ForHead)) {
    return parse_declaration(*kind, Place::ForHead);
  }
  const SourceRange first = token();
  const bool starts_with_let = at(Word::Let);
  Node* head = nullptr;
  const Property* earlier = std::exchange(pattern_only_, nullptr);
  if (at(Word::Async) && is_word(scanner_.peek(), Word::Of) && scanner_.peek(2).kind != Token::Arrow) {
    head = is_await ? parse_primary() : fail(syntax_message::for_of_async, first);
  } else {
    head = parse_assignment(In::Forbidden, Cover::Pattern);
  }
  if (!at(Token::In) && !at(Word::Of)) {
    report_pattern_only();
    if (at(Token::Comma)) head = parse_sequence(head, first.start, In::Forbidden);
    if (at(Token::In) || at(Word::Of)) fail(syntax_message::invalid_for_target, *head);
  } else if (starts_with_let && at(Word::Of)) {
    fail(syntax_message::for_of_let, first);
  } else if (head->is_pattern()) {
    check_assignment_pattern(head);
  } else {
    check_assignment_target(head, syntax_message::invalid_for_target);
  }
  pattern_only_ = earlier;
  return head;
}

Node* Parser::parse_for_each(Node* target, uint32_t start, bool is_await) {
  const bool is_in = at(Token::In) && !is_await;
  auto* loop = begin<ForEach>(is_in ? NodeKind::ForIn : NodeKind::ForOf, start);
  if (is_await) loop->kind = NodeKind::ForAwait;
  loop->scope = scopes_.current();
  loop->target = target;
  if (target->is(NodeKind::Declaration)) {
    const Declaration& declaration = *target->as<Declaration>();
    const Declarator& first = *declaration.declarators[0]->as<Declarator>();
    Text loop_name = is_in ? "for-in" : "for-of";
    if (is_await) loop_name = "for-await-of";
    const bool is_legacy = is_in && !is_strict() && declaration.declaration_kind == DeclarationKind::Var &&
                           first.target->is(NodeKind::Identifier);
    if (declaration.declarators.size() > 1)
      fail(syntax_message::for_each_multiple_bindings, *target, loop_name);
    if (first.initializer != nullptr && !is_legacy)
      fail(syntax_message::for_each_initializer, first, loop_name);
    if (is_in && declaration.declaration_kind >= DeclarationKind::Using)
      fail(syntax_message::for_in_using, *target);
  }
  if (is_in) {
    advance();
    loop->subject = parse_expression();
  } else {
    expect(Word::Of);
    loop->subject = as_subject(parse_assignment());
  }
  for (Variable* variable = loop->scope->variables; variable != nullptr; variable = variable->next) {
    variable->initialized_at = scanner_.previous_end();
  }
  expect(Token::RightParen);
  loop->body = parse_loop_body(loop);
  return finish(loop);
}

Node* Parser::parse_switch() {
  auto* statement = begin<Switch>(NodeKind::Switch);
  advance();
  statement->discriminant = parse_condition();
  statement->scope = scopes_.open(ScopeKind::Switch, token().start);
  jump_targets_.push_back({statement});
  expect(Token::LeftBrace);
  const size_t cases = begin_list();
  bool has_default = false;
  while (before(Token::RightBrace)) {
    auto* clause = begin<Case>(NodeKind::Case);
    if (at(Token::Default)) {
      if (std::exchange(has_default, true)) fail(syntax_message::duplicate_default, token());
      advance();
    } else {
      expect(Token::Case);
      clause->test = parse_expression();
    }
    expect(Token::Colon);
    const size_t body = begin_list();
    while (before(Token::RightBrace) && !at(Token::Case) && !at(Token::Default))
      push(parse_statement_list_item());
    clause->body = finish_list(body);
    push(finish(clause));
  }
  expect(Token::RightBrace);
  statement->cases = finish_list(cases);
  jump_targets_.pop_back();
  scopes_.close();
  return finish(statement);
}

Node* Parser::parse_jump() {
  auto* jump = begin<Jump>(at(Token::Break) ? NodeKind::Break : NodeKind::Continue);
  SourceRange range = token();
  advance();
  Name* label = nullptr;
  if (at(Token::Identifier) && !token().follows_newline) {
    label = token().name;
    range = token();
    check_identifier(label, range);
    advance();
  }
  jump->target = find_jump_target(*jump, label, range);
  expect_semicolon();
  return finish(jump);
}

Node* Parser::find_jump_target(const Jump& jump, const Name* label, SourceRange range) {
  const bool is_break = jump.is(NodeKind::Break);
  for (size_t i = jump_targets_.size(); i-- > function_.first_jump_target;) {
    if (jump_targets_[i].label != label) continue;
    if (is_break || is_loop(jump_targets_[i].statement)) return jump_targets_[i].statement;
    if (label == nullptr) continue;
    // The label's loop may come after more labels.
    while (i + 1 < jump_targets_.size() &&
           jump_targets_[i + 1].statement->start == jump_targets_[i].body_start) {
      if (is_loop(jump_targets_[++i].statement)) return jump_targets_[i].statement;
    }
    return fail(syntax_message::illegal_continue, range, label->text);
  }
  if (label != nullptr) return fail(syntax_message::undefined_label, range, label->text);
  return fail(is_break ? syntax_message::illegal_break : syntax_message::no_loop_to_continue, range);
}

Node* Parser::parse_return() {
  if (!function_.allows_return) return fail(syntax_message::illegal_return, token());
  auto* statement = begin<Unary>(NodeKind::Return);
  advance();
  if (!at_statement_end()) statement->operand = parse_expression();
  expect_semicolon();
  return finish(statement);
}

Node* Parser::parse_throw() {
  auto* statement = begin<Unary>(NodeKind::Throw);
  const SourceRange keyword = token();
  advance();
  if (token().follows_newline) return fail(syntax_message::newline_after_throw, keyword);
  statement->operand = parse_expression();
  expect_semicolon();
  return finish(statement);
}

Node* Parser::parse_try() {
  auto* statement = begin<Try>(NodeKind::Try);
  advance();
  statement->body = parse_block();
  if (!at(Token::Catch) && !at(Token::Finally))
    return fail(syntax_message::catch_or_finally_missing, token());
  if (accept(Token::Catch)) {
    statement->catch_scope = scopes_.open(ScopeKind::Catch, token().start);
    if (accept(Token::LeftParen)) {
      const size_t first_binding = bindings_.size();
      Node* parameter = statement->catch_parameter = parse_binding(Binds::CatchParameter);
      const bool is_name = parameter->is(NodeKind::Identifier);
      if (is_name) parameter->as<Identifier>()->variable->kind = VariableKind::CatchParameter;
      end_dead_zones(first_binding, is_name ? 0 : parameter->end);
      expect(Token::RightParen);
    }
    statement->handler = parse_block();
    scopes_.close();
  }
  if (accept(Token::Finally)) statement->finalizer = parse_block();
  return finish(statement);
}

Node* Parser::parse_with() {
  if (is_strict()) return fail(syntax_message::strict_with, token());
  auto* statement = begin<With>(NodeKind::With);
  advance();
  statement->object = parse_condition();
  Scope* scope = statement->scope = scopes_.open(ScopeKind::With, token().start);
  scope->object = scopes_.declare_anonymous_slot(scope);
  statement->body = parse_substatement();
  scopes_.close();
  return finish(statement);
}

}  // namespace i6::internal
