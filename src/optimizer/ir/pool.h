// The memory of the optimizer's containers.
//
// A compilation makes and drops very many short lists, and malloc would take a sixth of its time. So they
// come from a pool that belongs to the graph and goes with it. The thread that works on a graph opens a
// Pool::Scope, which spares each container a pointer.
#pragma once

#include <array>
#include <bit>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/check.h"
#include "base/containers/arena.h"

namespace i6::internal::ir {

class Pool {
 public:
  class Scope {
   public:
    explicit Scope(Pool& pool) : outer_(std::exchange(current, &pool)) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { current = outer_; }

   private:
    Pool* outer_;
  };

  I6_INLINE static void* allocate(size_t size) {
    if (I6_UNLIKELY(size > max_size)) return operator new(size);
    const size_t size_class = class_of(size);
    Link*& first = current->free_[size_class];
    return first != nullptr ? std::exchange(first, first->next)
                            : current->arena_.allocate(min_size << size_class);
  }

  // Outside a scope, the graph is being destroyed.
  I6_INLINE static void release(void* block, size_t size) {
    if (I6_UNLIKELY(size > max_size)) {
      operator delete(block);
    } else if (current != nullptr) {
      Link*& first = current->free_[class_of(size)];
      first = new (block) Link{first};
    }
  }

 private:
  struct Link {
    Link* next;
  };

  static constexpr size_t class_count = 8;
  static constexpr size_t min_size = 32;
  static constexpr size_t max_size = min_size << (class_count - 1);
  static size_t class_of(size_t size) { return std::bit_width((size - 1) / min_size); }

  static inline thread_local Pool* current = nullptr;

  Arena arena_;
  std::array<Link*, class_count> free_{};
};

template <typename T>
struct PoolAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming)

  PoolAllocator() = default;
  template <typename Other>
  PoolAllocator(const PoolAllocator<Other>& /*other*/) {}

  // NOLINTBEGIN(bugprone-sizeof-expression)
  T* allocate(size_t count) { return static_cast<T*>(Pool::allocate(count * sizeof(T))); }
  void deallocate(T* items, size_t count) { Pool::release(static_cast<void*>(items), count * sizeof(T)); }
  // NOLINTEND(bugprone-sizeof-expression)
  bool operator==(const PoolAllocator& /*other*/) const { return true; }
};

template <typename T>
using Vector = std::vector<T, PoolAllocator<T>>;
template <typename Key, typename T>
using SortedMap = std::map<Key, T, std::less<>, PoolAllocator<std::pair<const Key, T>>>;
template <typename Key, typename T>
using HashMap =
    std::unordered_map<Key, T, std::hash<Key>, std::equal_to<>, PoolAllocator<std::pair<const Key, T>>>;
template <typename Key>
using HashSet = std::unordered_set<Key, std::hash<Key>, std::equal_to<>, PoolAllocator<Key>>;

}  // namespace i6::internal::ir
