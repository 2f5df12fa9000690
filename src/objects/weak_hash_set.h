// A hash set of weak references, with open addressing. The collector removes an entry by clearing it.
#pragma once

#include "objects/arrays.h"

namespace i6::internal {

// A FixedArray: the number of items that are not zero, then a power of two of items.
struct WeakHashSet : Sized {
  Value used_word;

  uint32_t used() const { return used_word.to_count(); }

  static WeakHashSet* create(Heap& heap, uint32_t capacity) {
    return reinterpret_cast<WeakHashSet*>(FixedArray::create(heap, size_t{capacity} + 1, Generation::Old));
  }

  // The first entry on the probe sequence of `hash` that satisfies `is_match(T*)`, or null.
  template <typename T, typename Predicate>
  I6_INLINE T* find(uint32_t hash, Predicate&& is_match) const {
    for (uint32_t step = 1;; hash += step++) {
      const Value entry = item(hash);
      if (entry.is_zero()) return nullptr;
      if (!entry.is_cleared() && is_match(entry.strong().as<T>(heap()))) return entry.strong().as<T>(heap());
    }
  }

  // Returns the table to keep from now on. `hash_of(T*)` must not allocate.
  template <typename T, typename Hash>
  [[nodiscard]] WeakHashSet* add(T* cell, Hash&& hash_of) {
    WeakHashSet* target = this;
    if ((used() + 1) * 3 > capacity() * 2) {
      uint32_t live = 1;
      for (uint32_t index = 0; index < capacity(); ++index) live += item(index)->is_live_weak() ? 1 : 0;
      target = create(heap(), std::bit_ceil(live * 2));
      for (uint32_t index = 0; index < capacity(); ++index) {
        if (const Value entry = item(index); entry.is_live_weak())
          target->insert(hash_of(entry.strong().as<T>(heap())), entry);
      }
    }
    target->insert(hash_of(cell), Value(cell).weak());
    return target;
  }

 private:
  uint32_t capacity() const { return length() - 1; }
  Field<Value>& item(uint32_t hash) const {
    return at_byte(sizeof(WeakHashSet) + (size_t{hash & (capacity() - 1)} * word_size));
  }

  void insert(uint32_t hash, Value entry) {
    for (uint32_t step = 1; item(hash)->is_live_weak(); ++step) hash += step;
    if (item(hash)->is_zero()) used_word = Value::smi(used() + 1);
    item(hash) = entry;
  }
};

}  // namespace i6::internal
