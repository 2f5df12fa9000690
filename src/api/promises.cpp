// Jobs and promises.
#include "api/engine.h"
#include "runtime/async/promise.h"
#include "runtime/buffers/waiting.h"
#include "runtime/calls/calls.h"
#include "runtime/operations/conversions.h"

namespace i6 {

using internal::Completion;

Completion<internal::Value> detail::Engine::await(internal::Value value) {
  internal::Isolate& isolate = *isolate_;
  auto* promise = value.try_as<internal::JSPromise>(isolate);
  if (promise == nullptr) return value;
  mark_promise_handled(promise);
  TRY(run_jobs(isolate, promise));
  while (promise->is_pending() && has_async_waits(isolate)) {
    TRY(settle_async_waits(isolate, INFINITY));
    TRY(run_jobs(isolate, promise));
  }
  if (promise->is_pending())
    return refuse(
        failure(Error::Kind::Stalled, "The promise is pending, and no job is left that could settle it"));
  if (promise->state() == internal::JSPromise::State::Rejected) return refuse(describe_rejection(promise));
  return promise->result();
}

Result<Value> Isolate::run_until_settled(const Value& promise) {
  return engine_->enter([&](internal::Isolate&) -> Completion<internal::Value> {
    return engine_->await(TRY(engine_->unwrap(promise)));
  });
}

Result<void> Isolate::run_jobs() {
  return engine_->enter([](internal::Isolate& isolate) -> Completion<void> {
    // A host that waits in a loop around this learns of termination even if no job ever comes.
    TRY(isolate.check_stack());
    return internal::run_jobs(isolate);
  });
}

Result<void> Isolate::queue_job(const Value& function) {
  return engine_->enter([&](internal::Isolate& isolate) -> Completion<void> {
    const internal::Value callback = TRY(engine_->unwrap(function));
    if (!is_callable(isolate, callback)) return throw_not_callable(isolate, callback);
    enqueue_callback(isolate, callback);
    return {};
  });
}

bool Isolate::is_waiting() { return engine_->isolate() != nullptr && has_async_waits(*engine_->isolate()); }

Result<void> Isolate::wait(double milliseconds) {
  return engine_->enter(
      [&](internal::Isolate& isolate) { return settle_async_waits(isolate, milliseconds); });
}

std::vector<Error> Isolate::take_unhandled_rejections() {
  std::vector<Error> reasons;
  const Result<void> outcome = engine_->enter([&](internal::Isolate& isolate) -> Completion<void> {
    internal::ValueList promises(isolate);
    internal::take_unhandled_rejections(isolate, promises);
    for (const internal::Value& promise : promises) {
      if (!reasons.empty()) TRY(engine_->check_limits());
      reasons.push_back(engine_->describe_rejection(promise.as<internal::JSPromise>(isolate)));
    }
    return {};
  });
  if (!outcome && !reasons.empty()) reasons.push_back(outcome.error());
  return reasons;
}

Result<Promise> Isolate::make_promise() {
  Promise promise;
  I6_TRY(engine_->enter([&](internal::Isolate& isolate) {
    const internal::PromiseCapability capability =
        create_resolving_functions(isolate, create_promise(isolate));
    promise.promise_ = engine_->wrap(capability.promise);
    promise.resolve_ = engine_->wrap(capability.resolve_function);
    promise.reject_ = engine_->wrap(capability.reject_function);
    return Completion<void>();
  }));
  return promise;
}

Result<void> Promise::reject(const Error& reason) const {
  Isolate* owner = I6_TRY(promise_.isolate());
  const Value thrown = I6_TRY(detail::enter(*owner, [&](internal::Isolate& isolate, detail::Engine& engine) {
    static_cast<void>(engine.throw_error(reason));
    return isolate.catch_exception();
  }));
  return reject_.call<void>(thrown);
}

}  // namespace i6
