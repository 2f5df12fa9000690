// The stable sort behind Array.prototype.sort.
//
// It is TimSort (Tim Peters, 2002): it finds the runs that are already in order, lengthens short ones by
// binary insertion, and merges neighbours, galloping where one run keeps winning. An inconsistent comparator
// sees every one of these choices in the result, and programs have come to depend on them, so the comparisons
// are exactly V8's, in V8's order.
//
// It sorts the positions of the values rather than the values, so that moving one needs no write barrier.
#pragma once

#include <span>

#include "objects/completion.h"

namespace i6::internal {

class SortOrder {
 public:
  virtual Completion<bool> is_less(uint32_t first, uint32_t second) = 0;

 protected:
  ~SortOrder() = default;
};

// Merging needs room for half as many positions again, right after them.
// If the order throws, the positions are left in no useful state.
Completion<void> merge_sort(std::span<uint32_t> positions, SortOrder& order);

}  // namespace i6::internal
