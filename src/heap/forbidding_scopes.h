// Scopes that turn a promise such as "this cannot collect" into an assertion.
//
//   const NoCollectionScope no_collection(heap);
//
// While one lives, a debug build aborts where the promise is broken. They nest, and compile to nothing in a
// release build.
#pragma once

#include <utility>

#include "heap/heap.h"

namespace i6::internal {

template <bool Permissions::* Permission>
class [[nodiscard, maybe_unused]] ForbiddingScope {
 public:
  I6_INLINE explicit ForbiddingScope(Heap& heap) : heap_(heap) {
    if constexpr (debug_build) was_permitted_ = std::exchange(heap_.may.*Permission, false);
  }
  ForbiddingScope(const ForbiddingScope&) = delete;
  ForbiddingScope& operator=(const ForbiddingScope&) = delete;
  I6_INLINE ~ForbiddingScope() {
    if constexpr (debug_build) heap_.may.*Permission = was_permitted_;
  }

 private:
  Heap& heap_;
  bool was_permitted_ = true;
};

// Forbids all that could collect, whether or not it would this time: allocating a cell, reserving external
// memory, and so throwing a new error. Inside it no cell moves or dies.
using NoCollectionScope = ForbiddingScope<&Permissions::collect>;

// Forbids entering a script's function, a self-hosted built-in or a callback of the host. Built-ins that are
// written in C++ may be called.
using NoScriptScope = ForbiddingScope<&Permissions::run_script>;

// Forbids a change that invalidates optimized code. Only a change that some code does depend on is caught.
using NoInvalidationScope = ForbiddingScope<&Permissions::invalidate_code>;

}  // namespace i6::internal
