#include <algorithm>

#include "api/engine.h"
#include "runtime/buffers.h"
#include "runtime/calls.h"
#include "runtime/compiler.h"
#include "runtime/conversions.h"
#include "runtime/factory.h"
#include "runtime/object_operations.h"
#include "runtime/promise.h"
#include "runtime/waiting.h"

namespace i6 {
namespace {

using internal::Completion;
using ValueCompletion = Completion<internal::Value>;

ValueCompletion compile_and_run(internal::Isolate& isolate, internal::String* source, std::string_view name) {
  internal::JSFunction* script =
      TRY(compile_script(isolate, source, TRY(internal::String::from_utf8(isolate, name))));
  return internal::call(isolate, script, isolate.realm()->global_object.value());
}

}  // namespace

Isolate::Isolate(const Options& options) : engine_(new detail::Engine(*this, options)) {
  engine_->enter([this](internal::Isolate&) { return engine_->prepare_realm(); });
}

Isolate::~Isolate() { engine_->shut_down(); }

Result<Value> Isolate::run_script(std::string_view source, std::string_view name) {
  return engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    return compile_and_run(isolate, TRY(detail::decode_source(isolate, source, name)), name);
  });
}

Result<Value> Isolate::eval_value(const Value& source, std::string_view name) {
  return engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    return compile_and_run(isolate, TRY(to_flat_string(isolate, TRY(engine_->unwrap(source)))), name);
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
  engine_->enter([&](internal::Isolate& isolate) -> Completion<void> {
    internal::ValueList promises(isolate);
    internal::take_unhandled_rejections(isolate, promises);
    for (const internal::Value& promise : promises) {
      reasons.push_back(engine_->describe_rejection(promise.as<internal::JSPromise>(isolate)));
    }
    return {};
  });
  return reasons;
}

void Isolate::terminate() {
  if (engine_->isolate() != nullptr) engine_->isolate()->poll.request(internal::Interrupt::Terminate);
}

void Isolate::collect_garbage() {
  engine_->enter([](internal::Isolate& isolate) {
    isolate.collect(internal::Collection::Major, "the host's request");
    return Completion<void>();
  });
}

Value Isolate::global() {
  internal::Isolate* isolate = engine_->isolate();
  return isolate == nullptr ? Value() : engine_->wrap(isolate->realm()->global_object.value());
}

// The property starts as an accessor. Its getter and its setter each replace it with plain data.
Result<void> Isolate::set_lazily(std::string_view name, std::function<Result<Value>()> compute) {
  auto replace = [key = std::string(name), compute = std::move(compute)](const Call& call) -> Result<Value> {
    Value value = call.arguments.empty() ? I6_TRY(compute()) : call[0];
    I6_TRY(call.isolate.set(key, value));
    return value;
  };
  return engine_->enter([&](internal::Isolate& isolate) -> Completion<void> {
    const internal::Value function = TRY(detail::create_host_function(isolate, name, 0, std::move(replace)));
    TRY(define_own_property(
        isolate, isolate.realm()->global_object, TRY(detail::key_from_utf8(isolate, name)),
        {.getter = function, .setter = function, .enumerable = false, .configurable = true}));
    return {};
  });
}

Result<Value> Isolate::in_new_realm(const std::function<Result<Value>()>& body) {
  return engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    const internal::RealmScope scope(isolate, internal::Realm::create(isolate));
    TRY(engine_->prepare_realm());
    internal::JSFunction* function =
        TRY(detail::create_host_function(isolate, "", 0, [&](const Call&) { return body(); }));
    return internal::call(isolate, function, internal::Value::undefined());
  });
}

Result<Value> Isolate::make_string(std::string_view utf8) {
  return engine_->enter(
      [&](internal::Isolate& isolate) { return internal::String::from_utf8(isolate, utf8); });
}

Result<Value> Isolate::make_function(std::string_view name, uint16_t length, HostFunction function) {
  return engine_->enter([&](internal::Isolate& isolate) {
    return detail::create_host_function(isolate, name, length, std::move(function));
  });
}

Result<Value> Isolate::make_object() {
  return engine_->enter(
      [](internal::Isolate& isolate) -> ValueCompletion { return create_plain_object(isolate); });
}

Result<Value> Isolate::make_array(std::span<const Value> elements) {
  return engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    internal::ValueList list(isolate);
    for (const Value& element : elements) list.push_back(TRY(engine_->unwrap(element)));
    return create_array_from_list(isolate, list);
  });
}

Result<Value> Isolate::make_bytes(std::span<const uint8_t> bytes) {
  return engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    internal::JSTypedArray* array =
        TRY(create_typed_array(isolate, internal::ElementsKind::Uint8, bytes.size()));
    std::copy(bytes.begin(), bytes.end(), array->data.get());
    return array;
  });
}

Result<Value> Isolate::make_shared_buffer(const SharedMemory& memory) {
  return engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    return wrap_shared_store(isolate, static_cast<internal::BackingStore*>(memory.store_.get()));
  });
}

Result<Value> Isolate::make_undetectable() {
  return engine_->enter(
      [](internal::Isolate& isolate) -> ValueCompletion { return create_undetectable_object(isolate); });
}

}  // namespace i6
