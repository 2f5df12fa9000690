// The address space of one isolate.
//
//   | code | first bits | blocks | caches | cards | isolate, static cells | blocks ... | later bits |
//                                                 ^ base, aligned to 4 GiB
//
// All that generated code uses is at a fixed distance from the base, so one register reaches it, and the
// address of any cell or field leads to the base by masking.
//
// The whole is reserved without access, and the heap commits it as it grows. What a small heap needs lies
// side by side, from the first bits to the last committed block, so that it takes one mapping. For that, the
// two tables of bits start out in a small area, and move to the far end when the heap outgrows that.
#pragma once

#include <cstddef>
#include <cstdint>

namespace i6::internal::cage {

inline constexpr uint64_t alignment = uint64_t{1} << 32;

inline constexpr uint32_t block_shift = 15;
inline constexpr uint32_t block_size = 1U << block_shift;
inline constexpr uint32_t card_shift = 9;
inline constexpr uint32_t card_size = 1U << card_shift;

inline constexpr int32_t megabyte = 1 << 20;
inline constexpr int32_t cards_offset = -8 * megabyte;
// Room for lookup tables that the layers above empty at each major collection.
inline constexpr int32_t caches_offset = cards_offset - megabyte;
inline constexpr int32_t blocks_offset = caches_offset - megabyte;
// Each of the two tables of bits has one for each word of the heap.
inline constexpr size_t bytes_per_table_byte = 32;
inline constexpr int32_t first_bits_size = megabyte;
inline constexpr int32_t first_bits_offset = blocks_offset - (2 * first_bits_size);
inline constexpr int32_t code_size = 240 * megabyte;
inline constexpr int32_t code_offset = first_bits_offset - code_size;

// Leaves room below the next cage's base for the side tables of both.
inline constexpr size_t max_size = size_t{3584} * megabyte;
static_assert(max_size + (2 * max_size / bytes_per_table_byte) <= alignment + code_offset);
// A cage's size, and the part of it that is committed, are multiples of this: a page of each table, on any
// system.
inline constexpr size_t granule = size_t{2} * megabyte;
inline constexpr size_t first_committed_size = size_t{8} * megabyte;

// A cage in use. Mapping one and touching its first pages costs far more than all the rest of starting an
// isolate, so small cages go back to a pool. The first block and the side tables of a new lease are zero.
struct Lease {
  std::byte* base = nullptr;  // Null if the system has refused.
  size_t size = 0;
  size_t committed_size = 0;
  uint32_t dirty_blocks = 0;  // So many may hold leftovers.
  uint64_t code_image = 0;    // The snapshot whose code is still at the start of the code area, or zero.
  bool is_reusable = true;    // Its user clears this, or else the side tables.

  bool has_later_bits() const { return committed_size > first_bits_size * bytes_per_table_byte; }
  // Where table number 0 or 1 is now.
  std::byte* bits(size_t table) const;
};

// A cage with `size` bytes above its base, and with this code if the pool has one. It is smaller if the
// process may not have so much address space.
Lease acquire(size_t size, uint64_t code_image = 0);
void release(const Lease& lease);

// Makes the first `size` bytes above the base usable, with their bits. It is the caller that copies those, if
// they have moved. Returns false if the system refuses.
[[nodiscard]] bool commit(Lease& lease, size_t size);
// Huge pages make first touches several times cheaper, but would make every small heap cost 2 MB.
inline constexpr size_t small_pages_size = size_t{4} * megabyte;
void allow_huge_pages(const Lease& lease);

// Has the system provide these pages now, rather than at their first use.
void populate(void* address, size_t size);
// Gives pages back to the system. They read as zero afterwards, unless a file is mapped there.
void discard(std::byte* address, size_t size);
// The same for part of a side table, whatever is mapped there.
void reset(std::byte* address, size_t size);

inline uintptr_t base_of(const void* address) {
  return reinterpret_cast<uintptr_t>(address) & ~(alignment - 1);
}
inline uint32_t offset_of(const void* address) {
  return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(address));
}

inline uint8_t* card_of(const void* address) {
  return reinterpret_cast<uint8_t*>(base_of(address) + cards_offset) + (offset_of(address) >> card_shift);
}

}  // namespace i6::internal::cage
