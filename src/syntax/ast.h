// The syntax tree. Nodes are plain structs in an arena.
//
// Patterns use the nodes of the literals they resemble: an `Assignment` in one is a default value, and a
// `Spread` is a rest element. Chains such as `a + b + c`, `a.b().c` and `else if` can be as deep as the
// source is long, so whoever walks the tree must follow them in a loop.
#pragma once

#include <cstdint>
#include <span>

#include "syntax/function_traits.h"
#include "syntax/import_phase.h"
#include "syntax/scanner.h"
#include "syntax/scope.h"

namespace i6::internal {

// Where the struct has another name than the kind, a comment gives it.
enum class NodeKind : uint8_t {
  Null,            // Node
  True,            // Node
  False,           // Node
  Number,          // NumberLiteral
  BigInt,          // StringLiteral: digits, after `0x` or the like
  String,          // StringLiteral
  RegExp,          // RegExpLiteral
  Template,        // TemplateLiteral
  TemplateObject,  // TemplateLiteral: the first argument of a tag
  Array,           // ListNode
  Elision,         // Node
  Object,          // ListNode of Property
  Property,
  Spread,    // Unary
  Function,  // FunctionLiteral
  Class,     // ClassLiteral
  Identifier,
  This,           // Identifier
  NewTarget,      // Identifier
  PrivateName,    // Identifier
  Super,          // The object of a member
  NamedMember,    // Member
  KeyedMember,    // Member
  PrivateMember,  // Member
  OptionalChain,  // Unary: where the `?.` inside it skip to
  Call,
  New,  // Call
  SuperCall,
  Intrinsic,   // Call
  ImportCall,  // ImportCall
  ImportMeta,  // Node
  Unary,
  PrefixUpdate,   // Unary
  PostfixUpdate,  // Unary
  Await,          // Unary
  Yield,          // Unary
  YieldStar,      // Unary
  Binary,
  Logical,     // Binary
  Assignment,  // Binary
  Conditional,
  Sequence,  // ListNode

  Empty,                // Node
  ExpressionStatement,  // Unary
  Declaration,
  Declarator,
  FunctionDeclaration,
  Block,
  If,        // Conditional
  While,     // Loop
  DoWhile,   // Loop
  For,       // Loop
  ForIn,     // ForEach
  ForOf,     // ForEach
  ForAwait,  // ForEach
  Switch,
  Case,
  Labelled,  // Unary
  Break,     // Jump
  Continue,  // Jump
  Return,    // Unary
  Throw,     // Unary
  Try,
  With,
};

struct Node : SourceRange {
  uint32_t position = 0;  // What a stack trace points at.
  NodeKind kind = NodeKind::Empty;
  bool is_parenthesized = false;
  // Evaluating it may assign to a variable. If not, an operand to its left can stay in its register.
  bool may_assign = false;

  bool is(NodeKind other) const { return kind == other; }
  bool is_member() const { return kind >= NodeKind::NamedMember && kind <= NodeKind::PrivateMember; }
  bool is_pattern() const { return (is(NodeKind::Array) || is(NodeKind::Object)) && !is_parenthesized; }

  template <typename T>
  T* as() {
    return static_cast<T*>(this);
  }
  template <typename T>
  const T* as() const {
    return static_cast<const T*>(this);
  }
};

using NodeList = std::span<Node*>;

struct NumberLiteral : Node {
  double value = 0;
};

struct StringLiteral : Node {
  Name* value = nullptr;
};

struct RegExpLiteral : Node {
  Text pattern;
  Text flags;
};

struct TemplateLiteral : Node {
  std::span<TemplatePart> parts;
  NodeList substitutions;  // A tag has them as arguments instead.
};

struct ListNode : Node {
  NodeList items;
  bool has_trailing_comma = false;
};

struct Identifier : Node {
  Name* name = nullptr;
  Variable* variable = nullptr;  // Null for a global.
  bool needs_hole_check : 1 = false;

  // What scope analysis needs to know about the reference.
  bool is_assigned : 1 = false;
  bool is_default : 1 = false;  // Assigned only as in `name || (name = {})`.
  bool is_in_inner_function : 1 = false;
  bool is_in_hoisted_function : 1 = false;  // Of the scope that it is about to be looked up in.
  bool is_element_read : 1 = false;         // Only as in `name[i]` or `name.length`.
};

enum class PropertyKind : uint8_t { Value, Method, Getter, Setter, Prototype, Spread, Field };

// In an object literal, an object pattern or a class.
struct Property : Node {
  PropertyKind property_kind = PropertyKind::Value;
  bool is_static = false;
  Name* name = nullptr;  // The key, if it is written as a name or a string.
  Node* key = nullptr;   // Otherwise: computed, a number or a private name.
  Node* value = nullptr;
  Variable* key_variable = nullptr;  // Keeps a field's computed key for the initializer.

  bool is_private() const { return key != nullptr && key->is(NodeKind::PrivateName); }
};

enum class ArgumentsAliasing : uint8_t {
  Unmapped,
  // Its elements alias the parameters, which are all in the context.
  Mapped,
  // Would be mapped, but neither it nor a parameter can change.
  Unaliased,
};

// The variables that a function's prologue sets. Each is null unless the function uses it.
struct ImplicitVariables {
  Variable* receiver = nullptr;
  Variable* new_target = nullptr;
  Variable* active_function = nullptr;
  Variable* own_name = nullptr;
  Variable* arguments = nullptr;
};

// Also stands for a whole script, module or eval. Its `position` is where its parameters start.
struct FunctionLiteral : Node {
  FunctionTraits traits;
  uint32_t parameter_count = 0;  // Without a rest parameter.
  uint32_t length = 0;           // Those before the first default.
  SourceRange text;              // For `toString`. A constructor's is its class's.
  Name* name = nullptr;
  Name* inferred_name = nullptr;  // For stack traces: `a.b` after `a.b = function () {}`.
  Scope* home_scope = nullptr;    // Of a method. If it has a context, the closure is made in it.

  // The rest is there only if the body was kept.
  Scope* scope = nullptr;
  Scope* body_scope = nullptr;  // Often the same as `scope`.
  NodeList parameters;
  NodeList body;  // In a class initializer: a private method for the brand, fields and blocks.
  ImplicitVariables implicit;
  ArgumentsAliasing arguments_kind = ArgumentsAliasing::Unmapped;
  uint32_t receiver_bound_at = 0;  // The end of a `super()` that all later statements come after.

  bool has_body() const { return scope != nullptr; }
};

struct ClassLiteral : Node {
  Name* name = nullptr;
  Scope* scope = nullptr;       // Holds `binding`, and covers the heritage.
  Scope* body_scope = nullptr;  // Holds private names and computed field keys.
  Variable* binding = nullptr;
  Node* heritage = nullptr;
  FunctionLiteral* constructor = nullptr;
  NodeList members;  // Properties, without the constructor.
  FunctionLiteral* instance_initializer = nullptr;
  FunctionLiteral* static_initializer = nullptr;
};

struct Super : Node {
  Identifier* receiver = nullptr;
  Identifier* home = nullptr;
};

struct Member : Node {
  Node* object = nullptr;
  Name* name = nullptr;  // Of a named member.
  Node* key = nullptr;   // Of the others.
  bool is_optional = false;
};

struct Call : Node {
  Node* callee = nullptr;  // An intrinsic's is a string, and `import()` has none.
  NodeList arguments;
  bool is_optional = false;
  bool is_tagged_template = false;
  bool may_be_direct_eval = false;
};

struct ImportCall : Call {
  ImportPhase phase = ImportPhase::Evaluation;
};

struct SuperCall : Call {
  Identifier* receiver = nullptr;
  Identifier* new_target = nullptr;
  Identifier* active_function = nullptr;
};

struct Unary : Node {
  Token op = Token::End;
  Node* operand = nullptr;  // Null in a bare `yield` or `return`.
};

struct Binary : Node {
  Token op = Token::End;
  Node* left = nullptr;
  Node* right = nullptr;
};

struct Conditional : Node {
  Node* test = nullptr;
  Node* consequent = nullptr;
  Node* alternate = nullptr;  // Null in an `if` without `else`.
};

// A class declaration is a `let`.
enum class DeclarationKind : uint8_t { Var, Let, Const, Using, AwaitUsing };

struct Declarator : Node {
  Node* target = nullptr;
  Node* initializer = nullptr;
};

struct Declaration : Node {
  DeclarationKind declaration_kind = DeclarationKind::Var;
  NodeList declarators;
};

struct FunctionDeclaration : Node {
  FunctionLiteral* function = nullptr;
  Variable* variable = nullptr;
  Variable* copied_to = nullptr;  // Annex B: the `var` that gets the function when control passes here.
  FunctionDeclaration* next = nullptr;
};

struct Block : Node {
  Scope* scope = nullptr;
  NodeList body;
};

struct Loop : Node {
  Scope* scope = nullptr;  // Of a `for`.
  Node* initializer = nullptr;
  Node* test = nullptr;
  Node* update = nullptr;
  Node* body = nullptr;
};

struct ForEach : Node {
  Scope* scope = nullptr;
  Node* target = nullptr;  // A declaration of one binding, or what an assignment could have on its left.
  Node* subject = nullptr;
  Node* body = nullptr;
};

struct Case : Node {
  Node* test = nullptr;  // Null for `default`.
  NodeList body;
};

struct Switch : Node {
  Node* discriminant = nullptr;
  Scope* scope = nullptr;
  NodeList cases;
};

struct Jump : Node {
  Node* target = nullptr;  // A loop, a switch or a labelled statement.
};

struct Try : Node {
  Block* body = nullptr;
  Scope* catch_scope = nullptr;
  Node* catch_parameter = nullptr;
  Block* handler = nullptr;
  Block* finalizer = nullptr;
};

struct With : Node {
  Node* object = nullptr;
  Scope* scope = nullptr;
  Node* body = nullptr;
};

// What an error points at if an object pattern's subject is null or undefined.
inline const Node* first_key_of(const ListNode* pattern) {
  return pattern->items.empty() ? pattern : pattern->items[0];
}

// IsAnonymousFunctionDefinition, less those that the parser could name.
inline bool is_unnamed_definition(const Node* node) {
  return (node->is(NodeKind::Function) && node->as<FunctionLiteral>()->name == nullptr) ||
         (node->is(NodeKind::Class) && node->as<ClassLiteral>()->name == nullptr);
}

}  // namespace i6::internal
