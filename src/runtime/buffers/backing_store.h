// The bytes of an array buffer. They live outside the cage and never move, so views keep plain pointers.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>

namespace i6::internal {

class WaiterList;

enum class Sharing : uint8_t { Unshared, Shared };

// Reference-counted. A shared store may be used by any number of isolates, on any threads.
class alignas(16) BackingStore {
 public:
  // Zeroed bytes with one reference, or null if there is no memory. With a maximum, the store is resizable.
  static BackingStore* create(size_t byte_length, std::optional<size_t> max_byte_length, Sharing sharing);
  // A store of the host's bytes, which holds `owner` until it has let go of them.
  static BackingStore* borrow(std::span<uint8_t> bytes, std::shared_ptr<void> owner);

  BackingStore(const BackingStore&) = delete;
  BackingStore& operator=(const BackingStore&) = delete;

  void retain() { references_.fetch_add(1, std::memory_order_relaxed); }
  void release();

  // Small, plain stores all have the same room, so that one can be used again in place of a new one.
  static constexpr size_t small_room = 64;
  bool can_be_reused() const {
    return memory_ == Memory::Inline && has_small_room_ && references_.load(std::memory_order_acquire) == 1 &&
           !is_shared() && !is_resizable_;
  }
  void reuse(size_t byte_length) {
    std::memset(data_, 0, small_room);
    byte_length_.store(byte_length, std::memory_order_relaxed);
    max_byte_length_ = byte_length;
  }

  uint8_t* data() const { return data_; }
  size_t byte_length() const { return byte_length_.load(); }
  size_t max_byte_length() const { return max_byte_length_; }
  // Toward the limit of the heap that has it, unless it is shared.
  size_t counted_bytes() const { return is_borrowed() ? 0 : byte_length(); }
  // The most that a resizable store keeps in memory beyond its length.
  size_t max_spare_bytes() const;
  bool is_borrowed() const { return memory_ == Memory::Borrowed; }
  bool is_shared() const { return waiters_ != nullptr; }
  bool is_resizable() const { return is_resizable_; }
  // Of a shared store: those in Atomics.wait.
  WaiterList& waiters() const { return *waiters_; }

  // For a resizable store that is not shared. New bytes are zero.
  void resize(size_t byte_length);
  // For a resizable, shared store. Returns false if it is already longer.
  bool grow(size_t byte_length);
  // Moves the bytes to a new store, and leaves this one empty. Null if there is no memory. Borrowed bytes
  // never move.
  BackingStore* take();
  // Frees the bytes.
  void clear();

 private:
  enum class Memory : uint8_t { Inline, Allocated, Mapped, Borrowed };

  BackingStore() = default;
  ~BackingStore() = default;
  static BackingStore* allocate(size_t inline_bytes);

  WaiterList* waiters_ = nullptr;
  std::shared_ptr<void> owner_;
  uint8_t* data_ = nullptr;
  std::atomic<size_t> byte_length_{0};
  size_t max_byte_length_ = 0;
  std::atomic<uint32_t> references_{1};
  Memory memory_ = Memory::Inline;
  bool is_resizable_ = false;
  bool has_small_room_ = false;
};

}  // namespace i6::internal
