// The minor collection: copies what is reachable out of the young blocks, around the pinned cells.
// It treats weak references as strong; only a major collection clears them.
#include <algorithm>
#include <cstring>

#include "heap/collectors.h"
#include "heap/marker.h"

namespace i6::internal {
namespace {

// A pinned cell stays young, so every old cell that refers to it is scanned again by every scavenge.
// Past this many such references, its block becomes old in place instead.
constexpr uint32_t references_before_tenuring = 256;
// So does a block that stays pinned, as by the context of a running module: code embeds only old cells.
constexpr uint8_t pinnings_before_tenuring = 3;
constexpr uint32_t smallest_useful_gap = 256;
constexpr uint32_t queue_size = 8;

class Scavenger {
 public:
  Scavenger(Spaces& spaces, Promotion promotion)
      : spaces_(spaces), heap_(spaces.heap), blocks_(spaces.blocks), promotion_(promotion) {}

  Survivals run(std::span<const uint32_t> pinned) {
    const std::vector<uint32_t> condemned = std::exchange(spaces_.young_blocks, {});
    for (const uint32_t index : condemned) {
      blocks_[index].is_condemned = true;
      if (!blocks_[index].is_large()) blocks_[index].extent = 0;
    }
    spaces_.gaps.clear();
    spaces_.survivor_bytes = 0;

    for (const uint32_t offset : pinned) {
      if (block_at(offset).is_condemned) keep_in_place(offset);
    }
    heap_.for_each_root([&](Value& slot) { update(slot); });
    spaces_.take_dirty_cards([&](Run card) { scan_card(card); });
    drain();

    finalize_dead();
    report_samples();
    if (survivors_.begin != survivors_.end) {
      std::memset(static_cast<void*>(spaces_.cell_at(survivors_.begin)), 0, survivors_.size());
    }
    for (const uint32_t index : condemned) release(index);
    return survivals_;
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
      spaces_.old_bytes += block_start(block.extent);
    } else {
      if (!block.has_pins) spaces_.marks.clear_blocks(offset >> cage::block_shift, 1);
      block.has_pins = true;
      spaces_.marks.set(offset);
    }
    push(offset);
  }

  I6_NOINLINE bool start_survivor_block() {
    std::memset(static_cast<void*>(spaces_.cell_at(survivors_.begin)), 0, survivors_.size());
    const uint32_t index = spaces_.take_blocks(1, BlockKind::Survivor);
    if (index == 0) return false;
    survivors_ = block_run(index);
    return true;
  }

  I6_INLINE uint32_t allocate_survivor(uint32_t size) {
    if (size > survivors_.size() && !start_survivor_block()) return 0;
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
    // A large cell of one block is worth packing with others, unless it is being used as a queue.
    if (I6_LIKELY(block.kind != BlockKind::LargeYoung) || (block.extent == 1 && block.cell_start == 0)) {
      copy = is_first && promotion_ == Promotion::SecondSurvival ? allocate_survivor(size)
                                                                 : spaces_.allocate_promoted(size);
    }
    if (I6_UNLIKELY(copy == 0)) {
      keep_in_place(offset);
      return offset;
    }
    (is_first ? survivals_.first : survivals_.second) += size;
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

  void update_in_cell(Value& slot) {
    if (!update(slot) || block_at(cage::offset_of(&slot)).is_young()) return;
    record_write(&slot);
    BlockInfo& block = block_at(slot.bits());
    if (block.is_condemned) ++block.extent;
  }

  // Slots wait in a short queue while their targets are fetched, so that the cache misses overlap.
  I6_INLINE void schedule(Value& slot) {
    const Value value = slot;
    if (value.is_smi() || !block_at(value.bits()).is_young()) return;
    __builtin_prefetch(heap_.at<Cell>(value.bits()));
    if (Value* oldest = std::exchange(queue_[next_in_queue_++ % queue_size], &slot)) update_in_cell(*oldest);
  }

  void drain() {
    do {
      while (pending_count_ != 0) {
        heap_.at<Cell>(pending_[--pending_count_])
            ->for_each_slot([&](Value& slot) __attribute__((always_inline)) { schedule(slot); });
      }
      for (uint32_t turn = 0; turn < queue_size && pending_count_ == 0; ++turn) {
        // The newest first: in a chain, that is the only one.
        if (Value* slot = std::exchange(queue_[--next_in_queue_ % queue_size], nullptr))
          update_in_cell(*slot);
      }
    } while (pending_count_ != 0);
  }

  void scan_card(Run card) {
    if (spaces_.marker != nullptr) spaces_.marker->rescan(card);
    spaces_.for_each_cell_on(card, [&](Cell* cell, uint32_t from, uint32_t to) {
      cell->for_each_slot(from, to, [&](Value& slot) __attribute__((always_inline)) { schedule(slot); });
    });
  }

  // Updates the offset of a cell that was young. Returns false if the cell is dead.
  bool follow(uint32_t& offset) const {
    const Value map_word = heap_.at<Cell>(offset)->map_word;
    const BlockInfo& block = block_at(offset);
    if (!block.is_condemned) return true;
    if (map_word.is_reference()) return block.has_pins && spaces_.marks.test(offset);
    offset = map_word.bits();
    return offset != 0;
  }

  bool stays_young(uint32_t offset) const {
    return block_at(offset).is_young() && !will_be_tenured(block_at(offset));
  }

  void finalize_dead() {
    if (spaces_.young_finalizables.empty()) return;
    const auto start = std::chrono::steady_clock::now();
    std::erase_if(spaces_.young_finalizables, [&](Finalizable& entry) {
      if (!follow(entry.cell)) {
        entry.finalize(heap_, entry.data);
        return true;
      }
      if (stays_young(entry.cell)) return false;
      spaces_.old_finalizables.push_back(entry);
      return true;
    });
    survivals_.finalizing = std::chrono::steady_clock::now() - start;
  }

  void report_samples() {
    std::erase_if(spaces_.samples, [&](SurvivalSample& sample) {
      const bool is_alive = follow(sample.cell);
      if (is_alive && stays_young(sample.cell)) return false;
      heap_.hooks.survival_known(heap_, sample.tag, is_alive);
      return true;
    });
  }

  static bool will_be_tenured(const BlockInfo& block) {
    return block.is_condemned && (block.was_old || block.extent > references_before_tenuring ||
                                  block.pinnings == pinnings_before_tenuring);
  }

  void release(uint32_t index) {
    BlockInfo& block = blocks_[index];
    if (!block.is_condemned) return;
    if (!block.has_pins) {
      spaces_.free_blocks(index, block.is_large() ? block.extent : 1);
      return;
    }
    Run rest = block_run(index);
    if (will_be_tenured(block)) {
      // Its gaps are of no use until the next major collection, so they must bring that nearer.
      if (!block.was_old) spaces_.old_bytes += cage::block_size / 2;
      block = {.kind = BlockKind::Movable};
      spaces_.marks.for_each(
          rest, [&](uint32_t offset) { spaces_.add_old_cell(offset, spaces_.cell_at(offset)->size()); });
      record_writes(spaces_.cell_at(rest.begin), cage::block_size);
    } else {
      block = {.kind = BlockKind::Nursery, .pinnings = static_cast<uint8_t>(block.pinnings + 1)};
      spaces_.young_blocks.push_back(index);
      spaces_.marks.for_each(rest, [&](uint32_t offset) {
        add_gap({rest.begin, offset});
        rest.begin = offset + spaces_.cell_at(offset)->size();
      });
      add_gap(rest);
    }
    spaces_.marks.clear_blocks(index, 1);
  }

  // Zeroing the dead cells keeps a stale word on the stack from reviving one.
  void add_gap(Run gap) {
    std::memset(static_cast<void*>(spaces_.cell_at(gap.begin)), 0, gap.size());
    // If a new cell ended where the pinned one starts, each pointer to that would be taken for its end too.
    if (gap.size() >= smallest_useful_gap) spaces_.gaps.push_back({gap.begin, gap.end - word_size});
  }

  Spaces& spaces_;
  Heap& heap_;
  BlockInfo* blocks_;
  Promotion promotion_;
  Run survivors_;
  std::vector<uint32_t> pending_;  // Cells whose slots are still to be updated.
  size_t pending_count_ = 0;
  Value* queue_[queue_size] = {};
  uint32_t next_in_queue_ = 0;
  Survivals survivals_{};
};

}  // namespace

Survivals scavenge(Spaces& spaces, std::span<const uint32_t> pinned, Promotion promotion) {
  return Scavenger(spaces, promotion).run(pinned);
}

}  // namespace i6::internal
