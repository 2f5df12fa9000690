// The standard library: one file, or one folder, for each global.
//
// A built-in is the specification's algorithm under the specification's name. Its fast path is a separate,
// named function in front, and falls back to the algorithm. To add one, write a NativeFunction in an
// anonymous namespace and add a row to its object's table (runtime/realms/builtin_table.h).
#pragma once

#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/builtin_table.h"
#include "runtime/realms/factory.h"

namespace i6::internal {

// RequireInternalSlot on `this`. `method_name` is for the message: "Map.prototype.get".
template <typename T>
I6_INLINE Completion<T*> receiver_as(Isolate& isolate, const Arguments& arguments, const char* method_name) {
  if (T* object = arguments.receiver().try_as<T>(isolate); I6_LIKELY(object != nullptr)) return object;
  return throw_type_error(isolate, messages::incompatible_receiver, method_name, arguments.receiver());
}

I6_INLINE Completion<JSCallable*> require_callable(Isolate& isolate, Value value) {
  if (!is_callable(isolate, value)) return throw_not_callable(isolate, value);
  return value.as<JSCallable>(isolate);
}

// Fills in the hooks through which the runtime reaches the built-ins.
void install_builtin_hooks(IsolateHooks& hooks);

}  // namespace i6::internal
