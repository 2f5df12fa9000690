// The steps of defining a class.
#include "runtime/errors/errors.h"
#include "runtime/instructions/runtime_functions.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6::internal::runtime_functions {

Completion<Value> create_class_prototype(Isolate& isolate, RuntimeArguments arguments) {
  const Value heritage = arguments[0];
  if (heritage.is_hole()) return create_plain_object(isolate);
  if (heritage.is_null()) return create_object_with_prototype(isolate, nullptr);
  if (!is_constructor(isolate, heritage))
    return throw_type_error(isolate, "Class extends value {} is not a constructor or null", heritage);
  const Value parent = TRY(get(isolate, heritage.as<JSObject>(isolate), names::prototype));
  if (!parent.is_null() && !parent.is<JSObject>(isolate)) {
    return throw_type_error(isolate, "Class extends value does not have valid prototype property {}", parent);
  }
  return try_create_object_with_prototype(isolate, parent.try_as<JSObject>(isolate));
}

Completion<Value> initialize_class(Isolate& isolate, RuntimeArguments arguments) {
  auto* constructor = arguments[0].as<JSObject>(isolate);
  auto* prototype = arguments[1].as<JSObject>(isolate);
  create_lazy_properties(constructor);
  constructor->add_named(names::prototype, prototype, Attributes::None);
  if (auto* parent = arguments[2].try_as<JSObject>(isolate)) TRY(constructor->set_prototype(parent));
  prototype->add_named(names::constructor, constructor, Attributes::NonEnumerable);
  return Value::undefined();
}

Completion<Value> define_method(Isolate& isolate, RuntimeArguments arguments) {
  auto* object = arguments[0].as<JSObject>(isolate);
  const PropertyKey key = TRY(to_property_key(isolate, arguments[1]));
  if (key == names::prototype && is_callable(isolate, object)) {
    return throw_type_error(isolate, "Classes may not have a static property named 'prototype'");
  }
  TRY(define_own_property(isolate, object, key,
                          PropertyDescriptor::data(arguments[2], Attributes::NonEnumerable)));
  return Value::undefined();
}

Completion<Value> create_private_symbol(Isolate& isolate, RuntimeArguments arguments) {
  return Symbol::create(isolate, arguments[0], static_cast<Symbol::Kind>(arguments[1].to_smi()));
}

Completion<Value> has_static_brand(Isolate& isolate, RuntimeArguments arguments) {
  if (arguments[0].is<JSObject>(isolate)) return Value::boolean(arguments[0] == arguments[1]);
  return throw_type_error(isolate, "Cannot use 'in' operator to search for '{}' in {}", arguments[2],
                          arguments[0]);
}

}  // namespace i6::internal::runtime_functions
