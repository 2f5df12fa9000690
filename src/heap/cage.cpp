#include "heap/cage.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <initializer_list>
#include <new>

#include "base/check.h"
#include "base/system/system_memory.h"

namespace i6::internal::cage {
namespace {

constexpr size_t prefix_size = -code_offset;
constexpr size_t min_size = size_t{64} * megabyte;

constexpr int anonymous = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

// An idle cage holds its own lease, at its base. The pool takes no lock, so a fork cannot leave it stuck.
struct alignas(64) PoolSlot {
  std::atomic<Lease*> lease{nullptr};
  std::atomic<uint64_t> hint{0};
};
PoolSlot pool[16];

uint64_t hint_for(size_t size, uint64_t code_image) { return size ^ code_image; }

size_t table_size_for(size_t size) { return size / bytes_per_table_byte; }
size_t reserved_size_for(size_t size) { return prefix_size + size + (2 * table_size_for(size)); }

bool make_writable(std::byte* begin, std::byte* end) {
  return mprotect(begin, end - begin, PROT_READ | PROT_WRITE) == 0;
}

// Takes 4 GiB more than is needed, and gives back what lies around the aligned part. Null if that is refused.
std::byte* reserve_with_padding(size_t reserved_size) {
  void* mapping = mmap(nullptr, reserved_size + alignment, PROT_NONE, anonymous, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  auto* begin = static_cast<std::byte*>(mapping);
  std::byte* start = reinterpret_cast<std::byte*>(base_of(begin + alignment + prefix_size)) - prefix_size;
  munmap(begin, start - begin);
  munmap(start + reserved_size, begin + alignment - start);
  return start;
}

// For a process whose address space is limited: tries the aligned places below the one that the system
// offers.
std::byte* reserve_by_trial(size_t reserved_size) {
  constexpr int max_trials = 64;
  uintptr_t base = 0;
  for (int trial = 0; trial < max_trials; ++trial) {
    auto* wanted = base == 0 ? nullptr : reinterpret_cast<std::byte*>(base - prefix_size);
    void* mapping = mmap(wanted, reserved_size, PROT_NONE, anonymous, -1, 0);
    if (mapping == MAP_FAILED) return nullptr;
    if (mapping == wanted) return wanted;
    munmap(mapping, reserved_size);
    base = base == 0 ? base_of(mapping) : base - alignment;
  }
  return nullptr;
}

void unmap_cage(Lease lease) { munmap(lease.base - prefix_size, reserved_size_for(lease.size)); }

Lease map_cage(size_t size) {
  std::byte* start = reserve_with_padding(reserved_size_for(size));
  if (start == nullptr) start = reserve_by_trial(reserved_size_for(size));
  if (start == nullptr) return size / 2 < min_size ? Lease() : map_cage(size / 2 / granule * granule);
  madvise(start, reserved_size_for(size), MADV_NOHUGEPAGE);
  const Lease lease{.base = start + prefix_size, .size = size, .committed_size = first_committed_size};
  if (make_writable(lease.base + first_bits_offset, lease.base + lease.committed_size)) return lease;
  unmap_cage(lease);
  return {};
}

}  // namespace

std::byte* Lease::bits(size_t table) const {
  return has_later_bits() ? base + size + (table * table_size_for(size))
                          : base + first_bits_offset + (table * first_bits_size);
}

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

bool commit(Lease& lease, size_t size) {
  I6_ASSERT(size % granule == 0 && size > lease.committed_size && size <= lease.size);
  Lease larger = lease;
  larger.committed_size = size;
  if (larger.has_later_bits()) {
    lease.is_reusable = larger.is_reusable = false;
    for (const size_t table : {0, 1}) {
      if (!make_writable(larger.bits(table), larger.bits(table) + table_size_for(size))) return false;
    }
  }
  if (!make_writable(lease.base + lease.committed_size, lease.base + size)) return false;
  lease = larger;
  return true;
}

void allow_huge_pages(const Lease& lease) {
  madvise(lease.base + small_pages_size, lease.size - small_pages_size, MADV_HUGEPAGE);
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
