// %AsyncIteratorPrototype%, and the async-from-sync iterator (ECMA-262, 27.1).
#include "builtins/builtin.h"
#include "runtime/async/generators.h"
#include "runtime/async/promise.h"

namespace i6::internal {
namespace {

using Mode = JSGenerator::ResumeMode;

Completion<void> settle_disposal(Isolate& isolate, Value promise, Value result, Value is_rejected) {
  if (is_rejected.is_true()) {
    reject_promise(isolate, promise.as<JSPromise>(isolate), result);
  } else {
    fulfill_promise(isolate, promise.as<JSPromise>(isolate), Value::undefined());
  }
  return {};
}

Completion<void> start_disposal(Isolate& isolate, JSPromise* promise, Value iterator) {
  const Value method = TRY(get_method(isolate, iterator, names::return_));
  if (method.is_undefined()) return resolve_promise(isolate, promise, Value::undefined());
  return await_then(isolate, TRY(call(isolate, method, iterator)), settle_disposal, promise);
}

Completion<Value> async_iterator_dispose(Isolate& isolate, const Arguments& arguments) {
  JSPromise* promise = create_promise(isolate);
  if (start_disposal(isolate, promise, arguments.receiver()).threw())
    TRY(reject_with_exception(isolate, promise));
  return promise;
}

// A result of the synchronous iterator whose value is being awaited.
struct PendingResult : Record {
  Field<JSPromise> promise;
  Field<Value> done;
  Field<Value> iterator_to_close;  // If the value is rejected; or zero.
};

Completion<void> finish_result(Isolate& isolate, Value data, Value result, Value is_rejected) {
  const auto* pending = data.as<PendingResult>(isolate);
  if (is_rejected.is_false())
    return resolve_promise(isolate, pending->promise,
                           create_iterator_result(isolate, result, pending->done->is_true()));
  if (!pending->iterator_to_close->is_zero() && iterator_close(isolate, pending->iterator_to_close).threw())
    TRY(isolate.catch_exception());
  reject_promise(isolate, pending->promise, result);
  return {};
}

// AsyncFromSyncIteratorContinuation, once the result object has been read.
Completion<void> await_result(Isolate& isolate, JSPromise* promise, Value value, bool done,
                              Value iterator_to_close) {
  auto* pending = Record::create<PendingResult>(isolate);
  pending->promise.initialize(promise);
  pending->done.initialize(Value::boolean(done));
  pending->iterator_to_close.initialize(iterator_to_close);
  if (!await_then(isolate, value, finish_result, pending).threw()) return {};
  return iterator_to_close.is_zero() ? Thrown{} : iterator_close_on_throw(isolate, iterator_to_close);
}

// The value that a generator returns is lost in a step, but the built-in iterators of collections have none.
bool can_step_directly(const Heap& heap, const JSAsyncFromSyncIterator* wrapper) {
  const Builtin next = builtin_of(heap, wrapper->next);
  return next == Builtin::ArrayIteratorNext || next == Builtin::MapIteratorNext ||
         next == Builtin::SetIteratorNext;
}

Completion<void> forward(Isolate& isolate, JSPromise* promise, const Arguments& arguments, Mode mode) {
  const auto* wrapper = arguments.receiver().as<JSAsyncFromSyncIterator>(isolate);
  const Value iterator = wrapper->iterator;
  if (mode == Mode::Next && can_step_directly(isolate, wrapper)) {
    const Value value = TRY(iterator_step_value(isolate, {iterator, wrapper->next}));
    return value.is_hole() ? await_result(isolate, promise, Value::undefined(), true, Value())
                           : await_result(isolate, promise, value, false, iterator);
  }

  Value method = wrapper->next;
  if (mode != Mode::Next)
    method = TRY(get_method(isolate, iterator, mode == Mode::Throw ? names::throw_ : names::return_));
  if (mode == Mode::Return && method.is_undefined())
    return resolve_promise(isolate, promise, create_iterator_result(isolate, arguments[0], true));
  if (mode == Mode::Throw && method.is_undefined()) {
    TRY(iterator_close(isolate, iterator));
    return throw_type_error(isolate, "The iterator does not provide a 'throw' method");
  }

  const Value returned = TRY(arguments.size() == 0 ? call(isolate, method, iterator)
                                                   : call(isolate, method, iterator, arguments[0]));
  auto* result = returned.try_as<JSObject>(isolate);
  if (result == nullptr) return throw_type_error(isolate, messages::iterator_result_not_an_object, returned);
  const bool done = to_boolean(isolate, TRY(get(isolate, result, names::done)));
  const Value value = TRY(get(isolate, result, names::value));
  return await_result(isolate, promise, value, done, done || mode == Mode::Return ? Value() : iterator);
}

template <Mode Which>
Completion<Value> async_from_sync_method(Isolate& isolate, const Arguments& arguments) {
  // The specification never lets these objects out, but the call sites of a stack trace can.
  TRY(receiver_as<JSAsyncFromSyncIterator>(isolate, arguments, "[Async-from-Sync Iterator].prototype.next"));
  JSPromise* promise = create_promise(isolate);
  if (forward(isolate, promise, arguments, Which).threw()) TRY(reject_with_exception(isolate, promise));
  return promise;
}

constexpr BuiltinProperty async_iterator_properties[] = {
    method(symbols::async_iterator, return_receiver, 0),
    method(symbols::async_dispose, async_iterator_dispose, 0),
};

constexpr BuiltinProperty async_from_sync_properties[] = {
    method(names::next, async_from_sync_method<Mode::Next>, 1),
    method(names::return_, async_from_sync_method<Mode::Return>, 1),
    method(names::throw_, async_from_sync_method<Mode::Throw>, 1),
};

}  // namespace

const IntrinsicSpec async_iterator_prototype_spec{.properties = async_iterator_properties};
const IntrinsicSpec async_from_sync_iterator_prototype_spec{.parent = Intrinsic::AsyncIteratorPrototype,
                                                            .properties = async_from_sync_properties};

}  // namespace i6::internal
