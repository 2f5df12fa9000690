// Printing as scripts take part in it: the options of `util.inspect` as an object, and the method under
// Symbol.for('nodejs.util.inspect.custom'), by which a class says how it is to be shown.
#pragma once

#include "inspect/value_format.h"

namespace i6::internal {

// Anything but an object gives the defaults.
Completion<FormatOptions> read_format_options(Isolate& isolate, Value given);

// Undefined if there is none.
Completion<Value> find_inspection_method(Isolate& isolate, JSObject* object);
// Passes the remaining depth, the options and an `inspect` function, as Node does.
Completion<Value> call_inspection_method(Isolate& isolate, Value method, JSObject* object, double depth,
                                         FormatOptions options);

}  // namespace i6::internal
