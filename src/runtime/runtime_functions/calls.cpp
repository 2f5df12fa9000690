// Calls whose arguments are not a plain list.
#include "runtime/calls.h"

#include "runtime/conversions.h"
#include "runtime/errors.h"
#include "runtime/runtime_functions.h"

namespace i6::internal::runtime_functions {
namespace {

// Lays out a call. The array is one that bytecode has just built, so it has no holes.
Completion<void> collect_values(Isolate& isolate, Value receiver, Value arguments, ValueList& values) {
  const auto* array = arguments.as<JSArray>(isolate);
  const uint32_t length = array->length();
  if (length > max_argument_count) return throw_stack_overflow(isolate);
  values.reserve(size_t{length} + 1);
  values.push_back(receiver);
  if (holds_doubles(array->elements_kind())) {
    for (uint32_t index = 0; index < length; ++index) values.push_back(array->fast_element(index));
  } else {
    for (const Value value : array->tagged_elements()->values().first(length)) values.push_back(value);
  }
  return {};
}

uint32_t argument_count(const ValueList& values) { return static_cast<uint32_t>(values.size() - 1); }

}  // namespace

Completion<Value> call_spread(Isolate& isolate, RuntimeArguments arguments) {
  if (!is_callable(isolate, arguments[0])) return throw_not_callable(isolate, arguments[0]);
  ValueList values(isolate);
  TRY(collect_values(isolate, arguments[1], arguments[2], values));
  return invoke_callable(isolate, arguments[0].as<JSCallable>(isolate), values.data(),
                         argument_count(values));
}

Completion<Value> construct_spread(Isolate& isolate, RuntimeArguments arguments) {
  if (!is_constructor(isolate, arguments[0])) return throw_not_constructor(isolate, arguments[0]);
  ValueList values(isolate);
  TRY(collect_values(isolate, Value::undefined(), arguments[2], values));
  return invoke_constructor(isolate, arguments[0].as<JSCallable>(isolate), values.data(),
                            argument_count(values), arguments[1]);
}

Completion<Value> native_syntax(Isolate& isolate, RuntimeArguments arguments) {
  return isolate.upper.call_native_syntax(isolate, arguments[0].as<String>(isolate), arguments.subspan(1));
}

}  // namespace i6::internal::runtime_functions
