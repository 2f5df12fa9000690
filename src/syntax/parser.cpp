// The goals of a parse, and errors.
#include "syntax/parser.h"

namespace i6::internal {

namespace {

SourceRange range_to_scan(const ParseRequest& request) {
  return request.goal == ParseGoal::Function ? request.range : SourceRange{0, request.source.length()};
}

bool is_module_code(const ParseRequest& request) {
  return request.goal == ParseGoal::Module ||
         (request.goal == ParseGoal::Function && request.traits.is_in_module);
}

FunctionTraits top_level_traits(const ParseRequest& request) {
  FunctionTraits traits;
  traits.kind = FunctionKind::Script;
  traits.is_strict = request.traits.is_strict;
  traits.allows_intrinsics = request.traits.allows_intrinsics;
  if (request.goal == ParseGoal::Module) {
    traits.kind = FunctionKind::Module;
    traits.is_strict = traits.is_in_module = true;
  } else if (request.goal == ParseGoal::CommonJs) {
    traits.kind = FunctionKind::Normal;
    traits.is_common_js = traits.allows_new_target = true;
  } else if (request.goal == ParseGoal::Eval) {
    traits.kind = FunctionKind::Eval;
    traits.allows_new_target = request.traits.allows_new_target;
    traits.allows_super_property = request.traits.allows_super_property;
    traits.allows_super_call = request.traits.allows_super_call;
    traits.forbids_arguments = request.traits.forbids_arguments;
  }
  return traits;
}

ScopeKind top_level_scope_kind(FunctionKind kind) {
  if (kind == FunctionKind::Normal) return ScopeKind::Function;
  if (kind == FunctionKind::Module) return ScopeKind::Module;
  return kind == FunctionKind::Eval ? ScopeKind::Eval : ScopeKind::Script;
}

}  // namespace

SyntaxTree::SyntaxTree(const ParseRequest& request, const Poll& poll) { Parser(request, poll, *this).run(); }

Parser::Parser(const ParseRequest& request, const Poll& poll, SyntaxTree& tree)
    : request_(request),
      poll_(poll),
      tree_(tree),
      arena_(tree.arena),
      names_(tree.names),
      scanner_(request.source, range_to_scan(request), tree.names,
               is_module_code(request) ? HtmlComments::Forbidden : HtmlComments::Allowed, poll,
               request.memory_limit),
      scopes_(tree.arena, tree.names, request.outer_scopes, poll) {}

void Parser::run() {
  if (request_.goal == ParseGoal::Function) {
    tree_.root = parse_requested_function();
  } else {
    parse_top_level();
    if (!failed()) tree_.summaries = summaries_.finish();
  }
  if (poll_.is_stopping()) fail_stopped();
  if (!failed()) {
    if (const Identifier* unknown = scopes_.resolve_in_outer_scopes(); unknown != nullptr) {
      const Text name = unknown->name->text;
      fail(syntax_message::private_name_undeclared, {unknown->start, unknown->start + name.length()}, name);
    }
  }
  // Whatever the parser made of the rest, it has not seen the real text.
  if (scanner_.has_given_up()) tree_.error = {ParseError::Kind::TooLarge, {}, token()};
  if (failed()) tree_.root = nullptr;
}

void Parser::parse_top_level() {
  auto* root = tree_.root = function_.literal = begin<FunctionLiteral>(NodeKind::Function, 0);
  root->traits = top_level_traits(request_);
  root->end = request_.source.length();
  root->text = *root;
  scopes_.open_function(top_level_scope_kind(root->traits.kind), root);

  if (request_.goal == ParseGoal::Module) {
    function_.await = AwaitIs::Operator;
    parse_module_items();
  } else if (request_.goal == ParseGoal::DynamicFunction) {
    parse_dynamic_function();
  } else {
    if (request_.goal == ParseGoal::CommonJs) declare_common_js_parameters(root);
    if (request_.goal == ParseGoal::Interactive) function_.await = AwaitIs::Operator;
    root->body = parse_body(Token::End);
  }
  if (root->scope->is_sloppy_eval()) {
    if (const Variable* clash = scopes_.find_clash_with_caller(); clash != nullptr) {
      const Text name = clash->name->text;
      fail(syntax_message::redeclaration, {clash->var_declared_at - name.length(), clash->var_declared_at},
           name);
    }
  }
  scopes_.close();
}

void Parser::declare_common_js_parameters(FunctionLiteral* function) {
  const size_t first_binding = bindings_.size();
  const size_t list = begin_list();
  for (const char* name : {"exports", "require", "module", "__filename", "__dirname"}) {
    Lexeme lexeme;
    lexeme.name = names_.intern(name);
    push(bind_identifier(lexeme, Binds::Parameter));
    ++function->parameter_count;
  }
  function->parameters = finish_list(list);
  end_dead_zones(first_binding, 0);
  function_.allows_return = true;
}

void Parser::parse_dynamic_function() {
  auto* statement = begin<Unary>(NodeKind::ExpressionStatement);
  eager_position_ = token().start;
  FunctionLiteral* function = parse_function_keywords();
  function->name = token().name;
  expect(Token::Identifier);
  parse_function(function);
  if (!at(Token::End)) fail_unexpected();
  tree_.root->position = request_.parameters_end;
  statement->operand = function;
  tree_.root->body = single(finish(statement));
}

FunctionLiteral* Parser::parse_requested_function() {
  auto* function = begin<FunctionLiteral>(NodeKind::Function);
  function->traits = request_.traits;
  function->name = names_.intern(request_.name);
  if (function->traits.kind != FunctionKind::ClassInitializer) {
    parse_parameters_and_body(function, In::Allowed);
    return function;
  }
  // An initializer is parsed again only to find a culprit, which is somewhere in its class.
  enter_function(function);
  scopes_.open_function(ScopeKind::Function, function);
  parse_class_expression();
  scopes_.close();
  return function;
}

NodeList Parser::finish_list(size_t first) {
  const NodeList list = arena_.copy<Node*>(std::span(list_stack_).subspan(first));
  list_stack_.resize(first);
  return list;
}

void Parser::expect_semicolon() {
  if (accept(Token::Semicolon) || at_statement_end()) return;
  constexpr std::string_view await = "await";
  const uint32_t end = scanner_.previous_end();
  const SourceRange previous = {end - static_cast<uint32_t>(await.size()), end};
  if (end >= await.size() && request_.source.slice(previous.start, end) == await) {
    fail(syntax_message::await_outside_async, previous);
  }
  fail_unexpected();
}

bool Parser::is_too_large() {
  // A list takes three times its size at the moment that it doubles.
  const size_t lists = ((list_stack_.size() + bindings_.size() + scopes_.reference_count()) * sizeof(void*)) +
                       summaries_.bytes();
  if (arena_.size() + names_.bytes() + (3 * lists) > request_.memory_limit)
    fail_with({ParseError::Kind::TooLarge, {}, token()});
  if (names_.is_flooded()) fail(syntax_message::colliding_names, token());
  return failed();
}

Node* Parser::fail_with(ParseError error) {
  if (!failed()) tree_.error = std::move(error);
  scanner_.stop();
  return invalid();
}

Node* Parser::fail(const char* message, SourceRange range, Text culprit) {
  if (failed()) return invalid();
  std::string text = message;
  if (const size_t hole = text.find('%'); hole != std::string::npos)
    text.replace(hole, 1, culprit.abridged());
  const uint32_t end = request_.source.length();
  const bool is_at_last_token =
      (at(Token::End) || at(Token::Illegal)) && range.start >= token().start && token().end >= end;
  const bool ran_out = is_at_last_token || range.start >= end;
  return fail_with(
      {ran_out ? ParseError::Kind::Incomplete : ParseError::Kind::Syntax, std::move(text), range});
}

Node* Parser::fail_unexpected(const Lexeme& found) {
  switch (found.kind) {
    case Token::End: return fail(syntax_message::unexpected_end, found);
    case Token::Illegal: return fail(found.complaint);
    case Token::Number:
    case Token::BigInt: return fail(syntax_message::unexpected_number, found);
    case Token::String: return fail(syntax_message::unexpected_string, found);
    case Token::Backtick: return fail(syntax_message::unexpected_template, found);
    case Token::EscapedKeyword: return fail(syntax_message::escaped_keyword, found);
    case Token::Enum: return fail(syntax_message::unexpected_reserved_word, found);
    case Token::Identifier:
    case Token::PrivateName:
      if (found.has_escape && found.name->word != Word::None)
        return fail(syntax_message::escaped_keyword, found);
      if (found.name->word == Word::Await) return fail(syntax_message::unexpected_reserved_word, found);
      if (is_strict_reserved(found.name->word) && is_strict()) {
        return fail(syntax_message::unexpected_strict_reserved_word, found);
      }
      return fail(syntax_message::unexpected_identifier, found, found.name->text);
    default:
      return fail(syntax_message::unexpected_token, found, request_.source.slice(found.start, found.end));
  }
}

}  // namespace i6::internal
