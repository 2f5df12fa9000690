// Searching the elements of an array, for indexOf, lastIndexOf and includes. Nothing here runs script.
#pragma once

#include "objects/long_work.h"
#include "runtime/isolate.h"

namespace i6::internal {

enum class Direction : uint8_t { Forward, Backward };

// Step number `step` of a walk over [0, count).
constexpr uint64_t index_at(Direction direction, uint64_t step, uint64_t count) {
  return direction == Direction::Forward ? step : count - 1 - step;
}

// What indexOf, lastIndexOf and includes look for.
struct Search {
  // SameValueZero finds NaN, and takes an absent element for undefined.
  enum class Equality : uint8_t { Strict, SameValueZero };
  static constexpr int64_t not_found = -1;

  Value target;
  uint64_t begin;
  uint64_t end;
  Direction direction;
  Equality equality;

  template <typename Predicate>
  I6_INLINE int64_t find(Predicate&& is_match) const {
    if (direction == Direction::Forward) {
      for (uint64_t index = begin; index < end; ++index) {
        if (is_match(index)) return static_cast<int64_t>(index);
      }
    } else {
      for (uint64_t index = end; index > begin; --index) {
        if (is_match(index - 1)) return static_cast<int64_t>(index - 1);
      }
    }
    return not_found;
  }

  // Calls `find_in(search)` for one chunk of the range after another, and can stop between them.
  template <typename Finder>
  I6_INLINE Completion<int64_t> in_chunks(Heap& heap, Finder&& find_in) const {
    for (Search rest = *this;;) {
      Search part = rest;
      const bool is_last = rest.end <= rest.begin + chunk_length;
      if (!is_last && direction == Direction::Forward) rest.begin = part.end = part.begin + chunk_length;
      if (!is_last && direction == Direction::Backward) rest.end = part.begin = part.end - chunk_length;
      const int64_t found = find_in(part);
      if (I6_LIKELY(is_last) || found != not_found) return found;
      TRY(check_stop(heap));
    }
  }
};

// An absent element is the hole.
bool is_match(const Heap& heap, const Search& search, Value element);

// Whether comparing with the target takes too little time to need a poll of its own.
inline bool is_quick_to_compare(const Heap& heap, Value target) {
  constexpr uint32_t max_length = 256;
  if (const auto* string = target.try_as<String>(heap)) return string->length() <= max_length;
  return !target.is<BigInt>(heap) || target.as<BigInt>(heap)->length() <= max_length;
}

// The array has fast elements throughout the range, and its prototypes have none if it has holes.
int64_t search_fast_array(const Heap& heap, const JSArray* array, const Search& search);

// For optimized code: the index of the target in an array of tagged values without holes, or -1. The hole if
// the search may take long, or if `includes` and `indexOf` may differ.
Value search_short_array(Isolate& isolate, Value list, Value target);

}  // namespace i6::internal
