// Properties, iteration and calls, from the host.
#include "api/conversion.h"
#include "api/handles.h"
#include "builtins/object/enumeration.h"
#include "objects/collections.h"
#include "objects/map_log.h"
#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/iteration.h"
#include "runtime/properties/object_operations.h"

namespace i6 {
namespace {

using detail::Engine;
using detail::enter_with;
using internal::Completion;
using internal::JSObject;
using ValueCompletion = Completion<internal::Value>;

// Runs `body(isolate, JSObject*)`.
template <typename Body>
auto enter_with_object(const Value& handle, Body body) {
  return enter_with(
      handle, "an object",
      [&](internal::Isolate& isolate, internal::Value value) -> decltype(body(isolate, nullptr)) {
        auto* object = value.try_as<JSObject>(isolate);
        if (object == nullptr) return throw_type_error(isolate, internal::messages::not_an_object, value);
        return body(isolate, object);
      });
}

ValueCompletion call_with_many(Engine& engine, internal::Value callee, const Value& receiver,
                               std::span<const Value> arguments) {
  internal::ValueList list(*engine.isolate());
  TRY(engine.unwrap_all(arguments, list));
  return call_with_list(*engine.isolate(), callee, TRY(engine.unwrap(receiver)), list);
}

}  // namespace

Result<Value> Value::load(const Key& key) const {
  return enter_with(*this, "an object",
                    [&](internal::Isolate& isolate, internal::Value base) -> ValueCompletion {
                      return get_value(isolate, base, TRY(engine_->unwrap(key)));
                    });
}

Result<void> Value::store(const Key& key, const Value& value, Store how) const {
  return enter_with_object(*this, [&](internal::Isolate& isolate, JSObject* object) -> Completion<void> {
    const internal::PropertyKey name = TRY(engine_->unwrap(key));
    const internal::Value stored = TRY(engine_->unwrap(value));
    // `--log-maps` is about the script's objects, not the host's.
    const internal::MapLogPause pause(isolate);
    if (how == Store::Assign) {
      TRY(internal::set(isolate, object, name, stored));
    } else {
      TRY(define_own_property(
          isolate, object, name,
          internal::PropertyDescriptor::data(stored, internal::Attributes::NonEnumerable)));
    }
    if (value.is_object()) engine_->host_functions.note_store(object, name, stored);
    return {};
  });
}

Result<bool> Value::has(const Key& key) const {
  return enter_with_object(*this, [&](internal::Isolate& isolate, JSObject* object) -> Completion<bool> {
    return has_property(isolate, object, TRY(engine_->unwrap(key)));
  });
}

Result<void> Value::remove(const Key& key) const {
  return enter_with_object(*this, [&](internal::Isolate& isolate, JSObject* object) -> Completion<void> {
    TRY(delete_property(isolate, object, TRY(engine_->unwrap(key))));
    return {};
  });
}

Result<std::vector<Entry>> Value::entries() const {
  std::vector<Entry> entries;
  I6_TRY(enter_with_object(*this, [&](internal::Isolate& isolate, JSObject* object) -> Completion<void> {
    detail::Conversion conversion(*engine_);
    const auto add = [&](internal::Value key, internal::Value value) {
      entries.push_back({engine_->wrap(key), engine_->wrap(value)});
      return charge_copy(*engine_, sizeof(Entry));
    };
    const auto* map = internal::Value(object).try_as<internal::JSMap>(isolate);
    if (map == nullptr) {
      return for_each_enumerable(isolate, object, internal::KeyFilter::Strings,
                                 [&](internal::PropertyKey key, internal::Value value) {
                                   return add(key.to_value(isolate), value);
                                 });
    }
    auto cursor = internal::CollectionCursor<internal::JSMap>::at_start_of(map);
    while (const internal::JSMap::Entry entry = cursor.next()) TRY(add(entry[0], entry[1]));
    return {};
  }));
  return entries;
}

Result<void> Value::for_each(const std::function<Result<void>(const Value&)>& visit,
                             size_t bytes_kept) const {
  return enter_with(
      *this, "iterable", [&](internal::Isolate& isolate, internal::Value iterable) -> Completion<void> {
        TRY(isolate.check_stack());
        std::optional<detail::Conversion> conversion;
        if (bytes_kept != 0) conversion.emplace(*engine_);
        return iterate(isolate, TRY(get_iterator(isolate, iterable)),
                       [&](internal::Value element) -> Completion<void> {
                         TRY(conversion ? charge_copy(*engine_, bytes_kept) : engine_->check_limits());
                         return engine_->check(engine_->call_host(visit, engine_->wrap(element)));
                       });
      });
}

Result<Value> Value::apply(std::span<const Value> arguments, const Value& receiver) const {
  constexpr size_t few = 7;
  if (I6_UNLIKELY(arguments.size() > few || !is_function())) {
    return enter_with(*this, "a function", [&](internal::Isolate& /*isolate*/, internal::Value callee) {
      return call_with_many(*engine_, callee, receiver, arguments);
    });
  }
  // Captured whole, the span would be stored in halves and loaded at once, which stalls the processor.
  return engine_->enter([first = arguments.data(), this, count = arguments.size(), &receiver](
                            internal::Isolate& isolate) __attribute__((always_inline)) -> ValueCompletion {
    Engine& engine = *engine_;
    const std::span<const Value> handles(first, count);
    internal::Value values[few + 1];
    values[0] = TRY(engine.unwrap(receiver));
    internal::Value* next = values + 1;
    for (const Value& handle : handles) *next++ = TRY(engine.unwrap(handle));
    return invoke_callable(isolate, engine.unwrap(*this).value().as<internal::JSCallable>(isolate), values,
                           static_cast<uint32_t>(handles.size()));
  });
}

Result<Value> Value::construct_with(std::span<const Value> arguments) const {
  return enter_with(*this, "a constructor",
                    [&](internal::Isolate& isolate, internal::Value callee) -> ValueCompletion {
                      internal::ValueList list(isolate);
                      TRY(engine_->unwrap_all(arguments, list));
                      return construct_with_list(isolate, callee, list);
                    });
}

Error Value::not_a_method(const Key& key) {
  const std::string name = key.index              ? Value(*key.index).inspect()
                           : key.value != nullptr ? key.value->inspect()
                                                  : std::string(key.name);
  return Error("The property " + name + " is not a function", Error::Type::TypeError);
}

}  // namespace i6
