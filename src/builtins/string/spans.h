// Parts of a string, as pairs of offsets. Searching, splitting and replacing first find all their spans,
// which needs no allocation in the heap, and then build a result of exactly the right size.
#pragma once

#include "builtins/builtin.h"

namespace i6::internal {

struct Span {
  int32_t begin;  // Negative for a group that took no part in a match.
  int32_t end;

  static Span between(uint32_t begin, uint32_t end) {
    I6_ASSERT(begin <= end && end <= String::max_length);
    return {static_cast<int32_t>(begin), static_cast<int32_t>(end)};
  }

  // Reads the halves one by one. A matcher has just stored them that way, and a CPU stalls on a load that
  // spans two recent stores.
  Span copy() const {
    return {static_cast<const volatile int32_t&>(begin), static_cast<const volatile int32_t&>(end)};
  }

  bool exists() const { return begin >= 0; }
  uint32_t length() const { return end - begin; }
  // `subject` is not a rope.
  Value value_in(String* subject) const {
    return exists() ? subject->substring(begin, end) : Value::undefined();
  }
  Text text_in(Text subject) const {
    I6_ASSERT(!exists() || (begin <= end && static_cast<uint32_t>(end) <= subject.length()));
    return exists() ? subject.slice(begin, end) : Text();
  }
};

using Spans = std::span<const Span>;

// Its memory counts toward the heap's limit.
class SpanList {
 public:
  explicit SpanList(Heap& heap) : heap_(heap) {}
  SpanList(const SpanList&) = delete;
  SpanList& operator=(const SpanList&) = delete;
  ~SpanList() {
    if (spans_ != inline_spans_) release();
  }

  Spans spans() const { return {spans_, size_}; }
  size_t size() const { return size_; }

  I6_INLINE Completion<void> append(Span span) {
    if (I6_UNLIKELY(size_ == capacity_)) TRY(grow());
    spans_[size_++] = span;
    return {};
  }
  I6_INLINE Completion<void> append(Spans spans) {
    for (const Span& span : spans) TRY(append(span.copy()));
    return {};
  }
  // Keeps the first of each `stride`.
  void keep_every(size_t stride) {
    I6_ASSERT(size_ % stride == 0);
    size_ /= stride;
    for (size_t i = 0; i < size_; ++i) spans_[i] = spans_[i * stride];
  }

 private:
  static constexpr size_t inline_capacity = 64;

  Completion<void> grow();
  void release();

  Heap& heap_;
  Span* spans_ = inline_spans_;
  size_t size_ = 0;
  size_t capacity_ = inline_capacity;
  Span inline_spans_[inline_capacity];
};

// The substrings, with undefined for each span that does not exist.
Completion<FixedArray*> substrings_of(Isolate& isolate, String* subject, Spans spans);
Completion<JSArray*> array_of_substrings(Isolate& isolate, String* subject, Spans spans);

// The named groups of a pattern, in order: for each, its interned name and then its number. Several may have
// one name, of which at most one takes part in a match.
struct GroupNames : Sized {
  uint32_t size() const { return length() / 2; }
  Value name(uint32_t index) const {
    I6_ASSERT(index < size());
    return at_byte(FixedArray::offset_of(2 * index));
  }
  uint32_t group(uint32_t index) const {
    I6_ASSERT(index < size());
    return at_byte(FixedArray::offset_of((2 * index) + 1))->to_count();
  }
};

// The `groups` of a match, given the value of each group. Undefined if `names` is null.
Value create_groups_object(Isolate& isolate, const GroupNames* names, const Value* values);

}  // namespace i6::internal
