#include <algorithm>

#include "base/system/system_memory.h"
#include "builtins/clone/clone.h"
#include "builtins/collections/collection.h"
#include "builtins/date/date.h"
#include "builtins/regexp/regexp_object.h"
#include "objects/long_work.h"
#include "runtime/buffers/buffer_transfer.h"
#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

struct ErrorKind {
  const char* name;
  Intrinsic prototype;
};

// An error of any other name becomes a plain Error.
constexpr ErrorKind error_kinds[] = {
    {"EvalError", Intrinsic::EvalErrorPrototype},           {"RangeError", Intrinsic::RangeErrorPrototype},
    {"ReferenceError", Intrinsic::ReferenceErrorPrototype}, {"SyntaxError", Intrinsic::SyntaxErrorPrototype},
    {"TypeError", Intrinsic::TypeErrorPrototype},           {"URIError", Intrinsic::UriErrorPrototype},
};

class Serializer {
 public:
  Serializer(Isolate& isolate, CloneHooks hooks, SerializedValue& output)
      : isolate_(isolate), hooks_(hooks), output_(output) {}
  Serializer(const Serializer&) = delete;
  Serializer& operator=(const Serializer&) = delete;
  ~Serializer() { isolate_.release_external(reserved_); }

  Completion<void> run(Value value, std::span<const Value> transfer) {
    numbers_ = create_collection<JSMap>(isolate_);
    for (const Value& buffer : transfer) {
      TRY(check_transferable(buffer));
      if (numbers_->find(isolate_, buffer) != nullptr) return refuse(buffer, "is in the transfer list twice");
      TRY(give_number(buffer));
    }
    TRY(write_value(value));
    // A getter may have detached one meanwhile.
    for (const Value& buffer : transfer) TRY(check_transferable(buffer));
    for (const Value& buffer : transfer)
      output_.transferred.emplace_back(TRY(take_store(isolate_, buffer.as<JSArrayBuffer>(isolate_))));
    return {};
  }

 private:
  Completion<void> refuse(Value value, const char* complaint = "could not be cloned") {
    const Value message = TRY(String::from_utf8(isolate_, describe(isolate_, value) + " " + complaint + "."));
    return isolate_.throw_value(hooks_.make_error.is_undefined()
                                    ? Value(create_error(isolate_, Intrinsic::ErrorPrototype, message))
                                    : TRY(call(isolate_, hooks_.make_error, Value::undefined(), message)));
  }

  Completion<void> check_transferable(Value value) {
    const auto* buffer = value.try_as<JSArrayBuffer>(isolate_);
    if (buffer == nullptr || buffer->is_shared) return refuse(value, "could not be transferred");
    return buffer->is_detached ? refuse(value, "is detached") : Completion<void>();
  }

  Completion<void> give_number(Value object) {
    const Value number = Value::smi(numbers_->size());
    const JSMap::Entry entry = TRY(numbers_->insert(isolate_, object));
    if (entry == nullptr) return throw_range_error(isolate_, "There are too many objects to clone");
    entry[1] = number;
    return {};
  }

  // One string can be written a million times, so the bytes count toward the heap limit.
  Completion<void> reserve(size_t extra) {
    constexpr size_t tags_and_lengths = 64;  // What may be written before the next call.
    const size_t needed = output_.bytes.size() + extra + tags_and_lengths;
    if (needed <= reserved_) return {};
    const size_t more = needed + (needed / 4) - reserved_;
    if (!isolate_.reserve_external(more)) return Thrown{};
    reserved_ += more;
    // A string would double by itself, which the count does not allow for.
    if (more > trivial_bytes) {
      if (!system_has_room(reserved_)) return fail_for_memory(isolate_);
      std::string larger;
      larger.reserve(reserved_);
      output_.bytes.swap(larger.append(output_.bytes));
    }
    return {};
  }

  template <typename... Parts>
  void write(const Parts&... parts) {
    (output_.bytes.append(reinterpret_cast<const char*>(&parts), sizeof(parts)), ...);
  }

  // The caller has reserved the room, since that may collect.
  Completion<void> write_run(const void* data, uint64_t size) {
    write(size);
    return in_chunks(isolate_, size, [&](size_t begin, size_t end) {
      output_.bytes.append(static_cast<const char*>(data) + begin, end - begin);
    });
  }

  Completion<void> write_value(Value value) {
    TRY(isolate_.check_stack());
    TRY(reserve(0));
    if (auto* object = value.try_as<JSObject>(isolate_)) return write_object(object);
    if (auto* string = value.try_as<String>(isolate_)) {
      TRY(string->flatten());
      const size_t size = size_t{string->length()} * (string->is_latin1() ? 1 : sizeof(char16_t));
      TRY(reserve(size));
      write(string->is_latin1() ? CloneTag::Latin1 : CloneTag::Utf16);
      TRY(write_run(string->text().data(), size));
    } else if (const auto* bigint = value.try_as<BigInt>(isolate_)) {
      const size_t size = bigint->length() * sizeof(uint64_t);
      TRY(reserve(size));
      write(CloneTag::BigInt, bigint->is_negative);
      TRY(write_run(bigint->limbs(), size));
    } else if (value.is<Symbol>(isolate_)) {
      return refuse(value);
    } else if (!value.is_smi() && is_number(isolate_, value)) {
      write(CloneTag::Number, number_value(isolate_, value));
    } else {
      write(CloneTag::Immediate, value.bits());
    }
    return {};
  }

  Completion<void> write_object(JSObject* object) {
    if (const JSMap::Entry known = numbers_->find(isolate_, object)) {
      write(CloneTag::Reference, known[1]->to_count());
      return {};
    }
    TRY(give_number(object));
    if (TRY(write_substitute(object))) return {};
    switch (object->type()) {
      case Type::Object:
      case Type::Arguments:
      case Type::MappedArguments: write(CloneTag::Object); return write_properties(object);
      case Type::Array: return write_array(static_cast<JSArray*>(object));
      case Type::Map: write(CloneTag::Map); return write_entries(static_cast<JSMap*>(object));
      case Type::Set: write(CloneTag::Set); return write_entries(static_cast<JSSet*>(object));
      case Type::PrimitiveWrapper:
        write(CloneTag::Wrapper);
        return write_value(static_cast<JSPrimitiveWrapper*>(object)->value);
      case Type::StringWrapper:
        write(CloneTag::Wrapper);
        return write_value(static_cast<JSStringWrapper*>(object)->value.value());
      case Type::Date: write(CloneTag::Date, static_cast<JSDate*>(object)->time.get()); return {};
      case Type::RegExp: {
        const RegExpPattern* pattern = static_cast<JSRegExp*>(object)->pattern;
        write(CloneTag::RegExp, pattern->flag_bits->to_count());
        return write_value(pattern->source.value());
      }
      case Type::Error: return write_error(object);
      case Type::ArrayBuffer: return write_buffer(static_cast<JSArrayBuffer*>(object));
      case Type::TypedArray:
      case Type::DataView: return write_view(static_cast<JSArrayBufferView*>(object));
      default: return refuse(object);
    }
  }

  // Classes that the host wrote in JavaScript look like any other from here, so the host is asked.
  Completion<bool> write_substitute(JSObject* object) {
    const bool is_instance = (object->type() == Type::Object || object->type() == Type::Error) &&
                             object->prototype() != isolate_.intrinsic(Intrinsic::ObjectPrototype);
    if (!is_instance || hooks_.substitute.is_undefined()) return false;
    const Value index = TRY(call(isolate_, hooks_.substitute, Value::undefined(), object));
    if (index.is_undefined()) return false;
    const uint32_t position = TRY(to_uint32(isolate_, index));
    write(CloneTag::Substitute, position);
    return true;
  }

  Completion<void> write_properties(JSObject* object) {
    ValueList keys(isolate_);
    TRY(own_keys(isolate_, object, keys));
    for (const Value& compact : keys) {
      const PropertyKey key = PropertyKey::from_compact(isolate_, compact);
      if (key.is_symbol(isolate_)) continue;
      const PropertyDescriptor property = TRY(get_own_property(isolate_, object, key));
      if (!property.is_enumerable()) continue;
      TRY(write_value(compact));
      TRY(write_value(property.is_accessor() ? TRY(get(isolate_, object, key)) : property.value));
    }
    write(CloneTag::End);
    return {};
  }

  // The length comes last, so that a packed array is read back by appending, and stays packed.
  Completion<void> write_array(JSArray* array) {
    const uint32_t length = array->length();
    write(CloneTag::Array);
    TRY(write_properties(array));
    write(length);
    return {};
  }

  // Getters may change the collection, so its entries are copied first.
  template <typename Collection>
  Completion<void> write_entries(const Collection* collection) {
    ValueList values(isolate_);
    auto cursor = CollectionCursor<Collection>::at_start_of(collection);
    while (const Field<Value>* entry = cursor.next()) {
      values.push_back(entry[0]);
      if constexpr (std::is_same_v<Collection, JSMap>) values.push_back(entry[1]);
    }
    for (const Value& value : values) TRY(write_value(value));
    write(CloneTag::End);
    return {};
  }

  Completion<void> write_error(JSObject* error) {
    Intrinsic prototype = Intrinsic::ErrorPrototype;
    if (auto* name = TRY(get(isolate_, error, names::name)).try_as<String>(isolate_)) {
      for (const ErrorKind& kind : error_kinds) {
        if (TRY(name->flatten()) == Text(kind.name)) prototype = kind.prototype;
      }
    }
    write(CloneTag::Error, prototype);
    const PropertyDescriptor message = TRY(get_own_property(isolate_, error, names::message));
    TRY(write_value(message.is_data() ? Value(TRY(to_string(isolate_, message.value))) : Value::undefined()));
    const Value stack = TRY(get(isolate_, error, names::stack));
    TRY(write_value(stack.is<String>(isolate_) ? stack : Value::undefined()));
    const PropertyDescriptor cause = TRY(get_own_property(isolate_, error, names::cause));
    write(cause.is_data());
    return cause.is_data() ? write_value(cause.value) : Completion<void>();
  }

  Completion<void> write_buffer(const JSArrayBuffer* buffer) {
    BackingStore* store = buffer->store.get();
    if (buffer->is_detached) return refuse(buffer, "is detached");
    if (buffer->is_shared) {
      write(CloneTag::SharedArrayBuffer, output_.shared.size());
      store->retain();
      output_.shared.emplace_back(store);
      return {};
    }
    TRY(reserve(store->byte_length()));
    write(CloneTag::ArrayBuffer, buffer->is_resizable, store->max_byte_length());
    TRY(write_run(store->data(), store->byte_length()));
    keep_alive(buffer);
    return {};
  }

  Completion<void> write_view(const JSArrayBufferView* view) {
    if (is_out_of_bounds(view)) return refuse(view, "is detached or out of bounds");
    write(view->type() == Type::DataView ? CloneTag::DataView : CloneTag::TypedArray, view->elements_kind(),
          view->byte_offset.get(), view->tracks_length, view->fixed_length.get());
    return write_value(view->buffer.value());
  }

  Isolate& isolate_;
  CloneHooks hooks_;
  SerializedValue& output_;
  JSMap* numbers_ = nullptr;  // By object.
  size_t reserved_ = 0;
};

}  // namespace

Completion<void> serialize(Isolate& isolate, Value value, std::span<const Value> transfer, CloneHooks hooks,
                           SerializedValue& serialized) {
  return Serializer(isolate, hooks, serialized).run(value, transfer);
}

}  // namespace i6::internal
