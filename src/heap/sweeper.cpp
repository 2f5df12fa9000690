// What follows marking. Little of it has to happen in the pause: the marks become the live bits by swapping
// two pointers, the allocators find gaps as they need them, and the rest is done in steps.
#include <algorithm>

#include "heap/collectors.h"

namespace i6::internal {
namespace {

constexpr uint32_t blocks_per_step = 256;

// The maps of dead cells may be poison already, so only the first word, the map, is overwritten.
void poison_dead_cells(const Spaces& spaces, uint32_t block) {
  spaces.live.for_each(block_run(block), [&](uint32_t offset) {
    if (!spaces.marks.test(offset)) spaces.cell_at(offset)->map_word = Value::from_bits(Spaces::poison);
  });
}

void poison_gaps(const Spaces& spaces) {
  for (uint32_t index = 1; index < spaces.block_count; ++index) {
    if (spaces.blocks[index].has_small_old_cells())
      spaces.for_each_gap(index, [&](Run gap) { spaces.poison_run(gap); });
  }
}

bool has_idle_pages(const BlockInfo& block) { return block.kind == BlockKind::Free && block.is_dirty; }

void discard_free_blocks(Spaces& spaces, uint32_t first, uint32_t end) {
  for (uint32_t index = first; index < end; ++index) {
    const uint32_t run_start = index;
    for (; index < end && has_idle_pages(spaces.blocks[index]); ++index)
      spaces.blocks[index].is_dirty = false;
    if (index == run_start) continue;
    const Run run = block_run(run_start, index - run_start);
    spaces.unpoison_run(run);
    cage::discard(spaces.heap.at<std::byte>(run.begin), run.size());
    spaces.poison_run(run);
  }
}

}  // namespace

void start_sweeping(Spaces& spaces) {
  I6_ASSERT(spaces.unswept_blocks == 0);
  spaces.old_bytes = 0;
  for (uint32_t index = 1; index < spaces.block_count; ++index) {
    const BlockInfo block = spaces.blocks[index];
    if (block.has_small_old_cells()) {
      if (spaces.heap.flags.verify_heap) poison_dead_cells(spaces, index);
      spaces.old_bytes += block.marked_bytes;
      if (block.marked_bytes == 0) spaces.free_blocks(index, 1);
    } else if (block.kind == BlockKind::LargeOld && spaces.marks.test(spaces.large_cell_in(index))) {
      spaces.marks.clear(spaces.large_cell_in(index));
      spaces.old_bytes += block_start(block.extent);
    } else if (block.kind == BlockKind::LargeOld) {
      spaces.free_blocks(index, block.extent);
    }
  }
  std::swap(spaces.live, spaces.marks);
  if (address_sanitizer::is_on) poison_gaps(spaces);
  spaces.unswept_blocks = spaces.block_count;
  spaces.fixed.restart();
  spaces.movable.restart();
}

void keep_free_blocks(Spaces& spaces, size_t bytes) {
  uint32_t index = spaces.first_free;
  for (size_t kept = 0; kept < bytes && index < spaces.block_count; ++index) {
    if (spaces.blocks[index].kind == BlockKind::Free) kept += cage::block_size;
  }
  spaces.kept_blocks = std::max(index, spaces.mapped_blocks);
}

void sweep_some(Spaces& spaces) {
  I6_ASSERT(spaces.unswept_blocks != 0);
  const uint32_t end = spaces.unswept_blocks;
  const uint32_t first = (end - 1) / blocks_per_step * blocks_per_step;
  if (first == 0) {
    spaces.marks.clear_blocks(0, end);
  } else {
    const size_t committed_blocks = spaces.heap.lease.committed_size / cage::block_size;
    cage::reset(reinterpret_cast<std::byte*>(spaces.marks.of_block(first)),
                std::min<size_t>(blocks_per_step, committed_blocks - first) * CellBits::bytes_per_block);
  }
  discard_free_blocks(spaces, std::max(first, spaces.kept_blocks), end);
  spaces.unswept_blocks = first;
}

}  // namespace i6::internal
