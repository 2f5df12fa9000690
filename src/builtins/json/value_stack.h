// The stack on which the parser and the serializer keep their open containers.
#pragma once

#include "objects/arrays.h"
#include "objects/long_work.h"

namespace i6::internal {

// It is in the heap, where a scavenge looks only at what has changed. A ValueList would be read whole each
// time.
class ValueStack {
 public:
  explicit ValueStack(Heap& heap) : items_(FixedArray::create(heap, initial_capacity)) {}

  uint32_t size() const { return size_; }
  // Makes sure of room for a few more values.
  I6_INLINE Completion<void> reserve() {
    constexpr uint32_t few = 8;
    if (I6_LIKELY(size_ + few <= items_->length())) return {};
    FixedArray* larger = TRY(FixedArray::try_create(items_->heap(), size_t{items_->length()} * 2));
    larger->copy_from(0, from(0));
    items_ = larger;
    return {};
  }
  I6_INLINE void push(Value value) { items_->set(size_++, value); }
  Value pop() { return items_->get(--size_); }
  void truncate(uint32_t size) { size_ = size; }
  Field<Value>& operator[](uint32_t index) const { return items_->at(index); }
  std::span<const Value> from(uint32_t start) const { return {items_->data() + start, size_ - start}; }

 private:
  static constexpr uint32_t initial_capacity = 32;

  FixedArray* items_;
  uint32_t size_ = 0;
};

}  // namespace i6::internal
