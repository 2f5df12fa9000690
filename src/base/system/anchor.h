// Names a function or constant of this library by its distance from one fixed point in it, so that neither
// the heap nor generated code has to hold an absolute address.
#pragma once

#include <cstdint>

namespace i6::internal {

extern const uint64_t library_anchor;

inline intptr_t anchor_address() { return reinterpret_cast<intptr_t>(&library_anchor); }

template <typename T>
int32_t to_anchored(T* pointer) {
  return static_cast<int32_t>(reinterpret_cast<intptr_t>(pointer) - anchor_address());
}

template <typename Pointer>
Pointer from_anchored(int32_t distance) {
  return reinterpret_cast<Pointer>(anchor_address() + distance);
}

}  // namespace i6::internal
