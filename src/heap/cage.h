// The address space of one isolate.
//
//   | code | mark bits | live bits | blocks | caches | cards | isolate, static cells | blocks ...
//                                                            ^ base, aligned to 4 GiB
//
// Everything is at a fixed distance from the base, so one register reaches all of it, and the address of any
// cell or field leads to the base by masking. Pages cost nothing until they are touched.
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
inline constexpr int32_t live_bits_offset = blocks_offset - (128 * megabyte);
inline constexpr int32_t mark_bits_offset = live_bits_offset - (128 * megabyte);
inline constexpr int32_t code_size = 240 * megabyte;
inline constexpr int32_t code_offset = mark_bits_offset - code_size;

// Leaves room below the next cage's base for that cage's side tables.
inline constexpr size_t max_size = alignment + code_offset;

// A cage in use. Mapping one and touching its first pages costs far more than all the rest of starting an
// isolate, so small cages go back to a pool. The first block and the side tables of a new lease are zero.
struct Lease {
  std::byte* base = nullptr;  // Null if the address space is used up.
  size_t size = 0;
  uint32_t dirty_blocks = 0;     // So many may hold leftovers.
  uint32_t executable_size = 0;  // So much of the code area is not writable.
  uint64_t code_image = 0;       // The snapshot whose code is still at the start of that area, or zero.
  bool is_reusable = true;       // Its user clears this, or else the side tables.
};

// A cage with `size` bytes above its base, and with this code if the pool has one.
Lease acquire(size_t size, uint64_t code_image = 0);
void release(const Lease& lease);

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
