// What an isolate has compiled from strings while it ran: the patterns of regular expressions, and the code
// of `eval` and `Function`. Programs compile the same text again and again, and any number of texts in turn.
//
// The cache has no size limit. It grows, and the collector empties it: an entry is weak, except that one
// whose text has come again outlasts the next major collection if memory is not short. So a text that is
// used once costs nothing for long, and the cache never keeps a script from staying under its heap limit.
#pragma once

#include "objects/arrays.h"

namespace i6::internal {

// A hash table with open addressing. It is a FixedArray: the count, then a power of two of entries.
class CompilationCache : Sized {
 public:
  // The cell with this hash that satisfies `is_match(Value)`, or zero. The predicate must not allocate, and
  // sees cells of every type that the cache holds.
  template <typename Predicate>
  static Value find(Heap& heap, uint32_t hash, Predicate&& is_match) {
    const CompilationCache* cache = of(heap);
    if (cache == nullptr) return {};
    for (uint32_t position = hash;; ++position) {
      Entry& entry = cache->entry_at(position);
      if (entry.cell->is_zero()) return {};
      if (entry.hash != hash_word(hash) || entry.cell->is_cleared()) continue;
      const Value cell = entry.cell->strong();
      if (!is_match(cell)) continue;
      if (entry.cell->is_weak()) entry.cell = cell;
      return cell;
    }
  }

  // Does nothing if there is no memory to spare.
  static void add(Heap& heap, uint32_t hash, const Cell* cell);
  // Makes every entry weak. It must not run while the heap is being marked, and allocates nothing.
  static void weaken(Heap& heap);

 private:
  struct Entry {
    Value hash;
    Field<Value> cell;  // Zero if the entry has never been used.
  };

  static CompilationCache* of(Heap& heap) {
    const Value cache = root(heap, Root::CompilationCache);
    return cache.is_zero() ? nullptr : cache.as<CompilationCache>(heap);
  }
  static CompilationCache* with_room(Heap& heap);
  static Entry* find_cleared(Heap& heap, uint32_t hash);
  static Value hash_word(uint32_t hash) { return Value::smi(hash & Value::smi_max); }

  uint32_t capacity() const { return length() / 2; }
  std::span<Entry> entries() const { return {&at_byte<Entry>(sizeof(CompilationCache)), capacity()}; }
  Entry& entry_at(uint32_t position) const { return entries()[position & (capacity() - 1)]; }
  void insert(Value hash, Value cell);

  Value used_word_;  // The entries whose cell is not zero.
};

}  // namespace i6::internal
