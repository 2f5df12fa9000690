#include "heap/spaces.h"

#include <algorithm>
#include <cstring>

#include "base/system/system_memory.h"
#include "heap/marker.h"

namespace i6::internal {
namespace {

constexpr uint32_t max_pooled_blocks = 256;
constexpr BlockInfo used_free_block{.kind = BlockKind::Free, .is_dirty = true};

// What one built-in allocates between two polls grows with its input, and so with the heap.
size_t headroom_for(size_t used_bytes) {
  return std::clamp(used_bytes, size_t{4} * cage::megabyte, size_t{32} * cage::megabyte);
}

uint32_t first_headroom_block_of(size_t committed_size) {
  return static_cast<uint32_t>((committed_size - headroom_for(committed_size / 2)) / cage::block_size);
}

}  // namespace

Spaces::Spaces(Heap& owner, size_t heap_limit)
    : heap(owner),
      blocks(owner.at<BlockInfo>(cage::blocks_offset)),
      live(owner.lease.bits(0)),
      marks(owner.lease.bits(1)),
      first_headroom_block(first_headroom_block_of(owner.lease.committed_size)),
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

// The first run of so many, which may reach beyond the committed blocks.
uint32_t Spaces::find_free_blocks(uint32_t count) {
  while (blocks[first_free].kind != BlockKind::Free) ++first_free;
  uint32_t first = first_free;
  for (uint32_t index = first; index < first + count && index < block_count; ++index) {
    if (blocks[index].kind != BlockKind::Free) first = index + 1;
  }
  return first;
}

bool Spaces::commit(size_t size) {
  cage::Lease& lease = heap.lease;
  const bool had_later_bits = lease.has_later_bits();
  // The collector's lists come from `operator new`, and must not be left without memory either.
  const size_t room_for_lists = (size_t{8} * cage::megabyte) + (size / 8);
  if (size > lease.size || !system_has_room(size - lease.committed_size + room_for_lists)) return false;
  if (!cage::commit(lease, size)) return false;
  first_headroom_block = first_headroom_block_of(size);
  cannot_grow = false;
  if (lease.has_later_bits() == had_later_bits) return true;

  // The next step of marking sends the marker back to its thread.
  if (marker != nullptr) marker->stop();
  const size_t used_size = size_t{block_count} * CellBits::bytes_per_block;
  std::memcpy(lease.bits(0), live.of_block(0), used_size);
  std::memcpy(lease.bits(1), marks.of_block(0), used_size);
  live = CellBits(lease.bits(0));
  marks = CellBits(lease.bits(1));
  if (marker != nullptr) marker->follow_marks();
  cage::discard(heap.at<std::byte>(cage::first_bits_offset), size_t{2} * cage::first_bits_size);
  return true;
}

bool Spaces::extend_to(uint32_t end) {
  const size_t used = size_t{end} * cage::block_size;
  if (end > first_headroom_block) {
    const auto with_headroom = [](size_t bytes) {
      const size_t granules = (bytes + cage::granule - 1) / cage::granule;
      return (granules * cage::granule) + headroom_for(granules * cage::granule);
    };
    // Some more than is needed saves calls of the system.
    if (!commit(with_headroom(used + (used / 8))) && !commit(with_headroom(used))) return false;
  }
  if (end <= block_count) return true;
  if (used > cage::small_pages_size && block_start(block_count) <= cage::small_pages_size)
    cage::allow_huge_pages(heap.lease);
  block_count = end;
  if (!heap.flags.single_threaded) page_warmer.follow(used);
  return true;
}

uint32_t Spaces::count_available_blocks() const {
  const auto is_used = [](const BlockInfo& block) { return block.kind != BlockKind::Free; };
  const auto used = static_cast<uint32_t>(std::count_if(blocks, blocks + block_count, is_used));
  const uint32_t end = cannot_grow ? first_headroom_block : first_headroom_block_of(heap.lease.size);
  return end - std::min(end, used);
}

uint32_t Spaces::take_blocks(uint32_t count, BlockKind kind, Headroom headroom) {
  I6_ASSERT(count != 0 && kind != BlockKind::Free && kind != BlockKind::LargeTail);
  const uint32_t first = find_free_blocks(count);
  if (!extend_to(first + count)) {
    if (first_reused != 1) {
      reuse_blocks_from(1);
      return take_blocks(count, kind, headroom);
    }
    if (count == 1) cannot_grow = true;
    if (headroom == Headroom::Keep || first + count > heap.lease.committed_size / cage::block_size) return 0;
    block_count = std::max(block_count, first + count);
    borrowed_blocks += count;
  }
  for (uint32_t index = first; index < first + count; ++index) {
    I6_ASSERT(blocks[index].kind == BlockKind::Free);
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
  I6_ASSERT(first != 0 && first + count <= block_count);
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

uint32_t Spaces::find_old_or_large_cell(uint32_t offset) const {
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
