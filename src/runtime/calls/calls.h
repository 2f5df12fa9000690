// Calling functions from C++.
#pragma once

#include <initializer_list>

#include "base/system/native_stack.h"
#include "runtime/isolate.h"

namespace i6::internal {

// More arguments than this are refused with a RangeError.
inline constexpr uint32_t max_argument_count = 1U << 22;

// The one way into a function. `values` holds `this` and then the arguments.
I6_INLINE Completion<Value> invoke_callable(Isolate& isolate, JSCallable* callee, const Value* values,
                                            uint32_t argument_count, Value new_target = Value::undefined()) {
  I6_ASSERT(JSCallable::matches(callee) && !isolate.has_exception());
  const SharedFunction* shared = callee->shared.operator->();
  if (shared->is(SharedFunction::IsNative)) {
    TRY(isolate.check_stack());
    Arguments frame(isolate.top_frame, callee, values, argument_count, new_target);
    isolate.top_frame = &frame;
    const Completion<Value> result = from_anchored<NativeFunction>(shared->native)(isolate, frame);
    I6_ASSERT(result.threw() == isolate.has_exception() && isolate.top_frame == &frame);
    isolate.top_frame = frame.caller;
    return result;
  }
  I6_ASSERT(isolate.may.run_script);
  const auto enter = shared->has_machine_code() ? isolate.upper.enter_code : isolate.upper.interpret;
  return enter(isolate, static_cast<JSFunction*>(callee), values, argument_count, new_target);
}

// The same for `new`. It creates the receiver where the callee does not, and puts it in values[0].
Completion<JSObject*> invoke_constructor(Isolate& isolate, JSCallable* callee, Value* values,
                                         uint32_t argument_count, Value new_target);

// The source text of what the running instruction calls or iterates, or else a description of its value.
std::string describe_operand(Isolate& isolate, Value value);
Thrown throw_not_callable(Isolate& isolate, Value callee);
Thrown throw_not_constructor(Isolate& isolate, Value callee);

// Call(F, V, arguments): call(isolate, f, receiver, a, b).
template <typename... Values>
I6_INLINE Completion<Value> call(Isolate& isolate, Value callee, Value receiver, Values... arguments) {
  if (I6_UNLIKELY(!callee.is<JSCallable>(isolate))) return throw_not_callable(isolate, callee);
  const Value values[] = {receiver, arguments...};
  return invoke_callable(isolate, callee.as<JSCallable>(isolate), values, sizeof...(arguments));
}
// The same for the code of a script or module. That may run for good, and so starts on a cleared stack.
I6_INLINE Completion<Value> run_top_level(Isolate& isolate, Value function, Value receiver) {
  clear_dead_stack();
  return call(isolate, function, receiver);
}
Completion<Value> call_with_list(Isolate& isolate, Value callee, Value receiver,
                                 std::span<const Value> arguments);
// Function.prototype.apply, with an array-like object.
Completion<Value> call_with_array_like(Isolate& isolate, Value callee, Value receiver, Value arguments);

// Construct(F, arguments, newTarget). new.target defaults to the callee.
Completion<JSObject*> construct_with_list(Isolate& isolate, Value callee, std::span<const Value> arguments,
                                          Value new_target = Value::undefined());
template <typename... Values>
Completion<JSObject*> construct(Isolate& isolate, Value callee, Values... arguments) {
  const std::initializer_list<Value> list = {arguments...};
  return construct_with_list(isolate, callee, {list.begin(), list.size()});
}

// CreateListFromArrayLike: appends to `list`.
Completion<void> append_array_like(Isolate& isolate, Value array_like, ValueList& list);

Completion<Realm*> get_function_realm(Isolate& isolate, JSObject* function);

}  // namespace i6::internal
