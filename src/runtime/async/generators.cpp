#include "runtime/async/generators.h"

#include "runtime/async/promise.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal {
namespace {

using Mode = JSGenerator::ResumeMode;
using State = JSGenerator::State;

Completion<Value> create_suspended_call(Isolate& isolate, const Map* map, Value function) {
  const Bytecode* bytecode = function.as<JSFunction>(isolate)->shared->bytecode;
  const FixedArray* registers = TRY(FixedArray::try_create(isolate, bytecode->register_count));
  auto* generator = static_cast<JSGenerator*>(JSObject::create_sized(isolate, map, sizeof(JSGenerator)));
  generator->function.initialize(function);
  generator->registers.initialize(registers);
  return generator;
}

// Gives a generator that has just run its new state. Returns whether it has finished.
I6_INLINE bool update_state(JSGenerator* generator) {
  const bool is_done = has_finished(generator);
  if (is_done) {
    complete(generator);
  } else {
    set_state(generator, State::SuspendedYield);
  }
  return is_done;
}

Mode mode_after(Value is_rejected) { return is_rejected.is_true() ? Mode::Throw : Mode::Next; }

JSPromise* own_promise(const Heap& heap, Value generator) {
  return generator.as<JSGenerator>(heap)->promise_or_queue->as<JSPromise>(heap);
}

Completion<void> continue_async_function(Isolate& isolate, Value generator, Value result, Value is_rejected) {
  // The body catches everything, so an exception here means that it could not even be entered.
  if (I6_UNLIKELY(
          resume(isolate, generator.as<JSGenerator>(isolate), mode_after(is_rejected), result).threw()))
    return reject_with_exception(isolate, own_promise(isolate, generator));
  return {};
}

// The requests of an async generator form a ring, of which it knows the latest.
struct Request : Record {
  Field<Request> next;
  Field<Value> mode_word;
  Field<Value> value;
  Field<JSPromise> promise;

  Mode mode() const { return static_cast<Mode>(mode_word->to_smi()); }
};

Request* latest_request(const JSGenerator* generator) {
  return generator->promise_or_queue->is_zero() ? nullptr
                                                : generator->promise_or_queue->as<Request>(generator->heap());
}

Request* earliest_request(const JSGenerator* generator) {
  const Request* latest = latest_request(generator);
  return latest == nullptr ? nullptr : latest->next.get();
}

void add_request(JSGenerator* generator, Request* request) {
  Request* latest = latest_request(generator);
  request->next = latest == nullptr ? request : latest->next.get();
  if (latest != nullptr) latest->next = request;
  generator->promise_or_queue = request;
}

// Removes the earliest request.
JSPromise* take_request(JSGenerator* generator) {
  Request* latest = latest_request(generator);
  const Request* earliest = latest->next;
  if (earliest == latest) generator->promise_or_queue = Value();
  latest->next = earliest->next.get();
  return earliest->promise;
}

// AsyncGeneratorCompleteStep, for the end of the iteration.
Completion<void> answer_as_done(Isolate& isolate, JSGenerator* generator, Completion<Value> outcome) {
  JSPromise* promise = take_request(generator);
  if (outcome.threw()) return reject_with_exception(isolate, promise);
  return resolve_promise(isolate, promise, create_iterator_result(isolate, outcome.value(), true));
}

Completion<void> finish_return(Isolate& isolate, Value data, Value result, Value is_rejected);

// AsyncGeneratorDrainQueue
Completion<void> drain_queue(Isolate& isolate, JSGenerator* generator) {
  set_state(generator, State::AwaitingReturn);
  while (const Request* request = earliest_request(generator)) {
    switch (request->mode()) {
      case Mode::Next: TRY(answer_as_done(isolate, generator, Value::undefined())); break;
      case Mode::Throw: reject_promise(isolate, take_request(generator), request->value); break;
      case Mode::Return:
        if (!await_then(isolate, request->value, finish_return, generator).threw()) return {};
        TRY(answer_as_done(isolate, generator, Thrown{}));
        break;
    }
  }
  complete(generator);
  return {};
}

// The end of AsyncGeneratorAwaitReturn.
Completion<void> finish_return(Isolate& isolate, Value data, Value result, Value is_rejected) {
  auto* generator = data.as<JSGenerator>(isolate);
  if (is_rejected.is_true()) {
    reject_promise(isolate, take_request(generator), result);
  } else {
    TRY(answer_as_done(isolate, generator, result));
  }
  return drain_queue(isolate, generator);
}

// Runs the body up to its next await or yield. Returns whether it yielded, which has answered a request.
Completion<bool> advance(Isolate& isolate, JSGenerator* generator, Mode mode, Value value) {
  const Completion<Value> outcome = resume(isolate, generator, mode, value);
  if (outcome.threw() || has_finished(generator)) {
    TRY(answer_as_done(isolate, generator, outcome));
    TRY(drain_queue(isolate, generator));
    return false;
  }
  if (outcome.value() == nothing_yielded) return false;
  TRY(resolve_promise(isolate, take_request(generator),
                      create_iterator_result(isolate, outcome.value(), false)));
  return true;
}

template <Mode IfFulfilled>
Completion<void> continue_async_generator(Isolate& isolate, Value data, Value result, Value is_rejected);

// For a generator that is at a yield: AsyncGeneratorResume, and the second half of AsyncGeneratorYield.
Completion<void> serve_requests(Isolate& isolate, JSGenerator* generator) {
  set_state(generator, State::Executing);
  while (const Request* request = earliest_request(generator)) {
    Mode mode = request->mode();
    Value value = request->value;
    if (mode == Mode::Return) {
      if (!await_then(isolate, value, continue_async_generator<Mode::Return>, generator).threw()) return {};
      mode = Mode::Throw;
      value = TRY(isolate.catch_exception());
    }
    if (!TRY(advance(isolate, generator, mode, value))) return {};
  }
  set_state(generator, State::SuspendedYield);
  return {};
}

template <Mode IfFulfilled>
Completion<void> continue_async_generator(Isolate& isolate, Value data, Value result, Value is_rejected) {
  auto* generator = data.as<JSGenerator>(isolate);
  if (!TRY(advance(isolate, generator, is_rejected.is_true() ? Mode::Throw : IfFulfilled, result))) return {};
  return serve_requests(isolate, generator);
}

}  // namespace

Completion<Value> create_generator(Isolate& isolate, Value function) {
  const Map* map = TRY(map_from_constructor(isolate, function, Intrinsic::GeneratorPrototype,
                                            instance_spec<JSSyncGenerator>()));
  return create_suspended_call(isolate, map, function);
}

Completion<Value> create_async_function(Isolate& isolate, Value function) {
  // No script sees this object, so any prototype does that has no other instances.
  const Map* map =
      isolate.realm()->instance_map(Intrinsic::AsyncFunctionPrototype, instance_spec<JSAsyncCall>());
  const JSPromise* promise = create_promise(isolate);
  const Value generator = TRY(create_suspended_call(isolate, map, function));
  generator.as<JSGenerator>(isolate)->promise_or_queue.initialize(promise);
  return generator;
}

Completion<Value> create_async_generator(Isolate& isolate, Value function) {
  const Map* map = TRY(map_from_constructor(isolate, function, Intrinsic::AsyncGeneratorPrototype,
                                            instance_spec<JSAsyncGenerator>()));
  return create_suspended_call(isolate, map, function);
}

Completion<Value> delegate_yield(Isolate& isolate, Value generator, Value result) {
  generator.as<JSGenerator>(isolate)->sent_value = result;
  return nothing_yielded;
}

Value result_of_resumption(Isolate& isolate, JSGenerator* generator, Value outcome) {
  const bool is_done = update_state(generator);
  return outcome == nothing_yielded ? generator->sent_value.get()
                                    : create_iterator_result(isolate, outcome, is_done);
}

Completion<Value> step_of_resumption(Isolate& isolate, JSGenerator* generator, Value outcome) {
  if (update_state(generator)) return Value::hole();
  if (I6_LIKELY(outcome != nothing_yielded)) return outcome;
  auto* result = generator->sent_value->as<JSObject>(isolate);
  if (result->map() == isolate.realm()->map(RealmMap::IteratorResult) && result->read_field(1).is_false())
    return result->read_field(0);
  if (to_boolean(isolate, TRY(get(isolate, result, names::done)))) return Value::hole();
  return get(isolate, result, names::value);
}

Completion<Value> await_value(Isolate& isolate, Value generator, Value value) {
  if (generator.is<JSAsyncCall>(isolate)) {
    TRY(await_then(isolate, value, continue_async_function, generator));
    return own_promise(isolate, generator);
  }
  TRY(await_then(isolate, value, continue_async_generator<Mode::Next>, generator));
  return nothing_yielded;
}

Completion<Value> resolve_async_function(Isolate& isolate, Value generator, Value value) {
  JSPromise* promise = own_promise(isolate, generator);
  TRY(resolve_promise(isolate, promise, value));
  return promise;
}

Completion<Value> reject_async_function(Isolate& isolate, Value generator, Value reason) {
  JSPromise* promise = own_promise(isolate, generator);
  reject_promise(isolate, promise, reason);
  return promise;
}

Completion<Value> get_async_iterator(Isolate& isolate, Value iterable) {
  const Value method = TRY(get_method(isolate, iterable, symbols::async_iterator));
  if (method.is_undefined()) {
    const Value sync_method = TRY(get_method(isolate, iterable, symbols::iterator));
    if (sync_method.is_undefined()) {
      return throw_type_error(isolate, "{} is not async iterable",
                              describe_culprit(isolate).value_or(describe(isolate, iterable)));
    }
    return create_async_from_sync_iterator(isolate,
                                           TRY(get_iterator_from_method(isolate, iterable, sync_method)));
  }
  const Value iterator = TRY(call(isolate, method, iterable));
  if (iterator.is<JSObject>(isolate)) return iterator;
  return throw_type_error(isolate, "Result of the Symbol.asyncIterator method is not an object");
}

JSObject* create_async_from_sync_iterator(Isolate& isolate, IteratorRecord record) {
  auto* wrapper = create_object<JSAsyncFromSyncIterator>(isolate, Intrinsic::AsyncFromSyncIteratorPrototype);
  wrapper->iterator.initialize(record.iterator);
  wrapper->next.initialize(record.next);
  return wrapper;
}

Completion<Value> request_from_async_generator(Isolate& isolate, JSGenerator* generator, Mode mode,
                                               Value value) {
  JSPromise* promise = create_promise(isolate);
  auto* request = Record::create<Request>(isolate);
  request->mode_word.initialize(Value::smi(static_cast<int32_t>(mode)));
  request->value.initialize(value);
  request->promise.initialize(promise);
  add_request(generator, request);

  const State state = state_of(generator);
  if (state == State::Completed || (state == State::SuspendedStart && mode != Mode::Next)) {
    TRY(drain_queue(isolate, generator));
  } else if (state == State::SuspendedStart || state == State::SuspendedYield) {
    TRY(serve_requests(isolate, generator));
  }
  return promise;
}

Value promise_of(const JSGenerator* generator) {
  if (JSAsyncCall::matches(generator)) return generator->promise_or_queue;
  const Request* request = earliest_request(generator);
  return request == nullptr ? Value() : request->promise.value();
}

}  // namespace i6::internal
