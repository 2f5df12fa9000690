#include "syntax/scope_analysis.h"

#include "base/check.h"
#include "syntax/scope_description.h"

namespace i6::internal {

namespace {

bool collects_vars(ScopeKind kind) { return kind <= ScopeKind::FunctionBody; }
bool is_whole_function(ScopeKind kind) { return kind <= ScopeKind::Function; }

// Whether the variable is found by name, or in the caller, rather than in this scope.
bool lives_outside(const Variable& variable) {
  const Scope& scope = *variable.scope;
  if (scope.kind == ScopeKind::Script) return variable.kind != VariableKind::Hidden;
  return scope.is_sloppy_eval() && variable.is_var();
}

void bind(Identifier& reference, Variable& variable) {
  reference.variable = &variable;
  const bool is_default = reference.is_default && !reference.is_in_inner_function;
  variable.has_default |= is_default;
  variable.is_assigned |= reference.is_assigned && !is_default;
  variable.is_captured |= reference.is_in_inner_function;
  // Text after the declaration runs after it, and so do closures made there. Only hoisting and the jumps
  // of a switch break that order.
  if (variable.initialized_at != 0 &&
      (reference.start < variable.initialized_at || reference.is_in_hoisted_function ||
       variable.scope->kind == ScopeKind::Switch)) {
    reference.needs_hole_check = true;
    variable.needs_hole = true;
  }
}

}  // namespace

ScopeAnalysis::ScopeAnalysis(Arena& arena, NameTable& names, std::span<const uint32_t* const> outer_scopes,
                             const Poll& poll)
    : arena_(arena), names_(names), poll_(poll) {
  for (size_t i = outer_scopes.size(); i > 0; --i) outer_ = restore_scope(arena, outer_scopes[i - 1], outer_);
  current_ = outer_;
}

Scope* ScopeAnalysis::open(ScopeKind kind, uint32_t start) {
  I6_ASSERT(current_ != nullptr || collects_vars(kind));
  auto* scope = arena_.make<Scope>();
  scope->kind = kind;
  scope->start = start;
  scope->parent = current_;
  scope->var_scope = collects_vars(kind) ? scope : current_->var_scope;
  if (current_ != nullptr) {
    scope->function = current_->function;
    scope->is_strict = current_->is_strict;
  }
  reopen(scope);
  return scope;
}

Scope* ScopeAnalysis::open_function(ScopeKind kind, FunctionLiteral* function) {
  Scope* scope = open(kind, function->position);
  scope->function = function;
  scope->is_strict = function->traits.is_strict;
  return function->scope = function->body_scope = scope;
}

void ScopeAnalysis::reopen(Scope* scope) {
  scope->first_reference = reference_count();
  scope->first_block_function = static_cast<uint32_t>(block_functions_.size());
  for (Variable* variable = scope->variables; variable != nullptr; variable = variable->next) {
    variable->shadowed = std::exchange(variable->name->binding, variable);
  }
  current_ = scope;
}

void ScopeAnalysis::close() {
  I6_ASSERT(current_ != nullptr);
  Scope* scope = current_;
  if (block_functions_.size() > scope->first_block_function) copy_out_block_functions();
  if (scope->kind == ScopeKind::FunctionBody) link_body_to_parameters();
  if (scope->calls_sloppy_eval && scope->kind >= ScopeKind::Function)
    scope->object = declare_anonymous_slot(scope);
  if (scope->variables != nullptr || is_whole_function(scope->kind) || scope->kind == ScopeKind::Home) {
    resolve_references();
    if (scope->kind == ScopeKind::Function) choose_arguments_kind();
    allocate_variables();
  }
  if (scope->contains_eval) {
    if (scope->function != nullptr) scope->function->traits.contains_eval = true;
    if (scope->parent != nullptr) scope->parent->contains_eval = true;
  }
  current_ = scope->parent;
}

Variable* ScopeAnalysis::add_variable(Scope* scope, Name* name, VariableKind kind) {
  auto* variable = arena_.make<Variable>();
  variable->name = name;
  variable->scope = scope;
  variable->kind = kind;
  if (scope->variables == nullptr) {
    scope->variables = variable;
  } else {
    scope->last_variable->next = variable;
  }
  return scope->last_variable = variable;
}

Variable* ScopeAnalysis::declare(Name* name, VariableKind kind) {
  Variable* variable = add_variable(current_, name, kind);
  variable->shadowed = std::exchange(name->binding, variable);
  return variable;
}

Variable* ScopeAnalysis::declare_anonymous_slot(Scope* scope) {
  Variable* variable = add_variable(scope, nullptr, VariableKind::Hidden);
  variable->is_captured = true;
  return variable;
}

Variable* ScopeAnalysis::declare_var(Name* name, VariableKind kind, uint32_t position) {
  Scope* target = current_->var_scope;
  Variable** link = &name->binding;
  for (; *link != nullptr && (*link)->scope != target && (*link)->scope->var_scope == target;
       link = &(*link)->shadowed) {
    if ((*link)->kind != VariableKind::CatchParameter) return nullptr;
    (*link)->is_assigned = true;  // The initializer goes to the catch parameter.
    (*link)->var_declared_at = position;
  }
  Variable* variable = *link;
  if (variable == nullptr || variable->scope != target) {
    variable = add_variable(target, name, kind);
    variable->shadowed = std::exchange(*link, variable);
  } else if (!variable->is_var()) {
    return nullptr;
  } else if (kind == VariableKind::Function) {
    variable->is_assigned |= variable->has_initializer || variable->kind == VariableKind::Parameter;
    if (variable->kind == VariableKind::Var) variable->kind = kind;
  }
  variable->var_declared_at = position;
  return variable;
}

Variable* ScopeAnalysis::declare_lexical(Name* name, VariableKind kind) {
  if (Variable* other = name->binding; other != nullptr) {
    if (other->scope == current_) {
      return kind == VariableKind::SloppyBlockFunction && other->kind == kind ? other : nullptr;
    }
    if (other->var_declared_at > current_->start) return nullptr;
    const bool is_parameter =
        other->scope == current_->parent &&
        (current_->kind == ScopeKind::FunctionBody || other->scope->kind == ScopeKind::Catch);
    if (is_parameter) return nullptr;
  }
  return declare(name, kind);
}

void ScopeAnalysis::hoist(FunctionDeclaration* declaration) {
  if (current_->functions == nullptr) {
    current_->functions = declaration;
  } else {
    current_->last_function->next = declaration;
  }
  current_->last_function = declaration;
  if (declaration->variable->kind == VariableKind::SloppyBlockFunction)
    block_functions_.push_back(declaration);
}

Identifier* ScopeAnalysis::add_captured_reference(Name* name, uint32_t position) {
  auto* reference = arena_.make<Identifier>();
  reference->kind = NodeKind::Identifier;
  reference->name = name;
  reference->start = position;
  reference->is_in_inner_function = true;
  add_reference(reference);
  return reference;
}

void ScopeAnalysis::add_direct_eval(FunctionTraits traits, uint32_t position) {
  current_->contains_eval = true;
  // Declared variables are captured when their scopes close. Implicit ones exist only if referred to.
  add_captured_reference(names_.intern(Word::HiddenThis), position);
  if (!traits.forbids_arguments) add_captured_reference(names_.intern(Word::Arguments), position);
  if (traits.allows_new_target) add_captured_reference(names_.intern(Word::HiddenNewTarget), position);
  if (traits.allows_super_property) add_captured_reference(names_.intern(Word::HiddenHome), position);
  if (traits.allows_super_call) add_captured_reference(names_.intern(Word::HiddenFunction), position);

  if (!current_->is_strict) current_->var_scope->calls_sloppy_eval = true;
}

void ScopeAnalysis::mark_as_hoisted(uint32_t first) {
  for (Identifier* reference : std::span(references_).subspan(first))
    reference->is_in_hoisted_function = true;
}

void ScopeAnalysis::take_free_variables(uint32_t first, std::vector<FreeVariable>& free_variables) {
  free_variables.clear();
  for (const Identifier* reference : std::span(references_).subspan(first)) {
    Name* name = reference->name;
    if (name->free_index >= free_variables.size() || free_variables[name->free_index].name != name) {
      name->free_index = static_cast<uint32_t>(free_variables.size());
      free_variables.push_back({name, reference->start, false});
    }
    free_variables[name->free_index].is_assigned |= reference->is_assigned;
  }
  drop_references(first);
}

void ScopeAnalysis::add_free_variables(std::span<const FreeVariable> free_variables) {
  for (const FreeVariable& variable : free_variables) {
    add_captured_reference(variable.name, variable.position)->is_assigned = variable.is_assigned;
  }
}

// Annex B.3.2: a function in a block is also a `var`, unless that `var` would have been an error.
void ScopeAnalysis::copy_out_block_functions() {
  size_t kept = current_->first_block_function;
  for (FunctionDeclaration* declaration : std::span(block_functions_).subspan(kept)) {
    Name* name = declaration->variable->name;
    Variable* other = find_in_current(name);
    if (other != nullptr && other != declaration->variable && other->is_lexical() &&
        other->kind != VariableKind::CatchParameter) {
      continue;
    }
    if (current_ != current_->var_scope) {
      block_functions_[kept++] = declaration;
    } else if (can_copy_to_var_scope(name)) {
      declaration->copied_to = other != nullptr ? other : declare(name, VariableKind::BlockFunctionVar);
      declaration->copied_to->is_assigned = true;
    }
  }
  block_functions_.resize(kept);
}

bool ScopeAnalysis::can_copy_to_var_scope(Name* name) {
  if (current_->kind == ScopeKind::Script) return true;
  if (current_->kind == ScopeKind::Eval) return !clashes_with_caller(name);
  const FunctionLiteral& function = *current_->function;
  if (name->word == Word::Arguments && !function.traits.is_arrow()) return false;
  for (const Variable* other = name->binding; other != nullptr && other->scope->function == &function;
       other = other->shadowed) {
    if (other->kind == VariableKind::Parameter) return false;
  }
  return true;
}

// The scope whose variable object a sloppy eval declares in, or null for the global object.
Scope* ScopeAnalysis::caller_var_scope() const {
  Scope* scope = outer_;
  while (scope != nullptr && (scope->object == nullptr || scope->kind == ScopeKind::With))
    scope = scope->parent;
  return scope;
}

bool ScopeAnalysis::clashes_with_caller(Name* name) {
  const Scope* last = caller_var_scope();
  for (Scope* scope = outer_; scope != nullptr; scope = scope->parent) {
    const Variable* other = find_described_variable(arena_, scope, name);
    if (other != nullptr && other->kind != VariableKind::CatchParameter &&
        other->kind != VariableKind::OwnName) {
      // An eval in a parameter's default declares outside the parameters.
      if (other->is_lexical() || scope->has_separate_body) return true;
    }
    if (scope == last) break;
  }
  return false;
}

const Variable* ScopeAnalysis::find_clash_with_caller() {
  for (const Variable* variable = current_->variables; variable != nullptr; variable = variable->next) {
    if (variable->is_var() && clashes_with_caller(variable->name)) return variable;
  }
  return nullptr;
}

void ScopeAnalysis::link_body_to_parameters() {
  Scope* parameters = current_->parent;
  for (Variable* variable = current_->variables; variable != nullptr; variable = variable->next) {
    if (variable->kind != VariableKind::Var) continue;
    const bool has_parameter = variable->shadowed != nullptr && variable->shadowed->scope == parameters;
    if (!has_parameter) {
      if (variable->name->word != Word::Arguments || parameters->function->traits.is_arrow()) continue;
      Variable* arguments = add_variable(parameters, variable->name, VariableKind::Var);
      arguments->shadowed = std::exchange(variable->shadowed, arguments);
    }
    variable->counterpart = variable->shadowed;
    variable->is_assigned |= variable->has_initializer;
  }
}

// Declares the variable that a scope has by its nature, if it has one of this name.
Variable* ScopeAnalysis::declare_implicit(Name* name) {
  if (current_->kind == ScopeKind::Home) {
    return name->word == Word::HiddenHome ? declare(name, VariableKind::Hidden) : nullptr;
  }
  FunctionLiteral& function = *current_->function;
  const FunctionTraits traits = function.traits;
  // An indirect eval is like a script. A direct one has a caller, whose scopes hold `this`.
  if (traits.is_arrow() || (traits.kind == FunctionKind::Eval && outer_ != nullptr)) return nullptr;
  ImplicitVariables& implicit = function.implicit;
  switch (name->word) {
    case Word::HiddenThis:
      implicit.receiver = declare(name, VariableKind::Hidden);
      if (traits.kind == FunctionKind::DerivedConstructor) {
        implicit.receiver->initialized_at =
            function.receiver_bound_at != 0 ? function.receiver_bound_at : UINT32_MAX;
        implicit.receiver->needs_hole = true;
      }
      return implicit.receiver;
    case Word::HiddenNewTarget: return implicit.new_target = declare(name, VariableKind::Hidden);
    case Word::HiddenFunction: return implicit.active_function = declare(name, VariableKind::Hidden);
    case Word::Arguments: return traits.is_top_level() ? nullptr : declare(name, VariableKind::Var);
    default:
      if (!traits.binds_own_name || name != function.name) return nullptr;
      return implicit.own_name = declare(name, VariableKind::OwnName);
  }
}

void ScopeAnalysis::resolve_references() {
  // Each scope of a deep nest passes over the same references. The parser fails if the script is to end.
  if (poll_.is_stopping()) return;
  const bool is_function = is_whole_function(current_->kind);
  const bool has_implicit = is_function || current_->kind == ScopeKind::Home;
  const bool has_outside = current_->kind == ScopeKind::Script || current_->kind == ScopeKind::Eval;
  Name* own_name =
      is_function && current_->function->traits.binds_own_name ? current_->function->name : nullptr;
  arguments_escape_ = false;

  size_t kept = current_->first_reference;
  for (Identifier* reference : std::span(references_).subspan(kept)) {
    Name* name = reference->name;
    Variable* variable = find_in_current(name);
    if (variable == nullptr && has_implicit && (name->word != Word::None || name == own_name)) {
      variable = declare_implicit(name);
    }
    if (variable != nullptr && !(has_outside && lives_outside(*variable))) {
      bind(*reference, *variable);
      arguments_escape_ |= name->word == Word::Arguments && !reference->is_element_read;
    } else {
      reference->is_in_inner_function |= is_function;
      reference->is_in_hoisted_function = false;
      references_[kept++] = reference;
    }
  }
  references_.resize(kept);
  if (current_->contains_eval && own_name != nullptr && find_in_current(own_name) == nullptr) {
    declare_implicit(own_name);
  }
}

void ScopeAnalysis::choose_arguments_kind() {
  FunctionLiteral& function = *current_->function;
  Variable* arguments = find_in_current(names_.intern(Word::Arguments));
  if (arguments == nullptr || arguments->kind != VariableKind::Var || function.traits.is_arrow()) return;
  function.implicit.arguments = arguments;
  arguments->is_assigned |= arguments->has_initializer;
  if (function.traits.is_strict || !function.traits.has_simple_parameters) return;

  bool can_alias = arguments_escape_ || current_->contains_eval;
  for (const Node* parameter : function.parameters)
    can_alias |= parameter->as<Identifier>()->variable->is_assigned;
  if (!can_alias || function.parameters.empty()) {
    function.arguments_kind = ArgumentsAliasing::Unaliased;
    return;
  }
  function.arguments_kind = ArgumentsAliasing::Mapped;
  for (const Node* parameter : function.parameters) {
    Variable* variable = parameter->as<Identifier>()->variable;
    variable->is_captured = variable->is_assigned = true;
  }
}

void ScopeAnalysis::allocate_variables() {
  Scope* scope = current_;
  for (Variable* variable = scope->variables; variable != nullptr; variable = variable->next) {
    if (variable->name != nullptr) variable->name->binding = variable->shadowed;
    // A default is stored once if the variable starts as undefined. Registers need to know of every store.
    variable->is_assigned |=
        variable->has_default && (variable->kind != VariableKind::Var || variable->has_initializer ||
                                  variable->counterpart != nullptr || !variable->is_captured);
    if (lives_outside(*variable)) {
      Scope* caller = scope->kind == ScopeKind::Eval ? caller_var_scope() : nullptr;
      variable->location = caller != nullptr ? VariableLocation::Caller : VariableLocation::Global;
      Variable* other = caller != nullptr ? find_described_variable(arena_, caller, variable->name) : nullptr;
      if (other != nullptr && other->is_var()) variable->counterpart = other;
      continue;
    }
    if (scope->contains_eval || variable->is_exported) {
      variable->is_captured = true;
      variable->needs_hole |= variable->initialized_at != 0;
      variable->is_assigned |= scope->contains_eval && variable->kind <= VariableKind::Let;
    }
    if (variable->is_captured && variable->location != VariableLocation::Context) {
      variable->location = VariableLocation::Context;
      variable->index = scope->slot_count;
      scope->slot_count += variable->is_private_method() ? private_method_slots : 1;
    }
  }
}

const Identifier* ScopeAnalysis::resolve_in_outer_scopes() {
  for (Identifier* reference : references_) {
    Name* name = reference->name;
    for (Scope* scope = outer_; scope != nullptr && name->binding == nullptr; scope = scope->parent) {
      name->binding = find_described_variable(arena_, scope, name);
    }
    reference->variable = name->binding;
    if (reference->variable != nullptr) {
      reference->needs_hole_check = reference->variable->needs_hole;
    } else if (name->is_private()) {
      return reference;
    }
  }
  return nullptr;
}

}  // namespace i6::internal
