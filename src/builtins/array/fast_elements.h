// Bulk operations on arrays with fast elements, for the fast paths of Array's methods. None runs script.
#pragma once

#include "builtins/builtin.h"

namespace i6::internal {

// The array, if `is_fast_array` holds and no script has changed its length since that was read.
I6_INLINE JSArray* as_fast_array(JSObject* object, uint64_t length) {
  auto* array = static_cast<JSArray*>(object);
  return is_fast_array(object) && array->fast_length() == length ? array : nullptr;
}

// The least general kind that is at least `kind` and holds all the values.
I6_INLINE ElementsKind kind_with(const Heap& heap, ElementsKind kind, std::span<const Value> values) {
  for (const Value value : values) kind = unite(kind, elements_kind_for(heap, value));
  return kind;
}

// The array's kind must suit the value, which may be the hole.
I6_INLINE void store_fast_element(const JSArray* array, uint32_t index, Value value) {
  I6_ASSERT(is_fast(array->elements_kind()) &&
            can_hold(array->heap(), to_holey(array->elements_kind()), value));
  if (holds_doubles(array->elements_kind())) {
    array->double_elements()->set_value(index, value);
  } else {
    array->tagged_elements()->set(index, value);
  }
}

// An array of zeros, for the caller to overwrite.
Completion<JSArray*> allocate_fast_array(Isolate& isolate, ElementsKind kind, uint64_t length);

// The target's kind must cover the source's. The two may be the same array, and the ranges may overlap.
Completion<void> copy_fast_elements(const JSArray* target, uint32_t to, const JSArray* source, uint32_t from,
                                    uint32_t count);
Completion<JSArray*> slice_fast_array(Isolate& isolate, const JSArray* array, uint32_t start, uint32_t count);

// Puts the items in place of `count` elements, and moves those after them.
Completion<void> splice_fast_array(JSArray* array, uint32_t start, uint32_t count,
                                   std::span<const Value> items);
Completion<void> reverse_fast_array(const JSArray* array);
Completion<void> fill_fast_array(JSArray* array, uint32_t begin, uint32_t end, Value value);

}  // namespace i6::internal
