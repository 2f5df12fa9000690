// Promises (ECMA-262, 27.2).
//
// The specification reacts to a promise with a pair of function objects and a derived promise. Here a
// reaction is a C++ function and one value, a Continuation. `await`, the combinators and the module loader
// use that directly, so they create no closures and no promises that nobody sees; `then` is one more
// continuation.
//
// Most operations here run no script, or catch what it throws. They return a Completion only where
// termination, which cannot be caught, can pass through them.
#pragma once

#include "runtime/async/jobs.h"

namespace i6::internal {

struct JSPromise : ObjectOf<Type::Promise> {
  enum class State : uint8_t { Pending, Fulfilled, Rejected };

  Field<Value> result_or_reactions;  // While it is pending: zero, or the latest reaction.
  Field<Value> state_word;
  Field<Value> handled_word;  // Zero until something reacts to it.

  State state() const { return static_cast<State>(state_word->to_smi()); }
  bool is_pending() const { return state() == State::Pending; }
  bool is_handled() const { return !handled_word->is_zero(); }
  // The value or the reason, once it is settled.
  Value result() const {
    I6_ASSERT(!is_pending());
    return result_or_reactions;
  }
};

// A pending promise of the current realm.
JSPromise* create_promise(Isolate& isolate);

// These are for a promise that has not been resolved yet. `resolve_promise` follows a thenable.
Completion<void> resolve_promise(Isolate& isolate, JSPromise* promise, Value resolution);
void fulfill_promise(Isolate& isolate, JSPromise* promise, Value value);
void reject_promise(Isolate& isolate, JSPromise* promise, Value reason);
// Catches the pending exception and rejects with it.
Completion<void> reject_with_exception(Isolate& isolate, JSPromise* promise);

// The same for a new promise, as a built-in that fails asynchronously returns.
Completion<Value> rejected_promise(Isolate& isolate, Thrown thrown);

// A job that gets its own data, the promise's result, and `true` if the promise was rejected or else `false`.
using Continuation = Completion<void> (*)(Isolate&, Value data, Value result, Value is_rejected);

// What waits for a promise. A continuation that needs more than one value extends this, and is its own data.
struct Reaction : Record {
  Field<Reaction> next;
  Field<Value> continuation;  // Anchored.
  Field<Value> data;
  Field<Value> dependent;  // For stack traces: the generator or promise that it will move on, or zero.
};

// The reaction to one element of Promise.all, allSettled or any. It is its own dependent.
struct ElementReaction : Reaction {
  Field<Value> combinator;  // The built-in function.
  Field<Value> index;
  Field<Value> combined_promise;
};

void add_reaction(Isolate& isolate, JSPromise* promise, Reaction* reaction, Continuation continuation);

// PerformPromiseThen for C++.
void when_settled(Isolate& isolate, JSPromise* promise, Continuation continuation, Value data);
// Await for C++. It throws, instead of continuing, if reading a promise's `constructor` does.
Completion<void> await_then(Isolate& isolate, Value value, Continuation continuation, Value data);

// A promise with the means to settle it. For a plain promise that only the engine settles, no functions are
// made, and both are undefined.
struct PromiseCapability {
  Value promise = Value::undefined();
  Value resolve_function = Value::undefined();
  Value reject_function = Value::undefined();

  Completion<void> resolve(Isolate& isolate, Value resolution) const;
  Completion<void> reject(Isolate& isolate, Value reason) const;
  // IfAbruptRejectPromise: catches the pending exception, rejects with it, and returns the promise.
  Completion<Value> reject_with_exception(Isolate& isolate) const;
};

// A PromiseCapability as part of a Record.
struct StoredCapability {
  Field<Value> promise;
  Field<Value> resolve_function;
  Field<Value> reject_function;

  PromiseCapability get() const { return {promise, resolve_function, reject_function}; }
  void set(const PromiseCapability& capability) {
    promise = capability.promise;
    resolve_function = capability.resolve_function;
    reject_function = capability.reject_function;
  }
};

// CreateResolvingFunctions
PromiseCapability create_resolving_functions(Isolate& isolate, JSPromise* promise);
// NewPromiseCapability. With `IfNeeded`, the caller may settle it only once, and only through its methods.
enum class ResolvingFunctions : uint8_t { Always, IfNeeded };
Completion<PromiseCapability> new_promise_capability(Isolate& isolate, Value constructor,
                                                     ResolvingFunctions functions);

// PromiseResolve, with any constructor and with %Promise%.
Completion<Value> promise_resolve(Isolate& isolate, Value constructor, Value value);
Completion<JSPromise*> promise_resolve(Isolate& isolate, Value value);

// PerformPromiseThen. A handler that cannot be called passes the result on. Without a capability, what a
// handler returns is dropped, and what it throws leaves `run_jobs`.
void perform_promise_then(Isolate& isolate, JSPromise* promise, Value on_fulfilled, Value on_rejected,
                          const PromiseCapability& derived = {});

// Promise.prototype.then
Completion<Value> promise_then(Isolate& isolate, JSPromise* promise, Value on_fulfilled, Value on_rejected);

// Whether the value is a promise of the current realm on which `then`, and the `constructor` and species that
// it reads, are the built-in ones.
bool is_plain_promise(Isolate& isolate, Value value);

// Keeps a rejection from being reported.
void mark_promise_handled(JSPromise* promise);
// Appends the promises that were rejected since the last call and still have no handler, oldest first.
void take_unhandled_rejections(Isolate& isolate, ValueList& promises);
// For a host that never asks: keeps only the oldest hundred, once there are over a thousand.
void forget_surplus_rejections(Isolate& isolate);

// For the `at async` lines of a stack trace: appends up to `limit` cells that wait for the outcome of the
// running job, innermost first. Each is an ElementReaction, or a JSGenerator that is at its `suspend_offset`
// and has `this` in its `registers`. It allocates nothing in the heap.
void collect_awaiting_functions(Isolate& isolate, ValueList& waiting, uint32_t limit);

}  // namespace i6::internal
