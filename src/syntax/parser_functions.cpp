// Functions of every form, and the choice to keep, discard or skip each.
#include "syntax/parser.h"

namespace i6::internal {

FunctionLiteral* Parser::begin_function(FunctionKind kind, uint32_t start) {
  auto* function = begin<FunctionLiteral>(NodeKind::Function, start);
  const FunctionTraits outer = traits();
  FunctionTraits& own = function->traits;
  own.kind = kind;
  own.is_strict = is_strict();
  own.is_in_module = outer.is_in_module;
  own.allows_intrinsics = outer.allows_intrinsics;
  const bool is_arrow = own.is_arrow();
  own.allows_new_target = !is_arrow || outer.allows_new_target;
  own.allows_super_property = is_arrow ? outer.allows_super_property : own.has_home_object();
  own.allows_super_call = is_arrow ? outer.allows_super_call : kind == FunctionKind::DerivedConstructor;
  own.forbids_arguments = is_arrow ? outer.forbids_arguments : kind == FunctionKind::ClassInitializer;
  ++function_count_;
  return function;
}

bool Parser::at_async_function() {
  if (!at(Word::Async)) return false;
  const Lexeme next = scanner_.peek();
  return next.kind == Token::Function && !next.follows_newline;
}

FunctionLiteral* Parser::parse_function_keywords() {
  FunctionLiteral* function = begin_function(FunctionKind::Normal, token().start);
  function->traits.is_async = accept(Word::Async);
  expect(Token::Function);
  function->traits.is_generator = accept(Token::Star);
  return function;
}

Node* Parser::parse_function_expression() {
  FunctionLiteral* function = parse_function_keywords();
  if (at(Token::Identifier)) {
    function->name = token().name;
    function->traits.binds_own_name = true;
    // The name is in the function's scope, and follows its rules for `yield` and `await`.
    const FunctionState outer = enter_function(function);
    check_binding_name(function->name, token());
    function_ = outer;
    advance();
  }
  parse_function(function);
  return function;
}

Node* Parser::parse_arrow_function(In in) {
  FunctionLiteral* function = begin_function(FunctionKind::Arrow, token().start);
  if (at(Word::Async) && scanner_.peek().kind != Token::Arrow) {
    function->traits.is_async = true;
    advance();
    if (token().follows_newline) return fail(syntax_message::malformed_arrow_parameters, *finish(function));
  }
  parse_function(function, in);
  return function;
}

FunctionLiteral* Parser::parse_method(const PropertyHead& head, FunctionKind kind) {
  const Property& property = *head.property;
  if (property.property_kind == PropertyKind::Getter) kind = FunctionKind::Getter;
  if (property.property_kind == PropertyKind::Setter) kind = FunctionKind::Setter;
  FunctionLiteral* function = begin_function(kind, head.method_start);
  function->traits.is_async = head.is_async;
  function->traits.is_generator = head.is_generator;
  function->name = property.is_private() ? property.key->as<Identifier>()->name : property.name;
  if (kind != FunctionKind::Method && function->name != nullptr && !function->traits.is_class_constructor() &&
      discard_depth_ == 0) {
    std::u16string name = kind == FunctionKind::Getter ? u"get " : u"set ";
    for (uint32_t i = 0; i < function->name->text.length(); ++i) name += function->name->text[i];
    function->name = names_.intern_copy(std::u16string_view(name));
  }
  scopes_.open(ScopeKind::Home, function->start);
  parse_function(function);
  close_home_scope(function);
  return function;
}

void Parser::close_home_scope(FunctionLiteral* function) {
  function->home_scope = scopes_.current();
  scopes_.close();
}

// From the parameters to the end.
void Parser::parse_function(FunctionLiteral* function, In in) {
  function->position = token().start;
  if (function->start == eager_position_ && discard_depth_ == 0) {
    parse_parameters_and_body(function, in);
  } else if (!skip_function(function)) {
    parse_and_discard(function, in);
  }
  function->text = *function;
}

bool Parser::skip_function(FunctionLiteral* function) {
  if (!read_summary(request_.summaries, names_, *function, free_variables_)) return false;
  scopes_.add_free_variables(free_variables_);
  scopes_.current()->contains_eval |= function->traits.contains_eval;
  scanner_.seek(function->end);
  return true;
}

void Parser::parse_and_discard(FunctionLiteral* function, In in) {
  const bool is_eager = function->start == eager_position_;
  const uint32_t first_reference = scopes_.reference_count();
  const Arena::Mark mark = arena_.mark();
  ++discard_depth_;
  parse_parameters_and_body(function, in);
  --discard_depth_;
  if (failed()) return;

  scopes_.take_free_variables(first_reference, free_variables_);
  arena_.rewind(mark);
  function->scope = function->body_scope = nullptr;
  function->parameters = function->body = {};
  function->implicit = {};
  scopes_.add_free_variables(free_variables_);
  // Only the second parse of the function around this one would read the summary.
  if (discard_depth_ > 0 && !is_eager && request_.goal != ParseGoal::Function) {
    summaries_.add(*function, free_variables_);
    // Each function around this one will list them again.
    constexpr size_t many_variables = 256;
    if (free_variables_.size() > many_variables && !must_stop()) is_too_large();
  }
}

// Returns the state to go back to.
Parser::FunctionState Parser::enter_function(FunctionLiteral* function) {
  FunctionState state;
  state.literal = function;
  state.await = function->traits.is_async ? AwaitIs::Operator : AwaitIs::Name;
  state.yield_is_operator = function->traits.is_generator;
  state.first_jump_target = static_cast<uint32_t>(jump_targets_.size());
  return std::exchange(function_, state);
}

void Parser::parse_parameters_and_body(FunctionLiteral* function, In in) {
  const FunctionState outer = enter_function(function);
  const FunctionState in_body = function_;
  const bool was_strict = function->traits.is_strict;
  Scope* scope = scopes_.open_function(ScopeKind::Function, function);

  if (function->traits.is_arrow()) {
    if (!function->traits.is_async) function_.await = outer.await;
    function_.yield_is_operator = outer.yield_is_operator;
  }
  function_.in_parameters = true;
  parse_parameters(function);
  function_.in_parameters = false;
  function_.await = in_body.await;
  function_.yield_is_operator = in_body.yield_is_operator;
  function_.allows_return = true;

  scope->has_separate_body = function_.has_parameter_expressions;
  if (scope->has_separate_body) function->body_scope = scopes_.open(ScopeKind::FunctionBody, token().start);
  parse_function_body(function, in);
  function->end = scanner_.previous_end();
  check_parameters_after_body(*function, was_strict);
  if (scope->has_separate_body) scopes_.close();
  scopes_.close();
  function_ = outer;
}

void Parser::parse_parameters(FunctionLiteral* function) {
  const size_t first_binding = bindings_.size();
  if (function->traits.is_arrow() && !at(Token::LeftParen)) {
    function->parameters = single(parse_binding_identifier(Binds::Parameter));
    function->parameter_count = function->length = 1;
    end_dead_zones(first_binding, 0);
    return;
  }

  const size_t list = begin_list();
  bool has_default = false;
  expect(Token::LeftParen);
  while (before(Token::RightParen)) {
    Node* parameter = nullptr;
    if (at(Token::Ellipsis)) {
      auto* rest = begin<Unary>(NodeKind::Spread);
      advance();
      rest->operand = parse_binding(Binds::Parameter);
      parameter = finish(rest);
      if (at(Token::Assign)) fail(syntax_message::rest_with_initializer, token());
      if (at(Token::Comma)) fail(syntax_message::parameter_after_rest, token());
    } else {
      parameter = parse_binding_element(Binds::Parameter);
      has_default = has_default || parameter->is(NodeKind::Assignment);
      ++function->parameter_count;
      if (!has_default) ++function->length;
    }
    if (!parameter->is(NodeKind::Identifier)) function->traits.has_simple_parameters = false;
    // Only an expression in this parameter or an earlier one could see it uninitialized.
    end_dead_zones(first_binding, function_.has_parameter_expressions ? parameter->end : 0);
    push(parameter);
    if (!accept(Token::Comma)) break;
  }
  function->parameters = finish_list(list);
  if (request_.goal == ParseGoal::DynamicFunction && function->start == 0 && at(Token::RightParen) &&
      token().start != request_.parameters_end) {
    fail(syntax_message::parameters_end_early, token());
  }
  expect(Token::RightParen);
  check_accessor_parameters(*function);
}

void Parser::check_accessor_parameters(const FunctionLiteral& function) {
  const SourceRange range = {function.position, scanner_.previous_end()};
  if (function.traits.kind == FunctionKind::Getter && !function.parameters.empty()) {
    fail(syntax_message::getter_parameters, range);
  } else if (function.traits.kind == FunctionKind::Setter) {
    if (function.parameters.size() != 1) fail(syntax_message::setter_parameters, range);
    if (function.parameter_count != 1) fail(syntax_message::setter_rest_parameter, range);
  }
}

void Parser::parse_function_body(FunctionLiteral* function, In in) {
  if (function->traits.is_arrow()) {
    if (!at(Token::Arrow)) fail(syntax_message::malformed_arrow_parameters, {function->start, token().end});
    if (token().follows_newline) fail_unexpected();
    advance();
    if (!at(Token::LeftBrace)) {
      auto* statement = begin<Unary>(NodeKind::Return);
      statement->operand = parse_assignment(in);
      function->body = single(finish(statement));
      return;
    }
  }
  expect(Token::LeftBrace);
  function->body = parse_body(Token::RightBrace);
  expect(Token::RightBrace);
}

// A directive in the body applies to the name and the parameters too.
void Parser::check_parameters_after_body(const FunctionLiteral& function, bool was_strict) {
  const FunctionTraits own = function.traits;
  if (function_.duplicate_parameter != nullptr &&
      (own.is_strict || !own.has_simple_parameters || own.kind != FunctionKind::Normal)) {
    fail(syntax_message::duplicate_parameter, *function_.duplicate_parameter);
  }
  if (was_strict || !own.is_strict || !own.has_simple_parameters) return;
  for (const Node* parameter : function.parameters)
    check_binding_name(parameter->as<Identifier>()->name, *parameter);
  if (own.kind == FunctionKind::Normal && function.name != nullptr && function.name->word != Word::Await) {
    check_binding_name(function.name, {function.start, function.position});
  }
}

}  // namespace i6::internal
