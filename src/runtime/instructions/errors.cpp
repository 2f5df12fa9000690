// The errors that bytecode detects for itself.
#include "runtime/errors/errors.h"

#include <array>

#include "runtime/calls/calls.h"
#include "runtime/instructions/instruction_support.h"
#include "runtime/instructions/runtime_functions.h"
#include "runtime/operations/iteration.h"

namespace i6::internal::runtime_functions {

Completion<Value> throw_error(Isolate& isolate, RuntimeArguments arguments) {
  struct Description {
    Intrinsic prototype;
    const char* message;
  };
#define I6_DESCRIBE(name, type, message) Description{Intrinsic::type##Prototype, message},
  static constexpr std::array faults{I6_FAULTS(I6_DESCRIBE)};
#undef I6_DESCRIBE
  const Description& fault = faults[arguments[0].to_count()];
  const auto detail = [&](size_t index) {
    return index < arguments.size() ? arguments[index] : Value::undefined();
  };
  return internal::throw_error(isolate, fault.prototype, fault.message, {detail(1), detail(2)});
}

Completion<Value> throw_not_iterable(Isolate& isolate, RuntimeArguments arguments) {
  return throw_type_error(isolate, messages::not_iterable, describe_operand(isolate, arguments[0]));
}

Completion<Value> throw_not_destructurable(Isolate& isolate, RuntimeArguments arguments) {
  const std::string subject = describe_operand(isolate, arguments[0]);
  if (arguments[1].is_undefined())
    return throw_type_error(isolate, "Cannot destructure '{}' as it is {}.", subject, arguments[0]);
  return throw_type_error(isolate, "Cannot destructure property '{}' of '{}' as it is {}.", arguments[1],
                          subject, arguments[0]);
}

// [[Construct]] checks the result after the constructor has returned, so the error is of its caller's realm.
Completion<Value> throw_bad_derived_result(Isolate& isolate, RuntimeArguments arguments) {
  ActivationIterator caller(isolate);
  caller.advance();
  const RealmScope scope(isolate, caller.done() ? isolate.realm() : realm_of(caller->function->shared));
  if (arguments[0].is_undefined()) return throw_uninitialized(isolate, Value::undefined());
  return throw_type_error(isolate, "Derived constructors may only return object or undefined");
}

Completion<Value> throw_not_the_class(Isolate& isolate, RuntimeArguments arguments) {
  const Value name = arguments[0].as<JSFunction>(isolate)->shared->name;
  return throw_type_error(isolate, "Receiver must be class {}",
                          name == names::empty.value ? names::anonymous.value : name);
}

Completion<Value> throw_after_closing(Isolate& isolate, RuntimeArguments arguments) {
  static_cast<void>(isolate.rethrow(arguments[1]));
  return iterator_close_on_throw(isolate, arguments[0]);
}

}  // namespace i6::internal::runtime_functions
