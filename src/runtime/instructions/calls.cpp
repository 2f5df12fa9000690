// Calls whose arguments are not a plain list.
#include "runtime/calls/calls.h"

#include "runtime/errors/errors.h"
#include "runtime/instructions/runtime_functions.h"
#include "runtime/operations/conversions.h"

namespace i6::internal::runtime_functions {

Completion<Value> call_spread(Isolate& isolate, RuntimeArguments arguments) {
  return call_with_array_like(isolate, arguments[0], arguments[1], arguments[2]);
}

Completion<Value> construct_spread(Isolate& isolate, RuntimeArguments arguments) {
  if (!is_constructor(isolate, arguments[0])) return throw_not_constructor(isolate, arguments[0]);
  ValueList values(isolate);
  TRY(append_array_like(isolate, arguments[2], values));
  return construct_with_list(isolate, arguments[0], values, arguments[1]);
}

Completion<Value> native_syntax(Isolate& isolate, RuntimeArguments arguments) {
  return isolate.upper.call_native_syntax(isolate, arguments[0].as<String>(isolate), arguments.subspan(1));
}

}  // namespace i6::internal::runtime_functions
