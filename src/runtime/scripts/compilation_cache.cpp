#include "runtime/scripts/compilation_cache.h"

#include <algorithm>

#include "objects/without_throwing.h"

namespace i6::internal {
namespace {

constexpr size_t min_capacity = 64;
// Cleared entries are worth a small share of the heap: see `find_cleared`.
constexpr size_t max_cleared = 1 << 15;
constexpr size_t room_for_each_cleared = 4096;

bool is_live(Value cell) { return !cell.is_zero() && !cell.is_cleared(); }

}  // namespace

void CompilationCache::add(Heap& heap, uint32_t hash, const Cell* cell) {
  if (Entry* former = find_cleared(heap, hash)) {
    former->cell = cell;
  } else if (CompilationCache* cache = with_room(heap)) {
    cache->insert(hash_word(hash), Value(cell).weak());
  }
}

// An entry that the collector has cleared keeps its hash, which tells that its text has come back.
CompilationCache::Entry* CompilationCache::find_cleared(Heap& heap, uint32_t hash) {
  const CompilationCache* cache = of(heap);
  for (uint32_t position = hash; cache != nullptr && !cache->entry_at(position).cell->is_zero(); ++position) {
    Entry& entry = cache->entry_at(position);
    if (entry.hash == hash_word(hash) && entry.cell->is_cleared()) return &entry;
  }
  return nullptr;
}

void CompilationCache::weaken(Heap& heap) {
  const CompilationCache* cache = of(heap);
  if (cache == nullptr) return;
  for (Entry& entry : cache->entries()) {
    if (is_live(entry.cell)) entry.cell = entry.cell->weak();
  }
}

// Replaces a table that is half full by a roomier copy. Null if that is too dear.
CompilationCache* CompilationCache::with_room(Heap& heap) {
  CompilationCache* old = of(heap);
  if (old != nullptr && old->used_word_.to_count() < old->capacity() / 2) return old;
  const std::span<Entry> old_entries = old == nullptr ? std::span<Entry>() : old->entries();
  const size_t live = std::ranges::count_if(old_entries, [](Entry& entry) { return is_live(entry.cell); });
  const size_t cleared = old == nullptr ? 0 : old->used_word_.to_count() - live;
  const bool keeps_cleared = cleared < std::min(max_cleared, heap.room() / room_for_each_cleared);
  const size_t kept = keeps_cleared ? live + cleared : live;
  const size_t length = 1 + (2 * std::bit_ceil(std::max(kept * 3, min_capacity)));
  FixedArray* words = if_affordable(heap, length * word_size,
                                    [&] { return FixedArray::try_create(heap, length, Generation::Old); });
  // Without a copy the cache starts over, rather than count the same entries at each addition.
  root(heap, Root::CompilationCache) = words == nullptr ? Value() : Value(words);
  if (words == nullptr) return nullptr;
  CompilationCache* copy = of(heap);
  for (const Entry& entry : old_entries) {
    if (is_live(entry.cell) || (keeps_cleared && entry.cell->is_cleared()))
      copy->insert(entry.hash, entry.cell);
  }
  keep_alive(old);
  return copy;
}

void CompilationCache::insert(Value hash, Value cell) {
  I6_ASSERT(used_word_.to_count() < capacity() / 2);
  uint32_t position = hash.to_count();
  while (!entry_at(position).cell->is_zero()) ++position;
  Entry& entry = entry_at(position);
  used_word_ = Value::smi(used_word_.to_count() + 1);
  entry.hash = hash;
  entry.cell = cell;
}

}  // namespace i6::internal
