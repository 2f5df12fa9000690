// Member accesses, calls and `new`.
#include "syntax/parser.h"

namespace i6::internal {

namespace {

void mark_element_read(Node* object) {
  if (object->is(NodeKind::Identifier)) object->as<Identifier>()->is_element_read = true;
}

bool is_identifier(const Node* node, Word word) {
  return node->is(NodeKind::Identifier) && node->as<Identifier>()->name->word == word;
}

// V8 points at the name of what is called if an identifier comes right before the parenthesis.
bool ends_with_identifier(const Node* callee) {
  if (callee->is_parenthesized) return false;
  return callee->is(NodeKind::Identifier) ||
         (callee->is(NodeKind::NamedMember) && callee->as<Member>()->name->word != Word::Keyword);
}

}  // namespace

Node* Parser::parse_member_chain(Calls calls) {
  const uint32_t start = token().start;
  Node* node = nullptr;
  switch (token().kind) {
    case Token::New: node = parse_new(); break;
    case Token::Super: node = parse_super(calls); break;
    case Token::Import: node = parse_import_expression(calls); break;
    default: node = parse_primary(); break;
  }

  bool has_optional = false;
  for (;;) {
    if (accept(Token::Dot)) {
      node = parse_member(node, start, false);
    } else if (at(Token::LeftParen) && calls == Calls::Allowed) {
      node = parse_call(node, start, false);
    } else if (at(Token::LeftBracket)) {
      node = parse_index(node, start, false);
    } else if (at(Token::Backtick)) {
      if (has_optional) return fail(syntax_message::optional_chain_with_template, token());
      node = parse_template(node, start);
    } else if (at(Token::QuestionDot)) {
      if (calls == Calls::Forbidden) return fail(syntax_message::optional_chain_with_new, token());
      has_optional = true;
      advance();
      if (at(Token::Backtick)) continue;
      if (at(Token::LeftParen)) {
        node = parse_call(node, start, true);
      } else {
        node = at(Token::LeftBracket) ? parse_index(node, start, true) : parse_member(node, start, true);
      }
    } else {
      break;
    }
  }
  if (!has_optional) return node;
  auto* chain = begin<Unary>(NodeKind::OptionalChain, start);
  chain->operand = node;
  return finish(chain);
}

// After the dot.
Node* Parser::parse_member(Node* object, uint32_t start, bool is_optional) {
  auto* member = begin<Member>(NodeKind::NamedMember, start);
  member->position = token().start;
  member->object = object;
  member->is_optional = is_optional;
  if (is_identifier_name(token().kind)) {
    member->name = token().name;
    if (member->name->word == Word::Length) mark_element_read(object);
    advance();
  } else if (at(Token::PrivateName)) {
    if (object->is(NodeKind::Super)) return fail(syntax_message::unexpected_private_field, token());
    member->kind = NodeKind::PrivateMember;
    member->key = parse_private_name();
  } else {
    return fail_unexpected();
  }
  return finish(member);
}

Node* Parser::parse_index(Node* object, uint32_t start, bool is_optional) {
  auto* member = begin<Member>(NodeKind::KeyedMember, start);
  member->position = token().start;
  member->object = object;
  member->is_optional = is_optional;
  mark_element_read(object);
  advance();
  member->key = parse_expression();
  expect(Token::RightBracket);
  return finish(member);
}

Node* Parser::parse_call(Node* callee, uint32_t start, bool is_optional) {
  auto* call = begin<Call>(NodeKind::Call, start);
  call->position = !is_optional && ends_with_identifier(callee) ? callee->position : token().start;
  call->callee = callee;
  call->is_optional = is_optional;
  offer_culprit(CulpritRole::Callee, call->position, callee);
  // The callee gets the object as `this`.
  Node* method = callee->is(NodeKind::OptionalChain) ? callee->as<Unary>()->operand : callee;
  if (method->is_member()) note_write(method);

  const bool may_be_arrow = is_identifier(callee, Word::Async);
  call->arguments = parse_arguments(may_be_arrow ? Cover::Pattern : Cover::No);
  if (may_be_arrow && !at(Token::Arrow)) report_pattern_only();
  if (is_identifier(callee, Word::Eval) && !is_optional) {
    call->may_be_direct_eval = true;
    scopes_.add_direct_eval(traits(), call->position);
  }
  return finish(call);
}

NodeList Parser::parse_arguments(Cover cover) {
  const size_t list = begin_list();
  expect(Token::LeftParen);
  while (before(Token::RightParen)) {
    push(parse_spread_or_assignment(cover));
    if (!at(Token::RightParen) && !accept(Token::Comma)) {
      if (at(Token::Illegal)) break;
      fail(syntax_message::argument_list_unclosed,
           at(Token::End) ? SourceRange(token()) : *list_stack_.back());
    }
  }
  expect(Token::RightParen);
  return finish_list(list);
}

Node* Parser::parse_new() {
  if (must_stop()) return invalid();
  const uint32_t start = token().start;
  advance();
  if (accept(Token::Dot)) {
    expect(Word::Target);
    const SourceRange range = {start, scanner_.previous_end()};
    if (!traits().allows_new_target) return fail(syntax_message::new_target_outside_function, range);
    return make_hidden_reference(Word::HiddenNewTarget, range, NodeKind::NewTarget);
  }
  auto* call = begin<Call>(NodeKind::New, start);
  call->callee = parse_member_chain(Calls::Forbidden);
  offer_culprit(CulpritRole::Callee, start, call->callee);
  if (at(Token::LeftParen)) call->arguments = parse_arguments();
  return finish(call);
}

Node* Parser::parse_super(Calls calls) {
  const SourceRange range = token();
  advance();
  if (at(Token::LeftParen) && calls == Calls::Allowed && traits().allows_super_call) {
    auto* call = begin<SuperCall>(NodeKind::SuperCall, range.start);
    call->receiver = make_hidden_reference(Word::HiddenThis, range, NodeKind::This);
    call->new_target = make_hidden_reference(Word::HiddenNewTarget, range, NodeKind::NewTarget);
    call->active_function = make_hidden_reference(Word::HiddenFunction, range);
    call->arguments = parse_arguments();
    return finish(call);
  }
  if ((!at(Token::Dot) && !at(Token::LeftBracket)) || !traits().allows_super_property) {
    return fail(syntax_message::unexpected_super, range);
  }
  auto* base = begin<Super>(NodeKind::Super, range.start);
  base->receiver = make_hidden_reference(Word::HiddenThis, range, NodeKind::This);
  base->home = make_hidden_reference(Word::HiddenHome, range);
  return finish(base);
}

Node* Parser::parse_import_expression(Calls calls) {
  const SourceRange keyword = token();
  advance();
  ImportPhase phase = ImportPhase::Evaluation;
  const bool has_dot = accept(Token::Dot);
  if (has_dot && (at(Word::Defer) || at(Word::Source))) {
    phase = at(Word::Defer) ? ImportPhase::Defer : ImportPhase::Source;
    advance();
    if (!at(Token::LeftParen)) return fail_unexpected();
  } else if (has_dot) {
    expect(Word::Meta);
    Node* meta = finish(begin(NodeKind::ImportMeta, keyword.start));
    return traits().is_in_module ? meta : fail(syntax_message::import_meta_outside_module, *meta);
  }
  if (!at(Token::LeftParen)) {
    return traits().is_in_module ? fail_unexpected() : fail(syntax_message::import_outside_module, keyword);
  }
  if (calls == Calls::Forbidden) return fail(syntax_message::import_call_with_new, keyword);
  advance();
  if (at(Token::RightParen)) return fail(syntax_message::import_call_without_specifier, token());
  auto* call = begin<ImportCall>(NodeKind::ImportCall, keyword.start);
  call->phase = phase;
  const size_t list = begin_list();
  push(parse_assignment());
  if (accept(Token::Comma) && !at(Token::RightParen)) {
    push(parse_assignment());
    accept(Token::Comma);
  }
  expect(Token::RightParen);
  call->arguments = finish_list(list);
  return finish(call);
}

Node* Parser::parse_intrinsic() {
  auto* call = begin<Call>(NodeKind::Intrinsic);
  advance();
  auto* name = begin<StringLiteral>(NodeKind::String);
  name->value = token().name;
  expect(Token::Identifier);
  call->callee = finish(name);
  call->arguments = parse_arguments();
  return finish(call);
}

}  // namespace i6::internal
