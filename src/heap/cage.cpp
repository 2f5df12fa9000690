#include "heap/cage.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <initializer_list>
#include <new>

#include "base/system_memory.h"

namespace i6::internal::cage {
namespace {

constexpr size_t prefix_size = -code_offset;
// Huge pages make first touches several times cheaper, but would make every small heap cost 2 MB.
constexpr size_t small_pages_size = size_t{4} * megabyte;

constexpr int anonymous = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

// An idle cage holds its own lease, at its base. The pool takes no lock, so a fork cannot leave it stuck.
struct alignas(64) PoolSlot {
  std::atomic<Lease*> lease{nullptr};
  std::atomic<uint64_t> hint{0};
};
PoolSlot pool[16];

uint64_t hint_for(size_t size, uint64_t code_image) { return size ^ code_image; }

Lease map_cage(size_t size) {
  const size_t padded_size = prefix_size + size + alignment;
  void* mapping = mmap(nullptr, padded_size, PROT_READ | PROT_WRITE, anonymous, -1, 0);
  if (mapping == MAP_FAILED) return {};
  auto* begin = static_cast<std::byte*>(mapping);
  std::byte* end = begin + padded_size;
  auto* base = reinterpret_cast<std::byte*>(base_of(end - size));
  munmap(begin, base - prefix_size - begin);
  munmap(base + size, end - (base + size));
  madvise(base - prefix_size, prefix_size + small_pages_size, MADV_NOHUGEPAGE);
  madvise(base + small_pages_size, size - small_pages_size, MADV_HUGEPAGE);
  return {.base = base, .size = size};
}

void unmap_cage(Lease lease) { munmap(lease.base - prefix_size, prefix_size + lease.size); }

}  // namespace

Lease acquire(size_t size, uint64_t code_image) {
  for (const bool is_choosy : {true, false}) {
    for (PoolSlot& slot : pool) {
      if (slot.lease.load(std::memory_order_relaxed) == nullptr) continue;
      if (is_choosy && slot.hint.load(std::memory_order_relaxed) != hint_for(size, code_image)) continue;
      Lease* idle = slot.lease.exchange(nullptr, std::memory_order_acquire);
      if (idle == nullptr) continue;
      const Lease lease = *idle;
      std::memset(lease.base, 0, sizeof(Lease));
      if (lease.size == size) return lease;
      unmap_cage(lease);
      return map_cage(size);
    }
  }
  return map_cage(size);
}

void release(const Lease& lease) {
  if (lease.is_reusable) {
    std::memset(lease.base, 0, block_size);
    auto* idle = new (lease.base) Lease(lease);
    for (PoolSlot& slot : pool) {
      Lease* none = nullptr;
      if (!slot.lease.compare_exchange_strong(none, idle, std::memory_order_release)) continue;
      slot.hint.store(hint_for(lease.size, lease.code_image), std::memory_order_relaxed);
      return;
    }
  }
  unmap_cage(lease);
}

void populate(void* address, size_t size) { madvise(address, size, MADV_POPULATE_WRITE); }

// madvise works on whole pages, which may be larger than a block, and refuses those that the host has locked.
void discard(std::byte* address, size_t size) {
  const size_t page_size = system_page_size();
  const size_t head = std::min(size, -reinterpret_cast<uintptr_t>(address) % page_size);
  size_t pages = (size - head) / page_size * page_size;
  if (madvise(address + head, pages, MADV_DONTNEED) != 0) pages = 0;
  std::memset(address, 0, head);
  std::memset(address + head + pages, 0, size - head - pages);
}

void reset(std::byte* address, size_t size) {
  if (mmap(address, size, PROT_READ | PROT_WRITE, anonymous | MAP_FIXED, -1, 0) == MAP_FAILED)
    std::memset(address, 0, size);
  madvise(address, size, MADV_NOHUGEPAGE);
}

}  // namespace i6::internal::cage
