#include "heap/roots.h"

#include <algorithm>

#include "heap/heap.h"

namespace i6::internal {

RootRange::RootRange(Heap& heap) : previous_(&heap.root_ranges_), next_(heap.root_ranges_.next_) {
  previous_->next_ = this;
  next_->previous_ = this;
}

void ValueList::reserve(size_t capacity) {
  if (capacity <= capacity_) return;
  capacity = std::max(capacity, capacity_ * 2);
  move_to(operator new(capacity * sizeof(Value)), capacity);
}

bool ValueList::try_growing(size_t capacity) {
  capacity = std::max(capacity, capacity_ * 2);
  const size_t bytes = capacity * sizeof(Value);
  const bool fits = bytes <= cage::block_size || heap_.make_room(bytes);
  void* memory = fits ? operator new(bytes, std::nothrow) : nullptr;
  if (memory == nullptr) {
    heap_.hooks.allocation_failed(heap_, AllocationFailure::OutOfMemory);
    return false;
  }
  move_to(memory, capacity);
  return true;
}

void ValueList::move_to(void* memory, size_t capacity) {
  I6_ASSERT(capacity >= size_);
  heap_.count_scratch(static_cast<ptrdiff_t>(capacity * sizeof(Value)));
  auto* grown = static_cast<Value*>(memory);
  std::copy_n(values_, size_, grown);
  if (values_ != inline_values_) free_values();
  values_ = grown;
  capacity_ = capacity;
}

void ValueList::free_values() {
  heap_.count_scratch(-static_cast<ptrdiff_t>(capacity_ * sizeof(Value)));
  operator delete(values_);
}

void ValueList::append(std::span<const Value> values) {
  reserve(size_ + values.size());
  std::copy_n(values.data(), values.size(), values_ + size_);
  size_ += values.size();
}

void ValueList::resize(size_t size, Value fill) {
  reserve(size);
  if (size > size_) std::fill(values_ + size_, values_ + size, fill);
  size_ = size;
}

}  // namespace i6::internal
