// The stack on which the parser and the serializer keep their open containers.
#pragma once

#include "objects/arrays.h"

namespace i6::internal {

// It is in the heap, where a scavenge looks only at what has changed. A ValueList would be read whole each
// time.
class ValueStack {
 public:
  explicit ValueStack(Heap& heap) : items_(FixedArray::create(heap, initial_capacity)) {}

  uint32_t size() const { return size_; }
  I6_INLINE void push(Value value) {
    if (I6_UNLIKELY(size_ == items_->length())) items_ = items_->grown_to(size_ * 2);
    items_->set(size_++, value);
  }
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
