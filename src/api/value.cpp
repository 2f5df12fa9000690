#include <cmath>

#include "api/engine.h"
#include "inspect/value_format.h"
#include "objects/map_log.h"
#include "runtime/buffers.h"
#include "runtime/calls.h"
#include "runtime/conversions.h"
#include "runtime/errors.h"
#include "runtime/number_text.h"
#include "runtime/object_operations.h"

namespace i6 {
namespace {

using detail::Engine;
using internal::Completion;

// Runs `body(isolate, internal value)` in the handle's isolate. `expected` names what the value should be,
// for the error if it is one that has no isolate.
template <typename Body>
auto enter_with(const Value& handle, const char* expected, Body body) {
  Engine* engine = Engine::of(handle);
  const auto run = [&](internal::Isolate& isolate) { return body(isolate, engine->unwrap(handle).value()); };
  if (engine != nullptr) return engine->enter(run);
  return decltype(engine->enter(run))(
      Error(handle.inspect() + " is not " + expected, Error::Type::TypeError));
}

const internal::JSPromise* promise_behind(const Value& handle) {
  Engine* engine = Engine::of(handle);
  if (engine == nullptr || engine->isolate() == nullptr) return nullptr;
  return engine->unwrap(handle).value().try_as<internal::JSPromise>(*engine->isolate());
}

}  // namespace

void Value::retain() { slot_ = engine_->copy_slot(slot_); }
void Value::release() { engine_->free_slot(slot_); }

Result<Isolate*> Value::owner() const {
  I6_TRY(
      enter_with(*this, "an object", [](internal::Isolate&, internal::Value) { return Completion<void>(); }));
  return &engine_->owner();
}

bool Value::to_boolean() const {
  if (engine_ == nullptr) return std::fabs(number_) > 0;
  return engine_->isolate() != nullptr &&
         internal::to_boolean(*engine_->isolate(), engine_->unwrap(*this).value());
}

Result<double> Value::to_number() const {
  if (engine_ == nullptr) return is_undefined() ? std::nan("") : number_;
  return enter_with(*this, "", internal::to_number);
}

Result<std::string> Value::to_string() const {
  switch (kind_) {
    case Kind::Undefined: return "undefined";
    case Kind::Null: return "null";
    case Kind::Boolean: return to_boolean() ? "true" : "false";
    case Kind::Number: return internal::format_number(number_);
    default: break;
  }
  std::string text;
  I6_TRY(enter_with(*this, "", [&](internal::Isolate& isolate, internal::Value value) -> Completion<void> {
    const auto* symbol = value.try_as<internal::Symbol>(isolate);
    text =
        TRY(symbol != nullptr ? symbol_descriptive_string(isolate, symbol) : to_flat_string(isolate, value))
            ->to_utf8();
    return {};
  }));
  return text;
}

std::string Value::inspect(const InspectOptions& options) const {
  const internal::FormatOptions format{.depth = options.depth, .colors = options.colors};
  switch (kind_) {
    case Kind::Undefined: return format_oddball(internal::Value::undefined(), format);
    case Kind::Null: return format_oddball(internal::Value::null(), format);
    case Kind::Boolean: return format_oddball(internal::Value::boolean(to_boolean()), format);
    case Kind::Number: return format_double(number_, format);
    default: break;
  }
  std::string text;
  const Result<void> outcome = enter_with(*this, "", [&](internal::Isolate& isolate, internal::Value value) {
    return format_value(isolate, value, format, text);
  });
  return outcome ? text : "[" + outcome.error().message() + "]";
}

Result<Value> Value::get(std::string_view name) const {
  return enter_with(*this, "an object",
                    [&](internal::Isolate& isolate, internal::Value base) -> Completion<internal::Value> {
                      return get_value(isolate, base, TRY(detail::key_from_utf8(isolate, name)));
                    });
}

Result<void> Value::store(std::string_view name, const Value& value, Store how) const {
  return enter_with(
      *this, "an object", [&](internal::Isolate& isolate, internal::Value base) -> Completion<void> {
        auto* object = base.try_as<internal::JSObject>(isolate);
        if (object == nullptr) return throw_type_error(isolate, internal::messages::not_an_object, base);
        const internal::PropertyKey key = TRY(detail::key_from_utf8(isolate, name));
        const internal::Value stored = TRY(engine_->unwrap(value));
        const internal::QuietMaps quiet(
            isolate);  // `--log-maps` is about the script's objects, not the host's.
        if (how == Store::Assign) {
          TRY(internal::set(isolate, object, key, stored));
        } else {
          TRY(define_own_property(isolate, object, key,
                                  internal::PropertyDescriptor::data(stored, internal::Attributes::Hidden)));
        }
        return {};
      });
}

Result<Value> Value::call(std::span<const Value> arguments, const Value& receiver) const {
  return enter_with(*this, "a function",
                    [&](internal::Isolate& isolate, internal::Value callee) -> Completion<internal::Value> {
                      internal::ValueList list(isolate);
                      for (const Value& argument : arguments) list.push_back(TRY(engine_->unwrap(argument)));
                      return call_with_list(isolate, callee, TRY(engine_->unwrap(receiver)), list);
                    });
}

bool Value::is_pending() const {
  const internal::JSPromise* promise = promise_behind(*this);
  return promise != nullptr && promise->is_pending();
}

Result<Value> Value::settled_value() const {
  const internal::JSPromise* promise = promise_behind(*this);
  if (promise == nullptr || promise->is_pending())
    return Engine::misuse("The value is not a settled promise");
  if (promise->state() == internal::JSPromise::State::Rejected) return engine_->describe_rejection(promise);
  return engine_->wrap(promise->result());
}

Result<std::span<uint8_t>> Value::bytes() const {
  constexpr const char* expected = "an ArrayBuffer or a view on one";
  return enter_with(
      *this, expected,
      [](internal::Isolate& isolate, internal::Value value) -> Completion<std::span<uint8_t>> {
        if (const auto* buffer = value.try_as<internal::JSArrayBuffer>(isolate); buffer != nullptr) {
          return std::span(buffer->data.get(), byte_length_of(buffer));
        }
        if (value.is<internal::JSTypedArray>(isolate) || value.is<internal::JSDataView>(isolate)) {
          return bytes_of(value.as<internal::JSArrayBufferView>(isolate));
        }
        return throw_type_error(isolate, "{} is not {}", value, +expected);
      });
}

Result<void> Value::detach() const {
  return enter_with(*this, "an ArrayBuffer",
                    [](internal::Isolate& isolate, internal::Value value) -> Completion<void> {
                      auto* buffer = value.try_as<internal::JSArrayBuffer>(isolate);
                      if (buffer == nullptr || buffer->is_shared)
                        return throw_type_error(isolate, "{} is not an ArrayBuffer", value);
                      if (!buffer->is_detached) detach_array_buffer(buffer);
                      return {};
                    });
}

Result<SharedMemory> Value::shared_memory() const {
  const auto find_store = [](internal::Isolate& isolate,
                             internal::Value value) -> Completion<internal::BackingStore*> {
    const auto* buffer = value.try_as<internal::JSArrayBuffer>(isolate);
    if (buffer == nullptr || !buffer->is_shared)
      return throw_type_error(isolate, "{} is not a SharedArrayBuffer", value);
    return buffer->store.get();
  };
  internal::BackingStore* store = I6_TRY(enter_with(*this, "a SharedArrayBuffer", find_store));
  store->retain();
  return SharedMemory(
      std::shared_ptr<internal::BackingStore>(store, [](internal::BackingStore* held) { held->release(); }));
}

}  // namespace i6
