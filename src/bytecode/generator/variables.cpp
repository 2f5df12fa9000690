// Reading and writing variables, wherever they live.
#include <cmath>

#include "bytecode/generator/function_generator.h"

namespace i6::internal {
namespace {

bool is_global(const Variable* variable) {
  return variable == nullptr || variable->location == VariableLocation::Global;
}
bool is_in_register(const Variable* variable) {
  return variable != nullptr && variable->location == VariableLocation::Register;
}
bool is_boxed(const Variable* variable) {
  return variable->is_exported || variable->kind == VariableKind::Import;
}
Register home_of(const Variable* variable) { return {static_cast<int32_t>(variable->index)}; }

bool is_read_only(const Variable* variable) {
  return variable->kind == VariableKind::Const || variable->kind == VariableKind::Import ||
         variable->kind == VariableKind::OwnName;
}

bool may_be_uninitialized(const Identifier* identifier) {
  return identifier->needs_hole_check || identifier->variable->kind == VariableKind::Import;
}

}  // namespace

std::optional<Operand> FunctionGenerator::direct_variable(const Identifier* identifier) {
  if (is_dynamic(identifier)) return {};
  const Variable* variable = identifier->variable;
  if (is_in_register(variable) && !identifier->needs_hole_check) return home_of(variable);
  if (variable != nullptr) return {};
  // Nothing can change or shadow these properties of the global object.
  if (identifier->name->word == Word::Undefined) return undefined();
  if (identifier->name->text == Text("NaN")) return constant(nan_value);
  if (identifier->name->text == Text("Infinity")) return number(INFINITY);
  return {};
}

Register FunctionGenerator::load_slot(const Variable* variable, Register result, uint32_t offset) {
  const SlotAddress address = address_of(variable);
  if (variable->is_assigned && !is_boxed(variable)) {
    emit(Opcode::LoadAssignedSlot, {result, address.context, address.depth, address.slot + offset});
  } else {
    emit(Opcode::LoadSlot, {result, address.context, address.depth, address.slot + offset, true});
  }
  return result;
}

void FunctionGenerator::store_slot(const Variable* variable, Operand source, uint32_t offset) {
  const SlotAddress address = address_of(variable);
  emit(Opcode::StoreSlot, {address.context, address.depth, address.slot + offset, source});
}

Register FunctionGenerator::load_unchecked(const Variable* variable, Register result) {
  if (is_in_register(variable)) return home_of(variable);
  load_slot(variable, result);
  if (is_boxed(variable))
    emit(Opcode::LoadSlot,
         {result, result, 0, 0, !variable->is_assigned && variable->kind != VariableKind::Import});
  return result;
}

Register FunctionGenerator::load_target(const Variable* variable) {
  return is_in_register(variable) ? home_of(variable) : new_register();
}

Operand FunctionGenerator::load_variable(const Identifier* identifier, Register result, Read read) {
  if (is_global(identifier->variable)) {
    at(identifier);
    emit(Opcode::LoadGlobal, {result, string(identifier->name), read == Read::ForTypeOf});
    return result;
  }
  if (!may_be_uninitialized(identifier)) return load_unchecked(identifier->variable, result);
  const Register loaded = load_unchecked(identifier->variable, scratch(result));
  check_initialized(identifier, loaded);
  return loaded;
}

void FunctionGenerator::check_initialized(const Identifier* identifier, Register source) {
  at(identifier);
  emit(Opcode::CheckInitialized,
       {source, identifier->name->word == Word::HiddenThis ? undefined() : string(identifier->name)});
}

// Without any check.
void FunctionGenerator::write_variable(const Variable* variable, Operand source) {
  const RegisterScope temporaries(*this);
  switch (variable->location) {
    case VariableLocation::Register: return move(home_of(variable), source);
    case VariableLocation::Context:
      if (!is_boxed(variable)) return store_slot(variable, source);
      return emit(Opcode::StoreSlot, {load_slot(variable, new_register()), 0, 0, source});
    case VariableLocation::Global: return emit(Opcode::StoreGlobal, {string(variable->name), source, false});
    case VariableLocation::Caller:
      if (variable->counterpart != nullptr) return write_variable(variable->counterpart, source);
      return emit(Opcode::SetNamed, {load_slot(caller_variable_object(), new_register()),
                                     string(variable->name), source, false});
  }
}

void FunctionGenerator::initialize_variable(const Identifier* identifier, Operand source) {
  if (!is_global(identifier->variable)) return write_variable(identifier->variable, source);
  call_runtime(RuntimeFunction::InitializeGlobal, {string(identifier->name), source});
}

void FunctionGenerator::assign_variable(const Identifier* identifier, Operand source) {
  const Variable* variable = identifier->variable;
  if (is_global(variable)) return emit(Opcode::StoreGlobal, {string(identifier->name), source, is_strict_});
  if (identifier->needs_hole_check) {
    const RegisterScope temporaries(*this);
    check_initialized(identifier, load_unchecked(variable, new_register()));
  }
  if (!is_read_only(variable)) return write_variable(variable, source);
  if (variable->kind != VariableKind::OwnName || is_strict_) throw_fault(Fault::AssignmentToConstant);
}

Register FunctionGenerator::register_of(const Node* target, Binding binding) const {
  if (!target->is(NodeKind::Identifier)) return {};
  const auto* identifier = target->as<Identifier>();
  const Variable* variable = identifier->variable;
  if (!is_in_register(variable)) return {};
  const bool needs_checks = binding == Binding::Assign && (identifier->needs_hole_check ||
                                                           is_read_only(variable) || is_dynamic(identifier));
  return needs_checks ? Register() : home_of(variable);
}

// Whether a `with` or an eval may have put a binding in front of the variable.
bool FunctionGenerator::is_dynamic(const Identifier* identifier) const {
  return dynamic_scopes_ != 0 && identifier->is(NodeKind::Identifier) &&
         identifier->name->word < Word::HiddenDefault && next_dynamic_scope(scope_, identifier) != nullptr;
}

// The first scope from `scope` outward whose object comes before the variable.
const Scope* FunctionGenerator::next_dynamic_scope(const Scope* scope, const Identifier* identifier) const {
  const Variable* variable = identifier->variable;
  const Scope* end = is_global(variable) ? nullptr : variable->scope;
  // A function's own name is outside of what its evals declare.
  if (end != nullptr && variable->kind == VariableKind::OwnName) end = end->parent;
  while (scope != end && scope->object == nullptr) scope = scope->parent;
  return scope == end ? nullptr : scope;
}

FunctionGenerator::Reference FunctionGenerator::resolve_dynamically(const Identifier* identifier) {
  const Reference result{Reference::Kind::Dynamic, identifier, new_register(), string(identifier->name),
                         new_register()};
  const RegisterScope temporaries(*this);
  const Register has_binding = new_register();
  const Label found = new_label();
  at(identifier);
  for (const Scope* scope = next_dynamic_scope(scope_, identifier); scope != nullptr;
       scope = next_dynamic_scope(scope->parent, identifier)) {
    load_slot(scope->object, result.object);
    if (scope->kind == ScopeKind::With) {
      move(result.receiver, result.object);
      call_runtime(has_binding, RuntimeFunction::HasWithBinding, {result.object, result.key});
    } else {
      move(result.receiver, undefined());
      emit(Opcode::In, {has_binding, result.object, result.key});
    }
    branch_on_value(has_binding, true, found);
  }
  move(result.object, undefined());
  move(result.receiver, undefined());
  bind(found);
  return result;
}

// Where a sloppy eval in a function declares its variables.
const Variable* FunctionGenerator::caller_variable_object() const {
  const Scope* scope = function_.scope->parent;
  while (scope->object == nullptr || scope->kind == ScopeKind::With) scope = scope->parent;
  return scope->object;
}

}  // namespace i6::internal
