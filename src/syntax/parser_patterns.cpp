// What can be assigned to, and what declarations bind.
#include "syntax/parser.h"

namespace i6::internal {

// Also notes the assignment.
void Parser::check_simple_target(Node* target, const char* message) {
  if (target->is(NodeKind::Identifier)) {
    if (is_eval_or_arguments(target->as<Identifier>()->name->word) && is_strict()) {
      fail(syntax_message::strict_eval_or_arguments, *target);
    }
  } else if (!target->is_member()) {
    fail(message, *target);
    return;
  }
  note_write(target);
}

// Annex B lets sloppy code assign to a call, and fail at run time.
void Parser::check_assignment_target(Node* target, const char* message) {
  if (target->is(NodeKind::Call) && !target->as<Call>()->is_tagged_template && !is_strict()) return;
  check_simple_target(target, message);
}

// The variable, or the object of the member, may change.
void Parser::note_write(Node* target) {
  if (target->is(NodeKind::Identifier)) {
    target->as<Identifier>()->is_assigned = true;
    function_.last_assignment_end = scanner_.previous_end();
  } else if (Node* object = target->as<Member>()->object; object->is(NodeKind::Identifier)) {
    object->as<Identifier>()->is_element_read = false;
  }
}

// TypeScript makes enums and namespaces by `name || (name = {})`, or `name || (exports.name = name = {})`.
// That stores only once, so the optimizer may take the variable for a constant.
void Parser::note_default(const Binary* logical) {
  const auto* assignment = logical->right->as<Binary>();
  const bool is_exported = assignment->op == Token::Assign && assignment->left->is(NodeKind::NamedMember) &&
                           assignment->left->as<Member>()->object->is(NodeKind::Identifier) &&
                           assignment->right->is(NodeKind::Assignment);
  if (is_exported) assignment = assignment->right->as<Binary>();
  if (assignment->op != Token::Assign || !assignment->right->is(NodeKind::Object) ||
      !assignment->right->as<ListNode>()->items.empty() || !logical->left->is(NodeKind::Identifier) ||
      !assignment->left->is(NodeKind::Identifier))
    return;
  for (const Scope* scope = scopes_.current(); scope != scope->var_scope; scope = scope->parent) {
    if (scope->kind == ScopeKind::With) return;
  }
  auto* target = assignment->left->as<Identifier>();
  target->is_default = target->name == logical->left->as<Identifier>()->name;
}

void Parser::check_assignment_pattern(Node* pattern) {
  if (must_stop()) return;
  const ListNode& list = *pattern->as<ListNode>();
  for (Node* item : list.items) {
    Node* rest = nullptr;
    if (item->is(NodeKind::Spread)) {
      rest = item->as<Unary>()->operand;
    } else if (!item->is(NodeKind::Property)) {
      if (!item->is(NodeKind::Elision)) check_pattern_element(item);
    } else if (const Property& property = *item->as<Property>();
               property.property_kind != PropertyKind::Spread) {
      check_pattern_element(property.value);
    } else {
      rest = property.value;
      if (rest->is_pattern()) fail(syntax_message::invalid_rest_assignment, *rest);
    }
    if (rest == nullptr) continue;
    if (rest->is(NodeKind::Assignment)) fail(syntax_message::invalid_destructuring_target, *rest);
    if (item != list.items.back() || list.has_trailing_comma) fail(syntax_message::element_after_rest, *item);
    check_pattern_element(rest);
  }
  pattern->may_assign = true;
}

void Parser::check_pattern_element(Node* element) {
  if (element->is(NodeKind::Assignment) && !element->is_parenthesized &&
      element->as<Binary>()->op == Token::Assign) {
    element = element->as<Binary>()->left;
    if (element->is_pattern()) return;  // It was checked when its `=` was seen.
  }
  if (element->is_pattern()) {
    check_assignment_pattern(element);
  } else {
    check_simple_target(element, syntax_message::invalid_destructuring_target);
  }
}

Node* Parser::parse_binding(Binds binds) {
  if (!at(Token::LeftBracket) && !at(Token::LeftBrace)) return parse_binding_identifier(binds);
  if (must_stop()) return invalid();
  return at(Token::LeftBracket) ? parse_array_binding(binds) : parse_object_binding(binds);
}

Node* Parser::parse_binding_element(Binds binds) {
  Node* target = parse_binding(binds);
  return at(Token::Assign) ? parse_default(target) : target;
}

Node* Parser::parse_default(Node* target) {
  auto* assignment = begin<Binary>(NodeKind::Assignment, target->start);
  assignment->position = token().start;
  assignment->op = Token::Assign;
  function_.has_parameter_expressions = true;
  advance();
  assignment->left = target;
  assignment->right = parse_assignment();
  name_after_target(target, assignment->right);
  return finish(assignment);
}

Node* Parser::parse_array_binding(Binds binds) {
  auto* array = begin<ListNode>(NodeKind::Array);
  const size_t list = begin_list();
  advance();
  while (before(Token::RightBracket)) {
    if (at(Token::Ellipsis)) {
      auto* rest = begin<Unary>(NodeKind::Spread);
      advance();
      rest->operand = parse_binding(binds);
      push(finish(rest));
      if (at(Token::Assign)) fail(syntax_message::invalid_destructuring_target, *rest);
      if (at(Token::Comma)) fail(syntax_message::element_after_rest, *rest);
      break;
    }
    push(at(Token::Comma) ? begin(NodeKind::Elision) : parse_binding_element(binds));
    if (!accept(Token::Comma)) break;
  }
  expect(Token::RightBracket);
  array->items = finish_list(list);
  return finish(array);
}

Node* Parser::parse_object_binding(Binds binds) {
  auto* object = begin<ListNode>(NodeKind::Object);
  const size_t list = begin_list();
  advance();
  while (before(Token::RightBrace)) {
    if (at(Token::Ellipsis)) {
      auto* rest = begin<Property>(NodeKind::Property);
      rest->property_kind = PropertyKind::Spread;
      advance();
      if (at(Token::LeftBrace) || at(Token::LeftBracket)) fail(syntax_message::invalid_rest_binding, token());
      rest->value = parse_binding_identifier(binds);
      push(finish(rest));
      if (at(Token::Comma)) fail(syntax_message::element_after_rest, *rest);
      break;
    }
    const PropertyHead head = parse_property_head(PropertyIn::Pattern);
    Property* property = head.property;
    if (accept(Token::Colon)) {
      property->value = parse_binding_element(binds);
    } else if (head.key.kind == Token::Identifier) {
      property->value = bind_identifier(head.key, binds);
      if (at(Token::Assign)) property->value = parse_default(property->value);
    } else {
      property->value = fail_unexpected(head.key);
    }
    push(finish(property));
    if (!accept(Token::Comma)) break;
  }
  expect(Token::RightBrace);
  object->items = finish_list(list);
  return finish(object);
}

Identifier* Parser::parse_binding_identifier(Binds binds) {
  Lexeme lexeme = token();
  if (!accept(Token::Identifier)) {
    fail_unexpected();
    lexeme.name = names_.intern("");
  }
  return bind_identifier(lexeme, binds);
}

void Parser::check_binding_name(const Name* name, SourceRange range) {
  if (name->word == Word::None) return;
  check_identifier(name, range);
  if (is_eval_or_arguments(name->word) && is_strict()) fail(syntax_message::strict_eval_or_arguments, range);
}

// The result always has a variable, except that a `var` is a reference like any other: a `with` or a catch
// parameter may come between it and its variable.
Identifier* Parser::bind_identifier(const Lexeme& lexeme, Binds binds) {
  Name* name = lexeme.name;
  check_binding_name(name, lexeme);
  Identifier* identifier = make_identifier(name, lexeme);
  Variable* variable = nullptr;
  switch (binds) {
    case Binds::Var: variable = scopes_.declare_var(name, VariableKind::Var, lexeme.end); break;
    case Binds::Let:
    case Binds::Const:
      if (name->word == Word::Let) fail(syntax_message::let_as_lexical_name, lexeme);
      variable = scopes_.declare_lexical(name, binds == Binds::Let ? VariableKind::Let : VariableKind::Const);
      break;
    case Binds::CatchParameter: variable = scopes_.declare_lexical(name, VariableKind::Let); break;
    case Binds::Parameter:
      variable = scopes_.find_in_current(name);
      if (variable != nullptr) {
        variable->is_assigned = true;
        if (function_.duplicate_parameter == nullptr) function_.duplicate_parameter = identifier;
      } else {
        variable = scopes_.declare(name, VariableKind::Parameter);
      }
      break;
  }
  if (variable == nullptr) {
    fail(syntax_message::redeclaration, lexeme, name->text);
    variable = scopes_.declare(name, VariableKind::Let);
  }
  bindings_.push_back(variable);
  if (binds == Binds::Var) {
    scopes_.add_reference(identifier);
  } else {
    identifier->variable = variable;
  }
  return identifier;
}

// Also takes the variables off `bindings_`.
void Parser::end_dead_zones(size_t first_binding, uint32_t position) {
  for (Variable* variable : std::span(bindings_).subspan(first_binding)) variable->initialized_at = position;
  bindings_.resize(first_binding);
}

}  // namespace i6::internal
