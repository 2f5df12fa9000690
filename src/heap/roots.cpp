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
  capacity_ = std::max(capacity, capacity_ * 2);
  auto* grown = new Value[capacity_];
  std::copy_n(values_, size_, grown);
  if (values_ != inline_values_) delete[] values_;
  values_ = grown;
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
