// The table that megamorphic sites share: one case for each hash of map and name.
//
// It lies outside the heap and is no root. Cases are old, so only a major collection can make an entry
// dangle, and that empties the table.
#pragma once

#include "ic/access_case.h"

namespace i6::internal::megamorphic_cache {

inline constexpr uint32_t entry_count = 1U << 14;
inline constexpr uint32_t table_size = entry_count * word_size;
inline constexpr uint32_t table_count = static_cast<uint32_t>(last_access_kind);
inline constexpr uint32_t multiplier = 0x9e3779b1;
inline constexpr uint32_t shift = 32 - std::countr_zero(entry_count);

// Each kind of access has a table of its own, but for the two kinds of load.
constexpr int32_t table_offset(AccessKind kind) {
  const uint32_t table = kind == AccessKind::Get ? 0 : static_cast<uint32_t>(kind) - 1;
  return cage::caches_offset + field_cache_size + static_cast<int32_t>(table * table_size);
}

static_assert(table_offset(last_access_kind) + static_cast<int32_t>(table_size) <=
                  cage::caches_offset + (cage::megabyte / 2),
              "The data cache has the other half");

I6_INLINE Value& entry(const Heap& heap, AccessKind kind, Value weak_map, Value name) {
  I6_ASSERT(weak_map.is_weak());
  const uint32_t index = (((weak_map.bits() * 8) + name.bits()) * multiplier) >> shift;
  return heap.at<Value>(table_offset(kind))[index];
}

inline void clear(Heap& heap) {
  cage::discard(heap.at<std::byte>(table_offset(AccessKind::Get)), size_t{table_count} * table_size);
}

}  // namespace i6::internal::megamorphic_cache
