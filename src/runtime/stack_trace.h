// `error.stack`
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// Records the running calls on the object, and gives it the `stack` property that formats them when first
// read. If `skip_until` is a function, the calls down to and including its latest are left out.
void capture_stack_trace(Isolate& isolate, JSObject* holder, Value skip_until = Value::undefined());

struct JSError : ObjectOf<Type::Error> {};

}  // namespace i6::internal
