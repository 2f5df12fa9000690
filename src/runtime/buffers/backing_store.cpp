#include "runtime/buffers/backing_store.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "base/check.h"
#include "base/system/system_memory.h"
#include "runtime/buffers/waiter_list.h"

namespace i6::internal {
namespace {

// So few bytes share one allocation with their header.
constexpr size_t max_inline_bytes = 512;
// A resizable store with more room than this takes pages only as they are touched, and gives them back.
constexpr size_t min_mapped_bytes = size_t{64} << 10;

size_t round_up_to_page(size_t bytes) {
  const size_t page_size = system_page_size();
  return (bytes + page_size - 1) / page_size * page_size;
}

uint8_t* map_zeros(void* address, size_t bytes) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address != nullptr ? MAP_FIXED : 0);
  void* memory = mmap(address, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
  return memory == MAP_FAILED ? nullptr : static_cast<uint8_t*>(memory);
}

}  // namespace

BackingStore* BackingStore::allocate(size_t inline_bytes) {
  void* memory = std::malloc(sizeof(BackingStore) + inline_bytes);
  if (memory == nullptr) return nullptr;
  auto* store = new (memory) BackingStore;
  store->data_ = reinterpret_cast<uint8_t*>(store + 1);
  std::memset(store->data_, 0, inline_bytes);
  return store;
}

BackingStore* BackingStore::create(size_t byte_length, std::optional<size_t> max_byte_length,
                                   Sharing sharing) {
  const size_t room = max_byte_length.value_or(byte_length);
  BackingStore* store = allocate(room <= max_inline_bytes ? std::max(room, small_room) : 0);
  if (store == nullptr) return nullptr;
  store->has_small_room_ = room <= small_room;
  if (room > max_inline_bytes) {
    const bool is_mapped = max_byte_length.has_value() && room >= min_mapped_bytes;
    store->data_ = is_mapped ? map_zeros(nullptr, room) : static_cast<uint8_t*>(std::calloc(room, 1));
    if (store->data_ == nullptr) {
      store->release();
      return nullptr;
    }
    store->memory_ = is_mapped ? Memory::Mapped : Memory::Allocated;
  }
  store->byte_length_.store(byte_length, std::memory_order_relaxed);
  store->max_byte_length_ = room;
  store->is_resizable_ = max_byte_length.has_value();
  if (sharing == Sharing::Shared) store->waiters_ = new WaiterList;
  return store;
}

BackingStore* BackingStore::borrow(std::span<uint8_t> bytes, std::shared_ptr<void> owner) {
  BackingStore* store = allocate(0);
  if (store == nullptr) return nullptr;
  if (!bytes.empty()) store->data_ = bytes.data();
  store->byte_length_ = store->max_byte_length_ = bytes.size();
  store->memory_ = Memory::Borrowed;
  store->owner_ = std::move(owner);
  return store;
}

size_t BackingStore::max_spare_bytes() const { return std::min(max_byte_length_, min_mapped_bytes); }

void BackingStore::release() {
  if (references_.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  clear();
  delete waiters_;
  this->~BackingStore();
  std::free(this);
}

void BackingStore::resize(size_t byte_length) {
  // The bytes past the end are kept zero.
  size_t dirty_end = byte_length_.exchange(byte_length);
  if (byte_length >= dirty_end) return;
  const size_t first_free_page = round_up_to_page(byte_length);
  if (memory_ == Memory::Mapped && first_free_page + min_mapped_bytes <= dirty_end &&
      map_zeros(data_ + first_free_page, dirty_end - first_free_page) != nullptr)
    dirty_end = first_free_page;
  std::memset(data_ + byte_length, 0, dirty_end - byte_length);
}

bool BackingStore::grow(size_t byte_length) {
  size_t current = byte_length_.load();
  while (current < byte_length && !byte_length_.compare_exchange_weak(current, byte_length)) {
  }
  return current <= byte_length;
}

BackingStore* BackingStore::take() {
  I6_ASSERT(!is_borrowed());
  BackingStore* heir = allocate(memory_ == Memory::Inline ? max_byte_length_ : 0);
  if (heir == nullptr) return nullptr;
  if (memory_ == Memory::Inline) {
    std::memcpy(heir->data_, data_, max_byte_length_);
  } else {
    heir->data_ = data_;
  }
  heir->byte_length_ = byte_length();
  heir->max_byte_length_ = max_byte_length_;
  heir->is_resizable_ = is_resizable_;
  heir->memory_ = memory_;
  memory_ = Memory::Inline;
  clear();
  return heir;
}

void BackingStore::clear() {
  if (memory_ == Memory::Allocated) std::free(data_);
  if (memory_ == Memory::Mapped) munmap(data_, max_byte_length_);
  owner_.reset();
  memory_ = Memory::Inline;
  data_ = reinterpret_cast<uint8_t*>(this + 1);
  byte_length_.store(0, std::memory_order_relaxed);
  max_byte_length_ = 0;
}

}  // namespace i6::internal
