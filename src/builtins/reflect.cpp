// Reflect (ECMA-262, 28.1).
#include "builtins/object/enumeration.h"
#include "builtins/object/prototype.h"
#include "builtins/running_method.h"
#include "runtime/properties/descriptor_objects.h"

namespace i6::internal {
namespace {

Completion<JSObject*> target_of(Isolate& isolate, const Arguments& arguments) {
  if (arguments[0].is<JSObject>(isolate)) return arguments[0].as<JSObject>(isolate);
  return throw_type_error(isolate, "Reflect.{} called on non-object",
                          running_method_name(isolate, arguments));
}

struct Property {
  JSObject* target = nullptr;
  PropertyKey key;
};

Completion<Property> property_of(Isolate& isolate, const Arguments& arguments) {
  JSObject* target = TRY(target_of(isolate, arguments));
  return Property{target, TRY(to_property_key(isolate, arguments[1]))};
}

Completion<Value> reflect_apply(Isolate& isolate, const Arguments& arguments) {
  const JSCallable* target = TRY(require_callable(isolate, arguments[0]));
  if (arguments[2].is_nullish())
    return throw_type_error(isolate, messages::called_on_non_object, "CreateListFromArrayLike");
  return call_with_array_like(isolate, target, arguments[1], arguments[2]);
}

Completion<Value> reflect_construct(Isolate& isolate, const Arguments& arguments) {
  const Value new_target = arguments.size() > 2 ? arguments[2] : arguments[0];
  for (const Value function : {arguments[0], new_target}) {
    if (!is_constructor(isolate, function)) return throw_not_constructor(isolate, function);
  }
  ValueList list(isolate);
  TRY(append_array_like(isolate, arguments[1], list));
  return construct_with_list(isolate, arguments[0], list, new_target);
}

Completion<Value> reflect_define_property(Isolate& isolate, const Arguments& arguments) {
  const auto [target, key] = TRY(property_of(isolate, arguments));
  const PropertyDescriptor descriptor = TRY(to_property_descriptor(isolate, arguments[2]));
  return Value::boolean(TRY(define_own_property(isolate, target, key, descriptor, OnFailure::ReturnFalse)));
}

Completion<Value> reflect_delete_property(Isolate& isolate, const Arguments& arguments) {
  const auto [target, key] = TRY(property_of(isolate, arguments));
  return Value::boolean(TRY(delete_property(isolate, target, key, OnFailure::ReturnFalse)));
}

Completion<Value> reflect_get(Isolate& isolate, const Arguments& arguments) {
  const auto [target, key] = TRY(property_of(isolate, arguments));
  return get(isolate, target, key, arguments.size() > 2 ? arguments[2] : target);
}

Completion<Value> reflect_get_own_property_descriptor(Isolate& isolate, const Arguments& arguments) {
  const auto [target, key] = TRY(property_of(isolate, arguments));
  return get_own_descriptor_object(isolate, target, key);
}

Completion<Value> reflect_get_prototype_of(Isolate& isolate, const Arguments& arguments) {
  return object_or_null(TRY(get_prototype_of(isolate, TRY(target_of(isolate, arguments)))));
}

Completion<Value> reflect_has(Isolate& isolate, const Arguments& arguments) {
  const auto [target, key] = TRY(property_of(isolate, arguments));
  return Value::boolean(TRY(has_property(isolate, target, key)));
}

Completion<Value> reflect_is_extensible(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(TRY(is_extensible(isolate, TRY(target_of(isolate, arguments)))));
}

Completion<Value> reflect_own_keys(Isolate& isolate, const Arguments& arguments) {
  return own_keys_as_array(isolate, TRY(target_of(isolate, arguments)), KeyFilter::All);
}

Completion<Value> reflect_prevent_extensions(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(
      TRY(prevent_extensions(isolate, TRY(target_of(isolate, arguments)), OnFailure::ReturnFalse)));
}

Completion<Value> reflect_set(Isolate& isolate, const Arguments& arguments) {
  const auto [target, key] = TRY(property_of(isolate, arguments));
  const Value receiver = arguments.size() > 3 ? arguments[3] : target;
  return Value::boolean(TRY(set(isolate, target, key, arguments[2], receiver, OnFailure::ReturnFalse)));
}

Completion<Value> reflect_set_prototype_of(Isolate& isolate, const Arguments& arguments) {
  JSObject* target = TRY(target_of(isolate, arguments));
  JSObject* prototype = TRY(to_prototype(isolate, arguments[1]));
  return Value::boolean(TRY(set_prototype_of(isolate, target, prototype, OnFailure::ReturnFalse)));
}

// Like Function.prototype.call, these two only pass a call on.
void hide_calls_from_traces(Isolate& isolate, Realm* /*realm*/, JSObject* reflect) {
  for (const PropertyKey key : {names::apply, names::construct})
    peek_property(reflect, key).as<JSFunction>(isolate)->shared->flags |= SharedFunction::IsHiddenFromTraces;
}

constexpr BuiltinProperty reflect_properties[] = {
    method(names::define_property, reflect_define_property, 3),
    method(names::delete_property, reflect_delete_property, 2),
    method(names::apply, reflect_apply, 3),
    method(names::construct, reflect_construct, 2),
    method(names::get, reflect_get, 2),
    method(names::get_own_property_descriptor, reflect_get_own_property_descriptor, 2),
    method(names::get_prototype_of, reflect_get_prototype_of, 1),
    method(names::has, reflect_has, 2),
    method(names::is_extensible, reflect_is_extensible, 1),
    method(names::own_keys, reflect_own_keys, 1),
    method(names::prevent_extensions, reflect_prevent_extensions, 1),
    method(names::set, reflect_set, 3),
    method(names::set_prototype_of, reflect_set_prototype_of, 2),
    to_string_tag("Reflect"),
};

}  // namespace

const IntrinsicSpec reflect_spec{.properties = reflect_properties, .finish = hide_calls_from_traces};

}  // namespace i6::internal
