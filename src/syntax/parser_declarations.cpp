// Declarations of variables, functions and classes, and the names that anonymous functions get from them.
#include "syntax/parser.h"

namespace i6::internal {

namespace {

bool is_using(DeclarationKind kind) { return kind >= DeclarationKind::Using; }

bool is_name_on_same_line(const Lexeme& lexeme) {
  return lexeme.kind == Token::Identifier && !lexeme.follows_newline;
}

void append(std::u16string& path, Text text) {
  if (!path.empty()) path += u'.';
  const size_t start = path.size();
  path.resize(start + text.length());
  text.copy_to(path.data() + start);
}

// Spells `a.prototype.b[c]` as `a.b.<computed>`. `this` stands for `constructor`, if there is one.
void append_path(std::u16string& path, const Node* target, const Name* constructor, int depth_left) {
  if (target->is(NodeKind::Identifier)) {
    append(path, target->as<Identifier>()->name->text);
  } else if (target->is(NodeKind::This)) {
    if (constructor != nullptr) append(path, constructor->text);
  } else if (target->is_member() && depth_left > 0) {
    const Member& member = *target->as<Member>();
    append_path(path, member.object, constructor, depth_left - 1);
    if (member.is(NodeKind::NamedMember)) {
      if (member.name->word != Word::Prototype) append(path, member.name->text);
    } else if (member.is(NodeKind::PrivateMember)) {
      append(path, member.key->as<Identifier>()->name->text);
    } else {
      append(path,
             member.key->is(NodeKind::String) ? member.key->as<StringLiteral>()->value->text : "<computed>");
    }
  }
}

}  // namespace

Node* Parser::parse_statement_list_item() {
  if (at(Token::Function) || at_async_function()) return parse_function_declaration();
  if (at(Token::Class)) return parse_class_declaration();
  if (const std::optional<DeclarationKind> kind = declaration_ahead(Place::Statement)) {
    return parse_declaration_statement(*kind);
  }
  return parse_statement();
}

std::optional<DeclarationKind> Parser::declaration_ahead(Place place) {
  if (at(Token::Var)) return DeclarationKind::Var;
  if (at(Token::Const)) return DeclarationKind::Const;
  if (!at(Token::Identifier) || token().name->word == Word::None) return std::nullopt;
  if (at(Word::Let)) {
    const Token next = scanner_.peek().kind;
    if (next == Token::Identifier || next == Token::LeftBracket || next == Token::LeftBrace)
      return DeclarationKind::Let;
    return std::nullopt;
  }
  const bool is_await = function_.await == AwaitIs::Operator && at(Word::Await);
  if (!is_await && !at(Word::Using)) return std::nullopt;
  const Lexeme second = scanner_.peek();
  if (!is_name_on_same_line(second)) return std::nullopt;
  if (is_await) {
    const bool matches = is_word(second, Word::Using) && is_name_on_same_line(scanner_.peek(2));
    return matches ? std::optional(DeclarationKind::AwaitUsing) : std::nullopt;
  }
  // `for (using of list)` assigns to a variable called `using`.
  if (place == Place::ForHead && is_word(second, Word::Of) && scanner_.peek(2).kind != Token::Assign) {
    return std::nullopt;
  }
  return DeclarationKind::Using;
}

Node* Parser::parse_declaration_statement(DeclarationKind kind) {
  const ScopeKind scope = scopes_.current()->kind;
  if (is_using(kind) &&
      (scope == ScopeKind::Script || scope == ScopeKind::Eval || scope == ScopeKind::Switch)) {
    return fail(syntax_message::using_not_allowed_here, token());
  }
  Declaration* declaration = parse_declaration(kind, Place::Statement);
  expect_semicolon();
  return finish(declaration);
}

Declaration* Parser::parse_declaration(DeclarationKind kind, Place place) {
  auto* declaration = begin<Declaration>(NodeKind::Declaration);
  declaration->declaration_kind = kind;
  Disposal& disposal = scopes_.current()->disposal;
  if (kind == DeclarationKind::AwaitUsing) {
    disposal = Disposal::Async;
    note_await(token());
    advance();
  } else if (kind == DeclarationKind::Using && disposal == Disposal::None) {
    disposal = Disposal::Sync;
  }
  advance();
  const size_t list = begin_list();
  do {
    push(parse_declarator(kind, place));
  } while (accept(Token::Comma));
  declaration->declarators = finish_list(list);
  return finish(declaration);
}

Node* Parser::parse_declarator(DeclarationKind kind, Place place) {
  auto* declarator = begin<Declarator>(NodeKind::Declarator);
  const size_t first_binding = bindings_.size();
  Binds binds = kind == DeclarationKind::Var ? Binds::Var : Binds::Let;
  if (kind >= DeclarationKind::Const) binds = Binds::Const;
  Node* target = declarator->target = is_using(kind) ? parse_binding_identifier(binds) : parse_binding(binds);

  const bool is_loop_variable = place == Place::ForHead && (at(Token::In) || at(Word::Of));
  if (accept(Token::Assign)) {
    declarator->position = token().start;
    declarator->initializer = parse_assignment(place == Place::ForHead ? In::Forbidden : In::Allowed);
    name_after_target(target, declarator->initializer);
  } else if (!is_loop_variable && (binds == Binds::Const || target->is_pattern())) {
    Text what = is_using(kind) ? "using" : "const";
    if (kind == DeclarationKind::AwaitUsing) what = "await using";
    if (target->is_pattern()) what = "destructuring";
    fail(syntax_message::declaration_without_initializer, *target, what);
  }
  finish(declarator);

  if (binds != Binds::Var) {
    end_dead_zones(first_binding, declarator->end);
    return declarator;
  }
  if (declarator->initializer != nullptr || is_loop_variable) {
    for (Variable* variable : std::span(bindings_).subspan(first_binding)) {
      variable->is_assigned |=
          variable->has_initializer || variable->kind != VariableKind::Var || function_.loop_depth > 0;
      variable->has_initializer = true;
    }
  }
  bindings_.resize(first_binding);
  return declarator;
}

Node* Parser::parse_function_declaration(DefaultExport default_export) {
  if (must_stop()) return invalid();
  auto* declaration = begin<FunctionDeclaration>(NodeKind::FunctionDeclaration);
  FunctionLiteral* function = declaration->function = parse_function_keywords();
  const SourceRange name_range = token();
  Name* name = nullptr;
  if (at(Token::Identifier)) {
    name = function->name = token().name;
    check_binding_name(name, name_range);
    advance();
  } else if (default_export == DefaultExport::Yes) {
    name = names_.intern(Word::HiddenDefault);
    function->name = names_.intern("default");
  } else {
    return at(Token::LeftParen) ? fail(syntax_message::function_name_missing, *finish(declaration))
                                : fail_unexpected();
  }

  const Scope* scope = scopes_.current();
  if (scope == scope->var_scope && scope->kind != ScopeKind::Module) {
    declaration->variable = scopes_.declare_var(name, VariableKind::Function, name_range.end);
  } else {
    const bool is_sloppy_plain = !is_strict() && function->traits.is_constructor();
    declaration->variable = scopes_.declare_lexical(
        name, is_sloppy_plain ? VariableKind::SloppyBlockFunction : VariableKind::Let);
  }
  if (declaration->variable == nullptr) return fail(syntax_message::redeclaration, name_range, name->text);
  scopes_.hoist(declaration);

  const uint32_t first_reference = scopes_.reference_count();
  parse_function(function);
  scopes_.mark_as_hoisted(first_reference);
  return finish(declaration);
}

Node* Parser::parse_class_declaration(DefaultExport default_export) {
  const SourceRange keyword = token();
  if (default_export == DefaultExport::Yes && scanner_.peek().kind != Token::Identifier) {
    advance();
    return declare_with_value(names_.intern(Word::HiddenDefault), keyword,
                              parse_class_tail(keyword.start, names_.intern("default"), nullptr));
  }
  advance();
  if (!at(Token::Identifier)) return fail_unexpected();
  Name* name = token().name;
  const SourceRange name_range = token();
  return declare_with_value(name, name_range, parse_class_tail(keyword.start, name, name));
}

// Makes `let name = value`.
Node* Parser::declare_with_value(Name* name, SourceRange range, Node* value) {
  Identifier* target = make_identifier(name, range);
  target->variable = scopes_.declare_lexical(name, VariableKind::Let);
  if (target->variable == nullptr) return fail(syntax_message::redeclaration, range, name->text);
  target->variable->initialized_at = scanner_.previous_end();
  auto* declarator = begin<Declarator>(NodeKind::Declarator, value->start);
  declarator->target = target;
  declarator->initializer = value;
  auto* declaration = begin<Declaration>(NodeKind::Declaration, value->start);
  declaration->declaration_kind = DeclarationKind::Let;
  declaration->declarators = single(finish(declarator));
  return finish(declaration);
}

// NamedEvaluation, where the name is known now.
void Parser::give_name(Node* value, Name* name) {
  if (!is_unnamed_definition(value)) return;
  if (value->is(NodeKind::Function)) {
    value->as<FunctionLiteral>()->name = name;
  } else {
    value->as<ClassLiteral>()->name = value->as<ClassLiteral>()->constructor->name = name;
  }
}

void Parser::name_after_target(Node* target, Node* value) {
  if (discard_depth_ > 0) return;
  if (target->is(NodeKind::Array)) as_subject(value);
  if (target->is(NodeKind::Object))
    offer_culprit(CulpritRole::Subject, first_key_of(target->as<ListNode>())->position, value);
  if (target->is(NodeKind::Identifier) && !target->is_parenthesized)
    give_name(value, target->as<Identifier>()->name);
  infer_name(target, value);
}

// A name for stack traces only, as V8 guesses it.
void Parser::infer_name(Node* target, Node* value) {
  if (value->is(NodeKind::Array)) {
    for (Node* item : value->as<ListNode>()->items) {
      if (item->is(NodeKind::Function)) infer_name(target, item);
    }
  }
  if (value->is(NodeKind::Logical)) value = value->as<Binary>()->right;
  if (!is_unnamed_definition(value)) return;
  const Name* outer = function_.literal->name;
  const bool is_capitalized =
      outer != nullptr && !outer->text.empty() && outer->text[0] >= 'A' && outer->text[0] <= 'Z';
  constexpr int longest_path = 16;
  std::u16string path;
  append_path(path, target, is_capitalized ? outer : nullptr, longest_path);
  FunctionLiteral* function =
      value->is(NodeKind::Function) ? value->as<FunctionLiteral>() : value->as<ClassLiteral>()->constructor;
  function->inferred_name = names_.intern_copy(std::u16string_view(path));
}

}  // namespace i6::internal
