// Closes the holes between blocks, for when a large cell fits in none of them. Blocks move whole, so a
// reference is mended by the distance that its block has moved.
#include <algorithm>
#include <cstring>

#include "heap/collectors.h"

namespace i6::internal {
namespace {

class Defragmenter {
 public:
  Defragmenter(Spaces& spaces, std::span<const uint32_t> pinned)
      : spaces_(spaces), pinned_(pinned), distances_(spaces.block_count) {}

  void run() {
    for (uint32_t first = 1; first < spaces_.block_count;) {
      const uint32_t count = count_joined_blocks(first);
      if (can_move(first, count)) move(first, find_place(first, count), count);
      first += count;
    }
    update_references();
    std::memset(spaces_.cards(), 1, size_t{spaces_.block_count} * Spaces::cards_per_block);
    spaces_.reuse_blocks_from(1);
    spaces_.movable.restart();
  }

 private:
  // Blocks move together if a cell lies in both.
  uint32_t count_joined_blocks(uint32_t first) const {
    const auto starts_inside_cell = [&](uint32_t index) {
      const BlockKind kind = spaces_.blocks[index].kind;
      if (kind != BlockKind::Movable) return kind == BlockKind::LargeTail;
      const uint32_t cell = spaces_.find_old_or_large_cell(block_start(index));
      return cell != 0 && cell < block_start(index);
    };
    uint32_t end = first + 1;
    while (end < spaces_.block_count && starts_inside_cell(end)) ++end;
    return end - first;
  }

  bool can_move(uint32_t first, uint32_t count) const {
    const BlockInfo& block = spaces_.blocks[first];
    const bool is_movable_large = block.kind == BlockKind::LargeOld && block.is_fixed == 0;
    if (block.kind != BlockKind::Movable && !is_movable_large) return false;
    const Run run = block_run(first, count);
    const auto next_pinned = std::ranges::lower_bound(pinned_, run.begin);
    return next_pinned == pinned_.end() || *next_pinned >= run.end;
  }

  // The place may overlap the blocks themselves. The search never goes back, which keeps it linear.
  uint32_t find_place(uint32_t first, uint32_t count) {
    uint32_t place = next_place_;
    for (uint32_t index = place; index < std::min(place + count, first); ++index) {
      if (spaces_.blocks[index].kind != BlockKind::Free) place = index + 1;
    }
    next_place_ = place + count;
    return place;
  }

  void move(uint32_t from, uint32_t to, uint32_t count) {
    if (from == to) return;
    const Run source = block_run(from, count);
    spaces_.unpoison_run(source);
    spaces_.unpoison_run(block_run(to, count));
    std::memmove(spaces_.heap.at<std::byte>(block_start(to)), spaces_.heap.at<std::byte>(source.begin),
                 source.size());
    std::memmove(spaces_.live.of_block(to), spaces_.live.of_block(from),
                 size_t{count} * CellBits::bytes_per_block);
    for (uint32_t index = 0; index < count; ++index) {
      BlockInfo& block = spaces_.blocks[to + index];
      block = spaces_.blocks[from + index];
      block.is_dirty = true;
      if (block.kind == BlockKind::LargeTail) block.extent = to;
      distances_[from + index] = block_start(from - to);
    }
    const uint32_t first_vacated = std::max(from, to + count);
    spaces_.live.clear_blocks(first_vacated, from + count - first_vacated);
    spaces_.free_blocks(first_vacated, from + count - first_vacated);
  }

  uint32_t follow(uint32_t offset) const { return offset - distances_[offset >> cage::block_shift]; }

  void update_references() {
    const auto update = [&](Value& slot) {
      if (slot.is_reference()) slot = Value::from_bits(follow(slot.bits()));
    };
    spaces_.heap.for_each_root(update);
    spaces_.heap.for_each_cell([&](Cell* cell) { cell->for_each_slot(update); });
    for (Finalizable& entry : spaces_.old_finalizables) entry.cell = follow(entry.cell);
  }

  Spaces& spaces_;
  std::span<const uint32_t> pinned_;
  std::vector<uint32_t> distances_;  // In bytes, by the block that a cell was in.
  uint32_t next_place_ = 1;
};

}  // namespace

void defragment(Spaces& spaces, std::span<const uint32_t> pinned) { Defragmenter(spaces, pinned).run(); }

}  // namespace i6::internal
