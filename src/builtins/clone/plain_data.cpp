// The fast path of a structured clone within one isolate.
#include "builtins/array/fast_elements.h"
#include "builtins/clone/clone.h"
#include "builtins/collections/collection.h"
#include "builtins/date/date.h"
#include "objects/long_work.h"
#include "runtime/realms/factory.h"

namespace i6::internal {
namespace {

// Each object gets an empty copy when it is first met, which is filled in later. So nothing recurses.
class PlainDataCopier {
 public:
  explicit PlainDataCopier(Isolate& isolate) : isolate_(isolate) {}

  Completion<Value> run(JSObject* root) {
    root_ = root;
    root_copy_ = TRY(create_empty_copy(root));
    if (root_copy_ != nullptr) TRY(fill(root_copy_, root));
    if (copies_ != nullptr) {
      auto cursor = CollectionCursor<JSMap>::at_start_of(copies_);
      while (const Field<Value>* entry = is_plain_ ? cursor.next() : nullptr) {
        TRY(fill(entry[1]->as<JSObject>(isolate_), entry[0]->as<JSObject>(isolate_)));
        TRY(isolate_.check_stack());
      }
    }
    return is_plain_ ? Value(root_copy_) : Value::undefined();
  }

 private:
  I6_INLINE Completion<Value> copy_of(Value value) {
    if (auto* object = value.try_as<JSObject>(isolate_)) return copy_of_object(object);
    if (value.is<Symbol>(isolate_)) is_plain_ = false;
    return value;
  }

  // Once something is not plain, each object stands for itself until the copying has stopped.
  Completion<Value> copy_of_object(JSObject* object) {
    if (object == root_) return root_copy_;
    if (!is_plain_) return object;
    if (copies_ == nullptr) copies_ = create_collection<JSMap>(isolate_);
    if (const JSMap::Entry known = copies_->find(isolate_, object)) return known[1].get();
    TRY(isolate_.check_stack());
    const JSObject* copy = TRY(create_empty_copy(object));
    const JSMap::Entry entry = copy != nullptr ? TRY(copies_->insert(isolate_, object)) : nullptr;
    is_plain_ = entry != nullptr;
    if (!is_plain_) return object;
    entry[1] = copy;
    return copy;
  }

  // Whether a clone of such an object, which has no elements, would have the very same map.
  bool is_map_of_record(const Map* map) {
    if (map == last_record_map_) return true;
    constexpr auto unusual =
        static_cast<Map::Flag>(Map::IsDictionary | Map::IsWatched | Map::IsNotExtensible);
    if (map->is(unusual) || map->prototype != isolate_.intrinsic(Intrinsic::ObjectPrototype)) return false;
    for (uint32_t index = 0; index < map->field_count; ++index) {
      const bool is_ordinary = map->details_at(index).attributes == Attributes::All;
      if (!is_ordinary || !map->key_at(index).is<String>(isolate_)) return false;
    }
    last_record_map_ = map;
    return true;
  }

  // Null if the object is not plain. A copy has the map of its original, so it suits any field that that
  // does.
  Completion<JSObject*> create_empty_copy(JSObject* object) {
    object->migrate_if_deprecated();
    JSObject* copy = TRY(create_object_like(object));
    is_plain_ = copy != nullptr && copy->map() == object->map();
    return is_plain_ ? copy : nullptr;
  }

  I6_INLINE Completion<JSObject*> create_object_like(const JSObject* object) {
    switch (object->type()) {
      case Type::Object: {
        if (object->elements->length() != 0 || !is_map_of_record(object->map())) break;
        JSObject* copy = JSObject::create(isolate_, object->map());
        copy->reserve_fields(copy->map());
        return copy;
      }
      case Type::Array: {
        const ElementsKind kind = object->elements_kind();
        if (!is_fast(kind)) break;
        return allocate_fast_array(isolate_, kind, object->fast_extent());
      }
      case Type::Map: return create_collection<JSMap>(isolate_);
      case Type::Set: return create_collection<JSSet>(isolate_);
      case Type::Date: return create_object<JSDate>(isolate_, Intrinsic::DatePrototype);
      default: break;
    }
    return static_cast<JSObject*>(nullptr);
  }

  Completion<void> fill(JSObject* copy, const JSObject* original) {
    I6_ASSERT(copy->map() == original->map());
    switch (original->type()) {
      case Type::Array:
        return fill_elements(static_cast<JSArray*>(copy), static_cast<const JSArray*>(original));
      case Type::Map: return fill_entries(static_cast<JSMap*>(copy), static_cast<const JSMap*>(original));
      case Type::Set: return fill_entries(static_cast<JSSet*>(copy), static_cast<const JSSet*>(original));
      case Type::Date:
        static_cast<JSDate*>(copy)->time = static_cast<const JSDate*>(original)->time.get();
        return {};
      default: return fill_fields(copy, original);
    }
  }

  Completion<void> fill_fields(JSObject* copy, const JSObject* original) {
    const Map* map = original->map();
    for (uint32_t index = 0; index < map->field_count; ++index) {
      const Value value = TRY(copy_of(original->read_field(index)));
      JSObject::store_in_field(copy->field_at(map, index), map->details_at(index).representation, value);
    }
    return {};
  }

  Completion<void> fill_elements(const JSArray* copy, const JSArray* original) {
    const uint32_t length = original->fast_length();
    const ElementsKind kind = original->elements_kind();
    if (holds_smis(kind) || holds_doubles(kind)) return copy_fast_elements(copy, 0, original, 0, length);
    for (uint32_t index = 0; index < length && is_plain_; ++index) {
      store_fast_element(copy, index, TRY(copy_of(original->tagged_elements()->get(index))));
      if (index % chunk_length == 0) TRY(check_stop(isolate_));
    }
    return {};
  }

  template <typename Collection>
  Completion<void> fill_entries(Collection* copy, const Collection* original) {
    constexpr uint32_t value_word = CollectionTraits<Collection>::value_word;
    auto cursor = CollectionCursor<Collection>::at_start_of(original);
    while (const Field<Value>* entry = is_plain_ ? cursor.next() : nullptr) {
      const Value original_value = entry[value_word];
      const Value key = TRY(copy_of(entry[0]));
      const Value value = TRY(copy_of(original_value));
      TRY(insert_entry(isolate_, copy, key))[value_word] = value;
      TRY(check_stop(isolate_));
    }
    return {};
  }

  Isolate& isolate_;
  bool is_plain_ = true;
  // A small value has no other object, and so needs no table.
  JSObject* root_ = nullptr;
  JSObject* root_copy_ = nullptr;
  JSMap* copies_ = nullptr;  // By original, in the order in which they are filled.
  const Map* last_record_map_ = nullptr;
};

}  // namespace

Completion<Value> copy_plain_data(Isolate& isolate, Value value) {
  if (auto* object = value.try_as<JSObject>(isolate)) return PlainDataCopier(isolate).run(object);
  return value.is<Symbol>(isolate) ? Value::undefined() : value;
}

}  // namespace i6::internal
