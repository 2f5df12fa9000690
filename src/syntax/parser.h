// Recursive descent over the whole grammar. Private to this folder: see syntax.h.
//
// The first error stops the scanner, which then yields only `Token::End`. Every rule still returns a node,
// so no rule checks for failure except to leave a loop.
//
// Two constructs are recognized only after their end. A destructuring assignment's target is read as a
// literal and then checked. An arrow function's parameters are read as an expression, and at `=>` the
// parser goes back and reads them again as what they are.
#pragma once

#include <unordered_set>

#include "base/check.h"
#include "syntax/scope_analysis.h"
#include "syntax/syntax.h"
#include "syntax/syntax_messages.h"

namespace i6::internal {

class Parser {
 public:
  Parser(const ParseRequest& request, const Poll& poll, SyntaxTree& tree);

  void run();

 private:
  // Whether `in` is an operator here. It is not in the head of a `for`.
  enum class In : uint8_t { Allowed, Forbidden };
  // Whether an expression may turn out to be part of a pattern, and so contain `{a = 1}`.
  enum class Cover : uint8_t { No, Pattern };
  enum class AwaitIs : uint8_t { Name, Operator, Reserved };
  enum class Binds : uint8_t { Var, Let, Const, Parameter, CatchParameter };
  enum class Calls : uint8_t { Allowed, Forbidden };
  enum class Place : uint8_t { Statement, ForHead };
  enum class DefaultExport : uint8_t { No, Yes };
  enum class PropertyIn : uint8_t { Object, Pattern, Class };

  struct FunctionState {
    FunctionLiteral* literal = nullptr;
    AwaitIs await = AwaitIs::Name;
    bool yield_is_operator = false;
    bool in_parameters = false;
    bool has_parameter_expressions = false;
    bool allows_return = false;
    uint32_t loop_depth = 0;
    uint32_t first_jump_target = 0;
    uint32_t last_assignment_end = 0;
    const Identifier* duplicate_parameter = nullptr;
  };

  struct JumpTarget {
    Node* statement;
    Name* label = nullptr;
    uint32_t body_start = 0;  // Of a labelled statement.
  };

  // What to undo when an expression proves to be an arrow function's parameters.
  struct Checkpoint {
    Arena::Mark arena;
    uint32_t position;
    uint32_t reference_count;
    uint32_t function_count;
    uint32_t eager_position;
  };

  // The modifiers and key of a property or class element.
  struct PropertyHead {
    Property* property;
    uint32_t method_start;
    Lexeme key;
    bool is_async = false;
    bool is_generator = false;
  };

  // Tokens.
  const Lexeme& token() const { return scanner_.token(); }
  bool at(Token kind) const { return token().kind == kind; }
  static bool is_word(const Lexeme& lexeme, Word word) {
    return lexeme.kind == Token::Identifier && lexeme.name->word == word && !lexeme.has_escape;
  }
  bool at(Word word) const { return is_word(token(), word); }
  void advance() { scanner_.advance(); }
  template <typename Kind>
  bool accept(Kind kind) {
    if (!at(kind)) return false;
    advance();
    return true;
  }
  template <typename Kind>
  void expect(Kind kind) {
    if (!accept(kind)) fail_unexpected();
  }
  // For loops over a list: false at `closer`, and after an error.
  bool before(Token closer) const { return !at(closer) && !at(Token::End); }
  bool at_statement_end() const {
    return at(Token::Semicolon) || at(Token::RightBrace) || at(Token::End) || token().follows_newline;
  }
  void expect_semicolon();

  // Nodes.
  template <typename T = Node>
  T* begin(NodeKind kind, uint32_t start) {
    T* node = arena_.make<T>();
    node->kind = kind;
    node->start = node->position = start;
    return node;
  }
  template <typename T = Node>
  T* begin(NodeKind kind) {
    return begin<T>(kind, token().start);
  }
  template <typename T>
  T* finish(T* node) {
    node->end = scanner_.previous_end();
    node->may_assign = function_.last_assignment_end > node->start;
    return node;
  }
  // Lists grow on one shared stack and move to the arena when they are complete.
  size_t begin_list() const { return list_stack_.size(); }
  void push(Node* node) {
    // Some items, such as plain names and holes, come to no other check.
    constexpr size_t items_per_check = 1024;
    list_stack_.push_back(node);
    if (I6_UNLIKELY(list_stack_.size() % items_per_check == 0) && !must_stop()) is_too_large();
  }
  NodeList finish_list(size_t first);
  NodeList single(Node* node) { return arena_.copy<Node*>({&node, 1}); }
  // Notes the operand that an error at `position` would name.
  void offer_culprit(CulpritRole role, uint32_t position, Node* operand) {
    if (I6_UNLIKELY(request_.culprit_position == position) && request_.culprit_role == role &&
        discard_depth_ == 0) {
      tree_.culprit = operand;
    }
  }
  Node* as_subject(Node* operand) {
    offer_culprit(CulpritRole::Subject, operand->position, operand);
    return operand;
  }

  // parser.cpp
  void parse_top_level();
  void declare_common_js_parameters(FunctionLiteral* function);
  void parse_dynamic_function();
  FunctionLiteral* parse_requested_function();
  bool failed() const { return tree_.error.has_value(); }
  Node* fail(const char* message, SourceRange range, Text culprit = {});
  Node* fail(Complaint complaint) { return fail(complaint.message, complaint.range); }
  Node* fail_with(ParseError error);
  Node* fail_unexpected(const Lexeme& found);
  Node* fail_unexpected() { return fail_unexpected(token()); }
  Node* fail_stopped() { return fail_with({ParseError::Kind::Stopped, {}, token()}); }
  bool must_stop() {
    constexpr uint32_t checks_per_weighing = 64;
    if (I6_LIKELY(!poll_.must_stop()))
      return I6_UNLIKELY(++check_count_ % checks_per_weighing == 0) && is_too_large();
    fail_stopped();
    return true;
  }
  bool is_too_large();
  Node* invalid() { return begin(NodeKind::Null); }
  bool is_strict() const { return scopes_.current()->is_strict; }
  FunctionTraits traits() const { return function_.literal->traits; }

  // parser_expressions.cpp
  Node* parse_expression(In in = In::Allowed);
  Node* parse_sequence(Node* first, uint32_t start, In in);
  Node* parse_assignment(In in = In::Allowed, Cover cover = Cover::No);
  Node* parse_assignment_operator(Node* target, uint32_t start, In in);
  Node* parse_arrow_or_conditional(In in);
  Node* parse_yield(In in);
  Node* parse_conditional(In in);
  Node* parse_binary(int lowest_precedence, In in);
  Node* parse_unary();
  Node* parse_prefix_operator();
  Node* parse_await();
  void note_await(SourceRange range);

  // parser_calls.cpp
  Node* parse_member_chain(Calls calls);
  Node* parse_member(Node* object, uint32_t start, bool is_optional);
  Node* parse_index(Node* object, uint32_t start, bool is_optional);
  Node* parse_call(Node* callee, uint32_t start, bool is_optional);
  NodeList parse_arguments(Cover cover = Cover::No);
  Node* parse_new();
  Node* parse_super(Calls calls);
  Node* parse_import_expression(Calls calls);
  Node* parse_intrinsic();

  // parser_primary.cpp
  Node* parse_primary();
  Identifier* make_identifier(Name* name, SourceRange range, NodeKind kind = NodeKind::Identifier);
  Identifier* make_reference(Name* name, SourceRange range, NodeKind kind = NodeKind::Identifier);
  Identifier* make_hidden_reference(Word word, SourceRange range, NodeKind kind = NodeKind::Identifier) {
    return make_reference(names_.intern(word), range, kind);
  }
  Identifier* parse_private_name();
  Identifier* reference_from(const Lexeme& lexeme);
  void check_identifier(const Name* name, SourceRange range);
  void check_strict_literal();
  Node* parse_literal();
  Node* parse_regexp();
  Node* parse_template(Node* tag, uint32_t start);
  Node* parse_parenthesized();
  Node* parse_spread_or_assignment(Cover cover);
  Node* parse_array_literal();
  Node* parse_object_literal();
  Property* parse_object_property();
  PropertyHead parse_property_head(PropertyIn place);
  void parse_property_key(Property* property, PropertyIn place);
  void report_pattern_only();

  // parser_patterns.cpp
  void check_simple_target(Node* target, const char* message);
  void check_assignment_target(Node* target, const char* message);
  void check_assignment_pattern(Node* pattern);
  void check_pattern_element(Node* element);
  void note_write(Node* target);
  void note_default(const Binary* logical);
  Node* parse_binding(Binds binds);
  Node* parse_binding_element(Binds binds);
  Node* parse_array_binding(Binds binds);
  Node* parse_object_binding(Binds binds);
  Identifier* parse_binding_identifier(Binds binds);
  Identifier* bind_identifier(const Lexeme& lexeme, Binds binds);
  Node* parse_default(Node* target);
  void check_binding_name(const Name* name, SourceRange range);
  void end_dead_zones(size_t first_binding, uint32_t position);

  // parser_declarations.cpp
  Node* parse_statement_list_item();
  std::optional<DeclarationKind> declaration_ahead(Place place);
  Declaration* parse_declaration(DeclarationKind kind, Place place);
  Node* parse_declarator(DeclarationKind kind, Place place);
  Node* parse_declaration_statement(DeclarationKind kind);
  Node* parse_function_declaration(DefaultExport default_export = DefaultExport::No);
  Node* parse_class_declaration(DefaultExport default_export = DefaultExport::No);
  Node* declare_with_value(Name* name, SourceRange range, Node* value);
  void give_name(Node* value, Name* name);
  void name_after_target(Node* target, Node* value);
  void infer_name(Node* target, Node* value);

  // parser_statements.cpp
  NodeList parse_body(Token closer);
  void parse_directives();
  Node* parse_statement();
  Node* parse_substatement();
  Block* parse_block();
  Node* parse_expression_statement();
  Node* parse_labelled();
  Node* parse_condition();
  Node* parse_if();
  Node* parse_if_branch();
  Node* parse_loop_body(Node* loop);
  Node* parse_while();
  Node* parse_do_while();
  Node* parse_for();
  Node* parse_for_head(bool is_await);
  Node* parse_for_each(Node* target, uint32_t start, bool is_await);
  Node* parse_switch();
  Node* parse_jump();
  Node* find_jump_target(const Jump& jump, const Name* label, SourceRange range);
  Node* parse_return();
  Node* parse_throw();
  Node* parse_try();
  Node* parse_with();

  // parser_functions.cpp
  FunctionLiteral* begin_function(FunctionKind kind, uint32_t start);
  FunctionLiteral* parse_function_keywords();
  bool at_async_function();
  Node* parse_function_expression();
  Node* parse_arrow_function(In in);
  FunctionLiteral* parse_method(const PropertyHead& head, FunctionKind kind);
  void parse_function(FunctionLiteral* function, In in = In::Allowed);
  bool skip_function(FunctionLiteral* function);
  void parse_and_discard(FunctionLiteral* function, In in);
  void parse_parameters_and_body(FunctionLiteral* function, In in);
  FunctionState enter_function(FunctionLiteral* function);
  void parse_parameters(FunctionLiteral* function);
  void check_accessor_parameters(const FunctionLiteral& function);
  void parse_function_body(FunctionLiteral* function, In in);
  void check_parameters_after_body(const FunctionLiteral& function, bool was_strict);
  void close_home_scope(FunctionLiteral* function);

  // parser_classes.cpp
  Node* parse_class_expression();
  ClassLiteral* parse_class_tail(uint32_t start, Name* name, Name* binding_name);
  void parse_class_element(ClassLiteral* literal, std::vector<Node*>& static_elements);
  void parse_class_method(ClassLiteral* literal, const PropertyHead& head);
  void parse_class_field(ClassLiteral* literal, const PropertyHead& head);
  Node* parse_static_block(ClassLiteral* literal);
  void declare_private_name(Property* property);
  FunctionState enter_initializer(FunctionLiteral*& initializer);
  void leave_initializer(const FunctionState& outer);
  void finish_class(ClassLiteral* literal, const std::vector<Node*>& static_elements);

  // parser_modules.cpp
  void parse_module_items();
  void parse_import();
  ImportPhase parse_import_phase();
  void parse_import_specifiers();
  void add_import(const Lexeme& local, Name* import_name);
  Node* parse_export();
  Node* parse_export_default();
  void parse_export_all();
  void parse_export_list();
  Name* parse_module_export_name();
  uint32_t parse_module_request(ImportPhase phase = ImportPhase::Evaluation);
  void parse_import_attributes(ModuleEntries::Request& request);
  void add_export_name(Name* name, SourceRange range);
  void resolve_local_exports();

  const ParseRequest& request_;
  const Poll& poll_;
  uint32_t check_count_ = 0;
  SyntaxTree& tree_;
  Arena& arena_;
  NameTable& names_;
  Scanner scanner_;
  ScopeAnalysis scopes_;
  SummaryWriter summaries_;
  FunctionState function_;

  std::vector<Node*> list_stack_;
  std::vector<JumpTarget> jump_targets_;
  std::vector<Variable*> bindings_;  // Lexical ones whose initializers have not ended yet.
  std::vector<FreeVariable> free_variables_;
  // The first property, in the expression being read, that is an error unless it is in a pattern.
  const Property* pattern_only_ = nullptr;
  uint32_t discard_depth_ = 0;            // How many of the enclosing functions will lose their bodies.
  uint32_t eager_position_ = UINT32_MAX;  // A function that starts here is about to be called.
  uint32_t function_count_ = 0;
  // Arrow functions with functions in their parameters. Without this, nesting them would double the work
  // at each level.
  std::unordered_set<uint32_t> known_arrows_;
  std::unordered_set<const Name*> export_names_;
};

}  // namespace i6::internal
