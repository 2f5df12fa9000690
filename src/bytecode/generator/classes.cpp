// Classes: their definition, the initialization of instances, and private methods.
//
// A private field is a property whose key is a private symbol. A private method is not stored in instances:
// they carry one private symbol, the brand of their class, and the method is in the class's context.
#include <algorithm>

#include "bytecode/generator/function_generator.h"

namespace i6::internal {
namespace {

const Variable* private_name_of(const Node* key) { return key->as<Identifier>()->variable; }

size_t count_instance_fields(const ClassLiteral* node) {
  return std::ranges::count_if(node->members, [](const Node* member) {
    return member->is(NodeKind::Property) && member->as<Property>()->property_kind == PropertyKind::Field &&
           !member->as<Property>()->is_static;
  });
}

}  // namespace

// ClassDefinitionEvaluation. `name` is for a class that gets its name from a computed key.
Operand FunctionGenerator::class_literal(const ClassLiteral* node, Register result,
                                         std::optional<Operand> name) {
  const Register constructor = scratch(result);
  const Register prototype = new_register();
  const bool was_strict = std::exchange(is_strict_, true);
  in_scope(node->scope, [&] {
    const Operand heritage = node->heritage != nullptr ? value(node->heritage) : hole();
    at(node->heritage != nullptr ? node->heritage : node);
    call_runtime(prototype, RuntimeFunction::CreateClassPrototype, {heritage});
    in_scope(node->body_scope, [&] {
      create_closure(node->constructor, constructor, prototype, count_instance_fields(node));
      if (name) call_runtime(RuntimeFunction::SetFunctionName, {constructor, *name, smi(NamePrefix::None)});
      call_runtime(RuntimeFunction::InitializeClass, {constructor, prototype, heritage});
      define_members(node, constructor, prototype);
    });
  });
  is_strict_ = was_strict;
  return constructor;
}

void FunctionGenerator::define_members(const ClassLiteral* node, Register constructor, Register prototype) {
  if (node->body_scope != nullptr) create_private_names(node, constructor);
  for (const Node* member : node->members) {
    if (member->is(NodeKind::Property))
      define_member(member->as<Property>(), member->as<Property>()->is_static ? constructor : prototype);
  }
  if (node->binding != nullptr) write_variable(node->binding, constructor);
  const Register initializer = new_register();
  at(node);
  if (node->instance_initializer != nullptr) {
    create_closure(node->instance_initializer, initializer, prototype);
    call_runtime(RuntimeFunction::DefineMethod, {constructor, constant(symbols::class_fields), initializer});
  }
  if (node->static_initializer != nullptr)
    call(initializer, create_closure(node->static_initializer, initializer, constructor), {constructor});
}

void FunctionGenerator::create_private_names(const ClassLiteral* node, Register constructor) {
  const RegisterScope temporaries(*this);
  const Register symbol = new_register();
  Register brand;
  for (const Variable* name = node->body_scope->variables; name != nullptr; name = name->next) {
    if (name->kind == VariableKind::PrivateField) {
      store_slot(name, call_runtime(symbol, RuntimeFunction::CreatePrivateSymbol,
                                    {string(name->name), smi(Symbol::Kind::PrivateName)}));
    } else if (name->is_private_method()) {
      if (!name->is_static && !brand.exists()) {
        const Operand description = node->name != nullptr ? string(node->name) : constant(names::anonymous);
        brand = call_runtime(new_register(), RuntimeFunction::CreatePrivateSymbol,
                             {description, smi(Symbol::Kind::PrivateBrand)});
      }
      store_slot(name, name->is_static ? constructor : brand, private_brand_slot);
    }
  }
}

void FunctionGenerator::define_member(const Property* member, Register home) {
  const RegisterScope temporaries(*this);
  const PropertyKind kind = member->property_kind;
  if (kind == PropertyKind::Field) {
    if (member->key_variable != nullptr) write_variable(member->key_variable, property_key(member));
    return;
  }
  const Operand key =
      member->is_private() ? string(member->key->as<Identifier>()->name) : property_key(member);
  const Operand function = named_value(member, key, home);
  at(member);
  if (member->is_private()) {
    store_slot(private_name_of(member->key), function,
               kind == PropertyKind::Setter ? private_setter_slot : private_method_slot);
  } else if (kind == PropertyKind::Method) {
    call_runtime(RuntimeFunction::DefineMethod, {home, key, function});
  } else {
    call_runtime(kind == PropertyKind::Getter ? RuntimeFunction::DefineGetter : RuntimeFunction::DefineSetter,
                 {home, key, function, boolean(false)});
  }
}

void FunctionGenerator::generate_class_initializer() {
  const auto is_method = [](const Node* node) {
    return node->is(NodeKind::Property) && node->as<Property>()->property_kind != PropertyKind::Field;
  };
  if (const auto method = std::ranges::find_if(function_.body, is_method); method != function_.body.end()) {
    const RegisterScope temporaries(*this);
    const Register brand =
        load_slot(private_name_of((*method)->as<Property>()->key), new_register(), private_brand_slot);
    emit(Opcode::DefineKeyed, {Register{this_register}, brand, boolean(true)});
  }
  for (const Node* node : function_.body) {
    if (!node->is(NodeKind::Property)) {
      statement(node);
    } else if (!is_method(node)) {
      define_field(node->as<Property>());
    }
  }
}

void FunctionGenerator::define_field(const Property* field) {
  const RegisterScope temporaries(*this);
  const Variable* stored_key = field->is_private() ? private_name_of(field->key) : field->key_variable;
  const Operand key = stored_key != nullptr ? load_slot(stored_key, new_register()) : property_key(field);
  const Operand source = field->value != nullptr ? named_value(field, key, {}) : undefined();
  at(field);
  emit(Opcode::DefineKeyed, {Register{this_register}, key, source});
}

void FunctionGenerator::require_new() {
  const RegisterScope temporaries(*this);
  const Register new_target = new_register();
  const Label is_construct = new_label();
  emit(Opcode::LoadNewTarget, {new_target});
  jump_if_same(new_target, Value::undefined(), false, is_construct);
  const bool is_anonymous = shared_->name.get() == names::empty.value;
  throw_fault(is_anonymous ? Fault::AnonymousClassNeedsNew : Fault::ClassNeedsNew, {constant(shared_->name)});
  bind(is_construct);
}

// InitializeInstanceElements. Without `constructor`, it is the running function.
void FunctionGenerator::initialize_instance(Register instance, Register constructor) {
  // An arrow function or an eval that calls `super` does not know what its class has.
  const bool is_known = traits_.is_class_constructor();
  if (is_known && !traits_.has_instance_initializer) return;
  const RegisterScope temporaries(*this);
  const Register initializer = new_register();
  const Label done = new_label();
  if (!constructor.exists()) emit(Opcode::LoadCallee, {initializer});
  emit(Opcode::GetNamed,
       {initializer, constructor.exists() ? constructor : initializer, constant(symbols::class_fields)});
  if (!is_known) jump_if_same(initializer, Value::undefined(), true, done);
  call(initializer, initializer, {instance});
  bind(done);
}

void FunctionGenerator::check_brand(const Reference& member) {
  const RegisterScope temporaries(*this);
  const Variable* name = private_name_of(member.node->as<Member>()->key);
  const Register brand = load_slot(name, new_register(), private_brand_slot);
  if (!name->is_static) return emit(Opcode::GetKeyed, {brand, member.object, brand});
  const Label is_class = new_label();
  emit(Opcode::JumpIfStrictEqual, {member.object, brand, true, is_class});
  call_runtime(RuntimeFunction::ThrowNotTheClass, {brand});
  bind(is_class);
}

Operand FunctionGenerator::load_private_method(const Reference& source, Register result) {
  const Variable* name = private_name_of(source.node->as<Member>()->key);
  check_brand(source);
  if (name->kind == VariableKind::PrivateMethod) return load_slot(name, result, private_method_slot);
  if (name->kind == VariableKind::PrivateSetter)
    throw_fault(Fault::PrivateGetterMissing, {string(name->name)});
  call(result, load_slot(name, new_register(), private_method_slot), {source.object});
  return result;
}

void FunctionGenerator::store_private_method(const Reference& target, Operand source) {
  const RegisterScope temporaries(*this);
  const Variable* name = private_name_of(target.node->as<Member>()->key);
  check_brand(target);
  if (name->kind == VariableKind::PrivateMethod) throw_fault(Fault::PrivateMethodWrite, {string(name->name)});
  if (name->kind == VariableKind::PrivateGetter)
    throw_fault(Fault::PrivateSetterMissing, {string(name->name)});
  const Register setter = load_slot(name, new_register(), private_setter_slot);
  call(setter, setter, {target.object, source});
}

// `#name in object`
Operand FunctionGenerator::private_in(const Binary* node, Register result) {
  const Variable* name = private_name_of(node->left);
  const Register object = value_in_register(node->right);
  const Register key = load_slot(name, new_register(), private_brand_slot);
  at(node);
  if (name->is_private_method() && name->is_static)
    return call_runtime(result, RuntimeFunction::HasStaticBrand, {object, key, string(name->name)});
  emit(Opcode::In, {result, object, key});
  return result;
}

}  // namespace i6::internal
