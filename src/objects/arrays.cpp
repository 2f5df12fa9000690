#include "objects/arrays.h"
#include "base/text/text_copy.h"

#include <algorithm>

namespace i6::internal {

namespace {

// A young array needs no barrier.
I6_INLINE void copy_to_new(FixedArray* array, std::span<const Value> values, Generation generation) {
  if (generation == Generation::Old) return array->copy_from(0, values);
  move_bytes(&array->at_byte<Value>(FixedArray::header_size), values.data(), values.size_bytes());
}

FixedArray* words_of(Heap& heap, Value list) {
  return list.is_zero() ? FixedArray::create(heap, 3) : list.as<FixedArray>(heap);
}

// Drops the cleared items of a GrowingList that is full. Returns the length that it should have for one more.
uint32_t tidy_for_appending(FixedArray* words) {
  auto* list = reinterpret_cast<GrowingList*>(words);
  if (list->size() + 1 < list->length()) return list->length();
  uint32_t kept = 0;
  for (uint32_t index = 0; index < list->size(); ++index) {
    if (!list->at(index)->is_cleared()) list->at(kept++) = list->at(index);
  }
  words->fill(kept + 1, list->length(), Value());
  list->size_word = Value::smi(kept);
  return std::max(list->length(), (kept * 2) + 1);
}

GrowingList* append_in_place(FixedArray* words, Value item) {
  auto* list = reinterpret_cast<GrowingList*>(words);
  I6_ASSERT(list->size() + 1 < list->length());
  list->at(list->size()) = item;
  list->size_word = Value::smi(list->size() + 1);
  return list;
}

}  // namespace

void FixedArray::fill(uint32_t begin, uint32_t end, Value value) {
  I6_ASSERT(begin <= end && end <= length());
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

Completion<FixedArray*> FixedArray::try_of(Heap& heap, std::span<const Value> values, Generation generation) {
  if (values.empty()) return empty_array.as<FixedArray>(heap);
  FixedArray* array = TRY(try_create(heap, values.size(), generation));
  copy_to_new(array, values, generation);
  return array;
}

FixedArray* FixedArray::grown_to(uint32_t new_length, Generation generation) const {
  I6_ASSERT(new_length >= length());
  FixedArray* array = create(heap(), new_length, generation);
  copy_to_new(array, values(), generation);
  return array;
}

Completion<FixedArray*> FixedArray::try_grown_to(size_t new_length) const {
  I6_ASSERT(new_length >= length());
  FixedArray* array = TRY(try_create(heap(), new_length));
  copy_to_new(array, values(), Generation::Young);
  return array;
}

std::span<const Value> GrowingList::values(const Heap& heap, Value list) {
  if (list.is_zero()) return {};
  return list.as<FixedArray>(heap)->values().subspan(1, list.as<GrowingList>(heap)->size());
}

Value GrowingList::append(Heap& heap, Value list, Value item) {
  FixedArray* words = words_of(heap, list);
  const uint32_t length = tidy_for_appending(words);
  if (length > words->length()) words = words->grown_to(length);
  return append_in_place(words, item);
}

Completion<GrowingList*> GrowingList::try_append(Heap& heap, Value list, Value item) {
  FixedArray* words = words_of(heap, list);
  const uint32_t length = tidy_for_appending(words);
  if (length > words->length()) words = TRY(words->try_grown_to(length));
  return append_in_place(words, item);
}

}  // namespace i6::internal
