// Ways to hold values outside the heap and the native stack.
#pragma once

#include <cstddef>
#include <span>

#include "heap/value.h"

namespace i6::internal {

// A run of values that the collector treats as roots and updates. All of a heap's runs form a ring.
class RootRange {
 public:
  RootRange(const RootRange&) = delete;
  RootRange& operator=(const RootRange&) = delete;
  ~RootRange() {
    previous_->next_ = next_;
    next_->previous_ = previous_;
  }

 protected:
  RootRange() = default;
  explicit RootRange(Heap& heap);

  Value* values_ = nullptr;
  size_t size_ = 0;

 private:
  friend class Heap;
  RootRange* previous_ = this;
  RootRange* next_ = this;
};

// One rooted value. It must not outlive its heap.
class Persistent : RootRange {
 public:
  explicit Persistent(Heap& heap, Value value = {}) : RootRange(heap), value_(value) {
    values_ = &value_;
    size_ = 1;
  }

  Value get() const { return value_; }
  void set(Value value) { value_ = value; }

 private:
  Value value_;
};

// A growable, rooted list. Every collection reads all of it, so collect millions of values in the heap
// instead.
class ValueList : RootRange {
 public:
  explicit ValueList(Heap& heap) : RootRange(heap), heap_(heap) { values_ = inline_values_; }
  ValueList(const ValueList&) = delete;
  ValueList& operator=(const ValueList&) = delete;
  ~ValueList() {
    if (values_ != inline_values_) free_values();
  }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Value* data() const { return values_; }
  Value* begin() const { return values_; }
  Value* end() const { return values_ + size_; }
  Value& operator[](size_t index) const {
    I6_ASSERT(index < size_);
    return values_[index];
  }
  Value& back() const {
    I6_ASSERT(!empty());
    return values_[size_ - 1];
  }
  operator std::span<const Value>() const { return {values_, size_}; }

  void push_back(Value value) {
    if (size_ == capacity_) reserve(size_ * 2);
    values_[size_++] = value;
  }
  void append(std::span<const Value> values);
  Value pop_back() {
    I6_ASSERT(!empty());
    return values_[--size_];
  }
  void resize(size_t size, Value fill = Value::undefined());
  void clear() { size_ = 0; }
  void reserve(size_t capacity);
  // For a size that a script has chosen. It may collect. If it returns false, an exception is pending.
  [[nodiscard]] bool try_reserve(size_t capacity) { return capacity <= capacity_ || try_growing(capacity); }

 private:
  static constexpr size_t inline_capacity = 16;

  bool try_growing(size_t capacity);
  void move_to(void* memory, size_t capacity);
  void free_values();

  Heap& heap_;
  size_t capacity_ = inline_capacity;
  Value inline_values_[inline_capacity];
};

}  // namespace i6::internal
