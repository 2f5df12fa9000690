// Names and literals.
#include "syntax/parser.h"
#include "syntax/regexp_parser.h"

namespace i6::internal {

namespace {

bool starts_property_key(Token kind) { return kind >= Token::Number || kind == Token::LeftBracket; }

}  // namespace

Node* Parser::parse_primary() {
  switch (token().kind) {
    case Token::Identifier: {
      if (I6_UNLIKELY(token().name->word == Word::Async) && at_async_function())
        return parse_function_expression();
      Identifier* reference = reference_from(token());
      advance();
      return reference;
    }
    case Token::This: {
      Identifier* receiver = make_hidden_reference(Word::HiddenThis, token(), NodeKind::This);
      advance();
      return receiver;
    }
    case Token::Null:
    case Token::True:
    case Token::False:
    case Token::Number:
    case Token::BigInt:
    case Token::String: return parse_literal();
    case Token::LeftParen: return parse_parenthesized();
    case Token::LeftBracket: return parse_array_literal();
    case Token::LeftBrace: return parse_object_literal();
    case Token::Function: return parse_function_expression();
    case Token::Class: return parse_class_expression();
    case Token::Backtick: return parse_template(nullptr, token().start);
    case Token::Slash:
    case Token::SlashAssign: return parse_regexp();
    case Token::Percent: return traits().allows_intrinsics ? parse_intrinsic() : fail_unexpected();
    default: return fail_unexpected();
  }
}

Identifier* Parser::make_identifier(Name* name, SourceRange range, NodeKind kind) {
  auto* identifier = begin<Identifier>(kind, range.start);
  identifier->end = range.end;
  identifier->name = name;
  return identifier;
}

Identifier* Parser::make_reference(Name* name, SourceRange range, NodeKind kind) {
  Identifier* reference = make_identifier(name, range, kind);
  scopes_.add_reference(reference);
  return reference;
}

Identifier* Parser::parse_private_name() {
  Identifier* reference = make_reference(token().name, token(), NodeKind::PrivateName);
  advance();
  return reference;
}

Identifier* Parser::reference_from(const Lexeme& lexeme) {
  Identifier* reference = make_reference(lexeme.name, lexeme);
  if (I6_UNLIKELY(reference->name->word != Word::None)) {
    check_identifier(reference->name, *reference);
    if (reference->name->word == Word::Arguments && traits().forbids_arguments) {
      fail(syntax_message::arguments_in_initializer, *reference);
    }
  }
  return reference;
}

void Parser::check_identifier(const Name* name, SourceRange range) {
  const Word word = name->word;
  if (word == Word::Await && (function_.await != AwaitIs::Name || traits().is_in_module)) {
    fail(syntax_message::unexpected_reserved_word, range);
  } else if (is_strict_reserved(word) && is_strict()) {
    fail(syntax_message::unexpected_strict_reserved_word, range);
  } else if (word == Word::Yield && function_.yield_is_operator) {
    fail(syntax_message::unexpected_identifier, range, name->text);
  }
}

void Parser::check_strict_literal() {
  if (I6_UNLIKELY(token().complaint.message != nullptr) && is_strict()) fail(token().complaint);
}

Node* Parser::parse_literal() {
  check_strict_literal();
  Node* literal = nullptr;
  if (at(Token::Number)) {
    literal = begin<NumberLiteral>(NodeKind::Number);
    literal->as<NumberLiteral>()->value = token().number;
  } else if (at(Token::String)) {
    literal = begin<StringLiteral>(NodeKind::String);
    if (discard_depth_ == 0) literal->as<StringLiteral>()->value = scanner_.string_value();
  } else if (at(Token::BigInt)) {
    literal = begin<StringLiteral>(NodeKind::BigInt);
    literal->as<StringLiteral>()->value = token().name;
  } else if (at(Token::Null)) {
    literal = begin(NodeKind::Null);
  } else {
    literal = begin(at(Token::True) ? NodeKind::True : NodeKind::False);
  }
  advance();
  return finish(literal);
}

Node* Parser::parse_regexp() {
  auto* literal = begin<RegExpLiteral>(NodeKind::RegExp);
  scanner_.rescan_as_regexp(literal->pattern, literal->flags);
  if (at(Token::Illegal)) return fail_unexpected();
  if (request_.goal != ParseGoal::Function) {
    if (std::optional<std::string> message = regexp_syntax_error(literal->pattern, literal->flags, poll_)) {
      return fail_with({ParseError::Kind::Syntax, std::move(*message), token()});
    }
  }
  advance();
  return finish(literal);
}

Node* Parser::parse_template(Node* tag, uint32_t start) {
  auto* literal = begin<TemplateLiteral>(tag != nullptr ? NodeKind::TemplateObject : NodeKind::Template);
  std::vector<TemplatePart> parts;
  const size_t list = begin_list();
  if (tag != nullptr) push(literal);
  while (!failed()) {
    const TemplatePart part = parts.emplace_back(scanner_.rescan_as_template());
    if (at(Token::Illegal)) fail_unexpected();
    if (tag == nullptr && part.bad_escape.message != nullptr) fail(part.bad_escape);
    advance();
    if (part.is_last) break;
    push(parse_expression());
    if (!at(Token::RightBrace)) fail(syntax_message::template_expression_unclosed, token());
  }
  literal->parts = arena_.copy<TemplatePart>(parts);
  finish(literal);
  if (tag == nullptr) {
    literal->substitutions = finish_list(list);
    return literal;
  }
  auto* call = begin<Call>(NodeKind::Call, start);
  call->position = literal->start;
  call->callee = tag;
  call->is_tagged_template = true;
  tree_.has_tagged_template = true;
  call->arguments = finish_list(list);
  offer_culprit(CulpritRole::Callee, call->position, tag);
  if (tag->is_member()) note_write(tag);
  return finish(call);
}

// Also steps over what can only be an arrow function's parameters, which are then read again.
Node* Parser::parse_parenthesized() {
  advance();
  const uint32_t start = eager_position_ = token().start;
  const size_t list = begin_list();
  std::optional<SourceRange> parameters_only;
  for (;;) {
    if (at(Token::RightParen) || at(Token::Ellipsis)) {
      if (!parameters_only.has_value()) parameters_only = token();
      if (!accept(Token::Ellipsis)) break;
    }
    push(parse_assignment(In::Allowed, Cover::Pattern));
    if (!accept(Token::Comma)) break;
  }
  Node* node = nullptr;
  if (list_stack_.size() == list + 1) {
    node = list_stack_.back();
    list_stack_.pop_back();
  } else {
    node = finish(begin<ListNode>(NodeKind::Sequence, start));
    node->as<ListNode>()->items = finish_list(list);
  }
  expect(Token::RightParen);
  if (at(Token::Arrow)) return invalid();
  if (parameters_only.has_value()) {
    return fail(syntax_message::unexpected_token, *parameters_only,
                request_.source.slice(parameters_only->start, parameters_only->end));
  }
  report_pattern_only();
  node->is_parenthesized = true;
  return node;
}

Node* Parser::parse_spread_or_assignment(Cover cover) {
  if (!at(Token::Ellipsis)) return parse_assignment(In::Allowed, cover);
  auto* spread = begin<Unary>(NodeKind::Spread);
  advance();
  spread->operand = as_subject(parse_assignment(In::Allowed, cover));
  return finish(spread);
}

Node* Parser::parse_array_literal() {
  auto* array = begin<ListNode>(NodeKind::Array);
  const size_t list = begin_list();
  advance();
  while (before(Token::RightBracket)) {
    push(at(Token::Comma) ? begin(NodeKind::Elision) : parse_spread_or_assignment(Cover::Pattern));
    array->has_trailing_comma = accept(Token::Comma);
    if (!array->has_trailing_comma) break;
  }
  expect(Token::RightBracket);
  array->items = finish_list(list);
  return finish(array);
}

Node* Parser::parse_object_literal() {
  auto* object = begin<ListNode>(NodeKind::Object);
  const size_t list = begin_list();
  bool has_prototype = false;
  advance();
  while (before(Token::RightBrace)) {
    Property* property = finish(parse_object_property());
    if (property->property_kind == PropertyKind::Prototype && std::exchange(has_prototype, true) &&
        pattern_only_ == nullptr) {
      pattern_only_ = property;
    }
    push(property);
    object->has_trailing_comma = accept(Token::Comma);
    if (!object->has_trailing_comma) break;
  }
  expect(Token::RightBrace);
  object->items = finish_list(list);
  return finish(object);
}

Property* Parser::parse_object_property() {
  if (at(Token::Ellipsis)) {
    auto* spread = begin<Property>(NodeKind::Property);
    spread->property_kind = PropertyKind::Spread;
    advance();
    spread->value = parse_assignment();
    return spread;
  }

  const PropertyHead head = parse_property_head(PropertyIn::Object);
  Property* property = head.property;
  if (property->property_kind != PropertyKind::Value) {
    property->value = parse_method(head, FunctionKind::Method);
  } else if (accept(Token::Colon)) {
    property->value = parse_assignment(In::Allowed, Cover::Pattern);
    if (property->name != nullptr && property->name->word == Word::Proto) {
      property->property_kind = PropertyKind::Prototype;
    } else {
      give_name(property->value, property->name);
    }
  } else if (head.key.kind == Token::Identifier) {
    property->value = reference_from(head.key);
    if (at(Token::Assign)) {
      if (pattern_only_ == nullptr) pattern_only_ = property;
      property->value = parse_default(property->value);
    }
  } else {
    property->value = fail_unexpected(head.key.kind == Token::String ? token() : head.key);
  }
  return property;
}

// Leaves the kind as `Value` unless a method or an accessor follows.
Parser::PropertyHead Parser::parse_property_head(PropertyIn place) {
  PropertyHead head = {begin<Property>(NodeKind::Property), token().start, {}};
  Property* property = head.property;
  if (place != PropertyIn::Pattern) {
    if (at(Word::Async)) {
      const Lexeme next = scanner_.peek();
      head.is_async = (starts_property_key(next.kind) || next.kind == Token::Star) && !next.follows_newline;
      if (head.is_async) advance();
    } else if ((at(Word::Get) || at(Word::Set)) && starts_property_key(scanner_.peek().kind)) {
      property->property_kind = at(Word::Get) ? PropertyKind::Getter : PropertyKind::Setter;
      advance();
    }
    head.is_generator = accept(Token::Star);
  }
  head.key = token();
  parse_property_key(property, place);
  if (property->property_kind == PropertyKind::Value && place != PropertyIn::Pattern &&
      (head.is_async || head.is_generator || at(Token::LeftParen))) {
    property->property_kind = PropertyKind::Method;
  }
  return head;
}

void Parser::parse_property_key(Property* property, PropertyIn place) {
  property->position = token().start;
  if (is_identifier_name(token().kind)) {
    property->name = token().name;
    advance();
  } else if (at(Token::String)) {
    property->name = scanner_.string_value();
    check_strict_literal();
    advance();
  } else if (at(Token::Number) || at(Token::BigInt)) {
    property->key = parse_literal();
  } else if (at(Token::PrivateName) && place == PropertyIn::Class) {
    property->key = make_identifier(token().name, token(), NodeKind::PrivateName);
    advance();
  } else {
    expect(Token::LeftBracket);
    function_.has_parameter_expressions = true;
    property->key = parse_assignment();
    expect(Token::RightBracket);
  }
}

void Parser::report_pattern_only() {
  const Property* property = std::exchange(pattern_only_, nullptr);
  if (property == nullptr) return;
  if (property->property_kind == PropertyKind::Prototype) {
    fail(syntax_message::duplicate_proto, *property);
  } else {
    fail(syntax_message::invalid_shorthand_initializer, {property->value->position, property->end});
  }
}

}  // namespace i6::internal
