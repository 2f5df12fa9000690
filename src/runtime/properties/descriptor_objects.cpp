#include "runtime/properties/descriptor_objects.h"

#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

// The hole if the field is absent.
Completion<Value> read_field(Isolate& isolate, JSObject* object, PropertyKey key) {
  // Nearly every descriptor is an object literal, for which two looks settle it.
  const JSObject* prototype = object->prototype();
  if (object->type() == Type::Object && object->has_fast_properties() &&
      isolate.realm()->is_intrinsic(prototype, Intrinsic::ObjectPrototype)) {
    const Slot own = object->find_named(key.name());
    if (own.exists() && !own.details.is_accessor()) return object->read(own);
    if (!own.exists() && prototype->dictionary()->find_name(key.name()) == nullptr) return Value::hole();
  }
  return TRY(has_property(isolate, object, key)) ? get(isolate, object, key) : Value::hole();
}

Completion<std::optional<bool>> read_flag(Isolate& isolate, JSObject* object, PropertyKey key) {
  const Value value = TRY(read_field(isolate, object, key));
  return value.is_hole() ? std::nullopt : std::optional(to_boolean(isolate, value));
}

Completion<Value> read_function(Isolate& isolate, JSObject* object, PropertyKey key, const char* role) {
  const Value value = TRY(read_field(isolate, object, key));
  if (value.is_hole() || value.is_undefined() || is_callable(isolate, value)) return value;
  return throw_type_error(isolate, "{} must be a function: {}", role, value);
}

}  // namespace

Completion<PropertyDescriptor> to_property_descriptor(Isolate& isolate, Value value) {
  auto* object = value.try_as<JSObject>(isolate);
  if (object == nullptr)
    return throw_type_error(isolate, "Property description must be an object: {}", value);
  PropertyDescriptor descriptor;
  descriptor.enumerable = TRY(read_flag(isolate, object, names::enumerable));
  descriptor.configurable = TRY(read_flag(isolate, object, names::configurable));
  descriptor.value = TRY(read_field(isolate, object, names::value));
  descriptor.writable = TRY(read_flag(isolate, object, names::writable));
  descriptor.getter = TRY(read_function(isolate, object, names::get, "Getter"));
  descriptor.setter = TRY(read_function(isolate, object, names::set, "Setter"));
  if (descriptor.is_accessor() && descriptor.is_data()) {
    return throw_type_error(
        isolate,
        "Invalid property descriptor. Cannot both specify accessors and a value or writable attribute");
  }
  return descriptor;
}

JSObject* from_property_descriptor(Isolate& isolate, const PropertyDescriptor& descriptor) {
  JSObject* object = create_plain_object(isolate);
  const auto add_field = [&](Value name, Value value) {
    if (!value.is_hole()) object->add_named(name, value);
  };
  const auto add_flag = [&](Value name, std::optional<bool> flag) {
    if (flag.has_value()) object->add_named(name, Value::boolean(*flag));
  };
  add_field(names::value, descriptor.value);
  add_flag(names::writable, descriptor.writable);
  add_field(names::get, descriptor.getter);
  add_field(names::set, descriptor.setter);
  add_flag(names::enumerable, descriptor.enumerable);
  add_flag(names::configurable, descriptor.configurable);
  return object;
}

Completion<Value> get_own_descriptor_object(Isolate& isolate, JSObject* object, PropertyKey key) {
  const PropertyDescriptor descriptor = TRY(get_own_property(isolate, object, key));
  return descriptor.exists() ? Value(from_property_descriptor(isolate, descriptor)) : Value::undefined();
}

}  // namespace i6::internal
