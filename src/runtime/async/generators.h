// Generators, async functions and async generators: what their bytecode calls, and what resumes it.
//
// All three start with `LoadNewTarget g`, and go to `Resume` and its Switch unless that is undefined. Below,
// `suspend x` is `Suspend g, point, count, x`, and `resumed` is `LoadResumed value, mode, g` followed by: go
// on with the value if the mode is Next, throw it if Throw, and return it (through `finally` blocks, and
// without another await) if Return. After an await the mode is never Return.
//
// In a generator:
//   after the parameters    g = create_generator(callee); suspend g; go on (the mode can only be Next)
//   yield x                 suspend x; resumed
//   a turn of yield*        suspend delegate_yield(g, inner result object); LoadResumed
//   return x, throw x       as in any function
//
// In an async function, or a module with top-level await:
//   before the parameters   g = create_async_function(callee)
//   await x                 suspend await_value(g, x); resumed
//   return x                after all `finally` blocks: Return resolve_async_function(g, x)
//   around all the rest     Catch e; Return reject_async_function(g, e)
//
// In an async generator:
//   after the parameters    g = create_async_generator(callee); suspend g; go on
//   await x                 as in an async function
//   yield x                 y = await x; suspend y; resumed
//   a turn of yield*        suspend the inner result's `value`, not awaited; LoadResumed
//   return x                y = await x; return y, as in any function. Without an operand there is no await.
//   throw x                 as in any function
// Its requests are served here: a yield resumes with Return only once the value has been awaited, and with
// Throw if that failed. No result objects are made in bytecode.
#pragma once

#include "runtime/calls/calls.h"
#include "runtime/operations/iteration.h"

namespace i6::internal {

struct JSSyncGenerator : ObjectOf<Type::Generator, JSGenerator> {};
struct JSAsyncCall : ObjectOf<Type::AsyncFunction, JSGenerator> {};
struct JSAsyncGenerator : ObjectOf<Type::AsyncGenerator, JSGenerator> {};

// `function` is the running closure, whose SharedFunction has bytecode. `generator` is what one of these
// three returned.
Completion<Value> create_generator(Isolate& isolate, Value function);
Completion<Value> create_async_function(Isolate& isolate, Value function);
Completion<Value> create_async_generator(Isolate& isolate, Value function);

// What a generator suspends with when it has no value of its own to yield.
inline constexpr Value nothing_yielded = Value::oddball(Oddball::NothingYielded);

// Leaves the result object in `sent_value`, to reach the caller as it is. Returns the value to suspend with.
Completion<Value> delegate_yield(Isolate& isolate, Value generator, Value result);
// Arranges to be resumed. Returns the value to suspend with. If it throws, that is the await's exception.
Completion<Value> await_value(Isolate& isolate, Value generator, Value value);

// Both return the function's promise.
Completion<Value> resolve_async_function(Isolate& isolate, Value generator, Value value);
Completion<Value> reject_async_function(Isolate& isolate, Value generator, Value reason);

// The iterator object of GetIterator(iterable, async), for `for await` and `yield*`. A synchronous iterator
// is wrapped. The caller reads `next`.
Completion<Value> get_async_iterator(Isolate& isolate, Value iterable);
// CreateAsyncFromSyncIterator, likewise.
JSObject* create_async_from_sync_iterator(Isolate& isolate, IteratorRecord record);

struct JSAsyncFromSyncIterator : ObjectOf<Type::AsyncFromSyncIterator> {
  Field<Value> iterator;
  Field<Value> next;
};

inline JSGenerator::State state_of(const JSGenerator* generator) {
  return static_cast<JSGenerator::State>(generator->state->to_smi());
}
inline void set_state(JSGenerator* generator, JSGenerator::State state) {
  generator->state.initialize(Value::smi(static_cast<int32_t>(state)));
}

// Runs the function up to its next Suspend, or to its end, and returns what it returned. It leaves `state`
// alone.
I6_INLINE Completion<Value> resume(Isolate& isolate, JSGenerator* generator, JSGenerator::ResumeMode mode,
                                   Value value) {
  I6_ASSERT(state_of(generator) != JSGenerator::State::Completed);
  generator->sent_value = value;
  generator->resume_mode.initialize(Value::smi(static_cast<int32_t>(mode)));
  const Value receiver = Value::undefined();
  return invoke_callable(isolate, generator->function.operator->(), &receiver, 0, generator);
}

// After `resume`: whether the function returned or threw, rather than suspended.
inline bool has_finished(const JSGenerator* generator) {
  return generator->resume_point.get() == JSGenerator::running;
}

// Also lets go of what the function's variables held.
inline void complete(JSGenerator* generator) {
  set_state(generator, JSGenerator::State::Completed);
  generator->registers.initialize(empty_array);
  generator->sent_value.initialize(Value());
}

// The halves of GeneratorResume, for a generator that is suspended. If the first throws, `complete` must
// follow.
I6_INLINE Completion<Value> resume_generator(Isolate& isolate, JSGenerator* generator,
                                             JSGenerator::ResumeMode mode, Value value) {
  I6_ASSERT(state_of(generator) != JSGenerator::State::Executing);
  set_state(generator, JSGenerator::State::Executing);
  return resume(isolate, generator, mode, value);
}
// What `next` returns, given what the first half did.
Value result_of_resumption(Isolate& isolate, JSGenerator* generator, Value outcome);
// The same without a result object: the value, or the hole at the end.
Completion<Value> step_of_resumption(Isolate& isolate, JSGenerator* generator, Value outcome);

// The promise that an async function or async generator will settle next, or zero.
Value promise_of(const JSGenerator* generator);

// AsyncGeneratorEnqueue and what follows it in `next`, `throw` and `return`. Returns the request's promise.
Completion<Value> request_from_async_generator(Isolate& isolate, JSGenerator* generator,
                                               JSGenerator::ResumeMode mode, Value value);

}  // namespace i6::internal
