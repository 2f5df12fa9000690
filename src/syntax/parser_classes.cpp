// Classes. Field initializers and static blocks become the bodies of up to two functions that have no text
// of their own, and so are kept whenever the class is.
#include "syntax/parser.h"

namespace i6::internal {

namespace {

bool has_name(const Property& property, Word word) {
  return property.name != nullptr && property.name->word == word;
}

// After `static`, these make it the element's name.
bool ends_element_name(Token kind) {
  return kind == Token::LeftParen || kind == Token::Assign || kind == Token::Semicolon ||
         kind == Token::RightBrace;
}

VariableKind private_kind(PropertyKind kind) {
  switch (kind) {
    case PropertyKind::Method: return VariableKind::PrivateMethod;
    case PropertyKind::Getter: return VariableKind::PrivateGetter;
    case PropertyKind::Setter: return VariableKind::PrivateSetter;
    default: return VariableKind::PrivateField;
  }
}

bool is_half_accessor(VariableKind kind) {
  return kind == VariableKind::PrivateGetter || kind == VariableKind::PrivateSetter;
}

}  // namespace

Node* Parser::parse_class_expression() {
  const uint32_t start = token().start;
  advance();
  Name* name = at(Token::Identifier) ? token().name : nullptr;
  return parse_class_tail(start, name, name);
}

// Starts at `binding_name` if there is one, and otherwise after `class`.
ClassLiteral* Parser::parse_class_tail(uint32_t start, Name* name, Name* binding_name) {
  auto* literal = begin<ClassLiteral>(NodeKind::Class, start);
  literal->name = name;
  literal->scope = scopes_.open(ScopeKind::Block, start);
  literal->scope->is_strict = true;
  if (binding_name != nullptr) {
    check_binding_name(binding_name, token());
    literal->binding = scopes_.declare(binding_name, VariableKind::Const);
    advance();
  }
  const Property* earlier = std::exchange(pattern_only_, nullptr);
  if (!must_stop() && accept(Token::Extends)) {
    literal->heritage = parse_member_chain(Calls::Allowed);
    report_pattern_only();
  }
  pattern_only_ = earlier;

  literal->body_scope = scopes_.open(ScopeKind::Block, token().start);
  expect(Token::LeftBrace);
  const size_t members = begin_list();
  std::vector<Node*> static_elements;
  while (before(Token::RightBrace)) {
    if (!accept(Token::Semicolon)) parse_class_element(literal, static_elements);
  }
  expect(Token::RightBrace);
  literal->members = finish_list(members);
  finish_class(finish(literal), static_elements);
  scopes_.close();
  scopes_.close();
  return literal;
}

void Parser::parse_class_element(ClassLiteral* literal, std::vector<Node*>& static_elements) {
  const bool is_static = at(Word::Static) && !ends_element_name(scanner_.peek().kind);
  if (is_static) {
    advance();
    if (at(Token::LeftBrace)) {
      static_elements.push_back(parse_static_block(literal));
      return;
    }
  }
  const PropertyHead head = parse_property_head(PropertyIn::Class);
  Property* property = head.property;
  property->is_static = is_static;
  if (is_static && has_name(*property, Word::Prototype)) fail(syntax_message::static_prototype, head.key);
  if (property->property_kind == PropertyKind::Value) property->property_kind = PropertyKind::Field;
  if (property->is_private()) declare_private_name(property);

  if (property->property_kind != PropertyKind::Field) {
    parse_class_method(literal, head);
    return;
  }
  parse_class_field(literal, head);
  push(finish(property));
  if (is_static) static_elements.push_back(property);
}

void Parser::parse_class_method(ClassLiteral* literal, const PropertyHead& head) {
  Property* property = head.property;
  if (property->is_static || !has_name(*property, Word::Constructor)) {
    property->value = parse_method(head, FunctionKind::Method);
    push(finish(property));
    // The instance initializer also adds the brand.
    if (property->is_private() && !property->is_static) {
      leave_initializer(enter_initializer(literal->instance_initializer));
    }
    return;
  }
  if (property->property_kind != PropertyKind::Method)
    fail(syntax_message::constructor_is_accessor, head.key);
  if (head.is_generator) fail(syntax_message::constructor_is_generator, head.key);
  if (head.is_async) fail(syntax_message::constructor_is_async, head.key);
  if (literal->constructor != nullptr) fail(syntax_message::duplicate_constructor, head.key);
  literal->constructor = parse_method(
      head, literal->heritage != nullptr ? FunctionKind::DerivedConstructor : FunctionKind::BaseConstructor);
}

void Parser::parse_class_field(ClassLiteral* literal, const PropertyHead& head) {
  Property* field = head.property;
  if (has_name(*field, Word::Constructor)) fail(syntax_message::constructor_is_field, head.key);
  if (field->key != nullptr && !field->is_private())
    field->key_variable = scopes_.declare_anonymous_slot(literal->body_scope);

  const FunctionState outer =
      enter_initializer(field->is_static ? literal->static_initializer : literal->instance_initializer);
  if (accept(Token::Assign)) {
    field->value = parse_assignment();
    give_name(field->value, field->is_private() ? field->key->as<Identifier>()->name : field->name);
  }
  leave_initializer(outer);
  expect_semicolon();
}

Node* Parser::parse_static_block(ClassLiteral* literal) {
  auto* block = begin<Block>(NodeKind::Block);
  const FunctionState outer = enter_initializer(literal->static_initializer);
  function_.await = AwaitIs::Reserved;
  block->scope = scopes_.open(ScopeKind::FunctionBody, token().start);
  const size_t list = begin_list();
  advance();
  while (before(Token::RightBrace) && !must_stop()) push(parse_statement_list_item());
  expect(Token::RightBrace);
  block->body = finish_list(list);
  scopes_.close();
  leave_initializer(outer);
  return finish(block);
}

void Parser::declare_private_name(Property* property) {
  auto* key = property->key->as<Identifier>();
  if (key->name->word == Word::PrivateConstructor) fail(syntax_message::constructor_is_private, *key);
  const VariableKind kind = private_kind(property->property_kind);
  Variable* variable = scopes_.find_in_current(key->name);
  if (variable == nullptr) {
    variable = scopes_.declare(key->name, kind);
    variable->is_captured = true;
    variable->is_static = property->is_static;
  } else if (is_half_accessor(kind) && is_half_accessor(variable->kind) && kind != variable->kind &&
             variable->is_static == property->is_static) {
    variable->kind = VariableKind::PrivateAccessors;
  } else {
    fail(syntax_message::redeclaration, *key, key->name->text);
  }
  key->variable = variable;
}

// Makes the initializer on first use. Returns the state for `leave_initializer`.
Parser::FunctionState Parser::enter_initializer(FunctionLiteral*& initializer) {
  if (initializer == nullptr) {
    initializer = begin_function(FunctionKind::ClassInitializer, token().start);
    scopes_.open(ScopeKind::Home, initializer->start);
    scopes_.open_function(ScopeKind::Function, initializer);
  } else {
    scopes_.reopen(initializer->home_scope);
    scopes_.reopen(initializer->scope);
  }
  const FunctionState outer = enter_function(initializer);
  if (outer.await != AwaitIs::Name) function_.await = AwaitIs::Reserved;
  return outer;
}

void Parser::leave_initializer(const FunctionState& outer) {
  FunctionLiteral* initializer = function_.literal;
  initializer->end = scanner_.previous_end();
  scopes_.close();
  close_home_scope(initializer);
  function_ = outer;
}

void Parser::finish_class(ClassLiteral* literal, const std::vector<Node*>& static_elements) {
  if (literal->binding != nullptr) literal->binding->initialized_at = literal->end;
  if (literal->constructor == nullptr) {
    FunctionLiteral* constructor = literal->constructor = begin_function(
        literal->heritage != nullptr ? FunctionKind::DerivedConstructor : FunctionKind::BaseConstructor,
        literal->start);
    constructor->traits.is_default_constructor = true;
    constructor->end = literal->end;
    scopes_.open_function(ScopeKind::Function, constructor);
    scopes_.close();
  }
  literal->constructor->name = literal->name;
  literal->constructor->text = *literal;
  literal->constructor->traits.has_instance_initializer = literal->instance_initializer != nullptr;

  if (literal->instance_initializer != nullptr) {
    const size_t list = begin_list();
    Node* first_private_method = nullptr;
    for (Node* member : literal->members) {
      const Property& property = *member->as<Property>();
      if (property.is_static) continue;
      if (property.property_kind == PropertyKind::Field) {
        push(member);
      } else if (property.is_private() && first_private_method == nullptr) {
        first_private_method = member;
      }
    }
    if (first_private_method != nullptr) {
      list_stack_.insert(list_stack_.begin() + static_cast<ptrdiff_t>(list), first_private_method);
    }
    literal->instance_initializer->body = finish_list(list);
    literal->instance_initializer->text = *literal;
    literal->instance_initializer->inferred_name = names_.intern("<instance_members_initializer>");
  }
  if (literal->static_initializer != nullptr) {
    literal->static_initializer->body = arena_.copy<Node*>(static_elements);
    literal->static_initializer->text = *literal;
    literal->static_initializer->inferred_name = names_.intern("<static_initializer>");
  }
}

}  // namespace i6::internal
