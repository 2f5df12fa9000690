// The side tables of the cage: what each block holds, and where cells start. Private to this folder.
#pragma once

#include <bit>
#include <cstdint>

#include "heap/cell.h"

namespace i6::internal {

enum class BlockKind : uint8_t {
  Free,
  Static,
  Fixed,      // Cells that were born old. They never move.
  Movable,    // Cells that were promoted.
  LargeOld,   // The first block of a large cell.
  LargeTail,  // Its other blocks.
  Nursery,    // Cells that have not survived a scavenge.
  Survivor,   // Cells that have survived one.
  LargeYoung,
};

struct BlockInfo {
  BlockKind kind;
  bool is_condemned : 1;  // Being emptied by the running scavenge.
  bool has_pins : 1;
  bool is_dirty : 1;       // May hold something other than zeros.
  bool is_pretenured : 1;  // In the nursery: see Heap::allocate_pretenured.
  bool was_old : 1;        // Being compacted.
  bool is_straddled : 1;   // A marked cell lies partly in it and partly in a neighbour.
  uint8_t spare_bits : 2;
  union {
    uint16_t marked_bytes;
    uint16_t cell_start;  // Of a large cell, in its first block: see Heap::drop_first_item.
  };
  // A large cell's first block: the number of blocks. Its others: the first one's index.
  // A condemned block: the references from old cells to its pinned ones.
  uint32_t extent : 29;
  uint32_t pinnings : 2;  // By so many scavenges in a row.
  uint32_t is_fixed : 1;  // A large cell that was born old.

  bool is_young() const { return kind >= BlockKind::Nursery; }
  bool is_large() const { return kind == BlockKind::LargeOld || kind == BlockKind::LargeYoung; }
  bool has_small_old_cells() const { return kind == BlockKind::Fixed || kind == BlockKind::Movable; }
};

static_assert(sizeof(BlockInfo) == 8, "Take a new flag out of `spare_bits`");
static_assert(cage::block_size <= UINT16_MAX, "`marked_bytes` counts up to a whole block");
static_assert(BlockInfo{.extent = cage::alignment / cage::block_size}.extent != 0,
              "It holds any block's index");
static_assert(sizeof(BlockInfo) * (cage::alignment / cage::block_size) <=
              cage::caches_offset - cage::blocks_offset);

inline uint32_t block_start(uint32_t block) { return block << cage::block_shift; }

// A range of offsets.
struct Run {
  uint32_t begin = 0;
  uint32_t end = 0;

  uint32_t size() const {
    I6_ASSERT(begin <= end);
    return end - begin;
  }
};

inline Run block_run(uint32_t first, uint32_t count = 1) {
  return {block_start(first), block_start(first + count)};
}

// One bit for each word of the cage, set where a cell starts.
class CellBits {
 public:
  static constexpr uint32_t bytes_per_word = 64 * word_size;
  static constexpr uint32_t words_per_block = cage::block_size / bytes_per_word;
  static constexpr uint32_t bytes_per_block = words_per_block * sizeof(uint64_t);

  explicit CellBits(std::byte* table) : words_(reinterpret_cast<uint64_t*>(table)) {}

  bool test(uint32_t offset) const { return (words_[offset / bytes_per_word] & bit(offset)) != 0; }
  void set(uint32_t offset) const { words_[offset / bytes_per_word] |= bit(offset); }
  void clear(uint32_t offset) const { words_[offset / bytes_per_word] &= ~bit(offset); }
  uint64_t* of_block(uint32_t block) const { return words_ + (size_t{block} * words_per_block); }
  void clear_blocks(uint32_t first, uint32_t count) const {
    __builtin_memset(of_block(first), 0, size_t{count} * bytes_per_block);
  }

  // The last cell of the same block that starts at or before `offset`, or zero.
  uint32_t last_at_or_before(uint32_t offset) const {
    uint32_t index = offset / bytes_per_word;
    uint64_t word = words_[index] & ((bit(offset) << 1) - 1);
    while (word == 0) {
      if (index % words_per_block == 0) return 0;
      word = words_[--index];
    }
    return (index * bytes_per_word) + ((63 - std::countl_zero(word)) * word_size);
  }

  // The bounds are multiples of bytes_per_word.
  template <typename Function>
  I6_INLINE void for_each(Run run, Function&& function) const {
    I6_ASSERT(run.begin % bytes_per_word == 0 && run.end % bytes_per_word == 0);
    for (uint32_t base = run.begin; base < run.end; base += bytes_per_word) {
      for (uint64_t word = words_[base / bytes_per_word]; word != 0; word &= word - 1) {
        function(base + (std::countr_zero(word) * word_size));
      }
    }
  }

 private:
  static uint64_t bit(uint32_t offset) { return uint64_t{1} << (offset / word_size % 64); }

  uint64_t* words_;
};

}  // namespace i6::internal
