// The bookkeeping behind Heap: which block holds what, and which old cells are in use. Private to this
// folder.
#pragma once

#include <chrono>
#include <memory>
#include <vector>

#include "base/system/sanitizers.h"
#include "heap/heap.h"
#include "heap/old_allocator.h"
#include "heap/page_warmer.h"

namespace i6::internal {

class Marker;

struct Finalizable {
  uint32_t cell;
  Heap::Finalizer finalize;
  void* data;
};

struct SurvivalSample {
  uint32_t cell;
  uint64_t tag;
};

// Beyond the blocks in use, some are always committed. They are for allocations that cannot fail, and last
// until the script has reached a poll and ended.
enum class Headroom : uint8_t { Keep, MayUse };

class Spaces {
 public:
  static constexpr uint32_t cards_per_block = cage::block_size / cage::card_size;
  static constexpr uint32_t poison = 0xfffffff1;  // A reference to beyond the end of any cage.

  Spaces(Heap& owner, size_t heap_limit);
  Spaces(const Spaces&) = delete;
  Spaces& operator=(const Spaces&) = delete;
  // Leaves the cage fit for the pool, if it is small.
  ~Spaces();

  uint32_t large_cell_in(uint32_t block) const { return block_start(block) + blocks[block].cell_start; }
  BlockInfo& block_at(uint32_t offset) const { return blocks[offset >> cage::block_shift]; }
  // The block itself, or the first one of its large cell.
  const BlockInfo& owner_of(const BlockInfo& block) const {
    return block.kind == BlockKind::LargeTail ? blocks[block.extent] : block;
  }
  Cell* cell_at(uint32_t offset) const { return heap.at<Cell>(offset); }
  uint8_t* cards() const { return heap.at<uint8_t>(cage::cards_offset); }
  // A short script may run on the headroom alone, so that it can let go of what fills the heap.
  bool is_exhausted() const { return borrowed_blocks > 16; }
  size_t old_and_external_bytes() const { return old_bytes + external_bytes; }

  // Returns the first of `count` adjacent blocks, or zero if the cage is full or the system refuses them.
  uint32_t take_blocks(uint32_t count, BlockKind kind, Headroom headroom = Headroom::Keep);
  // Commits the blocks below `end`, and the headroom beyond them. Returns false if it cannot.
  [[nodiscard]] bool extend_to(uint32_t end);
  // Those that can be taken without touching the headroom, if the system allows.
  uint32_t count_available_blocks() const;
  void free_blocks(uint32_t first, uint32_t count);
  // Free blocks below this one stay unused, unless the cage fills up.
  void reuse_blocks_from(uint32_t first) { first_free = first_reused = first; }
  void clear_cards(uint32_t first, uint32_t count) const;
  void zero(uint32_t offset, size_t size) const;
  // For AddressSanitizer. Free blocks and the gaps between old cells are poisoned. Those between young cells
  // cannot be, since walking a block reads them.
  void poison_run(Run run) const { address_sanitizer::poison(cell_at(run.begin), run.size()); }
  void unpoison_run(Run run) const { address_sanitizer::unpoison(cell_at(run.begin), run.size()); }

  // Returns room for a cell that is being promoted, or zero if the cage is full.
  I6_INLINE uint32_t allocate_promoted(uint32_t size) {
    const uint32_t offset = movable.allocate(size);
    if (I6_LIKELY(offset != 0)) add_old_cell(offset, size);
    return offset;
  }
  I6_INLINE void add_old_cell(uint32_t offset, uint32_t size) {
    I6_ASSERT(block_at(offset).has_small_old_cells());
    live.set(offset);
    old_bytes += size;
  }

  // The old or large cell that `offset` lies in, or zero. What a large cell has dropped still counts as in
  // it.
  uint32_t find_old_or_large_cell(uint32_t offset) const;

  // Calls `function(offset, size)` for each cell of a young block that starts in the run.
  template <typename Function>
  void walk_young_block(Run run, Function&& function) const {
    for (uint32_t offset = run.begin; offset < run.end;) {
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

  // Calls `function(run)` for each gap, empty ones too, between the live cells of an old block.
  template <typename Function>
  I6_INLINE void for_each_gap(uint32_t block, Function&& function) const {
    I6_ASSERT(blocks[block].has_small_old_cells());
    Run rest = block_run(block);
    if (const uint32_t first = find_old_or_large_cell(rest.begin); first != 0 && first < rest.begin)
      rest.begin = first + cell_at(first)->size();
    live.for_each(block_run(block), [&](uint32_t offset) {
      function(Run{rest.begin, offset});
      rest.begin = offset + cell_at(offset)->size();
    });
    if (rest.begin < rest.end) function(rest);
  }

  // Calls `function(cell, from, to)` for each old cell that overlaps some cards of one block or large cell.
  // [from, to) is where the cards lie, counted from the cell.
  template <typename Function>
  I6_INLINE void for_each_cell_on(Run run, Function&& function) const {
    const auto visit = [&](uint32_t offset) {
      function(cell_at(offset), run.begin > offset ? run.begin - offset : 0, run.end - offset);
    };
    if (!live.test(run.begin)) {
      if (const uint32_t first = find_old_or_large_cell(run.begin); first != 0 && first < run.end)
        visit(first);
    }
    live.for_each(run, visit);
  }

  // Cleans each dirty card of the old generation, and calls `function(run)` for it.
  template <typename Function>
  I6_INLINE void take_dirty_cards(Function&& function) {
    for (uint32_t index = 1; index < block_count; ++index) {
      auto* groups = reinterpret_cast<uint64_t*>(cards() + (size_t{index} * cards_per_block));
      uint64_t any = 0;
      for (uint32_t group = 0; group < cards_per_block / 8; ++group) any |= groups[group];
      if (any == 0) continue;
      if (const BlockInfo& owner = owner_of(blocks[index]); owner.kind == BlockKind::Free || owner.is_young())
        continue;
      for (uint32_t group = 0; group < cards_per_block / 8; ++group) {
        for (uint64_t dirty = std::exchange(groups[group], 0); dirty != 0; dirty &= dirty - 1) {
          const uint32_t begin =
              block_start(index) + (((group * 8) + (std::countr_zero(dirty) / 8)) * cage::card_size);
          function(Run{begin, begin + cage::card_size});
        }
      }
    }
  }

  Heap& heap;
  BlockInfo* blocks;
  // The two swap when marking ends. Marks are stale below `unswept_blocks`, and otherwise set for the cells
  // that the marker has reached, or that the running scavenge has pinned.
  CellBits live;
  CellBits marks;
  uint32_t first_headroom_block;
  bool cannot_grow = false;      // The last attempt at one more block has failed.
  uint32_t borrowed_blocks = 0;  // Taken from the headroom since the last major collection.
  uint32_t block_count = 1;      // One more than the highest block ever used.
  uint32_t first_free = 1;       // No block from `first_reused` up to it is free.
  uint32_t first_reused = 1;
  uint32_t unswept_blocks = 0;
  uint32_t kept_blocks = 0;    // Free blocks below this keep their pages.
  uint32_t mapped_blocks = 0;  // Those below this are a snapshot's pages.

  uintptr_t stack_top = 0;  // See `enter_collector`.

  PageWarmer page_warmer;
  OldAllocator fixed;
  OldAllocator movable;
  std::unique_ptr<Marker> marker;  // While the old generation is being marked.
  std::vector<uint32_t> young_blocks;
  std::vector<Run> gaps;  // Between pinned cells: allocated from before any new block.
  std::vector<Finalizable> young_finalizables;
  std::vector<Finalizable> old_finalizables;
  std::vector<SurvivalSample> samples;

  size_t limit;
  size_t young_bytes = 0;       // Handed out since the last scavenge.
  size_t pretenured_bytes = 0;  // Of those.
  size_t survivor_bytes = 0;
  size_t old_bytes = 0;
  size_t external_bytes = 0;
  size_t scratch_bytes = 0;

  // The state of the policy, in collector.cpp.
  size_t young_capacity = 0;
  size_t major_threshold = 0;
  size_t bytes_after_major = 0;
  size_t allocated_since_major = 0;
  size_t unpaid_bytes = 0;  // Allocated since the last step of marking or sweeping.
  std::chrono::steady_clock::time_point young_since;
  double scavenging_share = 0;  // Of the time, lately.
  bool is_young_generation_grown = false;
  size_t stubborn_waste = 0;      // What the last compaction could not win back.
  bool promotes_at_once = false;  // Most cells survive, so that copying them twice would be a waste.
  uint32_t early_promotions = 0;  // So many more scavenges promote all that survives.
  uint32_t attempts_to_finish = 0;
  uint32_t pretenured_block_count = 0;
  uint32_t stress_end = 0;  // With --gc-interval, the true end of the run.
  uint32_t stress_countdown = 0;
  uint32_t stress_count = 0;
  uint64_t scavenges = 0;
  uint64_t major_collections = 0;

 private:
  uint32_t find_free_blocks(uint32_t count);
  bool commit(size_t size);
};

}  // namespace i6::internal
