// The core of each built-in iterator's `next`: the next value, or the hole at the end. `for…of` calls these
// directly, and so needs no result objects.
#pragma once

#include "runtime/realms/factory.h"

namespace i6::internal {

// `iterator` has the matching Type.
Completion<Value> step_array_iterator(Isolate& isolate, JSObject* iterator);
Completion<Value> step_string_iterator(Isolate& isolate, JSObject* iterator);
Completion<Value> step_map_iterator(Isolate& isolate, JSObject* iterator);
Completion<Value> step_set_iterator(Isolate& isolate, JSObject* iterator);
// These two run script.
Completion<Value> step_generator(Isolate& isolate, JSObject* iterator);
Completion<Value> step_iterator_helper(Isolate& isolate, JSObject* iterator);

inline constexpr const char* generator_running_message = "Generator is already running";

// What `next` returns for a step.
inline JSObject* result_of_step(Isolate& isolate, Value step) {
  return create_iterator_result(isolate, step.is_hole() ? Value::undefined() : step, step.is_hole());
}

}  // namespace i6::internal
