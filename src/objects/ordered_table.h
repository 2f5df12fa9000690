// A hash table that remembers the order of insertion: the storage of dictionary-mode objects, Map and Set.
//
//   | header | buckets ... | entries ... |
//
// An entry is a key, `Payload` further words, and a link to the next entry of its bucket. Entries are
// appended, and a removed one stays as a hole until the table is rebuilt. Links are word positions, so zero
// ends a chain.
#pragma once

#include <algorithm>

#include "heap/forbidding_scopes.h"
#include "objects/arrays.h"
#include "objects/without_throwing.h"

namespace i6::internal {

template <typename Table, uint32_t Payload>
struct OrderedTable : Sized {
  static constexpr uint32_t entry_words = Payload + 2;
  static constexpr uint32_t header_words = 4;
  static constexpr uint32_t min_capacity = 4;

  Field<Value> extra;   // For the owner. `rebuilt` copies it.
  Value used_word;      // Entries, with holes.
  Value size_word;      // Entries, without.
  Value capacity_word;  // A power of two, and also the number of buckets.

  uint32_t used() const { return used_word.to_count(); }
  uint32_t size() const { return size_word.to_count(); }
  uint32_t capacity() const { return capacity_word.to_count(); }
  bool is_full() const { return used_word == capacity_word; }
  bool is_sparse() const { return capacity() > min_capacity && size() < capacity() / 4; }

  // The words of an entry: [0] is its key, or the hole.
  using Entry = Field<Value>*;
  I6_INLINE Entry entry_at(uint32_t index) const {
    I6_ASSERT(index < capacity());
    return &word(header_words + capacity() + (index * entry_words));
  }

  static Table* create(Heap& heap, uint32_t room = min_capacity) {
    const uint32_t capacity = capacity_for(room);
    return over(FixedArray::create(heap, words_for(capacity)), capacity);
  }
  static Completion<Table*> try_create(Heap& heap, uint32_t room) {
    const uint32_t capacity = capacity_for(room);
    return over(TRY(FixedArray::try_create(heap, words_for(capacity))), capacity);
  }

  // The entry whose key satisfies `is_match`, or null. The predicate also sees holes.
  template <typename Predicate>
  I6_INLINE Entry find(uint32_t hash, Predicate&& is_match) const {
    for (uint32_t at = bucket(hash)->to_count(); at != 0; at = word(at + entry_words - 1)->to_count()) {
      if (is_match(word(at).get())) return &word(at);
    }
    return nullptr;
  }

  // The table must not be full. The caller fills in the payload.
  I6_INLINE Entry append(uint32_t hash, Value key) {
    I6_ASSERT(!is_full() && !key.is_hole());
    Entry entry = entry_at(used());
    entry[0] = key;
    entry[entry_words - 1].initialize(bucket(hash));
    bucket(hash).initialize(Value::smi(entry - &word(0)));
    used_word = Value::smi(used() + 1);
    size_word = Value::smi(size() + 1);
    return entry;
  }

  void remove(Entry entry) {
    I6_ASSERT(size() != 0 && !entry[0]->is_hole());
    for (uint32_t i = 0; i <= Payload; ++i) entry[i].initialize(Value::hole());
    size_word = Value::smi(size() - 1);
  }

  // A copy without holes, with room to grow. `Table::hash_of(heap, key)` must not allocate.
  Table* rebuilt(uint32_t extra_room = 0) const { return copy_to(create(heap(), roomy_size() + extra_room)); }
  I6_NOINLINE Completion<Table*> try_rebuilt(uint32_t extra_room = 0) const {
    return copy_to(TRY(try_create(heap(), roomy_size() + extra_room)));
  }
  // The same for a table that is sparse, and can do without. Null if there is no memory to spare.
  Table* shrunk() const {
    return if_affordable(heap(), words_for(capacity_for(roomy_size())) * word_size,
                         [&] { return try_rebuilt(); });
  }

  template <typename Function>
  void for_each(Function&& function) const {
    for (uint32_t index = 0; index < used(); ++index) {
      if (Entry entry = entry_at(index); !entry[0]->is_hole()) function(entry);
    }
    keep_alive(this);
  }

 private:
  static uint32_t capacity_for(uint32_t room) { return std::bit_ceil(std::max(room, min_capacity)); }
  static size_t words_for(uint32_t capacity) { return header_words + (size_t{capacity} * (entry_words + 1)); }
  uint32_t roomy_size() const { return size() + (size() / 2) + 1; }

  static Table* over(FixedArray* words, uint32_t capacity) {
    I6_ASSERT(std::has_single_bit(capacity) && words->length() == words_for(capacity));
    auto* table = reinterpret_cast<Table*>(words);
    table->capacity_word = Value::smi(capacity);
    return table;
  }

  Table* copy_to(Table* table) const {
    const NoCollectionScope no_collection(heap());
    table->extra = extra;
    for_each([&](Entry entry) {
      Entry copy = table->append(Table::hash_of(heap(), entry[0]), entry[0]);
      for (uint32_t i = 1; i <= Payload; ++i) copy[i] = entry[i];
    });
    return table;
  }

  I6_INLINE Field<Value>& word(uint32_t position) const {
    return at_byte(FixedArray::header_size + (size_t{position} * word_size));
  }
  I6_INLINE Field<Value>& bucket(uint32_t hash) const {
    return word(header_words + (hash & (capacity() - 1)));
  }
};

}  // namespace i6::internal
