// Ways to make an allocation that can fail from code that cannot throw.
//
// Each function runs `work`, which allocates, runs no script, and returns a Completion of a pointer or of
// void. It gives the pointer or true; or, if the work failed, null or false. The pending exception, or the
// lack of one, stays as it was.
#pragma once

#include <utility>

#include "heap/forbidding_scopes.h"
#include "heap/heap.h"
#include "objects/completion.h"

namespace i6::internal {

inline bool unless_thrown(Completion<void> outcome) { return !outcome.threw(); }

template <typename T>
T* unless_thrown(Completion<T*> outcome) {
  return outcome.threw() ? nullptr : outcome.value();
}

// For a caller that has another way. If the heap is full, the script still ends at its next poll.
template <typename Work>
auto without_throwing(Heap& heap, Work&& work) {
  const NoScriptScope no_script(heap);
  const auto throwing_hook = std::exchange(heap.hooks.allocation_failed, [](Heap&, AllocationFailure) {});
  const auto result = unless_thrown(work());
  heap.hooks.allocation_failed = throwing_hook;
  return result;
}

// For optional work that allocates about so many bytes. It is skipped if they do not fit under the limit as
// things stand, since it is worth neither a full collection nor the end of the script.
template <typename Work>
auto if_affordable(Heap& heap, size_t bytes, Work&& work) -> decltype(unless_thrown(work())) {
  if (bytes > Heap::max_regular_size) {
    const HeapStatistics now = heap.statistics();
    if (now.old_bytes + now.external_bytes + bytes > now.limit) return {};
  }
  return without_throwing(heap, work);
}

// For work without which the script cannot go on. A failure ends it at its next poll, and the caller makes do
// until then.
template <typename Work>
auto or_end_script(Heap& heap, Work&& work) {
  const auto result = without_throwing(heap, work);
  if (!result && !heap.poll.is_stopping()) heap.poll.request(Interrupt::HeapLimit);
  return result;
}

}  // namespace i6::internal
