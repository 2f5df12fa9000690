// Binds references to variables while the parser runs, and decides where each variable lives.
//
// A reference cannot be bound where it stands, because a declaration may follow it. It waits on a stack,
// and when a scope closes, those above the scope's mark either find their name there or stay for the next
// scope out. Each name points at its innermost declaration, so neither step searches a table.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/containers/arena.h"
#include "base/poll.h"
#include "syntax/ast.h"
#include "syntax/function_summaries.h"

namespace i6::internal {

class ScopeAnalysis {
 public:
  // `outer_scopes` are descriptions, innermost first.
  ScopeAnalysis(Arena& arena, NameTable& names, std::span<const uint32_t* const> outer_scopes,
                const Poll& poll);

  Scope* current() const { return current_; }

  Scope* open(ScopeKind kind, uint32_t start);
  Scope* open_function(ScopeKind kind, FunctionLiteral* function);
  // A class initializer's scopes are opened once for each field.
  void reopen(Scope* scope);
  void close();

  // These return null if the name is already taken. `position` is the end of the name.
  Variable* declare_var(Name* name, VariableKind kind, uint32_t position);
  Variable* declare_lexical(Name* name, VariableKind kind);
  // Declares in the current scope, whatever else has the name.
  Variable* declare(Name* name, VariableKind kind);
  Variable* declare_anonymous_slot(Scope* scope);
  Variable* find_in_current(const Name* name) const { return find_in(current_, name); }
  // Has the function instantiated when the current scope is entered.
  void hoist(FunctionDeclaration* declaration);

  void add_reference(Identifier* reference) { references_.push_back(reference); }
  // Makes everything that a direct eval here could name available to it.
  void add_direct_eval(FunctionTraits traits, uint32_t position);

  uint32_t reference_count() const { return static_cast<uint32_t>(references_.size()); }
  void drop_references(uint32_t first) { references_.resize(first); }
  void mark_as_hoisted(uint32_t first);
  // Removes the references from `first` on and lists each of their names once.
  void take_free_variables(uint32_t first, std::vector<FreeVariable>& free_variables);
  // Stands in for the references of a function whose body is gone.
  void add_free_variables(std::span<const FreeVariable> free_variables);

  // For a sloppy eval, before its scope closes: a `var` of its that clashes with a caller's lexical name.
  const Variable* find_clash_with_caller();
  // Binds what is left, after the last scope has closed. Returns a private name that nothing declares.
  const Identifier* resolve_in_outer_scopes();

 private:
  static Variable* find_in(const Scope* scope, const Name* name) {
    return name->binding != nullptr && name->binding->scope == scope ? name->binding : nullptr;
  }

  Variable* add_variable(Scope* scope, Name* name, VariableKind kind);
  Identifier* add_captured_reference(Name* name, uint32_t position);
  Variable* declare_implicit(Name* name);
  void copy_out_block_functions();
  bool can_copy_to_var_scope(Name* name);
  bool clashes_with_caller(Name* name);
  Scope* caller_var_scope() const;
  void link_body_to_parameters();
  void resolve_references();
  void choose_arguments_kind();
  void allocate_variables();

  Arena& arena_;
  NameTable& names_;
  const Poll& poll_;
  Scope* outer_ = nullptr;
  Scope* current_ = nullptr;
  std::vector<Identifier*> references_;
  // Sloppy functions in blocks that no lexical declaration has yet kept from being copied out.
  std::vector<FunctionDeclaration*> block_functions_;
  bool arguments_escape_ = false;  // Of the scope being closed.
};

}  // namespace i6::internal
