#include "builtins/array/fast_elements.h"
#include "heap/forbidding_scopes.h"
#include "objects/long_work.h"

#include <algorithm>

namespace i6::internal {

Completion<JSArray*> allocate_fast_array(Isolate& isolate, ElementsKind kind, uint64_t length) {
  if (length == 0) return create_array(isolate, kind);
  if (length > JSObject::max_fast_capacity) return throw_range_error(isolate, messages::invalid_array_length);
  Sized* elements = TRY(holds_doubles(kind) ? Completion<Sized*>(DoubleArray::try_create(isolate, length))
                                            : Completion<Sized*>(FixedArray::try_create(isolate, length)));
  return create_array_with_elements(isolate, kind, elements, static_cast<uint32_t>(length));
}

Completion<void> copy_fast_elements(const JSArray* target, uint32_t to, const JSArray* source, uint32_t from,
                                    uint32_t count) {
  const NoScriptScope no_script(target->heap());
  if (count == 0) return {};
  I6_ASSERT(to + count <= target->elements->length() && from + count <= source->elements->length());
  I6_ASSERT(to_holey(target->elements_kind()) >= thawed(source->elements_kind()));
  const ElementsKind kind = source->elements_kind();
  return in_chunks(target->heap(), count, [&](size_t begin, size_t end) {
    const auto size = static_cast<uint32_t>(end - begin);
    const auto at = static_cast<uint32_t>(to > from ? count - end : begin);
    if (holds_doubles(kind) != holds_doubles(target->elements_kind())) {
      for (uint32_t i = at; i < at + size; ++i)
        store_fast_element(target, to + i, source->fast_element(from + i));
    } else if (holds_doubles(kind) || holds_smis(kind)) {
      const size_t bytes = element_size(kind);
      move_bytes(&target->elements->at_byte<uint8_t>(sizeof(Sized) + ((to + at) * bytes)),
                 &source->elements->at_byte<uint8_t>(sizeof(Sized) + ((from + at) * bytes)), size * bytes);
    } else {
      target->tagged_elements()->copy_from(to + at,
                                           source->tagged_elements()->values().subspan(from + at, size));
    }
  });
}

Completion<JSArray*> slice_fast_array(Isolate& isolate, const JSArray* array, uint32_t start,
                                      uint32_t count) {
  I6_ASSERT(start + count <= array->fast_length());
  const NoScriptScope no_script(isolate);
  JSArray* result = TRY(allocate_fast_array(isolate, thawed(array->elements_kind()), count));
  TRY(copy_fast_elements(result, 0, array, start, count));
  return result;
}

Completion<void> splice_fast_array(JSArray* array, uint32_t start, uint32_t count,
                                   std::span<const Value> items) {
  I6_ASSERT(is_fast(array->elements_kind()) && start + count <= array->fast_length());
  const NoScriptScope no_script(array->heap());
  const uint32_t length = array->fast_length();
  const auto item_count = static_cast<uint32_t>(items.size());
  const uint32_t new_length = length - count + item_count;
  const ElementsKind kind = kind_with(array->heap(), array->elements_kind(), items);
  if (kind != array->elements_kind()) TRY(array->try_change_elements_kind(kind));
  if (new_length > array->elements->length()) {
    const uint32_t roomy = std::min(new_length + (new_length / 2) + 2, JSObject::max_fast_capacity);
    TRY(array->reserve_elements(std::max(new_length, roomy)));
  }
  if (item_count != count)
    TRY(copy_fast_elements(array, start + item_count, array, start + count, length - start - count));
  for (uint32_t i = 0; i < item_count; ++i) store_fast_element(array, start + i, items[i]);
  if (new_length < length) {
    TRY(array->set_length(new_length));
  } else {
    array->length_value.initialize(Value::smi(new_length));
  }
  return {};
}

Completion<void> reverse_fast_array(const JSArray* array) {
  I6_ASSERT(is_fast(array->elements_kind()));
  const NoScriptScope no_script(array->heap());
  const uint32_t length = array->fast_length();
  if (holds_doubles(array->elements_kind()))
    return reverse_in_chunks(array->heap(), array->double_elements()->bits(), length);
  Value* first = &array->elements->at_byte<Value>(FixedArray::header_size);
  record_writes(first, size_t{length} * word_size);
  return reverse_in_chunks(array->heap(), first, length);
}

Completion<void> fill_fast_array(JSArray* array, uint32_t begin, uint32_t end, Value value) {
  const NoScriptScope no_script(array->heap());
  if (begin >= end) return {};
  I6_ASSERT(is_fast(array->elements_kind()) && end <= array->fast_length());
  Heap& heap = array->heap();
  TRY(array->try_change_elements_kind(kind_with(heap, array->elements_kind(), {&value, 1})));
  if (holds_doubles(array->elements_kind())) {
    const DoubleArray* elements = array->double_elements();
    elements->set_value(begin, value);
    return fill_in_chunks(heap, elements->bits() + begin, end - begin, elements->bits()[begin]);
  }
  return in_chunks(heap, end - begin, [&](size_t from, size_t to) {
    array->tagged_elements()->fill(begin + from, begin + to, value);
  });
}

}  // namespace i6::internal
