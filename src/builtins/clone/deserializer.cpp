#include <algorithm>
#include <cstring>
#include <utility>

#include "builtins/clone/clone.h"
#include "builtins/collections/collection.h"
#include "builtins/date/date.h"
#include "builtins/regexp/regexp_object.h"
#include "objects/long_work.h"
#include "runtime/buffers/buffer_transfer.h"
#include "runtime/errors/errors.h"
#include "runtime/errors/stack_trace.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

class Deserializer {
 public:
  Deserializer(Isolate& isolate, const SerializedValue& input, Value substitutes)
      : isolate_(isolate), input_(input), rest_(input.bytes), substitutes_(substitutes) {}

  Completion<Value> run() {
    objects_ = create_array(isolate_);
    for (const SerializedValue::Store& store : input_.transferred)
      TRY(objects_->push(TRY(wrap_taken_store(isolate_, store.get()))));
    return read_value();
  }

 private:
  template <typename T>
  T read() {
    T part;
    std::memcpy(&part, rest_.data(), sizeof(part));
    rest_.remove_prefix(sizeof(part));
    return part;
  }

  std::string_view read_run() {
    const auto size = read<uint64_t>();
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  bool accept_end() {
    const bool is_end = static_cast<CloneTag>(rest_.front()) == CloneTag::End;
    if (is_end) rest_.remove_prefix(1);
    return is_end;
  }

  // An object gets its number before its parts are read, as they may refer to it.
  template <typename T>
  Completion<T*> numbered(T* object) {
    TRY(objects_->push(object));
    return object;
  }

  Completion<Value> read_value() {
    TRY(isolate_.check_stack());
    switch (const auto tag = read<CloneTag>()) {
      case CloneTag::Immediate: return Value::from_bits(read<uint32_t>());
      case CloneTag::Number: return make_number(isolate_, read<double>());
      case CloneTag::BigInt: return read_bigint();
      case CloneTag::Latin1: return read_string<uint8_t>();
      case CloneTag::Utf16: return read_string<char16_t>();
      case CloneTag::Reference: return objects_->fast_element(read<uint32_t>());
      case CloneTag::Substitute: {
        const Value object =
            TRY(get_value(isolate_, substitutes_, PropertyKey::from_integer(isolate_, read<uint32_t>())));
        TRY(objects_->push(object));
        return object;
      }
      case CloneTag::Object: return read_properties(TRY(numbered(create_plain_object(isolate_))));
      case CloneTag::Array: {
        JSArray* array = TRY(numbered(create_array(isolate_)));
        TRY(read_properties(array));
        if (const auto length = read<uint32_t>(); length != array->length()) TRY(array->set_length(length));
        return array;
      }
      case CloneTag::Map: return read_entries<JSMap>();
      case CloneTag::Set: return read_entries<JSSet>();
      case CloneTag::Wrapper: return TRY(numbered(TRY(to_object(isolate_, TRY(read_value())))));
      case CloneTag::Date: {
        auto* date = create_object<JSDate>(isolate_, Intrinsic::DatePrototype);
        date->time = read<double>();
        return TRY(numbered(date));
      }
      case CloneTag::RegExp: return read_regexp();
      case CloneTag::Error: return read_error();
      case CloneTag::ArrayBuffer: return read_buffer();
      case CloneTag::SharedArrayBuffer:
        return TRY(numbered(wrap_shared_store(isolate_, input_.shared[read<size_t>()].get())));
      default: return read_view(tag);
    }
  }

  template <typename Unit>
  Completion<Value> read_string() {
    const std::string_view run = read_run();
    if (run.empty()) return String::intern(isolate_, Text());
    String* string = TRY(String::allocate<Unit>(isolate_, run.size() / sizeof(Unit)));
    TRY(move_in_chunks(isolate_, string->units<Unit>(), run.data(), run.size()));
    return string;
  }

  Completion<Value> read_bigint() {
    const auto is_negative = read<uint32_t>();
    const std::string_view limbs = read_run();
    BigInt* bigint = TRY(BigInt::allocate(isolate_, limbs.size() / sizeof(uint64_t)));
    bigint->is_negative = is_negative;
    std::memcpy(static_cast<void*>(bigint->limbs()), limbs.data(), limbs.size());
    return bigint;
  }

  Completion<Value> read_properties(JSObject* object) {
    while (!accept_end()) {
      const PropertyKey key = TRY(to_property_key(isolate_, TRY(read_value())));
      TRY(create_data_property(isolate_, object, key, TRY(read_value())));
    }
    return object;
  }

  template <typename Collection>
  Completion<Value> read_entries() {
    auto* collection = create_collection<Collection>(isolate_);
    TRY(numbered(collection));
    while (!accept_end()) {
      const Value key = TRY(read_value());
      if constexpr (std::is_same_v<Collection, JSMap>) {
        const Value value = TRY(read_value());
        TRY(insert_entry(isolate_, collection, key))[1] = value;
      } else {
        TRY(insert_entry(isolate_, collection, key));
      }
    }
    return collection;
  }

  Completion<Value> read_regexp() {
    const RegExpFlags flags(read<uint32_t>());
    auto* source = TRY(read_value()).as<String>(isolate_);
    return TRY(numbered(
        create_regexp_object(isolate_, TRY(RegExpPattern::find_or_create(isolate_, source, flags)))));
  }

  Completion<Value> read_error() {
    const auto prototype = read<Intrinsic>();
    JSObject* error = TRY(numbered(create_error(isolate_, prototype, TRY(read_value()))));
    set_error_stack(error, TRY(read_value()));
    if (read<bool>()) error->add_named(names::cause, TRY(read_value()), Attributes::NonEnumerable);
    return error;
  }

  Completion<Value> read_buffer() {
    const bool is_resizable = read<bool>();
    const uint64_t maximum = read<size_t>();
    const std::string_view bytes = read_run();
    JSArrayBuffer* buffer = TRY(
        create_array_buffer(isolate_, bytes.size(), is_resizable ? std::optional(maximum) : std::nullopt));
    TRY(move_in_chunks(isolate_, buffer->data, bytes.data(), bytes.size()));
    return TRY(numbered(buffer));
  }

  Completion<Value> read_view(CloneTag tag) {
    const auto kind = read<ElementsKind>();
    const auto offset = read<uint64_t>();
    const bool tracks_length = read<bool>();
    const auto length = read<uint64_t>();
    // The view is numbered before its buffer, but cannot exist without it.
    const uint32_t number = objects_->length();
    TRY(objects_->push(Value::undefined()));
    auto* buffer = TRY(read_value()).as<JSArrayBuffer>(isolate_);
    JSArrayBufferView* view = nullptr;
    if (tag == CloneTag::DataView) {
      view = create_object<JSDataView>(isolate_, Intrinsic::DataViewPrototype);
    } else {
      view = TRY(allocate_typed_array(isolate_, kind));
    }
    attach_view(view, buffer, offset, tracks_length ? std::nullopt : std::optional(length));
    TRY(set(isolate_, objects_, PropertyKey::from_index(number), view));
    return view;
  }

  Isolate& isolate_;
  const SerializedValue& input_;
  std::string_view rest_;
  Value substitutes_;
  JSArray* objects_ = nullptr;  // By number.
};

}  // namespace

Completion<Value> deserialize(Isolate& isolate, const SerializedValue& serialized, Value substitutes) {
  return Deserializer(isolate, serialized, substitutes).run();
}

}  // namespace i6::internal
