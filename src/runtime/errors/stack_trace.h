// `error.stack`, in V8's format.
//
// Most errors are caught without anyone looking at their stack. So capturing only copies a few words for each
// call, under a hidden key, and the text is made when `stack` is first read. It then takes their place.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// Records the running calls on the object, and gives it the `stack` property that formats them when first
// read. If `skip_until` is a function, the calls down to and including its latest are left out. It runs no
// script and does not recurse, so it is safe when the stack is full. It adds two properties, for which an
// object that is not new must have reserved room.
void capture_stack_trace(Isolate& isolate, JSObject* holder, Value skip_until = Value::undefined());
inline constexpr uint32_t stack_trace_property_count = 2;

// The two halves of the `stack` property.
Completion<Value> get_error_stack(Isolate& isolate, JSObject* receiver);
void set_error_stack(JSObject* receiver, Value value);
// Much the same text, without running script. Empty if the object has no stack.
std::string peek_error_stack(Isolate& isolate, JSObject* error, const std::string& first_line);

// Error.prototype.toString, which is also a stack's first line.
Completion<String*> error_to_string(Isolate& isolate, JSObject* error);

struct JSError : ObjectOf<Type::Error> {};

}  // namespace i6::internal
