// The keyed collections (ECMA-262, 24). Their storage is in objects/collections.h and objects/weak_table.h.
//
// Map and Set differ in little but the width of an entry, so the methods that both have are written once,
// here, as templates. The same goes for the loop with which all four constructors fill a new collection.
#pragma once

#include "builtins/builtin.h"
#include "runtime/operations/collection_operations.h"
#include "runtime/operations/iteration.h"

namespace i6::internal {

template <typename Collection>
struct CollectionTraits;

template <>
struct CollectionTraits<JSMap> {
  using Iterator = JSMapIterator;
  static constexpr uint32_t value_word = 1;
  static constexpr Intrinsic prototype = Intrinsic::MapPrototype;
  static constexpr Intrinsic iterator_prototype = Intrinsic::MapIteratorPrototype;
  static constexpr Protector iterator_protector = Protector::MapIterator;
  static constexpr Protector next_protector = Protector::MapIteratorNext;
};

template <>
struct CollectionTraits<JSSet> {
  using Iterator = JSSetIterator;
  static constexpr uint32_t value_word = 0;
  static constexpr Intrinsic prototype = Intrinsic::SetPrototype;
  static constexpr Intrinsic iterator_prototype = Intrinsic::SetIteratorPrototype;
  static constexpr Protector iterator_protector = Protector::SetIterator;
  static constexpr Protector next_protector = Protector::SetIteratorNext;
};

// RequireInternalSlot on `this`. `method_name` is for the message: "get".
template <typename Collection>
I6_INLINE Completion<Collection*> this_collection(Isolate& isolate, const Arguments& arguments,
                                                  const char* method_name) {
  const Value receiver = arguments.receiver();
  if (I6_LIKELY(receiver.is<Collection>(isolate))) return receiver.as<Collection>(isolate);
  return throw_type_error(isolate, "Method {}.prototype.{} called on incompatible receiver {}",
                          collection_name<Collection>, method_name, receiver);
}

template <typename Collection>
Collection* create_collection(Isolate& isolate) {
  auto* collection = create_object<Collection>(isolate, CollectionTraits<Collection>::prototype);
  collection->table = Collection::Table::create(isolate);
  return collection;
}

// Whether the value is a collection whose iteration nobody can observe.
template <typename Collection>
bool is_plainly_iterable(Isolate& isolate, Value value) {
  using Traits = CollectionTraits<Collection>;
  Realm* realm = isolate.realm();
  return value.is<Collection>(isolate) &&
         value.as<JSObject>(isolate)->map() ==
             realm->instance_map(Traits::prototype, instance_spec<Collection>()) &&
         realm->is_intact(Traits::iterator_protector) && realm->is_intact(Traits::next_protector);
}

// The `set` or `add` with which a constructor fills the collection.
Completion<Value> get_adder(Isolate& isolate, JSObject* collection, StaticName name);
// AddEntriesFromIterable, and its like for sets.
Completion<void> add_entries_from_iterable(Isolate& isolate, JSObject* target, Value iterable, Value adder);
Completion<void> add_values_from_iterable(Isolate& isolate, JSObject* target, Value iterable, Value adder);

template <typename Collection>
Completion<Value> collection_has(Isolate& isolate, const Arguments& arguments) {
  const auto* collection = TRY(this_collection<Collection>(isolate, arguments, "has"));
  return Value::boolean(TRY(find_entry(isolate, collection, arguments[0])) != nullptr);
}

template <typename Collection>
Completion<Value> collection_delete(Isolate& isolate, const Arguments& arguments) {
  auto* collection = TRY(this_collection<Collection>(isolate, arguments, "delete"));
  return Value::boolean(TRY(remove_entry(isolate, collection, arguments[0])));
}

template <typename Collection>
Completion<Value> collection_clear(Isolate& isolate, const Arguments& arguments) {
  TRY(this_collection<Collection>(isolate, arguments, "clear"))->clear();
  return Value::undefined();
}

template <typename Collection>
Completion<Value> collection_size(Isolate& isolate, const Arguments& arguments) {
  const char* name = std::is_same_v<Collection, JSMap> ? "get Map.prototype.size" : "get Set.prototype.size";
  return Value::smi(TRY(receiver_as<Collection>(isolate, arguments, name))->size());
}

template <typename Collection>
Completion<Value> collection_for_each(Isolate& isolate, const Arguments& arguments) {
  const auto* collection = TRY(this_collection<Collection>(isolate, arguments, "forEach"));
  const JSCallable* callback = TRY(require_callable(isolate, arguments[0]));
  auto cursor = CollectionCursor<Collection>::at_start_of(collection);
  while (const Field<Value>* entry = cursor.next()) {
    TRY(call(isolate, callback, arguments[1], entry[CollectionTraits<Collection>::value_word].get(),
             entry[0].get(), collection));
  }
  return Value::undefined();
}

// `keys`, `values` and `entries`.
template <typename Collection, IterationKind Kind>
Completion<Value> collection_iterator(Isolate& isolate, const Arguments& arguments) {
  using Traits = CollectionTraits<Collection>;
  constexpr const char* method_names[] = {"keys", "values", "entries"};
  const auto* collection =
      TRY(this_collection<Collection>(isolate, arguments, method_names[static_cast<size_t>(Kind)]));
  auto* iterator = create_object<typename Traits::Iterator>(isolate, Traits::iterator_prototype);
  const auto cursor = CollectionCursor<Collection>::at_start_of(collection);
  iterator->table = cursor.table;
  iterator->index = Value::smi(cursor.index);
  iterator->kind = Value::smi(static_cast<int32_t>(Kind));
  return iterator;
}

// The methods of Set.prototype that take another set (set_algebra.cpp).
Completion<Value> set_union(Isolate& isolate, const Arguments& arguments);
Completion<Value> set_intersection(Isolate& isolate, const Arguments& arguments);
Completion<Value> set_difference(Isolate& isolate, const Arguments& arguments);
Completion<Value> set_symmetric_difference(Isolate& isolate, const Arguments& arguments);
Completion<Value> set_is_subset_of(Isolate& isolate, const Arguments& arguments);
Completion<Value> set_is_superset_of(Isolate& isolate, const Arguments& arguments);
Completion<Value> set_is_disjoint_from(Isolate& isolate, const Arguments& arguments);

}  // namespace i6::internal
