// The bookkeeping behind Heap: which block holds what, and which old cells are in use. Private to this
// folder.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "heap/heap.h"

namespace i6::internal {

enum class BlockKind : uint8_t {
  Free,
  Static,
  Old,        // Cells of one size class.
  Tenured,    // A young block that became old in place. Its free room is not used until it is empty.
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
  bool is_dirty : 1;  // May hold something other than zeros.
  union {
    uint16_t size_class;
    uint16_t cell_start;  // Of a large cell, in its first block: see Heap::drop_first_item.
  };
  // A large cell's first block: the number of blocks. Its others: the first one's index.
  // A condemned block: the references from old cells to its pinned ones.
  uint32_t extent;

  bool is_young() const { return kind >= BlockKind::Nursery; }
  bool is_large() const { return kind == BlockKind::LargeOld || kind == BlockKind::LargeYoung; }
};

// One bit for each word of the cage, set where a cell starts.
class CellBits {
 public:
  static constexpr uint32_t bytes_per_word = 64 * word_size;
  static constexpr uint32_t words_per_block = cage::block_size / bytes_per_word;

  explicit CellBits(uint64_t* words) : words_(words) {}

  bool test(uint32_t offset) const { return (words_[offset / bytes_per_word] & bit(offset)) != 0; }
  void set(uint32_t offset) const { words_[offset / bytes_per_word] |= bit(offset); }
  void clear(uint32_t offset) const { words_[offset / bytes_per_word] &= ~bit(offset); }
  uint64_t* of_block(uint32_t block) const { return words_ + (size_t{block} * words_per_block); }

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

  // `begin` and `end` are multiples of bytes_per_word.
  template <typename Function>
  I6_INLINE void for_each(uint32_t begin, uint32_t end, Function&& function) const {
    for (uint32_t base = begin; base < end; base += bytes_per_word) {
      for (uint64_t word = words_[base / bytes_per_word]; word != 0; word &= word - 1) {
        function(base + (std::countr_zero(word) * word_size));
      }
    }
  }

 private:
  static uint64_t bit(uint32_t offset) { return uint64_t{1} << (offset / word_size % 64); }

  uint64_t* words_;
};

struct Run {
  uint32_t begin = 0;
  uint32_t end = 0;
};

struct Finalizable {
  uint32_t cell;
  Heap::Finalizer finalize;
  void* data;
};

class Spaces {
 public:
  static constexpr uint32_t size_class_count = 44;
  static constexpr uint32_t cards_per_block = cage::block_size / cage::card_size;
  static constexpr uint32_t poison = 0xfffffff1;  // A reference to beyond the end of any cage.

  Spaces(Heap& owner, size_t heap_limit);

  static uint32_t start_of(uint32_t block) { return block << cage::block_shift; }
  uint32_t large_cell_in(uint32_t block) const { return start_of(block) + blocks[block].cell_start; }
  BlockInfo& block_at(uint32_t offset) const { return blocks[offset >> cage::block_shift]; }
  Cell* cell_at(uint32_t offset) const { return heap.at<Cell>(offset); }
  uint8_t* cards() const { return heap.at<uint8_t>(cage::cards_offset); }

  // Returns the first of `count` adjacent blocks, or zero if the cage is full.
  uint32_t take_blocks(uint32_t count, BlockKind kind);
  void free_blocks(uint32_t first, uint32_t count);
  void clear_cards(uint32_t first, uint32_t count) const;
  void zero(uint32_t offset, size_t size);
  // Returns the pages of free blocks to the system, but for the first `kept_bytes`.
  void discard_free_blocks(size_t kept_bytes);

  // Returns an old cell, not zeroed, or zero if the cage is full.
  I6_INLINE uint32_t allocate_old(uint32_t size) {
    SizeClass& size_class = size_classes_[class_of(size)];
    do {
      while (size_class.run.begin + size_class.cell_size <= size_class.run.end) {
        const uint32_t offset = size_class.run.begin;
        size_class.run.begin += size_class.cell_size;
        if (live.test(offset)) continue;
        live.set(offset);
        old_bytes += size_class.cell_size;
        return offset;
      }
    } while (advance(size_class));
    return 0;
  }

  // Makes the marked cells the live ones, frees empty blocks, and recounts the old generation.
  void sweep();

  // The old or large cell that `offset` lies in, or zero. What a large cell has dropped still counts as in
  // it.
  uint32_t find_settled_cell(uint32_t offset) const;

  // Calls `function(offset)` for each cell of a young block that starts before `end`.
  template <typename Function>
  void walk_young_block(uint32_t begin, uint32_t end, Function&& function) const {
    for (uint32_t offset = begin; offset < end;) {
      const Cell* cell = cell_at(offset);
      if (cell->map_word.is_zero()) {
        offset += word_size;
        continue;
      }
      const uint32_t size = cell->size();
      function(offset, size);
      offset += size;
    }
  }

  Heap& heap;
  BlockInfo* blocks;
  CellBits live;             // Old cells in use.
  CellBits marks;            // Reached by the running major collection, or pinned by the running scavenge.
  uint32_t block_limit;      // The number of blocks in the cage.
  uint32_t block_count = 1;  // One more than the highest block ever used.

  std::vector<uint32_t> young_blocks;
  std::vector<Run> gaps;  // Between pinned cells: allocated from before any new block.
  std::vector<Finalizable> young_finalizables;
  std::vector<Finalizable> old_finalizables;

  size_t limit;
  size_t young_bytes = 0;  // Handed out since the last scavenge.
  size_t young_capacity;
  size_t survivor_bytes = 0;
  size_t old_bytes = 0;
  size_t external_bytes = 0;
  size_t major_threshold;
  bool promotes_at_once = false;  // Most cells survive, so that copying them twice would be a waste.
  uint32_t stress_end = 0;        // With --gc-interval, the true end of the run.
  uint32_t stress_countdown = 0;
  uint64_t scavenges = 0;
  uint64_t major_collections = 0;

 private:
  struct SizeClass {
    Run run;
    uint32_t cell_size = 0;
    std::vector<uint32_t> open_blocks;  // Swept blocks with free cells.
  };

  // Every word up to 64 bytes, then four classes for each doubling.
  static uint32_t class_of(uint32_t size) {
    if (size <= 64) return (size / word_size) - 1;
    const uint32_t shift = std::bit_width(size - 1) - 3;
    return ((shift - 1) * 4) + ((size - 1) >> shift);
  }

  bool advance(SizeClass& size_class);
  void sweep_block(uint32_t index);

  std::array<SizeClass, size_class_count> size_classes_;
  uint32_t first_free_ = 1;  // No block below is free.
};

}  // namespace i6::internal
