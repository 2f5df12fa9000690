// A hash set of weak references, with open addressing. The collector removes an entry by clearing it.
//
// Adding never fails. As in a WeakList, if there is no memory for a larger table, the script ends at its next
// poll, and meanwhile a small table is chained in front of the full one. The next rehash unites them.
#pragma once

#include "heap/forbidding_scopes.h"
#include "objects/arrays.h"
#include "objects/without_throwing.h"

namespace i6::internal {

// A FixedArray: these fields, then a power of two of items.
struct WeakHashSet : Sized {
  Value used_word;           // The number of items that are not zero.
  Field<WeakHashSet> older;  // The full table that this one continues, or null.

  uint32_t used() const { return used_word.to_count(); }

  static WeakHashSet* create(Heap& heap, uint32_t capacity) {
    I6_ASSERT(std::has_single_bit(capacity));
    return reinterpret_cast<WeakHashSet*>(FixedArray::create(heap, header_words + capacity, Generation::Old));
  }

  // The first entry on the probe sequence of `hash` that satisfies `is_match(T*)`, or null.
  template <typename T, typename Predicate>
  I6_INLINE T* find(uint32_t hash, Predicate&& is_match) const {
    const WeakHashSet* table = this;
    do {
      if (T* found = table->find_here<T>(hash, is_match)) return found;
      table = table->older;
    } while (I6_UNLIKELY(table != nullptr));
    return nullptr;
  }

  // Calls `function(T*)` for each cell that is still alive.
  template <typename T, typename Function>
  void for_each(Function&& function) const {
    const Heap& owner = heap();
    for (const WeakHashSet* table = this; table != nullptr; table = table->older) {
      for (const Value entry : table->items()) {
        if (entry.is_live_weak()) function(entry.strong().as<T>(owner));
      }
    }
  }

  // Returns the table to keep from now on. `hash_of(T*)` must not allocate.
  template <typename T, typename Hash>
  [[nodiscard]] WeakHashSet* add(T* cell, Hash&& hash_of) {
    WeakHashSet* target = (used() + 1) * 3 > capacity() * 2 ? with_room<T>(hash_of) : this;
    const NoCollectionScope no_collection(heap());
    target->insert(hash_of(cell), cell);
    return target;
  }

 private:
  static constexpr size_t header_words = 2;
  static constexpr uint32_t overflow_capacity = 1024;

  uint32_t capacity() const { return length() - header_words; }
  std::span<const Value> items() const { return {&at_byte<Value>(sizeof(WeakHashSet)), capacity()}; }
  Field<Value>& item(uint32_t hash) const {
    return at_byte(sizeof(WeakHashSet) + (size_t{hash & (capacity() - 1)} * word_size));
  }

  template <typename T, typename Predicate>
  I6_INLINE T* find_here(uint32_t hash, Predicate& is_match) const {
    for (uint32_t step = 1;; hash += step++) {
      const Value entry = item(hash);
      if (entry.is_zero()) return nullptr;
      if (!entry.is_cleared() && is_match(entry.strong().as<T>(heap()))) return entry.strong().as<T>(heap());
    }
  }

  template <typename T, typename Hash>
  I6_NOINLINE WeakHashSet* with_room(Hash& hash_of) {
    size_t needed = 1;
    for_each<T>([&](const T* /*cell*/) { ++needed; });
    const size_t new_length = header_words + std::bit_ceil(needed * 2);
    FixedArray* words =
        or_end_script(heap(), [&] { return FixedArray::try_create(heap(), new_length, Generation::Old); });
    if (words == nullptr) {
      WeakHashSet* overflow = create(heap(), overflow_capacity);
      overflow->older = this;
      return overflow;
    }
    const NoCollectionScope no_collection(heap());
    auto* copy = reinterpret_cast<WeakHashSet*>(words);
    for_each<T>([&](T* cell) { copy->insert(hash_of(cell), cell); });
    return copy;
  }

  void insert(uint32_t hash, const Cell* cell) {
    I6_ASSERT(used() < capacity());
    for (uint32_t step = 1; item(hash)->is_live_weak(); ++step) hash += step;
    if (item(hash)->is_zero()) used_word = Value::smi(used() + 1);
    item(hash) = Value(cell).weak();
  }
};

}  // namespace i6::internal
