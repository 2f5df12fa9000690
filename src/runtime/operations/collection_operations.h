// The methods of a Map's or Set's storage, for any key and with their errors.
#pragma once

#include "objects/collections.h"
#include "runtime/errors/errors.h"

namespace i6::internal {

template <typename Collection>
inline constexpr const char* collection_name = Collection::own_type == Type::Map ? "Map" : "Set";

template <typename Collection>
I6_INLINE Completion<Field<Value>*> find_entry(Isolate& isolate, const Collection* collection, Value key) {
  TRY(CollectionKey::prepare(isolate, key));
  return collection->find(isolate, key);
}

template <typename Collection>
I6_INLINE Completion<Field<Value>*> insert_entry(Isolate& isolate, Collection* collection, Value key) {
  TRY(CollectionKey::prepare(isolate, key));
  Field<Value>* entry = TRY(collection->insert(isolate, key));
  if (I6_UNLIKELY(entry == nullptr))
    return throw_range_error(isolate, "{} maximum size exceeded", collection_name<Collection>);
  return entry;
}

template <typename Collection>
Completion<bool> remove_entry(Isolate& isolate, Collection* collection, Value key) {
  TRY(CollectionKey::prepare(isolate, key));
  return collection->remove(isolate, key);
}

}  // namespace i6::internal
