#include "objects/weak_list.h"

#include "objects/without_throwing.h"

namespace i6::internal {
namespace {

constexpr uint32_t min_capacity = 2;
constexpr uint32_t overflow_capacity = 1024;

}  // namespace

Value WeakList::add(Value list, const Cell* cell) {
  WeakList* target = list.is_zero() ? create(cell->heap(), min_capacity) : list.as<WeakList>(cell->heap());
  if (target->size() != 0 && target->entries().back() == Value(cell).weak()) return list;
  if (I6_UNLIKELY(target->is_full())) target = target->with_room();
  I6_ASSERT(!target->is_full());
  target->at(target->size()) = Value(cell).weak();
  target->size_word = Value::smi(target->size() + 1);
  return target;
}

WeakList* WeakList::create(Heap& heap, uint32_t capacity) {
  return reinterpret_cast<WeakList*>(FixedArray::create(heap, header_words + capacity));
}

WeakList* WeakList::with_room() {
  size_t live = 0;
  for_each<Cell>(heap(), this, [&](const Cell* /*cell*/) { ++live; });
  const size_t new_length = header_words + (live * 2) + min_capacity;
  FixedArray* words = or_end_script(heap(), [&] { return FixedArray::try_create(heap(), new_length); });
  if (words == nullptr) {
    WeakList* overflow = create(heap(), overflow_capacity);
    overflow->older = this;
    return overflow;
  }
  auto* copy = reinterpret_cast<WeakList*>(words);
  uint32_t copied = 0;
  // The copy is young, so it needs no barrier.
  for_each<Cell>(heap(), this, [&](const Cell* cell) { copy->at(copied++).initialize(Value(cell).weak()); });
  copy->size_word = Value::smi(copied);
  return copy;
}

}  // namespace i6::internal
