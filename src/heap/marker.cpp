// The marking phase of a major collection. A scavenge has just left only pinned cells in the young
// generation.
#include <algorithm>
#include <unordered_map>

#include "heap/collectors.h"

namespace i6::internal {
namespace {

class Marker {
 public:
  explicit Marker(Spaces& spaces) : spaces_(spaces), marks_(spaces.marks) {}

  void run(std::span<const uint32_t> stack_roots) {
    for (const uint32_t offset : stack_roots) reach(offset);
    // Young cells are not swept, so what they refer to must stay.
    for (const uint32_t index : spaces_.young_blocks) {
      spaces_.walk_young_block(Spaces::start_of(index), Spaces::start_of(index + 1),
                               [&](uint32_t offset, uint32_t) { reach(offset); });
    }
    spaces_.heap.for_each_root([&](Value& slot) { visit(slot); });
    drain();

    for (Value* slot : weak_slots_) {
      if (!is_marked(slot->offset())) *slot = Value::cleared();
    }
    for (const auto& [key, value_slot] : waiting_ephemerons_) *value_slot = Value();
    std::erase_if(spaces_.old_finalizables, [&](const Finalizable& entry) {
      if (is_marked(entry.cell)) return false;
      entry.finalize(spaces_.heap, entry.data);
      return true;
    });
  }

 private:
  // Static cells never die, and refer only to each other.
  bool is_marked(uint32_t offset) const { return offset < cage::block_size || marks_.test(offset); }

  I6_INLINE void reach(uint32_t offset) {
    if (is_marked(offset)) return;
    marks_.set(offset);
    pending_.push_back(offset);
  }

  I6_INLINE void visit(Value& slot) {
    if (slot.is_smi()) return;
    if (I6_LIKELY(!slot.is_weak())) {
      reach(slot.offset());
    } else if (!is_marked(slot.offset())) {
      weak_slots_.push_back(&slot);
    }
  }

  // A value waits under its key until that is marked, which keeps long chains linear.
  void visit_ephemerons(Cell* table) {
    const uint32_t items = table->layout().fixed_size;
    table->for_each_slot(0, items, [&](Value& slot) { visit(slot); });
    Value* pair = &table->at_byte<Value>(items);
    for (const Value* end = pair + table->item_count(); pair < end; pair += 2) {
      visit(pair[0]);
      if (pair[0].is_smi() || is_marked(pair[0].offset())) {
        visit(pair[1]);
      } else {
        waiting_ephemerons_.emplace(pair[0].offset(), &pair[1]);
      }
    }
  }

  void release_ephemerons(uint32_t key) {
    const auto [first, last] = waiting_ephemerons_.equal_range(key);
    for (auto entry = first; entry != last; ++entry) visit(*entry->second);
    waiting_ephemerons_.erase(first, last);
  }

  // Cells wait in a short queue between being fetched and being scanned, so that their cache misses overlap.
  void drain() {
    constexpr uint32_t queue_size = 8;
    uint32_t queue[queue_size];
    uint32_t fetched = 0;
    for (uint32_t scanned = 0; scanned != fetched || !pending_.empty(); ++scanned) {
      for (; fetched - scanned < queue_size && !pending_.empty(); pending_.pop_back()) {
        __builtin_prefetch(spaces_.cell_at(pending_.back()));
        queue[fetched++ % queue_size] = pending_.back();
      }
      const uint32_t offset = queue[scanned % queue_size];
      Cell* cell = spaces_.cell_at(offset);
      reach(cell->map_word.offset());
      if (I6_UNLIKELY(!waiting_ephemerons_.empty())) release_ephemerons(offset);
      if (I6_UNLIKELY(cell->layout().items == Items::Ephemerons)) {
        visit_ephemerons(cell);
      } else {
        cell->for_each_slot([&](Value& slot) __attribute__((always_inline)) { visit(slot); });
      }
    }
  }

  Spaces& spaces_;
  CellBits marks_;
  std::vector<uint32_t> pending_;
  std::vector<Value*> weak_slots_;
  std::unordered_multimap<uint32_t, Value*> waiting_ephemerons_;
};

}  // namespace

void mark(Spaces& spaces, std::span<const uint32_t> stack_roots) { Marker(spaces).run(stack_roots); }

}  // namespace i6::internal
