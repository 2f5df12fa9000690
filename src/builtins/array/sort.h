// What sorting a typed array with a comparator shares with sorting an array.
#pragma once

#include "builtins/array/merge_sort.h"
#include "runtime/isolate.h"

namespace i6::internal {

// Throws unless the argument is a function or undefined.
Completion<void> check_comparator(Isolate& isolate, Value comparator);

// Returns the first `count` values, none of them undefined, in order. Without a comparator, that is the order
// of their strings. TopDown needs a comparator.
Completion<FixedArray*> sort_values(Isolate& isolate, const FixedArray* values, uint32_t count,
                                    Value comparator, SortAlgorithm algorithm);

}  // namespace i6::internal
