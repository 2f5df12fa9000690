// Compaction, right after marking. It makes the sparse old blocks young again, dirties every card, and lets
// the scavenger do the rest.
#include <algorithm>
#include <cstring>

#include "heap/collectors.h"

namespace i6::internal {
namespace {

constexpr uint32_t max_sparse_bytes = cage::block_size / 4 * 3;

bool is_sparse(const BlockInfo& block) {
  return block.kind == BlockKind::Movable && !block.is_straddled && block.marked_bytes <= max_sparse_bytes;
}

void make_young(Spaces& spaces, uint32_t index) {
  spaces.old_bytes -= spaces.blocks[index].marked_bytes;
  spaces.blocks[index] = {.kind = BlockKind::Survivor, .was_old = true};
  spaces.live.clear_blocks(index, 1);
  spaces.young_blocks.push_back(index);
}

void add_embedded_cells(const Spaces& spaces, uint32_t block, std::vector<uint32_t>& pinned) {
  spaces.live.for_each(block_run(block), [&](uint32_t offset) {
    for (const Value value : spaces.heap.hooks.embedded_in(spaces.cell_at(offset))) {
      if (value.is_reference() && !value.is_cleared()) pinned.push_back(value.strong().offset());
    }
  });
}

}  // namespace

size_t count_waste(const Spaces& spaces) {
  size_t waste = 0;
  for (const BlockInfo& block : std::span(spaces.blocks, spaces.block_count)) {
    if (is_sparse(block)) waste += cage::block_size - block.marked_bytes;
  }
  return waste;
}

std::vector<uint32_t> find_pinned_cells(const Spaces& spaces, std::vector<uint32_t> stack_roots) {
  std::vector<uint32_t> pinned = std::move(stack_roots);
  for (uint32_t index = 1; index < spaces.block_count; ++index) {
    if (spaces.blocks[index].kind == BlockKind::Fixed) add_embedded_cells(spaces, index, pinned);
  }
  std::ranges::sort(pinned);
  pinned.erase(std::unique(pinned.begin(), pinned.end()), pinned.end());
  return pinned;
}

size_t compact(Spaces& spaces, std::span<const uint32_t> pinned) {
  // No block is freed before all cells have moved, and one cell that finds no room keeps its whole block.
  size_t room = size_t{spaces.count_available_blocks()} * max_sparse_bytes;
  for (uint32_t index = 1; index < spaces.block_count; ++index) {
    const BlockInfo& block = spaces.blocks[index];
    if (!is_sparse(block) || block.marked_bytes > room) continue;
    room -= block.marked_bytes;
    make_young(spaces, index);
  }
  spaces.movable.restart();
  std::erase_if(spaces.old_finalizables, [&](const Finalizable& entry) {
    if (!spaces.block_at(entry.cell).is_young()) return false;
    spaces.young_finalizables.push_back(entry);
    return true;
  });
  std::memset(spaces.cards(), 1, size_t{spaces.block_count} * Spaces::cards_per_block);

  const std::vector<uint32_t> emptied = spaces.young_blocks;
  scavenge(spaces, pinned, Promotion::FirstSurvival);
  const auto is_still_used = [&](uint32_t index) { return spaces.blocks[index].kind != BlockKind::Free; };
  return std::ranges::count_if(emptied, is_still_used) * cage::block_size;
}

}  // namespace i6::internal
