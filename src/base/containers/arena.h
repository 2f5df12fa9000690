// Bump allocation for data that dies all at once: syntax trees and compiler graphs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "base/system/sanitizers.h"

namespace i6::internal {

class Arena {
  struct Chunk;

 public:
  // A point to go back to with `rewind`.
  struct Mark {
    Chunk* chunk;
    std::byte* top;
  };

  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  void* allocate(size_t size) {
    size = (size + alignment - 1) & ~(alignment - 1);
    if (size > static_cast<size_t>(end_ - top_)) grow(size);
    address_sanitizer::unpoison(top_, size);
    return std::exchange(top_, top_ + size);
  }

  template <typename T, typename... Arguments>
  T* make(Arguments&&... arguments) {
    static_assert(std::is_trivially_destructible_v<T>, "an arena runs no destructors");
    return new (allocate(sizeof(T))) T(std::forward<Arguments>(arguments)...);
  }

  template <typename T>
  std::span<T> make_array(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>, "an arena runs no destructors");
    auto* items = static_cast<T*>(allocate(count * sizeof(T)));  // NOLINT(bugprone-sizeof-expression)
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  template <typename T>
  std::span<T> copy(std::span<const T> source) {
    auto* items = static_cast<T*>(allocate(source.size_bytes()));
    std::uninitialized_copy(source.begin(), source.end(), items);
    return {items, source.size()};
  }

  Mark mark() const { return {chunk_, top_}; }
  // Frees everything allocated since `mark`.
  void rewind(Mark mark);

  size_t size() const { return size_; }

 private:
  static constexpr size_t alignment = 8;

  void grow(size_t size);

  Chunk* chunk_ = nullptr;
  // Saves a parser that rewinds across a chunk's edge from calling malloc each time.
  Chunk* spare_ = nullptr;
  std::byte* top_ = nullptr;
  std::byte* end_ = nullptr;
  size_t size_ = 0;
};

}  // namespace i6::internal
