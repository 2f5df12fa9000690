// Entering and leaving scopes: contexts, hoisting, and the disposal of resources.
#include "bytecode/generator/function_generator.h"

namespace i6::internal {
namespace {

GlobalKind global_kind_of(const Variable* variable) {
  switch (variable->kind) {
    case VariableKind::Var: return GlobalKind::Var;
    case VariableKind::Function: return GlobalKind::Function;
    case VariableKind::BlockFunctionVar: return GlobalKind::BlockFunction;
    case VariableKind::Const: return GlobalKind::Const;
    default: return GlobalKind::Let;
  }
}

}  // namespace

void FunctionGenerator::allocate_registers(Scope* scope) {
  const bool is_in_frame = scope == function_.scope || scope == function_.body_scope;
  for (Variable* variable = scope->variables; variable != nullptr; variable = variable->next) {
    // No variable has register zero, so that index says that `allocate_frame` has not placed it.
    if (variable->location != VariableLocation::Register || (is_in_frame && variable->index != 0)) continue;
    const Register home =
        new_register(variable->is_assigned ? RegisterUse::AssignedVariable : RegisterUse::Variable);
    variable->index = home.index;
    if (!is_in_frame && variable->starts_undefined()) move(home, undefined());
  }
}

// The scope's variables already have their registers.
void FunctionGenerator::enter_scope(Scope* scope) {
  if (scope->kind == ScopeKind::Module) {
    contexts_.push_back({scope, {context_register}});
  } else if (scope->has_context()) {
    create_context(scope);
  }
  scope_ = scope;
  for (const Variable* variable = scope->variables; variable != nullptr; variable = variable->next) {
    if (variable->needs_hole && variable->location == VariableLocation::Register)
      write_variable(variable, hole());
  }
  if (scope->object == nullptr) return;
  ++dynamic_scopes_;
  if (scope->kind == ScopeKind::With) return;
  const RegisterScope temporaries(*this);
  store_slot(scope->object, call_runtime(new_register(), RuntimeFunction::CreateVariableObject, {}));
}

void FunctionGenerator::leave_scope(const Scope* scope, Scope* outer) {
  if (scope->has_context()) contexts_.pop_back();
  if (scope->object != nullptr) --dynamic_scopes_;
  scope_ = outer;
}

void FunctionGenerator::create_context(const Scope* scope) {
  uint32_t hole_count = 0;
  for (const Variable* variable = scope->variables; variable != nullptr; variable = variable->next) {
    if (variable->location == VariableLocation::Context && variable->needs_hole &&
        variable->index >= hole_count) {
      hole_count = variable->index + 1;
    }
  }
  const Register context = new_register(RegisterUse::Variable);
  if (scope->slot_count <= Context::max_bounded_length()) {
    emit(Opcode::CreateContext, {context, current_context(), scope->slot_count, hole_count});
  } else {
    call_runtime(context, RuntimeFunction::CreateLargeContext,
                 {current_context(), smi(scope->slot_count), smi(hole_count)});
  }
  contexts_.push_back({scope, context});
  for (const Variable* variable = scope->variables; variable != nullptr; variable = variable->next) {
    if (variable->location == VariableLocation::Context && variable->index < hole_count &&
        variable->starts_undefined()) {
      store_slot(variable, undefined());
    }
  }
}

// `scope` is the innermost one with a context.
void FunctionGenerator::clone_context(const Scope* scope) {
  if (scope->slot_count <= Context::max_bounded_length()) {
    emit(Opcode::CloneContext, {current_context(), current_context()});
  } else {
    call_runtime(current_context(), RuntimeFunction::CloneLargeContext, {current_context()});
  }
}

void FunctionGenerator::hoist_functions(const Scope* scope) {
  for (const FunctionDeclaration* hoisted = scope->functions; hoisted != nullptr; hoisted = hoisted->next) {
    const Variable* variable = hoisted->variable;
    if (scope->kind == ScopeKind::Module && variable->location == VariableLocation::Context) continue;
    const RegisterScope temporaries(*this);
    write_variable(variable, create_closure(hoisted->function, load_target(variable)));
  }
}

// GlobalDeclarationInstantiation and EvalDeclarationInstantiation, less the creation of functions.
void FunctionGenerator::declare_outside(const Scope* scope) {
  ValueList globals(heap_);
  for (const Variable* variable = scope->variables; variable != nullptr; variable = variable->next) {
    if (variable->location == VariableLocation::Global) {
      globals.push_back(intern(variable->name->text));
      globals.push_back(Value::smi(static_cast<int32_t>(global_kind_of(variable))));
    } else if (variable->location == VariableLocation::Caller && variable->counterpart == nullptr) {
      const RegisterScope temporaries(*this);
      call_runtime(RuntimeFunction::DeclareEvalVariable,
                   {load_slot(caller_variable_object(), new_register()), string(variable->name)});
    }
  }
  if (globals.empty()) return;
  call_runtime(RuntimeFunction::DeclareGlobals,
               {list_constant(globals), boolean(scope->kind == ScopeKind::Eval)});
}

// `scope` may be null.
void FunctionGenerator::in_scope(Scope* scope, Emitter body) {
  if (scope == nullptr) return body();
  const RegisterScope variables(*this);
  allocate_registers(scope);
  in_allocated_scope(scope, body);
}

void FunctionGenerator::in_allocated_scope(Scope* scope, Emitter body) {
  const RegisterScope context(*this);
  Scope* outer = scope_;
  enter_scope(scope);
  hoist_functions(scope);
  body();
  leave_scope(scope, outer);
}

void FunctionGenerator::with_disposal(const Scope* scope, Emitter body) {
  if (scope == nullptr || scope->disposal == Disposal::None) return body();
  const RegisterScope temporaries(*this);
  const Register outer =
      std::exchange(resources_, call_runtime(new_register(), RuntimeFunction::CreateResourceStack, {}));
  const Register exception = new_register();
  // Once it is recorded, an exception is thrown by the disposal.
  const auto record = [&] { call_runtime(RuntimeFunction::RecordDisposalError, {resources_, exception}); };
  try_finally([&] { try_catch(exception, body, record); }, [&] { dispose_resources(scope->disposal); });
  resources_ = outer;
}

void FunctionGenerator::dispose_resources(Disposal disposal) {
  if (disposal == Disposal::Sync) return call_runtime(RuntimeFunction::DisposeResources, {resources_});
  const Register pending = new_register();
  const Label done = new_label();
  const Label header = begin_loop();
  call_runtime(pending, RuntimeFunction::DisposeResources, {resources_});
  jump_if_same(pending, Value::hole(), true, done);
  try_catch(
      pending, [&] { await(pending, pending); },
      [&] { call_runtime(RuntimeFunction::RecordDisposalError, {resources_, pending}); });
  end_loop(header);
  bind(done);
}

Register FunctionGenerator::current_context() const {
  return contexts_.empty() ? Register{context_register} : contexts_.back().holder;
}

FunctionGenerator::SlotAddress FunctionGenerator::address_of(const Variable* variable) const {
  for (size_t index = contexts_.size(); index-- > 0;) {
    if (contexts_[index].scope == variable->scope) return {contexts_[index].holder, 0, variable->index};
  }
  uint32_t depth = 0;
  for (const Scope* scope = function_.scope->parent; scope != variable->scope; scope = scope->parent) {
    if (scope->has_context()) ++depth;
  }
  return {{context_register}, depth, variable->index};
}

}  // namespace i6::internal
