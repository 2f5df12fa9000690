// Conservative scanning of the native stack.
#include <algorithm>

#include "base/sanitizers.h"
#include "heap/collectors.h"

namespace i6::internal {
namespace {

class Candidates {
 public:
  Candidates(const Spaces& spaces, Collection type) : spaces_(spaces), type_(type) {}

  // The low half of a full pointer is the same offset as a compressed one holds, so reading every 32-bit word
  // as an offset covers both, tagged or not, and pointers into the middle of a cell too.
  __attribute__((no_sanitize("address"))) void scan(uintptr_t begin, uintptr_t end) {
    const uint32_t cage_end = block_start(spaces_.block_count);
    for (uintptr_t at = begin; at < end; at += word_size) {
      const uint32_t offset = *reinterpret_cast<const uint32_t*>(at) & ~Value::tag_mask;
      if (offset < cage::block_size || offset >= cage_end) continue;
      if (type_ != Collection::Scavenge || spaces_.owner_of(spaces_.block_at(offset)).is_young())
        offsets_.push_back(offset);
    }
  }

  std::vector<uint32_t> to_cells() {
    std::ranges::sort(offsets_);
    std::vector<uint32_t> cells;
    for (auto next = offsets_.begin(); next != offsets_.end();) {
      const BlockInfo& block = spaces_.block_at(*next);
      if (!block.is_young() || block.is_large()) {
        const uint32_t cell = spaces_.find_settled_cell(*next++);
        if (cell != 0 && (cells.empty() || cells.back() != cell)) cells.push_back(cell);
        continue;
      }
      const uint32_t begin = *next & ~(cage::block_size - 1);
      const auto last = std::lower_bound(next, offsets_.end(), begin + cage::block_size);
      spaces_.walk_young_block({begin, last[-1] + 1}, [&](uint32_t offset, uint32_t size) {
        while (*next < offset) ++next;
        if (*next < offset + size) cells.push_back(offset);
      });
      next = last;
    }
    return cells;
  }

 private:
  const Spaces& spaces_;
  Collection type_;
  std::vector<uint32_t> offsets_;
};

__attribute__((no_sanitize("address"))) void scan_stack(Candidates& candidates, uintptr_t top,
                                                        uintptr_t base) {
  candidates.scan(top, base);
#ifdef I6_ADDRESS_SANITIZER
  // AddressSanitizer moves locals to frames of its own, which the real stack points at.
  void* fake_stack = __asan_get_current_fake_stack();
  for (uintptr_t at = top; fake_stack != nullptr && at < base; at += sizeof(void*)) {
    void* begin = nullptr;
    void* end = nullptr;
    if (__asan_addr_is_in_fake_stack(fake_stack, *reinterpret_cast<void**>(at), &begin, &end) != nullptr) {
      candidates.scan(reinterpret_cast<uintptr_t>(begin), reinterpret_cast<uintptr_t>(end));
    }
  }
#endif
}

// Not inlined, so that its frame lies below the registers that its caller saved.
I6_NOINLINE void run_below(Spaces& spaces, void (*run)(const void*), const void* data) {
  const uintptr_t outer = spaces.stack_top;
  if (outer == 0) spaces.stack_top = Poll::stack_position();
  run(data);
  spaces.stack_top = outer;
}

}  // namespace

I6_NOINLINE void enter_collector(Spaces& spaces, void (*run)(const void*), const void* data) {
  __builtin_unwind_init();  // Saves every callee-saved register in this frame, unmangled, unlike setjmp.
  run_below(spaces, run, data);
  asm volatile("");  // A tail call would restore them first.
}

std::vector<uint32_t> find_stack_roots(const Spaces& spaces, Collection type) {
  I6_CHECK(spaces.stack_top != 0);
  Candidates candidates(spaces, type);
  scan_stack(candidates, spaces.stack_top, spaces.heap.stack_base);
  return candidates.to_cells();
}

}  // namespace i6::internal
