// The cheapest way to the old generation: a young block becomes old where it is, dead cells and all. Nothing
// is traced or copied, so it pays only where nearly every cell survives.
#include <array>

#include "heap/collectors.h"
#include "heap/marker.h"

namespace i6::internal {
namespace {

// Each step of a walk waits for the size of the last cell, so several blocks are walked side by side.
class Promoter {
 public:
  explicit Promoter(Spaces& spaces) : spaces_(spaces) {}

  void add(uint32_t index) {
    BlockInfo& block = spaces_.blocks[index];
    I6_ASSERT(block.is_young());
    if (block.is_large()) {
      block.kind = BlockKind::LargeOld;
      spaces_.old_bytes += block_start(block.extent);
      return;
    }
    block = {.kind = BlockKind::Movable};
    rests_[count_++] = block_run(index);
    if (count_ == rests_.size()) finish();
  }

  void finish() {
    std::array<Run, lanes> rests = std::exchange(rests_, {});
    const CellBits live = spaces_.live;
    size_t bytes = 0;
    for (bool has_more = true; std::exchange(has_more, false);) {
      for (Run& rest : rests) {
        if (rest.begin >= rest.end) continue;
        has_more = true;
        const Cell* cell = spaces_.cell_at(rest.begin);
        if (I6_UNLIKELY(cell->map_word.is_zero())) {
          rest.begin += word_size;
          continue;
        }
        const auto size = static_cast<uint32_t>(cell->layout().size_for(cell->item_count()));
        live.set(rest.begin);
        bytes += size;
        rest.begin += size;
      }
    }
    spaces_.old_bytes += bytes;
    count_ = 0;
  }

 private:
  static constexpr size_t lanes = 4;

  Spaces& spaces_;
  std::array<Run, lanes> rests_{};
  size_t count_ = 0;
};

}  // namespace

void promote_in_place(Spaces& spaces) {
  if (spaces.marker != nullptr) spaces.take_dirty_cards([&](Run card) { spaces.marker->rescan(card); });
  Promoter promoter(spaces);
  for (const uint32_t index : std::exchange(spaces.young_blocks, {})) promoter.add(index);
  promoter.finish();
  spaces.clear_cards(0, spaces.block_count);  // No young cell is left to refer to.
  spaces.gaps.clear();
  spaces.samples.clear();
  spaces.survivor_bytes = 0;
  for (const Finalizable& entry : std::exchange(spaces.young_finalizables, {}))
    spaces.old_finalizables.push_back(entry);
}

void promote_pretenured_blocks(Spaces& spaces) {
  Promoter promoter(spaces);
  std::erase_if(spaces.young_blocks, [&](uint32_t index) {
    if (!spaces.blocks[index].is_pretenured) return false;
    promoter.add(index);
    record_writes(spaces.cell_at(block_start(index)), cage::block_size);
    return true;
  });
  promoter.finish();
}

}  // namespace i6::internal
