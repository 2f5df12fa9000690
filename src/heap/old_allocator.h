// Allocation in the old generation: bumping through the gaps between live cells. Private to this folder.
//
// A block is swept, which means that its gaps are found, only when the gaps found so far will not do. Size
// classes were the rejected alternative: they scatter cells that were promoted together, round sizes up, and
// cost a small heap a page for each class.
#pragma once

#include <utility>
#include <vector>

#include "heap/blocks.h"

namespace i6::internal {

class Spaces;

class OldAllocator {
 public:
  OldAllocator(Spaces& spaces, BlockKind kind) : spaces_(spaces), kind_(kind) {}

  // Zero if the cage is full.
  I6_INLINE uint32_t allocate(uint32_t size) {
    if (I6_UNLIKELY(size > run_.size()) && !refill(size)) return 0;
    return std::exchange(run_.begin, run_.begin + size);
  }

  // Forgets all gaps, and notes the blocks that the marking that has just ended left room in.
  void restart();

 private:
  // A gap holds its place in a list. The first word stays free for poison.
  struct Gap {
    uint32_t unused;
    uint32_t size;
    uint32_t next;
  };
  static constexpr uint32_t smallest_gap = 16;

  bool refill(uint32_t size);
  bool take_gap(uint32_t size);
  void add_gap(Run run);

  Spaces& spaces_;
  BlockKind kind_;
  Run run_;
  uint32_t gaps_[cage::block_shift + 1] = {};  // List n has those of at least 2^n bytes.
  std::vector<uint32_t> unswept_;              // The lowest last.
};

}  // namespace i6::internal
