// The cheapest way to the old generation: a young block becomes old where it is, dead cells and all. Nothing
// is traced or copied, so it pays only where nearly every cell survives.
#include "heap/collectors.h"
#include "heap/marker.h"

namespace i6::internal {
namespace {

void promote_block(Spaces& spaces, uint32_t index) {
  BlockInfo& block = spaces.blocks[index];
  if (block.is_large()) {
    block.kind = BlockKind::LargeOld;
    spaces.old_bytes += block_start(block.extent);
    return;
  }
  block = {.kind = BlockKind::Movable};
  spaces.walk_young_block(block_run(index),
                          [&](uint32_t offset, uint32_t size) { spaces.add_old_cell(offset, size); });
}

}  // namespace

void promote_in_place(Spaces& spaces) {
  if (spaces.marker != nullptr) spaces.take_dirty_cards([&](Run card) { spaces.marker->rescan(card); });
  for (const uint32_t index : std::exchange(spaces.young_blocks, {})) promote_block(spaces, index);
  spaces.clear_cards(0, spaces.block_count);  // No young cell is left to refer to.
  spaces.gaps.clear();
  spaces.samples.clear();
  spaces.survivor_bytes = 0;
  for (const Finalizable& entry : std::exchange(spaces.young_finalizables, {}))
    spaces.old_finalizables.push_back(entry);
}

void promote_lasting_blocks(Spaces& spaces) {
  std::erase_if(spaces.young_blocks, [&](uint32_t index) {
    if (!spaces.blocks[index].is_lasting) return false;
    promote_block(spaces, index);
    record_writes(spaces.cell_at(block_start(index)), cage::block_size);
    return true;
  });
}

}  // namespace i6::internal
