// The cheapest minor collection: the young blocks become old where they are, dead cells and all. Nothing is
// traced or copied, so it pays only while nearly every cell survives.
#include "heap/collectors.h"

namespace i6::internal {

void promote_in_place(Spaces& spaces) {
  for (const uint32_t index : std::exchange(spaces.young_blocks, {})) {
    BlockInfo& block = spaces.blocks[index];
    const uint32_t count = block.is_large() ? block.extent : 1;
    if (block.is_large()) {
      block.kind = BlockKind::LargeOld;
    } else {
      block = {.kind = BlockKind::Tenured};
      spaces.walk_young_block(Spaces::start_of(index), Spaces::start_of(index + 1),
                              [&](uint32_t offset, uint32_t) { spaces.live.set(offset); });
    }
    spaces.old_bytes += Spaces::start_of(count);
  }
  spaces.clear_cards(0, spaces.block_count);  // No young cell is left to refer to.
  spaces.gaps.clear();
  spaces.survivor_bytes = 0;
  for (const Finalizable& entry : std::exchange(spaces.young_finalizables, {}))
    spaces.old_finalizables.push_back(entry);
}

}  // namespace i6::internal
