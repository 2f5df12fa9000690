#include "heap/spaces.h"

#include <algorithm>
#include <cstring>

#include "heap/marker.h"

namespace i6::internal {
namespace {

constexpr uint32_t max_pooled_blocks = 256;
constexpr BlockInfo used_free_block{.kind = BlockKind::Free, .is_dirty = true};

}  // namespace

Spaces::Spaces(Heap& owner, size_t heap_limit)
    : heap(owner),
      blocks(owner.at<BlockInfo>(cage::blocks_offset)),
      live(owner.at<uint64_t>(cage::live_bits_offset)),
      marks(owner.at<uint64_t>(cage::mark_bits_offset)),
      block_limit(static_cast<uint32_t>(owner.lease.size >> cage::block_shift)),
      page_warmer(owner.lease.base, owner.lease.size),
      fixed(*this, BlockKind::Fixed),
      movable(*this, BlockKind::Movable),
      limit(heap_limit) {
  std::fill_n(blocks, owner.lease.dirty_blocks, used_free_block);
  blocks[0].kind = BlockKind::Static;
}

Spaces::~Spaces() {
  if (marker != nullptr) marker->stop();
  unpoison_run(block_run(0, block_count));
  cage::Lease& lease = heap.lease;
  lease.dirty_blocks = std::max(lease.dirty_blocks, block_count);
  if (mapped_blocks != 0 || block_count > max_pooled_blocks) lease.is_reusable = false;
  if (!lease.is_reusable) return;
  clear_cards(0, block_count);
  live.clear_blocks(0, block_count);
  if (marker != nullptr || unswept_blocks != 0) marks.clear_blocks(0, block_count);
  cage::discard(heap.at<std::byte>(cage::caches_offset), cage::cards_offset - cage::caches_offset);
}

uint32_t Spaces::take_blocks(uint32_t count, BlockKind kind) {
  while (blocks[first_free].kind != BlockKind::Free) ++first_free;
  uint32_t first = first_free;
  for (uint32_t index = first; index < first + count && index < block_count; ++index) {
    if (blocks[index].kind != BlockKind::Free) first = index + 1;
  }
  if (count > block_limit - first) {
    if (first_reused == 1) return 0;
    reuse_blocks_from(1);
    return take_blocks(count, kind);
  }
  if (first + count > block_count) {
    block_count = first + count;
    if (!heap.flags.single_threaded) page_warmer.follow(size_t{block_count} * cage::block_size);
  }
  for (uint32_t index = first; index < first + count; ++index) {
    blocks[index].kind = index == first ? kind : BlockKind::LargeTail;
    blocks[index].extent = index == first ? count : first;
  }
  clear_cards(first, count);
  unpoison_run(block_run(first, count));
  if (blocks[first].is_young()) young_blocks.push_back(first);
  return first;
}

void Spaces::clear_cards(uint32_t first, uint32_t count) const {
  std::memset(cards() + (size_t{first} * cards_per_block), 0, size_t{count} * cards_per_block);
}

void Spaces::free_blocks(uint32_t first, uint32_t count) {
  std::fill_n(blocks + first, count, used_free_block);
  if (first >= first_reused) first_free = std::min(first_free, first);
  const Run run = block_run(first, count);
  if (heap.flags.verify_heap) {
    unpoison_run(run);
    std::fill_n(heap.at<uint32_t>(run.begin), run.size() / word_size, poison);
  }
  poison_run(run);
}

void Spaces::zero(uint32_t offset, size_t size) const {
  for (size_t done = 0; done < size; done += cage::block_size) {
    const auto at = static_cast<uint32_t>(offset + done);
    if (block_at(at).is_dirty)
      std::memset(static_cast<void*>(cell_at(at)), 0, std::min<size_t>(cage::block_size, size - done));
  }
}

uint32_t Spaces::find_settled_cell(uint32_t offset) const {
  const BlockInfo& block = block_at(offset);
  uint32_t start = 0;
  if (block.has_small_old_cells()) {
    start = live.last_at_or_before(offset);
    // Only a cell of more than the regular size can start in the block before.
    if (start == 0 && (&block)[-1].has_small_old_cells())
      start = live.last_at_or_before((offset & -cage::block_size) - word_size);
  } else if (block.is_large()) {
    start = large_cell_in(offset >> cage::block_shift);
  } else if (block.kind == BlockKind::LargeTail) {
    start = large_cell_in(block.extent);
  }
  return start != 0 && offset < start + cell_at(start)->size() ? start : 0;
}

}  // namespace i6::internal
