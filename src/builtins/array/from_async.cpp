// Array.fromAsync (ECMA-262, 23.1.2.2). The specification's async closure is written out as continuations,
// one for each of its awaits.
#include "builtins/array/constructor.h"
#include "builtins/array/methods.h"
#include "runtime/async/generators.h"
#include "runtime/async/promise.h"

namespace i6::internal {
namespace {

struct AsyncCollection : Record {
  Field<JSPromise> promise;
  Field<JSObject> result;
  Field<JSObject> source;  // An async iterator, or an array-like object.
  Field<Value> next;       // The iterator's method, or the hole.
  Field<Value> length;     // Of an array-like object.
  Field<Value> index;
  Field<Value> mapper;
  Field<Value> mapper_receiver;
  Field<Value> failure;  // While the iterator is being closed.

  bool is_iterating() const { return !next->is_hole(); }
  uint64_t position() const { return static_cast<uint64_t>(number_value(heap(), index)); }
};

using Step = Completion<void> (*)(Isolate&, AsyncCollection*, Value awaited);
using Recovery = Completion<void> (*)(Isolate&, AsyncCollection*);

// Runs `Next` with the awaited value. If that throws, or the await did, `Recover` gets the pending exception.
template <Step Next, Recovery Recover>
Completion<void> continue_with(Isolate& isolate, Value data, Value result, Value is_rejected) {
  auto* state = data.as<AsyncCollection>(isolate);
  const Completion<void> outcome =
      is_rejected.is_true() ? isolate.rethrow(result) : Next(isolate, state, result);
  return outcome.threw() ? Recover(isolate, state) : outcome;
}

Completion<void> reject(Isolate& isolate, AsyncCollection* state) {
  return reject_with_exception(isolate, state->promise);
}

Completion<void> after_closing(Isolate& isolate, Value data, Value /*result*/, Value /*is_rejected*/) {
  const auto* state = data.as<AsyncCollection>(isolate);
  reject_promise(isolate, state->promise, state->failure);
  return {};
}

// Returns whether there is a result to wait for.
Completion<bool> start_closing(Isolate& isolate, const AsyncCollection* state) {
  const Value method = TRY(get_method(isolate, state->source.value(), names::return_));
  if (method.is_undefined()) return false;
  TRY(await_then(isolate, TRY(call(isolate, method, state->source.value())), after_closing, state));
  return true;
}

// IfAbruptCloseAsyncIterator
Completion<void> close_and_reject(Isolate& isolate, AsyncCollection* state) {
  if (!state->is_iterating()) return reject(isolate, state);
  state->failure = TRY(isolate.catch_exception());
  const Completion<bool> is_waiting = start_closing(isolate, state);
  if (is_waiting.threw()) TRY(isolate.catch_exception());
  if (is_waiting.threw() || !is_waiting.value()) reject_promise(isolate, state->promise, state->failure);
  return {};
}

Completion<void> finish(Isolate& isolate, const AsyncCollection* state) {
  TRY(set_length_property(isolate, state->result, state->position()));
  return resolve_promise(isolate, state->promise, state->result.value());
}

Completion<void> request_value(Isolate& isolate, AsyncCollection* state);

Completion<void> store_value(Isolate& isolate, AsyncCollection* state, Value value) {
  TRY(create_element(isolate, state->result, state->position(), value));
  state->index = make_integer(isolate, static_cast<int64_t>(state->position() + 1));
  return request_value(isolate, state).threw() ? reject(isolate, state) : Completion<void>();
}

Completion<void> map_value(Isolate& isolate, AsyncCollection* state, Value value) {
  const Mapper mapper{state->mapper, state->mapper_receiver};
  if (mapper.is_identity()) return store_value(isolate, state, value);
  return await_then(isolate, TRY(mapper(isolate, value, state->position())),
                    continue_with<store_value, close_and_reject>, state);
}

Completion<void> take_iterator_result(Isolate& isolate, AsyncCollection* state, Value result) {
  auto* object = result.try_as<JSObject>(isolate);
  if (object == nullptr) return throw_type_error(isolate, messages::iterator_result_not_an_object, result);
  if (to_boolean(isolate, TRY(get(isolate, object, names::done)))) return finish(isolate, state);
  const Value value = TRY(get(isolate, object, names::value));
  return map_value(isolate, state, value).threw() ? close_and_reject(isolate, state) : Completion<void>();
}

Completion<void> request_value(Isolate& isolate, AsyncCollection* state) {
  if (state->is_iterating()) {
    return await_then(isolate, TRY(call(isolate, state->next, state->source.value())),
                      continue_with<take_iterator_result, reject>, state);
  }
  if (number_value(isolate, state->index) >= number_value(isolate, state->length))
    return finish(isolate, state);
  return await_then(isolate, TRY(get_index(isolate, state->source, state->position())),
                    continue_with<map_value, reject>, state);
}

Completion<void> start(Isolate& isolate, AsyncCollection* state, const Arguments& arguments) {
  const Value items = arguments[0];
  const Value species = species_of_receiver(isolate, arguments);
  const Mapper mapper = TRY(Mapper::from(isolate, arguments));
  state->mapper = mapper.function;
  state->mapper_receiver = mapper.receiver;

  const Value async_method = TRY(get_method(isolate, items, symbols::async_iterator));
  const Value method = async_method.is_undefined() ? TRY(get_iterator_method(isolate, items)) : async_method;
  if (method.is_undefined()) {
    state->source = TRY(to_object(isolate, items));
    state->next = Value::hole();
    const uint64_t length = TRY(length_of_array_like(isolate, state->source));
    state->length = make_integer(isolate, static_cast<int64_t>(length));
    state->result = TRY(create_with_species(isolate, species, length));
  } else {
    state->result = TRY(create_empty_of_species(isolate, species));
    IteratorRecord record = TRY(get_iterator_from_method(isolate, items, method));
    if (async_method.is_undefined())
      record = TRY(get_iterator_direct(isolate, create_async_from_sync_iterator(isolate, record)));
    state->source = record.iterator.as<JSObject>(isolate);
    state->next = record.next;
  }
  return request_value(isolate, state);
}

}  // namespace

Completion<Value> array_from_async(Isolate& isolate, const Arguments& arguments) {
  auto* state = Record::create<AsyncCollection>(isolate);
  state->promise = create_promise(isolate);
  if (start(isolate, state, arguments).threw()) TRY(reject(isolate, state));
  return state->promise.value();
}

}  // namespace i6::internal
