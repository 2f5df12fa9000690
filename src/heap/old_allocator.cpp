#include "heap/old_allocator.h"

#include <algorithm>

#include "heap/spaces.h"

namespace i6::internal {
namespace {

// Sweeping a fuller block costs more than its gaps are worth.
constexpr uint32_t max_marked_bytes = cage::block_size / 8 * 7;
// Before a cell that fits no gap gets a new block.
constexpr uint32_t max_sweeps = 8;

uint32_t list_for(uint32_t size) { return std::bit_width(size) - 1; }

}  // namespace

void OldAllocator::restart() {
  run_ = {};
  std::ranges::fill(gaps_, 0);
  unswept_.clear();
  for (uint32_t index = spaces_.block_count - 1; index > 0; --index) {
    const BlockInfo& block = spaces_.blocks[index];
    if (block.kind == kind_ && block.marked_bytes <= max_marked_bytes) unswept_.push_back(index);
  }
}

bool OldAllocator::refill(uint32_t size) {
  I6_ASSERT(size > run_.size() && size <= cage::block_size);
  const Run rest = std::exchange(run_, {});
  for (uint32_t sweeps = 0; !take_gap(size) && !unswept_.empty() && sweeps < max_sweeps; ++sweeps) {
    spaces_.for_each_gap(unswept_.back(), [&](Run gap) { add_gap(gap); });
    unswept_.pop_back();
  }
  if (run_.size() == 0) {
    const uint32_t index =
        spaces_.take_blocks(1, kind_, kind_ == BlockKind::Fixed ? Headroom::MayUse : Headroom::Keep);
    if (index != 0) run_ = block_run(index);
    // A cell of half a block and a little more would otherwise waste the other half.
    if (index != 0 && rest.end == run_.begin && size > Heap::max_regular_size) {
      run_.begin = rest.begin;
      return true;
    }
  }
  add_gap(rest);
  return run_.size() != 0;
}

bool OldAllocator::take_gap(uint32_t size) {
  for (uint32_t list = list_for(size); list < std::size(gaps_); ++list) {
    if (gaps_[list] == 0) continue;
    const Gap* gap = spaces_.heap.at<Gap>(gaps_[list]);
    if (gap->size < size) continue;
    run_ = {gaps_[list], gaps_[list] + gap->size};
    gaps_[list] = gap->next;
    spaces_.unpoison_run(run_);
    return true;
  }
  return false;
}

void OldAllocator::add_gap(Run run) {
  if (run.size() < smallest_gap) return;
  Gap* gap = spaces_.heap.at<Gap>(run.begin);
  address_sanitizer::unpoison(gap, sizeof(Gap));
  gap->size = run.size();
  gap->next = std::exchange(gaps_[list_for(run.size())], run.begin);
}

}  // namespace i6::internal
