#include "runtime/async/promise.h"

#include "heap/forbidding_scopes.h"
#include "objects/observer.h"
#include "objects/without_throwing.h"
#include "runtime/async/generators.h"
#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

using State = JSPromise::State;

// The reaction of `then`. Its dependent is the derived promise.
struct Handlers : Reaction {
  Field<Value> on_fulfilled;
  Field<Value> on_rejected;
  Field<Value> resolve_function;
  Field<Value> reject_function;
};

// What a pair of resolving functions shares.
struct Resolver : Record {
  Field<JSPromise> promise;  // Null once either has been called.
};

I6_INLINE bool has_initial_map(Realm* realm, Value value) {
  const Value map = realm->instance_maps[static_cast<size_t>(Intrinsic::PromisePrototype)].value();
  return value.is_reference() && value.as<Cell>(realm->heap())->map_word == map;
}

I6_INLINE bool has_default_constructor(Realm* realm, Value value) {
  return has_initial_map(realm, value) && realm->is_intact(Protector::PromiseConstructor);
}

I6_INLINE bool has_default_species(Realm* realm, Value value) {
  return has_default_constructor(realm, value) && realm->is_intact(Protector::PromiseSpecies);
}

void track_rejection(Isolate& isolate, const JSPromise* promise) {
  // Most rejections are handled a moment later, and would pile up in a loop that never lets the jobs end.
  if (const Value list = root(isolate, Root::UnhandledRejections); list.is_reference()) {
    auto* promises = list.as<GrowingList>(isolate);
    uint32_t size = promises->size();
    while (size > 0 && promises->at(size - 1)->as<JSPromise>(isolate)->is_handled())
      promises->at(--size) = Value();
    promises->size_word = Value::smi(size);
  }
  Value& rejections = root(isolate, Root::UnhandledRejections);
  const GrowingList* longer =
      or_end_script(isolate, [&] { return GrowingList::try_append(isolate, rejections, promise); });
  if (longer != nullptr) rejections = longer;
}

// Reactions are linked latest first, and run earliest first.
Reaction* reversed(Reaction* list) {
  Reaction* result = nullptr;
  while (list != nullptr) {
    Reaction* rest = list->next;
    list->next = result;
    result = list;
    list = rest;
  }
  return result;
}

void settle(Isolate& isolate, JSPromise* promise, State state, Value result) {
  I6_ASSERT(state != State::Pending);
  const NoScriptScope no_script(isolate);
  I6_ASSERT(promise->is_pending());
  const Value reactions = promise->result_or_reactions;
  promise->result_or_reactions = result;
  promise->state_word.initialize(Value::smi(static_cast<int32_t>(state)));
  if (reactions.is_zero()) return;
  for (const Reaction* each = reversed(reactions.as<Reaction>(isolate)); each != nullptr; each = each->next)
    enqueue_job(isolate, job_from_smi(each->continuation), each->data, result,
                Value::boolean(state == State::Rejected));
}

void continue_from_settled(Isolate& isolate, JSPromise* promise, Continuation continuation, Value data) {
  mark_promise_handled(promise);
  enqueue_job(isolate, continuation, data, promise->result(),
              Value::boolean(promise->state() == State::Rejected));
}

// Null if the pair of functions has been used.
JSPromise* take_promise(Isolate& isolate, const Arguments& arguments) {
  auto* resolver = arguments.captured(isolate).as<Resolver>(isolate);
  JSPromise* promise = resolver->promise;
  resolver->promise = nullptr;
  return promise;
}

Completion<Value> resolve_function(Isolate& isolate, const Arguments& arguments) {
  if (JSPromise* promise = take_promise(isolate, arguments); promise != nullptr)
    TRY(resolve_promise(isolate, promise, arguments[0]));
  return Value::undefined();
}

Completion<Value> reject_function(Isolate& isolate, const Arguments& arguments) {
  if (JSPromise* promise = take_promise(isolate, arguments); promise != nullptr)
    reject_promise(isolate, promise, arguments[0]);
  return Value::undefined();
}

// A continuation with the effect of `then(resolve, reject)` for the promise in `data`.
Completion<void> pass_on(Isolate& isolate, Value data, Value result, Value is_rejected) {
  auto* promise = data.as<JSPromise>(isolate);
  if (is_rejected.is_false()) return resolve_promise(isolate, promise, result);
  reject_promise(isolate, promise, result);
  return {};
}

Value initial_then(Realm* realm) {
  return realm->protectors[static_cast<size_t>(Protector::PromiseThen)]->value;
}

// NewPromiseResolveThenableJob
Completion<void> follow_thenable(Isolate& isolate, Value promise, Value thenable, Value then) {
  if (is_plain_promise(isolate, thenable) && then == initial_then(isolate.realm())) {
    when_settled(isolate, thenable.as<JSPromise>(isolate), pass_on, promise);
    return {};
  }
  const RealmScope scope(isolate, then.is<JSFunction>(isolate)
                                      ? realm_of(then.as<JSFunction>(isolate)->shared)
                                      : isolate.realm());
  const PromiseCapability functions = create_resolving_functions(isolate, promise.as<JSPromise>(isolate));
  if (call(isolate, then, thenable, functions.resolve_function, functions.reject_function).threw())
    TRY(functions.reject_with_exception(isolate));
  return {};
}

Completion<Value> get_then(Isolate& isolate, const JSPromise* promise, JSObject* resolution) {
  if (resolution == promise)
    return throw_type_error(isolate, "Chaining cycle detected for promise {}", promise);
  Realm* realm = isolate.realm();
  if (has_initial_map(realm, resolution) && realm->is_intact(Protector::PromiseThen))
    return initial_then(realm);
  return get(isolate, resolution, names::then);
}

// NewPromiseReactionJob
Completion<void> run_handler(Isolate& isolate, Value data, Value result, Value is_rejected) {
  const auto* handlers = data.as<Handlers>(isolate);
  const PromiseCapability derived{handlers->dependent, handlers->resolve_function, handlers->reject_function};
  const Value handler = is_rejected.is_true() ? handlers->on_rejected : handlers->on_fulfilled;
  if (derived.promise.is_undefined()) {
    if (is_callable(isolate, handler)) TRY(call(isolate, handler, Value::undefined(), result));
    return {};
  }
  if (!is_callable(isolate, handler))
    return is_rejected.is_true() ? derived.reject(isolate, result) : derived.resolve(isolate, result);
  const Completion<Value> outcome = call(isolate, handler, Value::undefined(), result);
  return outcome.threw() ? derived.reject(isolate, TRY(isolate.catch_exception()))
                         : derived.resolve(isolate, outcome.value());
}

// What the executor of NewPromiseCapability fills in.
struct CapturedFunctions : Record {
  Field<Value> resolve_function;
  Field<Value> reject_function;
};

Completion<Value> capture_functions(Isolate& isolate, const Arguments& arguments) {
  auto* captured = arguments.captured(isolate).as<CapturedFunctions>(isolate);
  if (!captured->resolve_function->is_undefined() || !captured->reject_function->is_undefined())
    return throw_type_error(isolate,
                            "Promise executor has already been invoked with non-undefined arguments");
  captured->resolve_function = arguments[0];
  captured->reject_function = arguments[1];
  return Value::undefined();
}

// The dependent of the promise's only reaction, or zero.
Value sole_dependent(const JSPromise* promise) {
  if (!promise->is_pending() || promise->result_or_reactions->is_zero()) return {};
  const auto* reaction = promise->result_or_reactions->as<Reaction>(promise->heap());
  if (reaction->next != nullptr) return {};
  if (job_from_smi(reaction->continuation) != run_handler) return reaction->dependent;
  // `promise.then(resolve)` is for the promise behind `resolve`.
  const auto* handler =
      static_cast<const Handlers*>(reaction)->on_fulfilled->try_as<JSFunction>(promise->heap());
  const bool is_forwarding = handler != nullptr && handler->shared->is(SharedFunction::IsNative) &&
                             real_native(handler->shared) == to_anchored(resolve_function);
  return is_forwarding ? handler->context->as<Resolver>(promise->heap())->promise.value()
                       : reaction->dependent.get();
}

}  // namespace

JSPromise* create_promise(Isolate& isolate) {
  return create_object<JSPromise>(isolate, Intrinsic::PromisePrototype);
}

Completion<void> resolve_promise(Isolate& isolate, JSPromise* promise, Value resolution) {
  if (auto* object = resolution.try_as<JSObject>(isolate)) {
    const Completion<Value> then = get_then(isolate, promise, object);
    if (then.threw()) return reject_with_exception(isolate, promise);
    if (is_callable(isolate, then.value())) {
      enqueue_job(isolate, follow_thenable, promise, resolution, then.value());
      return {};
    }
  }
  fulfill_promise(isolate, promise, resolution);
  return {};
}

void fulfill_promise(Isolate& isolate, JSPromise* promise, Value value) {
  settle(isolate, promise, State::Fulfilled, value);
}

void reject_promise(Isolate& isolate, JSPromise* promise, Value reason) {
  settle(isolate, promise, State::Rejected, reason);
  if (!promise->is_handled()) track_rejection(isolate, promise);
}

Completion<void> reject_with_exception(Isolate& isolate, JSPromise* promise) {
  reject_promise(isolate, promise, TRY(isolate.catch_exception()));
  return {};
}

Completion<Value> rejected_promise(Isolate& isolate, Thrown /*thrown*/) {
  return PromiseCapability{.promise = create_promise(isolate)}.reject_with_exception(isolate);
}

void add_reaction(Isolate& isolate, JSPromise* promise, Reaction* reaction, Continuation continuation) {
  if (!promise->is_pending()) {
    continue_from_settled(isolate, promise, continuation, reaction->data);
    return;
  }
  mark_promise_handled(promise);
  reaction->continuation.initialize(job_to_smi(continuation));
  if (!promise->result_or_reactions->is_zero())
    reaction->next = promise->result_or_reactions->as<Reaction>(isolate);
  promise->result_or_reactions = reaction;
}

void when_settled(Isolate& isolate, JSPromise* promise, Continuation continuation, Value data) {
  if (!promise->is_pending()) {
    continue_from_settled(isolate, promise, continuation, data);
    return;
  }
  auto* reaction = Record::create<Reaction>(isolate);
  reaction->data.initialize(data);
  if (data.is<JSObject>(isolate)) reaction->dependent.initialize(data);
  add_reaction(isolate, promise, reaction, continuation);
}

Completion<void> await_then(Isolate& isolate, Value value, Continuation continuation, Value data) {
  if (value.is<JSObject>(isolate)) {
    when_settled(isolate, TRY(promise_resolve(isolate, value)), continuation, data);
  } else {
    enqueue_job(isolate, continuation, data, value, Value::boolean(false));
  }
  return {};
}

Completion<void> PromiseCapability::resolve(Isolate& isolate, Value resolution) const {
  if (resolve_function.is_undefined())
    return resolve_promise(isolate, promise.as<JSPromise>(isolate), resolution);
  TRY(call(isolate, resolve_function, Value::undefined(), resolution));
  return {};
}

Completion<void> PromiseCapability::reject(Isolate& isolate, Value reason) const {
  if (reject_function.is_undefined()) {
    reject_promise(isolate, promise.as<JSPromise>(isolate), reason);
  } else {
    TRY(call(isolate, reject_function, Value::undefined(), reason));
  }
  return {};
}

Completion<Value> PromiseCapability::reject_with_exception(Isolate& isolate) const {
  TRY(reject(isolate, TRY(isolate.catch_exception())));
  return promise;
}

PromiseCapability create_resolving_functions(Isolate& isolate, JSPromise* promise) {
  auto* resolver = Record::create<Resolver>(isolate);
  resolver->promise.initialize(promise);
  return {promise, create_native_closure(isolate, {.function = resolve_function, .length = 1}, resolver),
          create_native_closure(isolate, {.function = reject_function, .length = 1}, resolver)};
}

Completion<PromiseCapability> new_promise_capability(Isolate& isolate, Value constructor,
                                                     ResolvingFunctions functions) {
  if (isolate.realm()->is_intrinsic(constructor, Intrinsic::PromiseConstructor)) {
    JSPromise* promise = create_promise(isolate);
    return functions == ResolvingFunctions::Always ? create_resolving_functions(isolate, promise)
                                                   : PromiseCapability{.promise = promise};
  }
  if (!is_constructor(isolate, constructor))
    return throw_type_error(isolate, messages::not_a_constructor, constructor);
  auto* captured = Record::create<CapturedFunctions>(isolate);
  captured->resolve_function = captured->reject_function = Value::undefined();
  const Value executor =
      create_native_closure(isolate, {.function = capture_functions, .length = 2}, captured);
  const JSObject* promise = TRY(construct(isolate, constructor, executor));
  if (!is_callable(isolate, captured->resolve_function) || !is_callable(isolate, captured->reject_function))
    return throw_type_error(isolate, "Promise resolve or reject function is not callable");
  return PromiseCapability{promise, captured->resolve_function, captured->reject_function};
}

Completion<Value> promise_resolve(Isolate& isolate, Value constructor, Value value) {
  if (auto* promise = value.try_as<JSPromise>(isolate)) {
    Realm* realm = isolate.realm();
    const Value own_constructor = has_default_constructor(realm, value)
                                      ? realm->intrinsic(Intrinsic::PromiseConstructor)
                                      : TRY(get(isolate, promise, names::constructor));
    if (own_constructor == constructor) return value;
  }
  const PromiseCapability capability =
      TRY(new_promise_capability(isolate, constructor, ResolvingFunctions::IfNeeded));
  TRY(capability.resolve(isolate, value));
  return capability.promise;
}

Completion<JSPromise*> promise_resolve(Isolate& isolate, Value value) {
  Realm* realm = isolate.realm();
  if (has_default_constructor(realm, value)) return value.as<JSPromise>(isolate);
  return TRY(promise_resolve(isolate, realm->intrinsic(Intrinsic::PromiseConstructor), value))
      .as<JSPromise>(isolate);
}

void perform_promise_then(Isolate& isolate, JSPromise* promise, Value on_fulfilled, Value on_rejected,
                          const PromiseCapability& derived) {
  auto* handlers = Record::create<Handlers>(isolate);
  handlers->data.initialize(handlers);
  handlers->dependent.initialize(derived.promise);
  handlers->on_fulfilled.initialize(on_fulfilled);
  handlers->on_rejected.initialize(on_rejected);
  handlers->resolve_function.initialize(derived.resolve_function);
  handlers->reject_function.initialize(derived.reject_function);
  add_reaction(isolate, promise, handlers, run_handler);
}

Completion<Value> promise_then(Isolate& isolate, JSPromise* promise, Value on_fulfilled, Value on_rejected) {
  PromiseCapability derived;
  if (has_default_species(isolate.realm(), promise)) {
    derived.promise = create_promise(isolate);
  } else {
    const Value constructor = TRY(species_constructor(isolate, promise, Intrinsic::PromiseConstructor));
    derived = TRY(new_promise_capability(isolate, constructor, ResolvingFunctions::IfNeeded));
  }
  perform_promise_then(isolate, promise, on_fulfilled, on_rejected, derived);
  return derived.promise;
}

bool is_plain_promise(Isolate& isolate, Value value) {
  Realm* realm = isolate.realm();
  return has_default_species(realm, value) && realm->is_intact(Protector::PromiseThen);
}

void mark_promise_handled(JSPromise* promise) { promise->handled_word.initialize(Value::smi(1)); }

void take_unhandled_rejections(Isolate& isolate, ValueList& promises) {
  Value& list = root(isolate, Root::UnhandledRejections);
  for (const Value promise : GrowingList::values(isolate, list)) {
    if (!promise.as<JSPromise>(isolate)->is_handled()) promises.push_back(promise);
  }
  list = Value();
}

void forget_surplus_rejections(Isolate& isolate) {
  constexpr size_t kept = 100;
  if (GrowingList::values(isolate, root(isolate, Root::UnhandledRejections)).size() <= kept * 10) return;
  ValueList promises(isolate);
  take_unhandled_rejections(isolate, promises);
  for (size_t index = 0; index < promises.size() && index < kept; ++index)
    track_rejection(isolate, promises[index].as<JSPromise>(isolate));
}

void collect_awaiting_functions(Isolate& isolate, ValueList& waiting, uint32_t limit) {
  const NoCollectionScope no_collection(isolate);
  // Promises can wait for each other in a circle, and a trace is not worth a walk through a million of them.
  constexpr uint32_t max_links = 1000;

  const size_t end = waiting.size() + limit;
  const RunningJob job = running_job(isolate);
  Value link = job.function == run_handler ? job.data.as<Handlers>(isolate)->dependent.get() : job.data;
  // The function that the job resumed is on the stack already.
  if (const auto* running = link.try_as<JSGenerator>(isolate)) link = promise_of(running);

  for (uint32_t count = 0; count < max_links && waiting.size() < end && link.is<JSPromise>(isolate);
       ++count) {
    link = sole_dependent(link.as<JSPromise>(isolate));
    if (const auto* generator = link.try_as<JSGenerator>(isolate)) {
      waiting.push_back(generator);
      link = promise_of(generator);
    } else if (link.is<FixedArray>(isolate)) {
      waiting.push_back(link);
      link = link.as<ElementReaction>(isolate)->combined_promise;
    }
  }
}

}  // namespace i6::internal
