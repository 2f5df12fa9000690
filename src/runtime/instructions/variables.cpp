// Variables that are found by name: globals, what a sloppy eval declares, and the properties behind `with`.
#include "runtime/errors/errors.h"
#include "runtime/instructions/runtime_functions.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6::internal::runtime_functions {
namespace {

Thrown throw_redeclaration(Isolate& isolate, Value name) {
  return throw_syntax_error(isolate, "Identifier '{}' has already been declared", name);
}

bool is_global_lexical(Isolate& isolate, Value name) {
  return isolate.realm()->global_lexicals->find_named(name).exists();
}

Completion<void> check_no_clash(Isolate& isolate, Value name, GlobalKind kind) {
  if (kind == GlobalKind::BlockFunction) return {};
  if (is_global_lexical(isolate, name)) return throw_redeclaration(isolate, name);
  if (kind < GlobalKind::Let) return {};
  // HasRestrictedGlobalProperty
  const Slot slot = find_own_slot(isolate.realm()->global_object, name);
  if (slot.exists() && !slot.details.is_configurable()) return throw_redeclaration(isolate, name);
  return {};
}

// CanDeclareGlobalVar and CanDeclareGlobalFunction
Completion<void> check_can_declare(Isolate& isolate, Value name, GlobalKind kind) {
  if (kind != GlobalKind::Var && kind != GlobalKind::Function) return {};
  JSObject* global = isolate.realm()->global_object;
  const Slot slot = find_own_slot(global, name);
  if (!slot.exists()) {
    if (!global->is_extensible()) return throw_type_error(isolate, messages::not_extensible, name);
  } else if (kind == GlobalKind::Function && !slot.details.is_configurable() &&
             !(slot.details.is_writable() && slot.details.is_enumerable())) {
    return throw_type_error(isolate, messages::cannot_redefine, name);
  }
  return {};
}

GlobalKind kind_at(const FixedArray* list, uint32_t index) {
  return static_cast<GlobalKind>(list->get(index + 1).to_smi());
}

Completion<void> reserve_globals(const Realm* realm, const FixedArray* list) {
  uint32_t new_lexicals = 0;
  uint32_t new_properties = 0;
  for (uint32_t index = 0; index < list->length(); index += 2) {
    if (kind_at(list, index) >= GlobalKind::Let) {
      ++new_lexicals;
    } else if (!realm->global_object->find_named(list->get(index)).exists()) {
      ++new_properties;
    }
  }
  TRY(realm->global_lexicals->reserve_named(new_lexicals));
  return realm->global_object->reserve_named(new_properties);
}

void declare_global(Isolate& isolate, Value name, GlobalKind kind, Attributes var_attributes) {
  JSObject* global = isolate.realm()->global_object;
  const Slot slot = find_own_slot(global, name);
  if (kind >= GlobalKind::Let) {
    // Redefining the property retires its cell, which sites may have cached.
    if (slot.exists()) global->redefine_named(name, global->read(slot), slot.details.attributes);
    isolate.realm()->global_lexicals->add_named(
        name, Value::hole(), kind == GlobalKind::Let ? Attributes::Writable : Attributes::None);
  } else if (!slot.exists()) {
    if (global->is_extensible() && !is_global_lexical(isolate, name))
      global->add_named(name, Value::undefined(), var_attributes);
  } else if (kind == GlobalKind::Function && slot.details.is_configurable()) {
    global->redefine_named(name, Value::undefined(), var_attributes);
  }
}

}  // namespace

// Declares all of them or, if one is an error, none.
Completion<Value> declare_globals(Isolate& isolate, RuntimeArguments arguments) {
  const auto* list = arguments[0].as<FixedArray>(isolate);
  const Attributes attributes =
      arguments[1].is_true() ? Attributes::All : Attributes::Writable | Attributes::Enumerable;
  for (uint32_t index = 0; index < list->length(); index += 2)
    TRY(check_no_clash(isolate, list->get(index), kind_at(list, index)));
  for (uint32_t index = 0; index < list->length(); index += 2)
    TRY(check_can_declare(isolate, list->get(index), kind_at(list, index)));
  TRY(reserve_globals(isolate.realm(), list));
  for (uint32_t index = 0; index < list->length(); index += 2)
    declare_global(isolate, list->get(index), kind_at(list, index), attributes);
  return Value::undefined();
}

Completion<Value> initialize_global(Isolate& isolate, RuntimeArguments arguments) {
  JSObject* lexicals = isolate.realm()->global_lexicals;
  lexicals->write(lexicals->find_named(arguments[0]), arguments[1]);
  return Value::undefined();
}

Completion<Value> copy_function_to_global(Isolate& isolate, RuntimeArguments arguments) {
  if (is_global_lexical(isolate, arguments[0])) return Value::undefined();
  TRY(set_value(isolate, isolate.realm()->global_object.value(), PropertyKey::from_name(arguments[0]),
                arguments[1], OnFailure::ReturnFalse));
  return Value::undefined();
}

Completion<Value> delete_global(Isolate& isolate, RuntimeArguments arguments) {
  if (is_global_lexical(isolate, arguments[0])) return Value::boolean(false);
  return Value::boolean(
      TRY(internal::delete_property(isolate, isolate.realm()->global_object,
                                    PropertyKey::from_name(arguments[0]), OnFailure::ReturnFalse)));
}

Completion<Value> create_variable_object(Isolate& isolate, RuntimeArguments /*arguments*/) {
  return create_object_with_prototype(isolate, nullptr);
}

Completion<Value> declare_eval_variable(Isolate& isolate, RuntimeArguments arguments) {
  auto* object = arguments[0].as<JSObject>(isolate);
  if (!object->find_named(arguments[1]).exists())
    TRY(object->try_add_named(arguments[1], Value::undefined()));
  return Value::undefined();
}

Completion<Value> to_object(Isolate& isolate, RuntimeArguments arguments) {
  return internal::to_object(isolate, arguments[0]);
}

// The last three are HasBinding, GetBindingValue and SetMutableBinding of an Object Environment Record.

Completion<Value> has_with_binding(Isolate& isolate, RuntimeArguments arguments) {
  auto* object = arguments[0].as<JSObject>(isolate);
  const PropertyKey name = PropertyKey::from_name(arguments[1]);
  if (!TRY(has_property(isolate, object, name))) return Value::boolean(false);
  auto* unscopables = TRY(get(isolate, object, symbols::unscopables)).try_as<JSObject>(isolate);
  return Value::boolean(unscopables == nullptr || !to_boolean(isolate, TRY(get(isolate, unscopables, name))));
}

Completion<Value> get_binding(Isolate& isolate, RuntimeArguments arguments) {
  auto* object = arguments[0].as<JSObject>(isolate);
  const PropertyKey name = PropertyKey::from_name(arguments[1]);
  if (TRY(has_property(isolate, object, name))) return get(isolate, object, name);
  if (arguments[2].is_true()) return throw_reference_error(isolate, messages::not_defined, name);
  return Value::undefined();
}

Completion<Value> set_binding(Isolate& isolate, RuntimeArguments arguments) {
  auto* object = arguments[0].as<JSObject>(isolate);
  const PropertyKey name = PropertyKey::from_name(arguments[1]);
  const bool is_strict = arguments[3].is_true();
  if (!TRY(has_property(isolate, object, name)) && is_strict)
    return throw_reference_error(isolate, messages::not_defined, name);
  TRY(set(isolate, object, name, arguments[2], object,
          is_strict ? OnFailure::Throw : OnFailure::ReturnFalse));
  return Value::undefined();
}

}  // namespace i6::internal::runtime_functions
