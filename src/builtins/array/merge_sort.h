// The stable sorts behind `sort` and `toSorted`.
//
// An inconsistent comparator sees every choice of the algorithm in the result, and programs have come to
// depend on that. So the comparisons are exactly V8's, in V8's order, which differs between the methods.
//
// They sort the positions of the values rather than the values, so that moving one needs no write barrier.
#pragma once

#include <span>

#include "objects/completion.h"

namespace i6::internal {

enum class SortAlgorithm : uint8_t {
  // Tim Peters, 2002. It finds the runs that are already in order, lengthens short ones by binary insertion,
  // and merges neighbours, galloping where one run keeps winning. For Array.prototype.toSorted.
  TimSort,
  // The same, but a few items are sorted by binary insertion alone. For Array.prototype.sort.
  InsertionOrTimSort,
  // Sorts each half, and merges the two. For typed arrays.
  TopDown,
};

class SortOrder {
 public:
  virtual Completion<bool> is_less(uint32_t first, uint32_t second) = 0;

 protected:
  ~SortOrder() = default;
};

// Merging needs room for half as many positions again, right after them.
// If the order throws, the positions are left in no useful state.
Completion<void> merge_sort(std::span<uint32_t> positions, SortOrder& order, SortAlgorithm algorithm);

}  // namespace i6::internal
