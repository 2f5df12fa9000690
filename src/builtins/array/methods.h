// The functions in Array's tables, by the file that has them.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// mutators.cpp
Completion<Value> array_push(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_pop(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_shift(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_unshift(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_splice(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_reverse(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_fill(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_copy_within(Isolate& isolate, const Arguments& arguments);

// copies.cpp
Completion<Value> array_slice(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_concat(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_map(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_filter(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_flat(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_flat_map(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_to_reversed(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_to_spliced(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_with(Isolate& isolate, const Arguments& arguments);

// sort.cpp
Completion<Value> array_sort(Isolate& isolate, const Arguments& arguments);
Completion<Value> array_to_sorted(Isolate& isolate, const Arguments& arguments);

// from_async.cpp
Completion<Value> array_from_async(Isolate& isolate, const Arguments& arguments);

// slice, once the arguments are known. splice makes its result this way too.
Completion<JSObject*> slice_array_like(Isolate& isolate, JSObject* object, uint64_t start, uint64_t count);

}  // namespace i6::internal
