// Values that the host creates.
#include <algorithm>

#include "api/engine.h"
#include "builtins/collections/collection.h"
#include "builtins/json/json.h"
#include "runtime/buffers/buffers.h"
#include "runtime/numbers/bigint.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6 {

using internal::Completion;
using ValueCompletion = Completion<internal::Value>;

Result<Value> Isolate::make_string(std::string_view utf8) {
  return engine_->enter(
      [&](internal::Isolate& isolate) { return internal::String::from_utf8(isolate, utf8); });
}

Result<Value> Isolate::make_bigint(int64_t integer) {
  return engine_->enter(
      [&](internal::Isolate& isolate) -> ValueCompletion { return bigint_from_int64(isolate, integer); });
}

Result<Value> Isolate::make_bigint(uint64_t integer) {
  return engine_->enter(
      [&](internal::Isolate& isolate) -> ValueCompletion { return bigint_from_uint64(isolate, integer); });
}

Result<Value> Isolate::make_function(std::string_view name, uint16_t length, HostFunction function) {
  return engine_->enter([&](internal::Isolate&) {
    return engine_->host_functions.bind({.name = name, .length = length}, std::move(function));
  });
}

Result<Value> Isolate::make_object(std::span<const Entry> properties) {
  return engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    internal::JSObject* object = create_plain_object(isolate);
    for (const Entry& property : properties) {
      TRY(isolate.check_stack());
      const internal::PropertyKey key = TRY(engine_->unwrap(Key(property.key)));
      const internal::Value value = TRY(engine_->unwrap(property.value));
      TRY(create_data_property(isolate, object, key, value));
      if (property.value.is_function()) engine_->host_functions.note_store(object, key, value);
    }
    return object;
  });
}

Result<Value> Isolate::make_map(std::span<const Entry> entries) {
  return engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    auto* map = internal::create_collection<internal::JSMap>(isolate);
    for (const Entry& entry : entries) {
      TRY(isolate.check_stack());
      const internal::Value key = TRY(engine_->unwrap(entry.key));
      const internal::Value value = TRY(engine_->unwrap(entry.value));
      TRY(insert_entry(isolate, map, key))[1] = value;
    }
    return map;
  });
}

Result<Value> Isolate::parse_json(std::string_view text) {
  return engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    return internal::parse_json(isolate, TRY(internal::String::from_utf8(isolate, text)));
  });
}

Result<Value> Isolate::make_buffer(std::span<uint8_t> bytes, std::shared_ptr<void> owner) {
  return engine_->enter(
      [&](internal::Isolate& isolate) { return borrow_array_buffer(isolate, bytes, std::move(owner)); });
}

Result<Value> Isolate::make_array(std::span<const Value> elements) {
  return engine_->enter([&](internal::Isolate& isolate) -> ValueCompletion {
    internal::ValueList list(isolate);
    TRY(engine_->unwrap_all(elements, list));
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
