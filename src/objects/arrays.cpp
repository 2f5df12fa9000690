#include "objects/arrays.h"
#include "base/text_copy.h"

#include <algorithm>

namespace i6::internal {

namespace {

// A young array needs no barrier.
I6_INLINE void copy_to_new(FixedArray* array, std::span<const Value> values, Generation generation) {
  if (generation == Generation::Old) return array->copy_from(0, values);
  move_bytes(&array->at_byte<Value>(FixedArray::header_size), values.data(), values.size_bytes());
}

}  // namespace

void FixedArray::fill(uint32_t begin, uint32_t end, Value value) {
  Value* first = &at_byte<Value>(offset_of(begin));
  std::fill_n(first, end - begin, value);
  if (value.is_reference() && value.bits() >= cage::block_size)
    record_writes(first, size_t{end - begin} * word_size);
}

void FixedArray::copy_from(uint32_t index, std::span<const Value> source) {
  I6_ASSERT(index + source.size() <= length());
  if (source.empty()) return;
  Value* first = &at_byte<Value>(offset_of(index));
  move_bytes(first, source.data(), source.size_bytes());
  record_writes(first, source.size_bytes());
}

FixedArray* FixedArray::of(Heap& heap, std::span<const Value> values, Generation generation) {
  if (values.empty()) return empty_array.as<FixedArray>(heap);
  FixedArray* array = create(heap, values.size(), generation);
  copy_to_new(array, values, generation);
  return array;
}

FixedArray* FixedArray::grown_to(uint32_t new_length, Generation generation) const {
  FixedArray* array = create(heap(), new_length, generation);
  copy_to_new(array, values(), generation);
  return array;
}

std::span<const Value> GrowingList::values(const Heap& heap, Value list) {
  if (list.is_zero()) return {};
  return list.as<FixedArray>(heap)->values().subspan(1, list.as<GrowingList>(heap)->size());
}

Value GrowingList::append(Heap& heap, Value list, Value item) {
  if (list.is_zero()) list = FixedArray::create(heap, 3);
  auto* target = list.as<GrowingList>(heap);
  if (target->size() + 1 == target->length()) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < target->size(); ++index) {
      if (!target->at(index)->is_cleared()) target->at(kept++) = target->at(index);
    }
    list.as<FixedArray>(heap)->fill(kept + 1, target->length(), Value());
    target->size_word = Value::smi(kept);
    if (kept * 2 >= target->length()) list = list.as<FixedArray>(heap)->grown_to((kept * 2) + 1);
    target = list.as<GrowingList>(heap);
  }
  target->at(target->size()) = item;
  target->size_word = Value::smi(target->size() + 1);
  return list;
}

}  // namespace i6::internal
