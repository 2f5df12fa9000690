// Imports and exports. They leave entries in `SyntaxTree::module`, and only declarations in the tree.
#include <algorithm>
#include <unordered_map>

#include "base/unicode/unicode.h"
#include "syntax/parser.h"

namespace i6::internal {

namespace {

bool is_well_formed(Text text) {
  for (uint32_t i = 0; i < text.length();) {
    const char32_t point = code_point_at(text, i);
    if (is_surrogate(point)) return false;
    i += utf16_length(point);
  }
  return true;
}

// BoundNames, of a declaration or any part of one.
void collect_bound_names(Node* node, std::vector<Identifier*>& names) {
  switch (node->kind) {
    case NodeKind::Identifier: names.push_back(node->as<Identifier>()); break;
    case NodeKind::Assignment: collect_bound_names(node->as<Binary>()->left, names); break;
    case NodeKind::Spread: collect_bound_names(node->as<Unary>()->operand, names); break;
    case NodeKind::Property: collect_bound_names(node->as<Property>()->value, names); break;
    case NodeKind::Declarator: collect_bound_names(node->as<Declarator>()->target, names); break;
    case NodeKind::Declaration:
      for (Node* declarator : node->as<Declaration>()->declarators) collect_bound_names(declarator, names);
      break;
    case NodeKind::Array:
    case NodeKind::Object:
      for (Node* item : node->as<ListNode>()->items) collect_bound_names(item, names);
      break;
    default: break;
  }
}

}  // namespace

void Parser::parse_module_items() {
  const size_t list = begin_list();
  while (!at(Token::End)) {
    if (at(Token::Export)) {
      if (Node* declaration = parse_export(); declaration != nullptr) push(declaration);
      continue;
    }
    const Token next = at(Token::Import) ? scanner_.peek().kind : Token::Dot;
    if (next != Token::LeftParen && next != Token::Dot) {
      parse_import();
    } else {
      push(parse_statement_list_item());
    }
  }
  function_.literal->body = finish_list(list);
  if (!failed()) resolve_local_exports();
}

void Parser::parse_import() {
  advance();
  std::vector<ModuleEntries::Import>& imports = tree_.module.imports;
  const size_t first = imports.size();
  const ImportPhase phase = parse_import_phase();
  if (phase == ImportPhase::Source) {
    add_import(token(), nullptr);
    advance();
    expect(Word::From);
  } else if (!at(Token::String)) {
    const bool has_default = at(Token::Identifier);
    if (has_default) {
      add_import(token(), names_.intern("default"));
      advance();
    }
    if (!has_default || accept(Token::Comma)) parse_import_specifiers();
    expect(Word::From);
  }
  const uint32_t request = parse_module_request(phase);
  for (ModuleEntries::Import& import : std::span(imports).subspan(first)) import.request = request;
  expect_semicolon();
}

// Either word can also be the name of a default import, as in `import source from "x"`.
ImportPhase Parser::parse_import_phase() {
  if (at(Word::Defer) && scanner_.peek().kind == Token::Star) {
    advance();
    return ImportPhase::Defer;
  }
  if (at(Word::Source) && scanner_.peek().kind == Token::Identifier &&
      is_word(scanner_.peek(2), Word::From)) {
    advance();
    return ImportPhase::Source;
  }
  return ImportPhase::Evaluation;
}

void Parser::parse_import_specifiers() {
  if (accept(Token::Star)) {
    expect(Word::As);
    add_import(token(), nullptr);
    advance();
    return;
  }
  expect(Token::LeftBrace);
  while (before(Token::RightBrace)) {
    const bool is_renamed = is_word(scanner_.peek(), Word::As);
    Name* import_name = is_renamed ? parse_module_export_name() : token().name;
    if (is_renamed) advance();
    add_import(token(), import_name);
    advance();
    if (!accept(Token::Comma)) break;
  }
  expect(Token::RightBrace);
}

void Parser::add_import(const Lexeme& local, Name* import_name) {
  if (local.kind != Token::Identifier) {
    fail_unexpected();
    return;
  }
  check_binding_name(local.name, local);
  Variable* variable = scopes_.declare_lexical(local.name, VariableKind::Import);
  if (variable == nullptr) {
    fail(syntax_message::redeclaration, local, local.name->text);
    return;
  }
  variable->is_captured = true;
  variable->initialized_at = UINT32_MAX;  // In a cycle, the exporter may not have run yet.
  tree_.module.imports.push_back({0, import_name, variable, local});
}

// Returns the declaration, if there is one.
Node* Parser::parse_export() {
  advance();
  if (at(Token::Default)) return parse_export_default();
  if (at(Token::Star) || at(Token::LeftBrace)) {
    if (at(Token::Star)) {
      parse_export_all();
    } else {
      parse_export_list();
    }
    expect_semicolon();
    return nullptr;
  }
  const bool is_declaration = at(Token::Function) || at(Token::Class) || at(Token::Var) || at(Token::Const) ||
                              at(Word::Let) || at_async_function();
  if (!is_declaration) return fail_unexpected();
  Node* declaration = parse_statement_list_item();
  if (failed()) return nullptr;

  std::vector<Identifier*> names;
  if (declaration->is(NodeKind::FunctionDeclaration)) {
    names.push_back(make_identifier(declaration->as<FunctionDeclaration>()->variable->name, *declaration));
  }
  collect_bound_names(declaration, names);
  for (const Identifier* name : names) {
    add_export_name(name->name, *name);
    tree_.module.local_exports.push_back({name->name, name->name, nullptr, *name});
  }
  return declaration;
}

Node* Parser::parse_export_default() {
  Name* export_name = token().name;
  const SourceRange range = token();
  add_export_name(export_name, range);
  advance();
  Node* declaration = nullptr;
  if (at(Token::Function) || at_async_function()) {
    declaration = parse_function_declaration(DefaultExport::Yes);
  } else if (at(Token::Class)) {
    declaration = parse_class_declaration(DefaultExport::Yes);
  } else {
    Node* value = parse_assignment();
    give_name(value, export_name);
    declaration = declare_with_value(names_.intern(Word::HiddenDefault), range, value);
    expect_semicolon();
  }
  if (failed()) return nullptr;
  // Each of the three forms has just declared one variable.
  tree_.module.local_exports.push_back({export_name, scopes_.current()->last_variable->name, nullptr, range});
  return declaration;
}

void Parser::parse_export_all() {
  advance();
  Name* export_name = nullptr;
  SourceRange range;
  if (accept(Word::As)) {
    range = token();
    export_name = parse_module_export_name();
    add_export_name(export_name, range);
  }
  expect(Word::From);
  const uint32_t request = parse_module_request();
  if (export_name == nullptr) {
    tree_.module.star_exports.push_back(request);
  } else {
    tree_.module.indirect_exports.push_back({export_name, request, nullptr, range});
  }
}

void Parser::parse_export_list() {
  std::vector<ModuleEntries::LocalExport> entries;
  Complaint needs_from;
  advance();
  while (before(Token::RightBrace)) {
    const SourceRange range = token();
    if (!at(Token::Identifier) && needs_from.message == nullptr) {
      needs_from = {at(Token::String) ? syntax_message::export_name_without_from
                                      : syntax_message::unexpected_reserved_word,
                    range};
    }
    Name* local_name = parse_module_export_name();
    Name* export_name = accept(Word::As) ? parse_module_export_name() : local_name;
    add_export_name(export_name, {range.start, scanner_.previous_end()});
    entries.push_back({export_name, local_name, nullptr, range});
    if (!accept(Token::Comma)) break;
  }
  expect(Token::RightBrace);

  ModuleEntries& module = tree_.module;
  if (accept(Word::From)) {
    const uint32_t request = parse_module_request();
    for (const auto& entry : entries) {
      module.indirect_exports.push_back({entry.export_name, request, entry.local_name, entry.range});
    }
  } else if (needs_from.message != nullptr) {
    fail(needs_from);
  } else {
    module.local_exports.insert(module.local_exports.end(), entries.begin(), entries.end());
  }
}

Name* Parser::parse_module_export_name() {
  Name* name = token().name;
  if (at(Token::String)) {
    name = scanner_.string_value();
    if (!is_well_formed(name->text)) fail(syntax_message::export_name_is_malformed, token());
    check_strict_literal();
  } else if (!is_identifier_name(token().kind)) {
    fail_unexpected();
    return names_.intern("");
  }
  advance();
  return name;
}

uint32_t Parser::parse_module_request(ImportPhase phase) {
  if (!at(Token::String)) {
    fail_unexpected();
    return 0;
  }
  ModuleEntries::Request request = {scanner_.string_value(), {}, token(), phase};
  check_strict_literal();
  advance();
  if (accept(Token::With)) parse_import_attributes(request);

  std::vector<ModuleEntries::Request>& requests = tree_.module.requests;
  const auto same = std::ranges::find_if(requests, [&](const ModuleEntries::Request& other) {
    return other.specifier == request.specifier && other.attributes == request.attributes &&
           other.phase == phase;
  });
  const auto index = static_cast<uint32_t>(same - requests.begin());
  if (same == requests.end()) requests.push_back(std::move(request));
  return index;
}

void Parser::parse_import_attributes(ModuleEntries::Request& request) {
  std::vector<ModuleEntries::Attribute>& attributes = request.attributes;
  expect(Token::LeftBrace);
  while (before(Token::RightBrace)) {
    const SourceRange range = token();
    Name* key = parse_module_export_name();
    if (std::ranges::find(attributes, key, &ModuleEntries::Attribute::key) != attributes.end()) {
      fail(syntax_message::duplicate_attribute, range, key->text);
    }
    expect(Token::Colon);
    if (at(Token::String)) attributes.push_back({key, scanner_.string_value()});
    expect(Token::String);
    if (!accept(Token::Comma)) break;
  }
  expect(Token::RightBrace);
  std::ranges::sort(attributes,
                    [](const auto& a, const auto& b) { return a.key->text.compare(b.key->text) < 0; });
}

void Parser::add_export_name(Name* name, SourceRange range) {
  if (!export_names_.insert(name).second) fail(syntax_message::duplicate_export, range, name->text);
}

// Exporting an import passes it on, as if by `export ... from`.
void Parser::resolve_local_exports() {
  ModuleEntries& module = tree_.module;
  std::unordered_map<const Variable*, const ModuleEntries::Import*> imports;
  for (const ModuleEntries::Import& import : module.imports) imports[import.variable] = &import;

  for (ModuleEntries::LocalExport entry : std::exchange(module.local_exports, {})) {
    entry.variable = scopes_.find_in_current(entry.local_name);
    if (entry.variable == nullptr) {
      fail(syntax_message::export_undefined, entry.range, entry.local_name->text);
    } else if (entry.variable->kind == VariableKind::Import) {
      const ModuleEntries::Import& import = *imports[entry.variable];
      module.indirect_exports.push_back(
          {entry.export_name, import.request, import.import_name, import.range});
    } else {
      entry.variable->is_exported = true;
      module.local_exports.push_back(entry);
    }
  }
}

}  // namespace i6::internal
