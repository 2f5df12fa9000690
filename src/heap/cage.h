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

// Returns the base of a new cage with `size` bytes above it, or null if the address space is used up.
std::byte* reserve(size_t size);
void release(std::byte* base, size_t size);
// Gives pages back to the system. They read as zero afterwards.
void discard(std::byte* address, size_t size);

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
