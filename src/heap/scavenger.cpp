// The minor collection: copies what is reachable out of the young blocks, around the pinned cells.
// It treats weak references as strong; only a major collection clears them.
#include <algorithm>
#include <cstring>

#include "heap/collectors.h"

namespace i6::internal {
namespace {

// A pinned cell stays young, so every old cell that refers to it is scanned again by every scavenge.
// Past this many such references, its block becomes old in place instead.
constexpr uint32_t references_before_tenuring = 256;
constexpr uint32_t smallest_useful_gap = 256;

class Scavenger {
 public:
  Scavenger(Spaces& spaces, Promotion promotion)
      : spaces_(spaces), heap_(spaces.heap), blocks_(spaces.blocks), promotion_(promotion) {}

  size_t run(std::span<const uint32_t> pinned) {
    const std::vector<uint32_t> condemned = std::exchange(spaces_.young_blocks, {});
    for (const uint32_t index : condemned) {
      blocks_[index].is_condemned = true;
      if (!blocks_[index].is_large()) blocks_[index].extent = 0;
    }
    spaces_.gaps.clear();
    spaces_.survivor_bytes = 0;

    for (const uint32_t offset : pinned) keep_in_place(offset);
    heap_.for_each_root([&](Value& slot) { update(slot); });
    scan_cards();
    drain();

    finalize_dead();
    if (survivors_.begin != survivors_.end) {
      std::memset(spaces_.cell_at(survivors_.begin), 0, survivors_.end - survivors_.begin);
    }
    for (const uint32_t index : condemned) release(index);
    return first_survivals_;
  }

 private:
  BlockInfo& block_at(uint32_t offset) const { return blocks_[offset >> cage::block_shift]; }

  I6_INLINE void push(uint32_t offset) {
    if (I6_UNLIKELY(pending_count_ == pending_.size())) pending_.resize((pending_count_ * 2) + 256);
    pending_[pending_count_++] = offset;
  }

  I6_NOINLINE void keep_in_place(uint32_t offset) {
    BlockInfo& block = block_at(offset);
    if (block.is_large()) {
      block.kind = BlockKind::LargeOld;
      block.is_condemned = false;
      spaces_.old_bytes += Spaces::start_of(block.extent);
    } else {
      block.has_pins = true;
      spaces_.marks.set(offset);
    }
    push(offset);
  }

  I6_NOINLINE bool start_survivor_block() {
    std::memset(spaces_.cell_at(survivors_.begin), 0, survivors_.end - survivors_.begin);
    const uint32_t index = spaces_.take_blocks(1, BlockKind::Survivor);
    if (index == 0) return false;
    survivors_ = {Spaces::start_of(index), Spaces::start_of(index + 1)};
    return true;
  }

  I6_INLINE uint32_t allocate_survivor(uint32_t size) {
    if (size > survivors_.end - survivors_.begin && !start_survivor_block()) return 0;
    spaces_.survivor_bytes += size;
    return std::exchange(survivors_.begin, survivors_.begin + size);
  }

  // Most cells are a few words, for which a call to memcpy costs more than the copy.
  I6_INLINE static void copy_cell(std::byte* to, const std::byte* from, uint32_t size) {
    if (size <= 16) {
      std::memcpy(to, from, 8);
      std::memcpy(to + size - 8, from + size - 8, 8);
      return;
    }
    for (uint32_t at = 0; at + 16 < size; at += 16) std::memcpy(to + at, from + at, 16);
    std::memcpy(to + size - 16, from + size - 16, 16);
  }

  // Returns where a condemned cell is from now on.
  I6_INLINE uint32_t evacuate(uint32_t offset, const BlockInfo& block) {
    Cell* cell = heap_.at<Cell>(offset);
    if (cell->map_word.is_smi()) return cell->map_word.bits();
    if (I6_UNLIKELY(block.has_pins) && spaces_.marks.test(offset)) return offset;
    const uint32_t size = cell->size();
    const bool is_first = block.kind == BlockKind::Nursery;
    uint32_t copy = 0;
    if (I6_LIKELY(block.kind != BlockKind::LargeYoung)) {
      copy = is_first && promotion_ == Promotion::SecondSurvival ? allocate_survivor(size)
                                                                 : spaces_.allocate_old(size);
    }
    if (I6_UNLIKELY(copy == 0)) {
      keep_in_place(offset);
      return offset;
    }
    if (is_first) first_survivals_ += size;
    const Layout& layout = cell->layout();
    if (layout.tagged_end > layout.tagged_begin || layout.items != Items::Raw) push(copy);
    copy_cell(heap_.at<std::byte>(copy), heap_.at<std::byte>(offset), size);
    cell->map_word = Value::from_bits(copy);
    return copy;
  }

  // Returns whether the slot refers to a young cell afterwards.
  I6_INLINE bool update(Value& slot) {
    const Value value = slot;
    if (value.is_smi()) return false;
    const BlockInfo& block = block_at(value.bits());
    if (!block.is_young()) return false;
    if (!block.is_condemned) return true;
    const uint32_t target = evacuate(value.offset(), block);
    slot = Value::from_bits(target | (value.bits() & Value::tag_mask));
    return block_at(target).is_young();
  }

  I6_INLINE void update_old(Value& slot) {
    if (!update(slot)) return;
    record_write(&slot);
    BlockInfo& block = block_at(slot.bits());
    if (block.is_condemned) ++block.extent;
  }

  void drain() {
    while (pending_count_ != 0) {
      const uint32_t offset = pending_[--pending_count_];
      Cell* cell = heap_.at<Cell>(offset);
      if (block_at(offset).is_young()) {
        cell->for_each_slot([&](Value& slot) __attribute__((always_inline)) { update(slot); });
      } else {
        cell->for_each_slot([&](Value& slot) __attribute__((always_inline)) { update_old(slot); });
      }
    }
  }

  void scan_card(uint32_t begin) {
    const uint32_t end = begin + cage::card_size;
    const auto scan_cell = [&](uint32_t offset) {
      heap_.at<Cell>(offset)->for_each_slot(begin > offset ? begin - offset : 0, end - offset,
                                            [&](Value& slot) { update_old(slot); });
    };
    if (const uint32_t first = spaces_.find_settled_cell(begin);
        first != 0 && first < end && !spaces_.live.test(begin)) {
      scan_cell(first);
    }
    spaces_.live.for_each(begin, end, scan_cell);
  }

  void scan_cards() {
    for (uint32_t index = 1; index < spaces_.block_count; ++index) {
      const BlockInfo& block = blocks_[index];
      const BlockInfo& owner = block.kind == BlockKind::LargeTail ? blocks_[block.extent] : block;
      if (owner.kind == BlockKind::Free || owner.is_young()) continue;
      auto* groups = reinterpret_cast<uint64_t*>(spaces_.cards() + (size_t{index} * Spaces::cards_per_block));
      for (uint32_t group = 0; group < Spaces::cards_per_block / 8; ++group) {
        if (groups[group] == 0) continue;
        for (uint64_t dirty = std::exchange(groups[group], 0); dirty != 0; dirty &= dirty - 1) {
          const uint32_t card = (group * 8) + (std::countr_zero(dirty) / 8);
          scan_card(Spaces::start_of(index) + (card * cage::card_size));
        }
      }
    }
  }

  void finalize_dead() {
    std::erase_if(spaces_.young_finalizables, [&](Finalizable& entry) {
      const Value map_word = heap_.at<Cell>(entry.cell)->map_word;
      if (map_word.is_smi()) {
        entry.cell = map_word.bits();
      } else if (block_at(entry.cell).is_condemned && !spaces_.marks.test(entry.cell)) {
        entry.finalize(heap_, entry.data);
        return true;
      }
      const BlockInfo& block = block_at(entry.cell);
      if (block.is_young() && !will_be_tenured(block)) return false;
      spaces_.old_finalizables.push_back(entry);
      return true;
    });
  }

  static bool will_be_tenured(const BlockInfo& block) {
    return block.is_condemned && block.extent > references_before_tenuring;
  }

  void release(uint32_t index) {
    BlockInfo& block = blocks_[index];
    if (!block.is_condemned) return;
    if (!block.has_pins) {
      spaces_.free_blocks(index, block.is_large() ? block.extent : 1);
      return;
    }
    const uint32_t begin = Spaces::start_of(index);
    const uint32_t end = begin + cage::block_size;
    if (will_be_tenured(block)) {
      block = {.kind = BlockKind::Tenured};
      std::copy_n(spaces_.marks.of_block(index), CellBits::words_per_block, spaces_.live.of_block(index));
      record_writes(spaces_.cell_at(begin), cage::block_size);
      spaces_.old_bytes += cage::block_size;
    } else {
      block = {.kind = BlockKind::Nursery};
      spaces_.young_blocks.push_back(index);
      uint32_t gap = begin;
      spaces_.marks.for_each(begin, end, [&](uint32_t offset) {
        add_gap({gap, offset});
        gap = offset + spaces_.cell_at(offset)->size();
      });
      add_gap({gap, end});
    }
    std::fill_n(spaces_.marks.of_block(index), CellBits::words_per_block, 0);
  }

  // Zeroing the dead cells keeps a stale word on the stack from reviving one.
  void add_gap(Run gap) {
    std::memset(spaces_.cell_at(gap.begin), 0, gap.end - gap.begin);
    if (gap.end - gap.begin >= smallest_useful_gap) spaces_.gaps.push_back(gap);
  }

  Spaces& spaces_;
  Heap& heap_;
  BlockInfo* blocks_;
  Promotion promotion_;
  Run survivors_;
  std::vector<uint32_t> pending_;  // Cells whose slots are still to be updated.
  size_t pending_count_ = 0;
  size_t first_survivals_ = 0;
};

}  // namespace

size_t scavenge(Spaces& spaces, std::span<const uint32_t> pinned, Promotion promotion) {
  return Scavenger(spaces, promotion).run(pinned);
}

}  // namespace i6::internal
