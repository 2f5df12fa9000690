#include "heap/spaces.h"

#include <algorithm>
#include <cstring>

namespace i6::internal {

Spaces::Spaces(Heap& owner, size_t heap_limit)
    : heap(owner),
      blocks(owner.at<BlockInfo>(cage::blocks_offset)),
      live(owner.at<uint64_t>(cage::live_bits_offset)),
      marks(owner.at<uint64_t>(cage::mark_bits_offset)),
      block_limit(static_cast<uint32_t>(Heap::cage_size_for(heap_limit) >> cage::block_shift)),
      limit(heap_limit),
      young_capacity(0),
      major_threshold(0) {
  blocks[0].kind = BlockKind::Static;
  for (uint32_t index = 0; index < size_class_count; ++index) {
    size_classes_[index].cell_size = index < 16 ? (index + 1) * word_size : (5 + (index % 4)) << (index / 4);
  }
}

uint32_t Spaces::take_blocks(uint32_t count, BlockKind kind) {
  while (blocks[first_free_].kind != BlockKind::Free) ++first_free_;
  uint32_t first = first_free_;
  for (uint32_t index = first; index < first + count && index < block_count; ++index) {
    if (blocks[index].kind != BlockKind::Free) first = index + 1;
  }
  if (count > block_limit - first) return 0;
  block_count = std::max(block_count, first + count);
  for (uint32_t index = first; index < first + count; ++index) {
    blocks[index].kind = index == first ? kind : BlockKind::LargeTail;
    blocks[index].extent = index == first ? count : first;
  }
  clear_cards(first, count);
  if (blocks[first].is_young()) young_blocks.push_back(first);
  return first;
}

void Spaces::clear_cards(uint32_t first, uint32_t count) const {
  std::memset(cards() + (size_t{first} * cards_per_block), 0, size_t{count} * cards_per_block);
}

void Spaces::free_blocks(uint32_t first, uint32_t count) {
  std::fill_n(blocks + first, count, BlockInfo{.kind = BlockKind::Free, .is_dirty = true});
  first_free_ = std::min(first_free_, first);
  if (heap.flags.verify_heap)
    std::fill_n(heap.at<uint32_t>(start_of(first)), start_of(count) / word_size, poison);
}

void Spaces::zero(uint32_t offset, size_t size) {
  for (size_t done = 0; done < size; done += cage::block_size) {
    const auto at = static_cast<uint32_t>(offset + done);
    if (block_at(at).is_dirty) std::memset(cell_at(at), 0, std::min<size_t>(cage::block_size, size - done));
  }
}

void Spaces::discard_free_blocks(size_t kept_bytes) {
  size_t kept = kept_bytes / cage::block_size;
  const auto is_reusable = [&](uint32_t index) {
    return blocks[index].kind == BlockKind::Free && blocks[index].is_dirty;
  };
  for (uint32_t index = first_free_; index < block_count; ++index) {
    if (!is_reusable(index)) continue;
    if (kept > 0) {
      --kept;
      continue;
    }
    const uint32_t first = index;
    for (; index < block_count && is_reusable(index); ++index) blocks[index].is_dirty = false;
    cage::discard(heap.at<std::byte>(start_of(first)), start_of(index - first));
  }
}

bool Spaces::advance(SizeClass& size_class) {
  uint32_t index = 0;
  if (size_class.open_blocks.empty()) {
    index = take_blocks(1, BlockKind::Old);
    if (index == 0) return false;
    blocks[index].size_class = static_cast<uint16_t>(&size_class - size_classes_.data());
  } else {
    index = size_class.open_blocks.back();
    size_class.open_blocks.pop_back();
  }
  size_class.run = {start_of(index), start_of(index + 1)};
  return true;
}

void Spaces::sweep_block(uint32_t index) {
  if (heap.flags.verify_heap) {
    // The maps of dead cells may be poison already, so only the first word, the map, is overwritten.
    live.for_each(start_of(index), start_of(index + 1), [&](uint32_t offset) {
      if (!marks.test(offset)) cell_at(offset)->map_word = Value::from_bits(poison);
    });
  }
  uint64_t* live_words = live.of_block(index);
  uint64_t* mark_words = marks.of_block(index);
  uint32_t cell_count = 0;
  for (uint32_t i = 0; i < CellBits::words_per_block; ++i) {
    cell_count += std::popcount(mark_words[i]);
    live_words[i] = std::exchange(mark_words[i], 0);
  }
  if (cell_count == 0) {
    free_blocks(index, 1);
  } else if (blocks[index].kind == BlockKind::Tenured) {
    old_bytes += cage::block_size;
  } else {
    SizeClass& size_class = size_classes_[blocks[index].size_class];
    old_bytes += size_t{cell_count} * size_class.cell_size;
    if ((cell_count + 1) * size_class.cell_size <= cage::block_size) size_class.open_blocks.push_back(index);
  }
}

void Spaces::sweep() {
  for (SizeClass& size_class : size_classes_) {
    size_class.run = {};
    size_class.open_blocks.clear();
  }
  old_bytes = 0;
  // Downward, so that the lowest blocks are filled first.
  for (uint32_t index = block_count - 1; index > 0; --index) {
    const BlockInfo block = blocks[index];
    if (block.kind == BlockKind::Old || block.kind == BlockKind::Tenured) {
      sweep_block(index);
    } else if (block.kind == BlockKind::LargeOld) {
      if (marks.test(large_cell_in(index))) {
        marks.clear(large_cell_in(index));
        old_bytes += start_of(block.extent);
      } else {
        free_blocks(index, block.extent);
      }
    } else if (block.is_young()) {
      std::fill_n(marks.of_block(index), CellBits::words_per_block, 0);
    }
  }
}

uint32_t Spaces::find_settled_cell(uint32_t offset) const {
  const BlockInfo& block = block_at(offset);
  uint32_t start = 0;
  if (block.kind == BlockKind::Old || block.kind == BlockKind::Tenured) {
    start = live.last_at_or_before(offset);
  } else if (block.is_large()) {
    start = large_cell_in(offset >> cage::block_shift);
  } else if (block.kind == BlockKind::LargeTail) {
    start = large_cell_in(block.extent);
  }
  return start != 0 && offset < start + cell_at(start)->size() ? start : 0;
}

}  // namespace i6::internal
