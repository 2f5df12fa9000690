#include "runtime/async/disposal.h"

#include "runtime/async/promise.h"
#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal {
namespace {

enum class Disposal : uint8_t {
  Sync,
  Async,
  SyncForAsync,  // `await using` of an object that has only @@dispose, whose result must not be awaited.
  OnlyAwait,     // `await using` of null or undefined.
};

struct Resource : Record {
  Field<Resource> earlier;
  Field<Value> disposal_word;
  Field<Value> method;
  Field<Value> receiver;
  Field<Value> argument;  // Or the hole.

  Disposal disposal() const { return static_cast<Disposal>(disposal_word->to_smi()); }
};

// The specification's needsAwait and hasAwaited. One await is enough for all of a scope's null resources.
enum class Awaiting : uint8_t { NotNeeded, Needed, Done };

struct ResourceStack : Record {
  Field<Resource> latest;
  Field<Value> error;  // Or the hole.
  Field<Value> awaiting_word;

  Awaiting awaiting() const { return static_cast<Awaiting>(awaiting_word->to_smi()); }
  void set_awaiting(Awaiting awaiting) { awaiting_word = Value::smi(static_cast<int32_t>(awaiting)); }
};

void push(Isolate& isolate, Value stack, Disposal disposal, Value method, Value receiver,
          Value argument = Value::hole()) {
  auto* resources = stack.as<ResourceStack>(isolate);
  auto* resource = Record::create<Resource>(isolate);
  resource->earlier = resources->latest.get();
  resource->disposal_word = Value::smi(static_cast<int32_t>(disposal));
  resource->method = method;
  resource->receiver = receiver;
  resource->argument = argument;
  resources->latest = resource;
}

Completion<void> require_object(Isolate& isolate, Value value) {
  if (value.is<JSObject>(isolate)) return {};
  return throw_type_error(isolate, "An object is expected with `using` declarations");
}

// Returns what to await, or the hole.
Completion<Value> dispose(Isolate& isolate, const Resource* resource) {
  const Completion<Value> outcome =
      resource->argument->is_hole()
          ? call(isolate, resource->method, resource->receiver)
          : call(isolate, resource->method, resource->receiver, resource->argument.get());
  if (resource->disposal() != Disposal::SyncForAsync) {
    const Value result = TRY(outcome);
    return resource->disposal() == Disposal::Async ? result : Value::hole();
  }
  if (!outcome.threw()) return Value::undefined();
  JSPromise* rejection = create_promise(isolate);
  TRY(reject_with_exception(isolate, rejection));
  return rejection;
}

}  // namespace

Completion<Value> create_resource_stack(Isolate& isolate) {
  auto* stack = Record::create<ResourceStack>(isolate);
  stack->error.initialize(Value::hole());
  return stack;
}

Completion<Value> add_resource(Isolate& isolate, Value stack, Value value) {
  if (value.is_nullish()) return value;
  TRY(require_object(isolate, value));
  const Value method = TRY(get_method(isolate, value, symbols::dispose));
  if (method.is_undefined()) return throw_type_error(isolate, messages::not_a_function, symbols::dispose);
  push(isolate, stack, Disposal::Sync, method, value);
  return value;
}

Completion<Value> add_async_resource(Isolate& isolate, Value stack, Value value) {
  if (value.is_nullish()) {
    push(isolate, stack, Disposal::OnlyAwait, Value::undefined(), Value::undefined());
    return value;
  }
  TRY(require_object(isolate, value));
  Disposal disposal = Disposal::Async;
  Value method = TRY(get_method(isolate, value, symbols::async_dispose));
  if (method.is_undefined()) {
    disposal = Disposal::SyncForAsync;
    method = TRY(get_method(isolate, value, symbols::dispose));
  }
  if (method.is_undefined()) return throw_type_error(isolate, messages::not_a_function, symbols::dispose);
  push(isolate, stack, disposal, method, value);
  return value;
}

void add_disposal_callback(Isolate& isolate, Value stack, Value callback, Value argument, DisposalHint hint) {
  push(isolate, stack, hint == DisposalHint::Sync ? Disposal::Sync : Disposal::Async, callback,
       Value::undefined(), argument);
}

Completion<Value> record_disposal_error(Isolate& isolate, Value stack, Value error) {
  auto* resources = stack.as<ResourceStack>(isolate);
  if (!resources->error->is_hole()) {
    const String* message = String::create(isolate, Text("An error was suppressed during disposal"));
    JSObject* both = create_error(isolate, Intrinsic::SuppressedErrorPrototype, message);
    both->add_named(names::error, error, Attributes::NonEnumerable);
    both->add_named(names::suppressed, resources->error, Attributes::NonEnumerable);
    error = both;
  }
  resources->error = error;
  return Value::undefined();
}

Completion<Value> dispose_resources(Isolate& isolate, Value stack) {
  auto* resources = stack.as<ResourceStack>(isolate);
  while (const Resource* resource = resources->latest) {
    if (resource->disposal() == Disposal::Sync && resources->awaiting() == Awaiting::Needed) break;
    resources->latest = resource->earlier.get();
    if (resource->disposal() == Disposal::OnlyAwait) {
      if (resources->awaiting() == Awaiting::NotNeeded) resources->set_awaiting(Awaiting::Needed);
      continue;
    }
    const Completion<Value> outcome = dispose(isolate, resource);
    if (outcome.threw()) {
      TRY(record_disposal_error(isolate, stack, TRY(isolate.catch_exception())));
    } else if (!outcome.value().is_hole()) {
      resources->set_awaiting(Awaiting::Done);
      return outcome;
    }
  }
  if (resources->awaiting() == Awaiting::Needed) {
    resources->set_awaiting(Awaiting::NotNeeded);
    return Value::undefined();
  }
  if (resources->error->is_hole()) return Value::hole();
  return isolate.rethrow(resources->error);
}

}  // namespace i6::internal
