// The method under Symbol.for('nodejs.util.inspect.custom'), by which a class says how it is to be shown.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// Undefined if there is none. It runs no script.
Value find_inspection_method(Isolate& isolate, JSObject* object);
// Passes the remaining depth, the options and an `inspect` function, as Node does.
Completion<Value> call_inspection_method(Isolate& isolate, Value method, JSObject* object, double depth,
                                         bool colors);

}  // namespace i6::internal
