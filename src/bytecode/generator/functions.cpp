// What surrounds a function's statements: its frame, its parameters and its ways to return.
#include <algorithm>

#include "bytecode/generator/function_generator.h"
#include "bytecode/printer.h"
#include "bytecode/saved_registers.h"
#include "objects/without_throwing.h"

namespace i6::internal {
namespace {

// The variable of a parameter that is a name, with or without a default.
Variable* variable_of_parameter(const Node* parameter) {
  if (parameter->is(NodeKind::Assignment)) parameter = parameter->as<Binary>()->left;
  return parameter->is(NodeKind::Identifier) ? parameter->as<Identifier>()->variable : nullptr;
}

Register parameter_register(size_t index) { return {first_parameter_register + static_cast<int32_t>(index)}; }

void expect_fields(SharedFunction* constructor, size_t count) {
  constructor->expected_fields =
      static_cast<uint8_t>(std::min<size_t>(constructor->expected_fields + count, UINT8_MAX));
}

}  // namespace

bool generate_bytecode(const FunctionLiteral& function, SharedFunction* shared, GeneratorHost& host) {
  Bytecode* bytecode = FunctionGenerator(function, shared, host).generate();
  if (bytecode == nullptr) return false;
  shared->bytecode = bytecode;
  if (shared->heap().flags.print_bytecode) print_bytecode(shared);
  return true;
}

FunctionGenerator::FunctionGenerator(const FunctionLiteral& function, SharedFunction* shared,
                                     GeneratorHost& host)
    : heap_(shared->heap()),
      function_(function),
      traits_(function.traits),
      shared_(shared),
      host_(host),
      builder_(heap_, function.position),
      is_strict_(function.traits.is_strict) {}

Bytecode* FunctionGenerator::generate() {
  allocate_frame();
  if (traits_.is_default_constructor) {
    generate_default_constructor();
  } else {
    generate_function();
  }
  if (has_failed_) return nullptr;
  // A register can be live without having been written on every way there, and Suspend then saves it.
  if (is_resumable())
    frame_.local_count = frame_.register_count - first_parameter_register - frame_.parameter_count;
  expect_fields(shared_, field_names_.size());
  frame_.exposes_arguments = shared_->exposes_calls();
  Bytecode* bytecode = unless_thrown(builder_.finish(frame_));
  if (bytecode == nullptr) return nullptr;
  if (is_resumable() && !SavedRegisters::compute(bytecode, resume_point_count_)) return nullptr;
  return bytecode;
}

// Gives a register to each `var`, and to what arrives in one.
void FunctionGenerator::allocate_frame() {
  frame_.parameter_count = traits_.kind == FunctionKind::Module ? 1 : function_.parameter_count;
  for (uint32_t index = 0; index < first_parameter_register + frame_.parameter_count; ++index) {
    new_register(RegisterUse::Variable);
  }
  if (traits_.is_default_constructor) return;

  const auto place = [&](Variable* variable, Register home) {
    if (variable == nullptr || variable->location != VariableLocation::Register) return;
    variable->index = home.index;
    if (variable->is_assigned) registers_[home.index] = RegisterUse::AssignedVariable;
  };
  place(function_.implicit.receiver, {this_register});
  for (uint32_t index = 0; index < function_.parameter_count; ++index) {
    Variable* variable = variable_of_parameter(function_.parameters[index]);
    if (variable != nullptr && !variable->needs_hole) place(variable, parameter_register(index));
  }
  for (Variable* variable = function_.body_scope->variables; variable != nullptr; variable = variable->next) {
    if (variable->starts_undefined() && variable->location == VariableLocation::Register)
      place(variable, new_register(RegisterUse::Variable));
  }
  if (traits_.kind == FunctionKind::Script || traits_.kind == FunctionKind::Eval)
    completion_ = new_register(RegisterUse::Variable);
  frame_.local_count =
      static_cast<uint32_t>(registers_.size()) - first_parameter_register - frame_.parameter_count;

  allocate_registers(function_.scope);
  if (function_.body_scope != function_.scope) allocate_registers(function_.body_scope);
}

void FunctionGenerator::generate_function() {
  scope_ = function_.scope->parent;
  for (const Scope* outer = scope_; outer != nullptr; outer = outer->parent) {
    if (outer->object != nullptr) ++dynamic_scopes_;
  }
  if (traits_.is_class_constructor()) require_new();
  if (traits_.kind == FunctionKind::DerivedConstructor) {
    derived_result_ = new_register();
    bad_derived_result_ = new_label();
  }
  if (is_resumable()) dispatch_resumption();
  enter_scope(function_.scope);
  if (traits_.kind == FunctionKind::Module) generate_module_instantiation();
  bind_implicit_variables();
  if (traits_.kind == FunctionKind::BaseConstructor) initialize_instance({this_register}, {});

  if (is_async_function()) {
    create_generator(RuntimeFunction::CreateAsyncFunction);
    const Register exception = new_register();
    try_catch(
        exception, [&] { generate_body(); },
        [&] {
          emit(Opcode::Return,
               {call_runtime(exception, RuntimeFunction::RejectAsyncFunction, {generator_, exception})});
        });
  } else {
    generate_body();
  }
  if (!derived_result_.exists()) return;
  bind(bad_derived_result_);
  at(&function_);
  call_runtime(RuntimeFunction::ThrowBadDerivedResult, {derived_result_});
}

void FunctionGenerator::generate_default_constructor() {
  require_new();
  if (traits_.kind == FunctionKind::BaseConstructor) {
    initialize_instance({this_register}, {});
    emit(Opcode::Return, {undefined()});
    return;
  }
  const Register parent = new_register();
  const Register new_target = new_register();
  const Register instance = new_register();
  emit(Opcode::LoadCallee, {parent});
  emit(Opcode::LoadPrototype, {parent, parent});
  emit(Opcode::LoadNewTarget, {new_target});
  emit(Opcode::CreateRest, {instance, 0});
  call_runtime(instance, RuntimeFunction::ConstructSpread, {parent, new_target, instance});
  initialize_instance(instance, {});
  emit(Opcode::Return, {instance});
}

// The first of a module's two calls. Other modules may use what is in its context before it runs.
void FunctionGenerator::generate_module_instantiation() {
  const Label run = new_label();
  jump_if_same(parameter_register(0), Value::undefined(), true, run);
  for (const Variable* variable = scope_->variables; variable != nullptr; variable = variable->next) {
    if (variable->kind == VariableKind::Var && variable->location == VariableLocation::Context)
      write_variable(variable, undefined());
  }
  for (const FunctionDeclaration* hoisted = scope_->functions; hoisted != nullptr; hoisted = hoisted->next) {
    if (hoisted->variable->location != VariableLocation::Context) continue;
    const RegisterScope temporaries(*this);
    write_variable(hoisted->variable, create_closure(hoisted->function, new_register()));
  }
  emit(Opcode::Return, {undefined()});
  bind(run);
}

void FunctionGenerator::bind_implicit_variables() {
  const ImplicitVariables& implicit = function_.implicit;
  if (implicit.receiver != nullptr && traits_.kind != FunctionKind::DerivedConstructor) {
    if (!is_strict_ && !traits_.is_top_level()) emit(Opcode::CoerceThis, {Register{this_register}});
    write_variable(implicit.receiver, Register{this_register});
  }
  const auto bind_to = [&](const Variable* variable, Opcode load) {
    if (variable == nullptr) return;
    const RegisterScope temporaries(*this);
    const Register result = load_target(variable);
    emit(load, {result});
    write_variable(variable, result);
  };
  bind_to(implicit.new_target, Opcode::LoadNewTarget);
  bind_to(implicit.active_function, Opcode::LoadCallee);
  bind_to(implicit.own_name, Opcode::LoadCallee);
  if (implicit.arguments != nullptr) create_arguments();
}

void FunctionGenerator::create_arguments() {
  const RegisterScope temporaries(*this);
  ArgumentsKind kind =
      function_.arguments_kind == ArgumentsAliasing::Unmapped ? ArgumentsKind::Strict : ArgumentsKind::Sloppy;
  ValueList slots(heap_);
  if (function_.arguments_kind == ArgumentsAliasing::Mapped) {
    kind = ArgumentsKind::Mapped;
    slots.resize(function_.parameters.size(), Value::hole());
    std::vector<bool> is_mapped(scope_->slot_count);
    for (size_t index = slots.size(); index-- > 0;) {
      const uint32_t slot = variable_of_parameter(function_.parameters[index])->index;
      if (!is_mapped[slot]) slots[index] = Value::smi(slot);
      is_mapped[slot] = true;
    }
  }
  const Register result = load_target(function_.implicit.arguments);
  emit(Opcode::CreateArguments, {result, kind, current_context(), list_constant(slots)});
  write_variable(function_.implicit.arguments, result);
}

void FunctionGenerator::bind_parameters() {
  for (size_t index = 0; index < function_.parameters.size(); ++index) {
    const RegisterScope temporaries(*this);
    const Node* parameter = function_.parameters[index];
    if (parameter->is(NodeKind::Spread)) {
      Register rest;
      bind_element(parameter->as<Unary>()->operand, Binding::Initialize, rest,
                   [&] { emit(Opcode::CreateRest, {rest, index}); });
      return;
    }
    if (parameter->is(NodeKind::Assignment)) {
      apply_default(parameter->as<Binary>()->right, parameter_register(index));
      parameter = parameter->as<Binary>()->left;
    }
    // Of two parameters with one name, the last has the variable's register.
    const bool is_in_place =
        traits_.has_simple_parameters && register_of(parameter, Binding::Initialize).exists();
    if (!is_in_place) bind_target(parameter, parameter_register(index), Binding::Initialize);
  }
}

void FunctionGenerator::generate_body() {
  bind_parameters();
  Scope* scope = function_.body_scope;
  if (scope != function_.scope) {
    enter_scope(scope);
    for (const Variable* variable = scope->variables; variable != nullptr; variable = variable->next) {
      if (variable->counterpart == nullptr) continue;
      const RegisterScope temporaries(*this);
      write_variable(variable, load_unchecked(variable->counterpart, new_register()));
    }
  }
  if (completion_.exists()) declare_outside(scope);
  hoist_functions(scope);
  if (traits_.is_generator) {
    create_generator(traits_.is_async ? RuntimeFunction::CreateAsyncGenerator
                                      : RuntimeFunction::CreateGenerator);
    suspend(generator_);
  }
  if (traits_.kind == FunctionKind::ClassInitializer) {
    generate_class_initializer();
  } else {
    with_disposal(scope, [&] { statements(function_.body); });
  }
  if (builder_.is_reachable()) emit_return(completion_.exists() ? completion_ : undefined());
}

// For a return that no guard is in the way of.
void FunctionGenerator::emit_return(Operand result) {
  const RegisterScope temporaries(*this);
  if (derived_result_.exists()) return return_from_derived_constructor(result);
  if (is_async_function())
    result = call_runtime(new_register(), RuntimeFunction::ResolveAsyncFunction, {generator_, result});
  emit(Opcode::Return, {result});
}

// A bad result is reported at the function's end, where no `catch` of the constructor's own applies.
void FunctionGenerator::return_from_derived_constructor(Operand result) {
  const Label is_defined = new_label();
  if (result != undefined()) {
    move(derived_result_, result);
    jump_if_same(derived_result_, Value::undefined(), false, is_defined);
  }
  if (function_.implicit.receiver != nullptr) {
    const Label is_unbound = new_label();
    const Register receiver = load_unchecked(function_.implicit.receiver, new_register());
    jump_if_same(receiver, Value::hole(), true, is_unbound);
    emit(Opcode::Return, {receiver});
    bind(is_unbound);
  }
  move(derived_result_, undefined());
  jump(bad_derived_result_);
  bind(is_defined);
  jump_if_type(derived_result_, TypeTest::IsReceiver, false, bad_derived_result_);
  emit(Opcode::Return, {derived_result_});
}

Register FunctionGenerator::create_closure(const FunctionLiteral* function, Register result, Register home,
                                           size_t field_count) {
  if (!builder_.is_reachable()) return result;
  Scope* home_scope =
      function->home_scope != nullptr && function->home_scope->has_context() ? function->home_scope : nullptr;
  in_scope(home_scope, [&] {
    if (home_scope != nullptr) write_variable(home_scope->variables, home);
    if (has_failed_) return;
    const Value shared = or_fail(host_.create_inner_function(*function, scope_));
    if (has_failed_) return;
    expect_fields(shared.as<SharedFunction>(heap_), field_count);
    emit(Opcode::CreateClosure, {result, current_context(), constant(shared)});
  });
  return result;
}

}  // namespace i6::internal
