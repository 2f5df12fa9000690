// Scopes and variables, as scope analysis leaves them for the bytecode generator.
#pragma once

#include <cstdint>
#include <span>

#include "syntax/names.h"

namespace i6::internal {

struct FunctionDeclaration;
struct FunctionLiteral;
struct Scope;

enum class VariableKind : uint8_t {
  // These may be declared again with `var`.
  Var,
  Function,          // Declared at the top of a function, script or eval.
  BlockFunctionVar,  // Exists only because Annex B copies a function out of its block.
  Parameter,
  // These are lexical.
  CatchParameter,  // A plain name, which Annex B lets a `var` pass through.
  SloppyBlockFunction,
  Let,
  Const,
  Import,
  // These are declared by the engine.
  OwnName,  // Of a function expression. Assigning to it does nothing in sloppy code.
  Hidden,
  // A field's slot holds its private symbol. The others take `private_method_slots`.
  PrivateField,
  PrivateMethod,
  PrivateGetter,
  PrivateSetter,
  PrivateAccessors,
};

// The slots of a private method or accessor, from `Variable::index`. The brand is a private symbol that
// instances carry or, for a static member, the class itself.
inline constexpr uint32_t private_brand_slot = 0;
inline constexpr uint32_t private_method_slot = 1;  // Or the getter.
inline constexpr uint32_t private_setter_slot = 2;
inline constexpr uint32_t private_method_slots = 3;

enum class VariableLocation : uint8_t {
  Register,  // The generator picks which.
  Context,
  Global,  // Reached by name.
  // Declared by a sloppy direct eval in a function: it is its `counterpart` if it has one, or else a
  // property of that function's `Scope::object`.
  Caller,
};

struct Variable {
  Name* name = nullptr;  // Null if no text can refer to it.
  Scope* scope = nullptr;
  Variable* next = nullptr;      // In its scope, in order of declaration.
  Variable* shadowed = nullptr;  // What `name->binding` was before.
  // For a `var` in a function body: the parameter of the same name, whose value it starts with. For a
  // `var` in a sloppy eval: the caller's variable that it declares again.
  Variable* counterpart = nullptr;
  uint32_t index = 0;            // The slot or the register.
  uint32_t initialized_at = 0;   // Where its temporal dead zone ends; zero if it has none.
  uint32_t var_declared_at = 0;  // The end of the last `var` declaration that reached or passed it.
  VariableKind kind = VariableKind::Var;
  VariableLocation location = VariableLocation::Register;
  // If false, it goes from `undefined` or the hole to its value once, and keeps that value.
  bool is_assigned : 1 = false;
  bool has_default : 1 = false;  // Its own function has `name || (name = {})`.
  bool is_captured : 1 = false;
  // Some reference may find it uninitialized, so it must start as the hole.
  bool needs_hole : 1 = false;
  bool has_initializer : 1 = false;
  bool is_exported : 1 = false;
  bool is_static : 1 = false;  // Of private names.

  bool is_var() const { return kind <= VariableKind::Parameter; }
  bool is_lexical() const { return kind >= VariableKind::CatchParameter && kind <= VariableKind::Import; }
  // The others are written before anything can read them, or else start as the hole.
  bool starts_undefined() const {
    return kind == VariableKind::Var || kind == VariableKind::BlockFunctionVar;
  }
  bool is_private_method() const { return kind >= VariableKind::PrivateMethod; }
};

enum class ScopeKind : uint8_t {
  // These collect `var` declarations.
  Script,
  Module,
  Eval,
  Function,
  // A body apart from its parameters, because they contain expressions; or a static block.
  FunctionBody,

  Block,
  Switch,
  Catch,
  With,
  // Wraps one method, and holds its home object if it uses `super`.
  Home,
};

// Whether `using` declarations leave something to do when a scope ends.
enum class Disposal : uint8_t { None, Sync, Async };

struct Scope {
  Scope* parent = nullptr;
  Scope* var_scope = nullptr;
  FunctionLiteral* function = nullptr;  // Null if restored from a description.
  Variable* variables = nullptr;
  Variable* last_variable = nullptr;
  // Instantiated on entry, in this order.
  FunctionDeclaration* functions = nullptr;
  FunctionDeclaration* last_function = nullptr;
  // Has bindings that only run time can tell: the object of a `with`, or the one that holds what sloppy
  // evals declare. It is always in the context.
  Variable* object = nullptr;
  const uint32_t* description = nullptr;  // What it was restored from.
  uint32_t start = 0;
  uint32_t slot_count = 0;        // A scope without slots has no context.
  mutable uint32_t saved_as = 0;  // For whoever keeps its description.
  uint32_t first_reference = 0;
  uint32_t first_block_function = 0;
  ScopeKind kind = ScopeKind::Block;
  Disposal disposal = Disposal::None;
  bool is_strict = false;
  bool contains_eval = false;
  bool calls_sloppy_eval = false;
  bool has_separate_body = false;

  bool has_context() const { return slot_count != 0; }
  bool is_sloppy_eval() const { return kind == ScopeKind::Eval && !is_strict; }
};

}  // namespace i6::internal
