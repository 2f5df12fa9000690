// What other built-ins share with Object.
#pragma once

#include "builtins/builtin.h"

namespace i6::internal {

// Object.prototype.toString
Completion<Value> object_to_string(Isolate& isolate, const Arguments& arguments);

// A prototype as scripts see it, and back. The second throws unless it gets an object or null.
inline Value object_or_null(const JSObject* object) {
  return object == nullptr ? Value::null() : Value(object);
}
inline Completion<JSObject*> to_prototype(Isolate& isolate, Value value) {
  if (value.is_null() || value.is<JSObject>(isolate)) return value.try_as<JSObject>(isolate);
  return throw_type_error(isolate, "Object prototype may only be an Object or null: {}", value);
}

}  // namespace i6::internal
