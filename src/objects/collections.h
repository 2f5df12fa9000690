// The storage of Map and Set.
//
// A table that fills up, or has become mostly holes, is replaced by a compact copy. An iterator is a table
// and a position in it, and the collection does not know its iterators. Instead, a table that has ever been
// iterated points to its replacement, and keeps its holes; an iterator that finds its table replaced moves
// on, and back by the number of holes that it had passed. Other tables point nowhere, so that a dead one in
// the old generation does not keep a chain of young ones alive.
#pragma once

#include "objects/js_object.h"
#include "objects/ordered_table.h"

namespace i6::internal {

// A value as tables compare it: by SameValueZero.
struct CollectionKey {
  Value value;  // Never negative zero.
  uint32_t hash;
  bool is_unique;    // Equal only to the same bits.
  bool is_unhashed;  // An object without an identity hash, which is therefore in no table.

  // `value` is not a rope. This allocates nothing.
  I6_INLINE static CollectionKey of(const Heap& heap, Value value) {
    I6_ASSERT(!value.is<String>(heap) || !value.as<String>(heap)->is_rope());
    if (value.is_smi()) return {value, hash_integer(heap, value.bits()), true, false};
    auto* cell = value.as<HeapObject>(heap);
    if (String::matches(cell)) return {value, hash_of_string(static_cast<String*>(cell)), false, false};
    if (!JSObject::matches(cell)) return of_other_primitive(heap, value);
    const uint32_t hash = static_cast<JSObject*>(cell)->existing_identity_hash();
    return {value, hash, true, hash == 0};
  }
  // For any value. Fails if there is no memory to flatten a rope.
  I6_INLINE static Completion<void> prepare(const Heap& heap, Value value) {
    if (auto* string = value.try_as<String>(heap); string != nullptr && string->is_rope())
      TRY(string->flatten());
    return {};
  }

  I6_INLINE bool matches(const Heap& heap, Value stored) const {
    return stored == value || (!is_unique && stored.is_reference() && has_same_contents(heap, value, stored));
  }

 private:
  // Most strings that are used as keys have been before, but are not interned.
  I6_INLINE static uint32_t hash_of_string(String* string) {
    const Value known = string->hash_or_twin;
    return known.is_smi() && !known.is_zero() ? known.to_count() : string->hash();
  }
  static CollectionKey of_other_primitive(const Heap& heap, Value value);
  static bool has_same_contents(const Heap& heap, Value value, Value stored);
};

// `extra` is zero until the table is iterated. From then on it is one more than the number of holes that the
// table is known to start with, and in the end the table's replacement.
template <uint32_t Payload>
struct CollectionTable : OrderedTable<CollectionTable<Payload>, Payload> {
  static constexpr Value iterated = Value::smi(1);

  static uint32_t hash_of(const Heap& heap, Value key) { return CollectionKey::of(heap, key).hash; }

  I6_INLINE Field<Value>* find_key(const Heap& heap, const CollectionKey& key) const {
    if (key.is_unhashed) return nullptr;
    return this->find(key.hash, [&](Value stored) { return key.matches(heap, stored); });
  }
};

// No key that is passed to these methods may be a rope.
template <Type Which, uint32_t Payload>
struct JSCollection : ObjectOf<Which> {
  using Table = CollectionTable<Payload>;
  using Entry = Field<Value>*;  // The key and, in a Map, then the value.
  static constexpr uint32_t max_size = 1U << 24;

  Field<Table> table;

  uint32_t size() const { return table->size(); }
  // Whether it has neither entries nor iterators, so that its table can simply be dropped.
  bool is_untouched() const { return table->used() == 0 && table->extra->is_zero(); }
  I6_INLINE Entry find(const Heap& heap, Value key) const {
    return table->find_key(heap, CollectionKey::of(heap, key));
  }

  // Finds the key's entry, or adds one whose value the caller fills in. Null if that would pass `max_size`.
  I6_INLINE Completion<Entry> insert(Heap& heap, Value value) {
    CollectionKey key = CollectionKey::of(heap, value);
    if (Entry entry = table->find_key(heap, key); entry != nullptr) return entry;
    if (I6_UNLIKELY(size() == max_size)) return nullptr;
    if (key.is_unhashed) key.hash = value.as<JSObject>(heap)->identity_hash();
    if (I6_UNLIKELY(table->is_full())) TRY(rebuild());
    return table->append(key.hash, key.value);
  }

  // Returns whether the key was there.
  bool remove(const Heap& heap, Value key);
  void clear();
  // Replaces a table that is mostly empty by a smaller one, if there is memory to spare.
  void shrink_if_sparse() {
    if (I6_UNLIKELY(table->is_sparse())) shrink();
  }
  // For a new or untouched collection: takes on the entries of `other`.
  Completion<void> copy_from(const JSCollection* other);

 private:
  Completion<void> rebuild();
  I6_NOINLINE void shrink();
  void replace_table(Table* replacement);
};

using JSMap = JSCollection<Type::Map, 1>;
using JSSet = JSCollection<Type::Set, 0>;

// A position in a collection, which may change between steps.
template <typename Collection>
struct CollectionCursor {
  using Table = typename Collection::Table;

  Table* table;
  uint32_t index;

  static CollectionCursor at_start_of(const Collection* collection) {
    Table* table = collection->table;
    // A cache that keeps dropping its oldest key would otherwise pass the same holes every time.
    uint32_t first = table->extra->is_zero() ? 0 : table->extra->to_count() - 1;
    while (first < table->used() && table->entry_at(first)[0]->is_hole()) ++first;
    table->extra.initialize(Value::smi(first + 1));
    return {table, first};
  }

  // The next entry, or null. It is valid until the collection changes.
  I6_INLINE Field<Value>* next() {
    if (I6_UNLIKELY(table->extra->is_reference())) *this = in_latest_table();
    while (index < table->used()) {
      Field<Value>* entry = table->entry_at(index++);
      if (!entry[0]->is_hole()) return entry;
    }
    return nullptr;
  }

 private:
  CollectionCursor in_latest_table() const;
};

template <Type Which, typename Collection>
struct JSCollectionIterator : ObjectOf<Which> {
  Field<typename Collection::Table> table;  // Null once it is exhausted.
  Field<Value> index;
  Field<Value> kind;

  CollectionCursor<Collection> cursor() const { return {table, index->to_count()}; }
  IterationKind iteration_kind() const { return static_cast<IterationKind>(kind->to_smi()); }

  // The next entry, or null.
  I6_INLINE const Field<Value>* advance() {
    if (table == nullptr) return nullptr;
    CollectionCursor<Collection> position = cursor();
    const Field<Value>* entry = position.next();
    if (entry == nullptr || position.table != table) table = entry == nullptr ? nullptr : position.table;
    index.initialize(Value::smi(position.index));
    return entry;
  }
};

using JSMapIterator = JSCollectionIterator<Type::MapIterator, JSMap>;
using JSSetIterator = JSCollectionIterator<Type::SetIterator, JSSet>;

}  // namespace i6::internal
