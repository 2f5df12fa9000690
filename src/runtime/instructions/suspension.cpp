// Passes bytecode's calls on to generators.h and disposal.h.
#include "runtime/async/disposal.h"
#include "runtime/async/generators.h"
#include "runtime/instructions/runtime_functions.h"

namespace i6::internal::runtime_functions {

Completion<Value> create_generator(Isolate& isolate, RuntimeArguments arguments) {
  return internal::create_generator(isolate, arguments[0]);
}

Completion<Value> create_async_function(Isolate& isolate, RuntimeArguments arguments) {
  return internal::create_async_function(isolate, arguments[0]);
}

Completion<Value> create_async_generator(Isolate& isolate, RuntimeArguments arguments) {
  return internal::create_async_generator(isolate, arguments[0]);
}

Completion<Value> delegate_yield(Isolate& isolate, RuntimeArguments arguments) {
  return internal::delegate_yield(isolate, arguments[0], arguments[1]);
}

Completion<Value> resume_generator(Isolate& isolate, RuntimeArguments arguments) {
  return internal::resume_generator(isolate, arguments[0].as<JSGenerator>(isolate),
                                    JSGenerator::ResumeMode::Next, arguments[1]);
}

Completion<Value> abandon_generator(Isolate& isolate, RuntimeArguments arguments) {
  I6_ASSERT(isolate.has_exception());
  complete(arguments[0].as<JSGenerator>(isolate));
  return Thrown{};
}

Completion<Value> result_of_resumption(Isolate& isolate, RuntimeArguments arguments) {
  return internal::result_of_resumption(isolate, arguments[0].as<JSGenerator>(isolate), arguments[1]);
}

Completion<Value> step_of_resumption(Isolate& isolate, RuntimeArguments arguments) {
  return internal::step_of_resumption(isolate, arguments[0].as<JSGenerator>(isolate), arguments[1]);
}

Completion<Value> await_value(Isolate& isolate, RuntimeArguments arguments) {
  return internal::await_value(isolate, arguments[0], arguments[1]);
}

Completion<Value> resolve_async_function(Isolate& isolate, RuntimeArguments arguments) {
  return internal::resolve_async_function(isolate, arguments[0], arguments[1]);
}

Completion<Value> reject_async_function(Isolate& isolate, RuntimeArguments arguments) {
  return internal::reject_async_function(isolate, arguments[0], arguments[1]);
}

Completion<Value> get_async_iterator(Isolate& isolate, RuntimeArguments arguments) {
  return internal::get_async_iterator(isolate, arguments[0]);
}

Completion<Value> create_resource_stack(Isolate& isolate, RuntimeArguments /*arguments*/) {
  return internal::create_resource_stack(isolate);
}

Completion<Value> add_resource(Isolate& isolate, RuntimeArguments arguments) {
  return internal::add_resource(isolate, arguments[0], arguments[1]);
}

Completion<Value> add_async_resource(Isolate& isolate, RuntimeArguments arguments) {
  return internal::add_async_resource(isolate, arguments[0], arguments[1]);
}

Completion<Value> record_disposal_error(Isolate& isolate, RuntimeArguments arguments) {
  return internal::record_disposal_error(isolate, arguments[0], arguments[1]);
}

Completion<Value> dispose_resources(Isolate& isolate, RuntimeArguments arguments) {
  return internal::dispose_resources(isolate, arguments[0]);
}

}  // namespace i6::internal::runtime_functions
