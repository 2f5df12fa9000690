// Promise (ECMA-262, 27.2). The abstract operations are in runtime/async/promise.h.
#include "runtime/async/promise.h"

#include "builtins/builtin.h"
#include "builtins/promise/combinators.h"

namespace i6::internal {
namespace {

Completion<Value> promise_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct())
    return throw_type_error(isolate, "Promise constructor cannot be invoked without 'new'");
  const Value executor = arguments[0];
  if (!is_callable(isolate, executor))
    return throw_type_error(isolate, "Promise resolver {} is not a function", executor);
  auto* promise =
      TRY(create_from_constructor<JSPromise>(isolate, arguments.new_target, Intrinsic::PromisePrototype));
  const PromiseCapability functions = create_resolving_functions(isolate, promise);
  if (call(isolate, executor, Value::undefined(), functions.resolve_function, functions.reject_function)
          .threw())
    return functions.reject_with_exception(isolate);
  return promise;
}

Completion<JSObject*> this_object(Isolate& isolate, const Arguments& arguments, const char* method_name) {
  if (auto* object = arguments.receiver().try_as<JSObject>(isolate)) return object;
  return throw_type_error(isolate, messages::called_on_non_object, method_name);
}

Completion<PromiseCapability> capability_of_this(
    Isolate& isolate, const Arguments& arguments, const char* method_name,
    ResolvingFunctions functions = ResolvingFunctions::IfNeeded) {
  return new_promise_capability(isolate, TRY(this_object(isolate, arguments, method_name)), functions);
}

Completion<Value> promise_static_resolve(Isolate& isolate, const Arguments& arguments) {
  return promise_resolve(isolate, TRY(this_object(isolate, arguments, "PromiseResolve")), arguments[0]);
}

Completion<Value> promise_static_reject(Isolate& isolate, const Arguments& arguments) {
  const PromiseCapability capability = TRY(capability_of_this(isolate, arguments, "PromiseReject"));
  TRY(capability.reject(isolate, arguments[0]));
  return capability.promise;
}

Completion<Value> promise_try(Isolate& isolate, const Arguments& arguments) {
  const PromiseCapability capability = TRY(capability_of_this(isolate, arguments, "Promise.try"));
  const Completion<Value> outcome =
      call_with_list(isolate, arguments[0], Value::undefined(), arguments.rest(1));
  if (outcome.threw()) return capability.reject_with_exception(isolate);
  TRY(capability.resolve(isolate, outcome.value()));
  return capability.promise;
}

Completion<Value> promise_with_resolvers(Isolate& isolate, const Arguments& arguments) {
  const PromiseCapability capability =
      TRY(capability_of_this(isolate, arguments, "Promise.withResolvers", ResolvingFunctions::Always));
  JSObject* result = create_plain_object(isolate);
  result->add_named(names::promise, capability.promise);
  result->add_named(names::resolve, capability.resolve_function);
  result->add_named(names::reject, capability.reject_function);
  return result;
}

Completion<Value> promise_prototype_then(Isolate& isolate, const Arguments& arguments) {
  return promise_then(isolate, TRY(receiver_as<JSPromise>(isolate, arguments, "Promise.prototype.then")),
                      arguments[0], arguments[1]);
}

// Invoke(promise, "then", handlers), with one handler or two.
template <typename... Rejection>
Completion<Value> invoke_then(Isolate& isolate, Value promise, Value on_fulfilled, Rejection... on_rejected) {
  if (is_plain_promise(isolate, promise))
    return promise_then(isolate, promise.as<JSPromise>(isolate), on_fulfilled,
                        (Value::undefined(), ..., on_rejected));
  return call(isolate, TRY(get_value(isolate, promise, names::then)), promise, on_fulfilled, on_rejected...);
}

Completion<Value> promise_prototype_catch(Isolate& isolate, const Arguments& arguments) {
  return invoke_then(isolate, arguments.receiver(), Value::undefined(), arguments[0]);
}

// What the two handlers of a `finally` share.
struct Finally : Record {
  Field<Value> callback;
  Field<Value> constructor;
};

Completion<Value> return_captured(Isolate& isolate, const Arguments& arguments) {
  return arguments.captured(isolate);
}

Completion<Value> throw_captured(Isolate& isolate, const Arguments& arguments) {
  return isolate.throw_value(arguments.captured(isolate));
}

// Waits for the callback, and then passes the original result on with `Restore`.
template <NativeFunction Restore>
Completion<Value> run_finally(Isolate& isolate, const Arguments& arguments) {
  const auto* finally = arguments.captured(isolate).as<Finally>(isolate);
  const Value result = TRY(call(isolate, finally->callback, Value::undefined()));
  const Value promise = TRY(promise_resolve(isolate, finally->constructor, result));
  return invoke_then(isolate, promise, create_native_closure(isolate, {.function = Restore}, arguments[0]));
}

Completion<Value> promise_prototype_finally(Isolate& isolate, const Arguments& arguments) {
  JSObject* promise = TRY(this_object(isolate, arguments, "Promise.prototype.finally"));
  const Value constructor = is_plain_promise(isolate, promise)
                                ? isolate.intrinsic(Intrinsic::PromiseConstructor)
                                : TRY(species_constructor(isolate, promise, Intrinsic::PromiseConstructor));
  const Value callback = arguments[0];
  if (!is_callable(isolate, callback)) return invoke_then(isolate, promise, callback, callback);
  auto* finally = Record::create<Finally>(isolate);
  finally->callback = callback;
  finally->constructor = constructor;
  const Value on_fulfilled =
      create_native_closure(isolate, {.function = run_finally<return_captured>, .length = 1}, finally);
  const Value on_rejected =
      create_native_closure(isolate, {.function = run_finally<throw_captured>, .length = 1}, finally);
  return invoke_then(isolate, promise, on_fulfilled, on_rejected);
}

constexpr BuiltinProperty constructor_properties[] = {
    method("all", promise_all, 1),
    method("allSettled", promise_all_settled, 1),
    method("any", promise_any, 1),
    method(names::resolve, promise_static_resolve, 1),
    method("withResolvers", promise_with_resolvers, 0),
    method("race", promise_race, 1),
    method(names::reject, promise_static_reject, 1),
    method("try", promise_try, 1),
    accessor(symbols::species, return_receiver),
};

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::PromiseConstructor),
    method(names::then, promise_prototype_then, 2),
    method(names::catch_, promise_prototype_catch, 1),
    method(names::finally, promise_prototype_finally, 1),
    to_string_tag("Promise"),
};

}  // namespace

const IntrinsicSpec promise_constructor_spec{.function = promise_constructor,
                                             .name = "Promise",
                                             .length = 1,
                                             .prototype = Intrinsic::PromisePrototype,
                                             .properties = constructor_properties};
const IntrinsicSpec promise_prototype_spec{.properties = prototype_properties};

}  // namespace i6::internal
