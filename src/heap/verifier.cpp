// --verify-heap
#include <cstdio>

#include "heap/collectors.h"

namespace i6::internal {
namespace {

class Verifier {
 public:
  explicit Verifier(Spaces& spaces) : spaces_(spaces) {}

  void run() {
    // The mark bits of young blocks are free, so they can record where young cells start.
    clear_young_marks();
    for_each_young_cell([&](uint32_t offset) { spaces_.marks.set(offset); });
    spaces_.heap.for_each_cell([&](Cell* cell) { check_cell(cell->offset()); });
    spaces_.heap.for_each_root(
        [&](Value& slot) { require(is_valid(slot), "a root refers to no cell", 0, slot); });
    clear_young_marks();
  }

 private:
  void clear_young_marks() const {
    for (const uint32_t index : spaces_.young_blocks) spaces_.marks.clear_blocks(index, 1);
  }

  template <typename Function>
  void for_each_young_cell(Function&& function) {
    for (const uint32_t index : spaces_.young_blocks) {
      if (spaces_.blocks[index].is_large()) {
        function(spaces_.large_cell_in(index));
      } else {
        spaces_.walk_young_block(block_run(index), [&](uint32_t offset, uint32_t) { function(offset); });
      }
    }
  }

  bool is_valid(Value value) const {
    if (value.is_smi() || value.is_cleared()) return true;
    const uint32_t offset = value.offset();
    if (offset < undetectable_offset || offset >= block_start(spaces_.block_count)) return false;
    const BlockInfo& block = spaces_.block_at(offset);
    if (block.kind == BlockKind::Static) return true;
    if (block.kind == BlockKind::LargeOld) return offset % cage::block_size == block.cell_start;
    return block.is_young() ? spaces_.marks.test(offset) : spaces_.live.test(offset);
  }

  void check_cell(uint32_t offset) const {
    Cell* cell = spaces_.cell_at(offset);
    require(cell->map_word.is_reference() && is_valid(cell->map_word), "a cell has no map", offset,
            cell->map_word);
    const bool is_old = !spaces_.block_at(offset).is_young();
    cell->for_each_slot([&](Value& slot) {
      require(is_valid(slot), "a slot refers to no cell", cage::offset_of(&slot), slot);
      const bool needs_card = is_old && slot.is_reference() && spaces_.block_at(slot.bits()).is_young();
      require(!needs_card || *cage::card_of(&slot) != 0, "a store missed the write barrier",
              cage::offset_of(&slot), slot);
    });
  }

  static void require(bool holds, const char* fault, uint32_t offset, Value value) {
    if (holds) return;
    std::fprintf(stderr, "heap verification: 0x%08x at offset 0x%08x\n", value.bits(), offset);
    check_failed(fault, __FILE__, __LINE__);
  }

  Spaces& spaces_;
};

}  // namespace

void verify(Spaces& spaces) { Verifier(spaces).run(); }

}  // namespace i6::internal
