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
  heap_.count_scratch(static_cast<ptrdiff_t>(capacity * sizeof(Value)));
  auto* grown = static_cast<Value*>(operator new(capacity * sizeof(Value)));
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
