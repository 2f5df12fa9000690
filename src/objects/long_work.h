// For work on strings, arrays and buffers whose size a script has chosen: how to stop in time, and how to
// keep its working memory under the heap limit.
#pragma once

#include <algorithm>
#include <cstring>
#include <new>

#include "base/text/text_copy.h"
#include "base/unicode/unicode.h"
#include "heap/heap.h"
#include "objects/completion.h"

namespace i6::internal {

// Fails if the script is to end. Unlike `Isolate::check_stack` it neither collects nor minds the stack, and
// it leaves the interrupt pending, to be served by whoever tries to catch the failure.
I6_INLINE Completion<void> check_stop(Heap& heap) {
  if (I6_LIKELY(!heap.poll.is_stopping())) return {};
  heap.hooks.allocation_failed(heap, AllocationFailure::Stopping);
  return Thrown{};
}

// So many items take a millisecond or two at most.
inline constexpr size_t chunk_length = size_t{1} << 16;

// Calls `body(begin, end)` for one part of [0, count) after another, and can stop between them.
template <typename Body>
I6_INLINE Completion<void> in_chunks(Heap& heap, size_t count, Body&& body) {
  for (size_t begin = 0;; begin += chunk_length) {
    body(begin, std::min(count, begin + chunk_length));
    if (I6_LIKELY(count - begin <= chunk_length)) return {};
    TRY(check_stop(heap));
  }
}

// The same for the units of a text, where no part ends inside a surrogate pair.
template <typename Body>
I6_INLINE Completion<void> for_each_piece(Heap& heap, Text text, Body&& body) {
  const auto at_boundary = [&](size_t position) {
    const auto index = static_cast<uint32_t>(position);
    return index != 0 && index < text.length() && code_point_at(text, index - 1) > max_code_unit ? index + 1
                                                                                                 : index;
  };
  return in_chunks(heap, text.length(),
                   [&](size_t begin, size_t end) { body(at_boundary(begin), at_boundary(end)); });
}

// The first index in [from, count) at which `is_match(index)` holds, or else `count`.
template <typename Predicate>
I6_INLINE Completion<size_t> find_in_chunks(Heap& heap, size_t from, size_t count, Predicate&& is_match) {
  while (true) {
    for (const size_t end = std::min(count, from + chunk_length); from < end; ++from) {
      if (is_match(from)) return from;
    }
    if (I6_LIKELY(from >= count)) return count;
    TRY(check_stop(heap));
  }
}

// memmove, std::fill_n and std::reverse, which may stop half way.
I6_INLINE Completion<void> move_in_chunks(Heap& heap, void* target, const void* source, size_t size) {
  if (I6_LIKELY(size <= chunk_length)) {
    move_bytes(target, source, size);
    return {};
  }
  return in_chunks(heap, size, [&](size_t begin, size_t end) {
    const size_t at = target > source ? size - end : begin;
    std::memmove(static_cast<std::byte*>(target) + at, static_cast<const std::byte*>(source) + at,
                 end - begin);
  });
}

template <typename T>
I6_INLINE Completion<void> fill_in_chunks(Heap& heap, T* items, size_t count, T value) {
  return in_chunks(heap, count,
                   [&](size_t begin, size_t end) { std::fill(items + begin, items + end, value); });
}

template <typename T>
I6_INLINE Completion<void> reverse_in_chunks(Heap& heap, T* items, size_t count) {
  return in_chunks(heap, count / 2, [&](size_t begin, size_t end) {
    std::swap_ranges(items + begin, items + end, std::reverse_iterator(items + count - begin));
  });
}

inline Thrown fail_for_memory(Heap& heap) {
  heap.hooks.allocation_failed(heap, AllocationFailure::OutOfMemory);
  return {};
}

// Less working memory than this is not worth counting.
inline constexpr size_t trivial_bytes = 64 << 10;

// Fails unless this much more fits under the heap limit. It comes before work that cannot fail. It may
// collect.
I6_INLINE Completion<void> require_room(Heap& heap, size_t bytes) {
  if (I6_LIKELY(bytes <= trivial_bytes) || heap.make_room(bytes)) return {};
  return fail_for_memory(heap);
}

// Makes room in a list for so many more values. It may collect.
I6_INLINE Completion<void> reserve_more(ValueList& list, size_t count) {
  if (!list.try_reserve(list.size() + count)) return Thrown{};
  return {};
}

// Counts working memory toward the heap limit for as long as it lives.
class ScratchCharge {
 public:
  explicit ScratchCharge(Heap& heap) : heap_(heap) {}
  ScratchCharge(const ScratchCharge&) = delete;
  ScratchCharge& operator=(const ScratchCharge&) = delete;
  ~ScratchCharge() {
    if (bytes_ != 0) heap_.count_scratch(-static_cast<ptrdiff_t>(bytes_));
  }

  // It may collect.
  Completion<void> add(size_t bytes) {
    if (bytes <= trivial_bytes) return {};
    TRY(require_room(heap_, bytes));
    heap_.count_scratch(static_cast<ptrdiff_t>(bytes));
    bytes_ += bytes;
    return {};
  }

 protected:
  Heap& heap_;

 private:
  size_t bytes_ = 0;
};

// A counted array of plain items outside the heap.
template <typename T>
class ScratchArray : ScratchCharge {
 public:
  using ScratchCharge::ScratchCharge;
  ScratchArray(const ScratchArray&) = delete;
  ScratchArray& operator=(const ScratchArray&) = delete;
  ~ScratchArray() { delete[] items_; }

  // For one use. The items are not initialized.
  Completion<T*> allocate(size_t count) {
    TRY(add(count * sizeof(T)));
    items_ = new (std::nothrow) T[count];
    if (items_ == nullptr) return fail_for_memory(heap_);
    return items_;
  }

 private:
  T* items_ = nullptr;
};

}  // namespace i6::internal
