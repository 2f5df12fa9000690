#include "heap/stack_roots.h"

#include <algorithm>

#include "base/system/native_stack.h"
#include "base/system/sanitizers.h"
#include "heap/collectors.h"
#include "heap/forbidding_scopes.h"

namespace i6::internal {

class StackScanner {
 public:
  StackScanner(const Spaces& spaces, Collection type)
      : spaces_(spaces), type_(type), cage_end_(block_start(spaces.block_count)) {}

  std::vector<uint32_t> run() {
    Heap& heap = spaces_.heap;
    if (heap.stack_base == 0) return {};
    StackMap map;
    if (heap.hooks.describe_stack != nullptr) heap.hooks.describe_stack(heap, map);
    for (const uint32_t offset : map.roots_) consider({offset, Match::Start});

    std::ranges::sort(map.excluded_, {}, &StackMap::Range::begin);
    uintptr_t next = spaces_.stack_top;
    for (const StackMap::Range range : map.excluded_) {
      scan_frames(next, std::min(range.begin, heap.stack_base));
      next = std::max(next, range.end);
    }
    scan_frames(next, heap.stack_base);
    return find_cells();
  }

 private:
  // Where an offset must lie in a cell to keep it. A loop over a cell's items may hold only their end.
  enum class Match : uint8_t { Start, Anywhere, LastItem };

  struct Candidate {
    uint32_t offset;
    Match match;
  };

  I6_INLINE void consider(Candidate candidate) {
    if (candidate.offset < cage::block_size || candidate.offset >= cage_end_) return;
    if (type_ != Collection::Scavenge || spaces_.owner_of(spaces_.block_at(candidate.offset)).is_young())
      candidates_.push_back(candidate);
  }

  __attribute__((no_sanitize("address"))) void scan_words(uintptr_t begin, uintptr_t end) {
    for (uintptr_t at = begin; at < end; at += word_size) {
      const Value value = Value::from_bits(*reinterpret_cast<const uint32_t*>(at));
      if (value.is_reference()) consider({value.offset(), Match::Start});
    }
    const auto base = reinterpret_cast<uintptr_t>(&spaces_.heap);
    constexpr uintptr_t step = sizeof(uintptr_t);
    for (uintptr_t at = (begin + step - 1) / step * step; at + step <= end; at += step) {
      const uintptr_t offset = *reinterpret_cast<const uintptr_t*>(at) - base;
      if (offset > cage_end_) continue;
      consider({static_cast<uint32_t>(offset), Match::Anywhere});
      consider({static_cast<uint32_t>(offset - 1), Match::LastItem});
    }
  }

  __attribute__((no_sanitize("address"))) void scan_frames(uintptr_t begin, uintptr_t end) {
    scan_words(begin, end);
#ifdef I6_ADDRESS_SANITIZER
    // AddressSanitizer moves locals to frames of its own, which the real stack points at.
    void* fake_stack = __asan_get_current_fake_stack();
    for (uintptr_t at = begin & -sizeof(void*); fake_stack != nullptr && at < end; at += sizeof(void*)) {
      void* low = nullptr;
      void* high = nullptr;
      if (__asan_addr_is_in_fake_stack(fake_stack, *reinterpret_cast<void**>(at), &low, &high) != nullptr)
        scan_words(reinterpret_cast<uintptr_t>(low), reinterpret_cast<uintptr_t>(high));
    }
#endif
  }

  // The candidate lies in the cell.
  void keep_if_matched(Candidate candidate, uint32_t cell) {
    if (candidate.match == Match::Start && candidate.offset != cell) return;
    if (candidate.match == Match::LastItem) {
      const Layout& layout = spaces_.cell_at(cell)->layout();
      if (layout.item_size == 0 || !layout.may_be_iterated) return;
    }
    if (cells_.empty() || cells_.back() != cell) cells_.push_back(cell);
  }

  std::vector<uint32_t> find_cells() {
    std::ranges::sort(candidates_, {}, &Candidate::offset);
    for (auto next = candidates_.begin(); next != candidates_.end();) {
      const BlockInfo& block = spaces_.block_at(next->offset);
      if (!block.is_young() || block.is_large()) {
        if (const uint32_t cell = spaces_.find_old_or_large_cell(next->offset)) keep_if_matched(*next, cell);
        ++next;
        continue;
      }
      // Only a walk tells where the cells of a young block start.
      const uint32_t begin = next->offset & ~(cage::block_size - 1);
      const auto last =
          std::ranges::lower_bound(next, candidates_.end(), begin + cage::block_size, {}, &Candidate::offset);
      spaces_.walk_young_block({begin, last[-1].offset + 1}, [&](uint32_t cell, uint32_t size) {
        for (; next != last && next->offset < cell + size; ++next) {
          if (next->offset >= cell) keep_if_matched(*next, cell);
        }
      });
      next = last;
    }
    return std::move(cells_);
  }

  const Spaces& spaces_;
  Collection type_;
  uint32_t cage_end_;
  std::vector<Candidate> candidates_;
  std::vector<uint32_t> cells_;
};

namespace {

// Not inlined, so that its frame lies below the registers that its caller saved.
I6_NOINLINE void run_below(Spaces& spaces, void (*run)(const void*), const void* data) {
  // This binds the hooks and the finalizers.
  const NoCollectionScope no_collection(spaces.heap);
  const NoScriptScope no_script(spaces.heap);
  const uintptr_t outer = spaces.stack_top;
  if (outer == 0) spaces.stack_top = Poll::stack_position();
  run(data);
  spaces.stack_top = outer;
}

}  // namespace

I6_NOINLINE void enter_collector(Spaces& spaces, void (*run)(const void*), const void* data) {
  I6_SAVE_PRESERVED_REGISTERS();
  run_below(spaces, run, data);
  asm volatile("");  // A tail call would restore them first.
}

std::vector<uint32_t> find_stack_roots(const Spaces& spaces, Collection type) {
  I6_CHECK(spaces.stack_top != 0);
  return StackScanner(spaces, type).run();
}

void StackCleaner::start(Poll& poll, size_t poll_count) {
  polls_left_ = std::max(polls_left_, poll_count);
  highest_position_ = 0;
  is_due_at_entry = true;
  poll.request(Interrupt::ClearStack);
}

void StackCleaner::serve_entry() {
  is_due_at_entry = false;
  clear_dead_stack();
}

void StackCleaner::serve(Poll& poll) {
  if (polls_left_ != 0) --polls_left_;
  if (polls_left_ != 0) poll.request(Interrupt::ClearStack);
  // What lies below a lower position has been cleared already.
  const uintptr_t position = Poll::stack_position();
  if (position <= highest_position_) return;
  highest_position_ = position;
  clear_dead_stack();
}

}  // namespace i6::internal
