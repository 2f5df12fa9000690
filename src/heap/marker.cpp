#include "heap/marker.h"

#include <algorithm>

namespace i6::internal {
namespace {

constexpr uint32_t range_piece_size = 16 * cage::card_size;
// What a cell costs beyond its slots, in bytes of them.
constexpr uint32_t cell_cost = 12;

// Whether another thread sees the script's stores in the order that it made them. Where it may not, the
// marker could find a reference to a cell before the cell's map, and every allocation would need a fence.
#ifdef __x86_64__
constexpr bool has_ordered_stores = true;
#else
constexpr bool has_ordered_stores = false;
#endif

bool is_immortal(Value value) { return value.is_smi() || value.offset() < cage::block_size; }

// The cards that a cell lies on.
Run cards_of(const Cell* cell) {
  return {cell->offset() & -cage::card_size,
          (cell->offset() + cell->size() + cage::card_size - 1) & -cage::card_size};
}

}  // namespace

Marker::Marker(Spaces& spaces) : spaces_(spaces), marks_(spaces.marks), cold_blocks_(spaces.block_count) {
  I6_ASSERT(spaces.unswept_blocks == 0);
  for (BlockInfo& block : std::span(spaces.blocks, spaces.block_count)) {
    if (!block.has_small_old_cells()) continue;
    block.marked_bytes = 0;
    block.is_straddled = false;
  }
}

// Static cells never die, and refer only to each other.
I6_INLINE bool Marker::is_alive(uint32_t offset) const {
  return offset < cage::block_size || marks_.test(offset) || spaces_.block_at(offset).is_young();
}

I6_INLINE void Marker::reach(uint32_t offset) {
  if (is_alive(offset)) return;
  const bool is_large = spaces_.block_at(offset).kind == BlockKind::LargeOld;
  // `memmove` may be half-way through a word. Its barrier brings the marker back to it.
  if (is_running() &&
      !(is_large ? offset == spaces_.large_cell_in(offset >> cage::block_shift) : spaces_.live.test(offset)))
    return;
  marks_.set(offset);
  if (I6_LIKELY(!is_large)) {
    pending_.push_back(offset);
  } else if (const Cell* cell = spaces_.cell_at(offset); cell->layout().items == Items::Raw) {
    ranges_.push_back({offset & -cage::card_size, (offset & -cage::card_size) + (2 * cage::card_size)});
  } else {
    ranges_.push_back(cards_of(cell));
  }
}

I6_INLINE void Marker::visit(Value& slot) {
  const Value value = slot;
  if (value.is_smi()) return;
  if (I6_LIKELY(!value.is_weak())) {
    reach(value.offset());
  } else if (const uint32_t offset = cage::offset_of(&slot);
             !is_alive(value.offset()) && !marks_.test(offset)) {
    marks_.set(offset);
    weak_slots_.push_back(offset);
  }
}

I6_INLINE void Marker::scan(Cell* cell, uint32_t from, uint32_t to) {
  budget_ -= cell_cost;
  reach(cell->map_word.offset());
  cell->for_each_slot(from, to, [&](Value& slot) __attribute__((always_inline)) {
    budget_ -= word_size;
    visit(slot);
  });
}

// A value waits under its key until that is marked, which keeps long chains linear.
void Marker::scan_ephemerons(Cell* table, uint32_t from, uint32_t to) {
  constexpr uint32_t pair_size = 2 * word_size;
  const uint32_t items = table->layout().fixed_size;
  const uint32_t end = std::min(to, table->size());
  for (uint32_t at = items + ((std::max(from, items) - items) & -pair_size); at < end; at += pair_size) {
    budget_ -= pair_size;
    Value* pair = &table->at_byte<Value>(at);
    visit(pair[0]);
    if (pair[0].is_smi() || is_alive(pair[0].offset())) {
      visit(pair[1]);
    } else if (!is_immortal(pair[1])) {
      waiting_ephemerons_.add(pair[0].offset(), cage::offset_of(pair));
    }
  }
}

void Marker::release_ephemerons(uint32_t key) {
  waiting_ephemerons_.release(key, [&](uint32_t pair) { visit(spaces_.heap.at<Value>(pair)[1]); });
}

I6_INLINE void Marker::count_marked(uint32_t offset, uint32_t size) const {
  BlockInfo& block = spaces_.block_at(offset);
  if (const uint32_t room = cage::block_size - (offset % cage::block_size); I6_UNLIKELY(size > room)) {
    BlockInfo& next = (&block)[1];
    next.marked_bytes += size - room;
    block.is_straddled = next.is_straddled = true;
    size = room;
  }
  block.marked_bytes += size;
}

// Cells wait in a short queue between being fetched and being scanned, so that their cache misses overlap.
void Marker::drain_cells() {
  constexpr uint32_t queue_size = 8;
  uint32_t queue[queue_size];
  uint32_t fetched = 0;
  for (uint32_t scanned = 0;; ++scanned) {
    for (; fetched - scanned < queue_size && !pending_.empty() && budget_ > 0; pending_.pop_back()) {
      __builtin_prefetch(spaces_.cell_at(pending_.back()));
      queue[fetched++ % queue_size] = pending_.back();
    }
    if (scanned == fetched) return;
    const uint32_t offset = queue[scanned % queue_size];
    Cell* cell = spaces_.cell_at(offset);
    count_marked(offset, cell->size());
    if (I6_UNLIKELY(!waiting_ephemerons_.is_empty())) release_ephemerons(offset);
    if (I6_UNLIKELY(cell->layout().items == Items::Ephemerons)) {
      late_ranges_.push_back(cards_of(cell));
    } else {
      scan(cell, 0, UINT32_MAX);
    }
  }
}

void Marker::scan_part_of(std::vector<Run>& ranges) {
  const Run piece{ranges.back().begin,
                  ranges.back().begin + std::min(ranges.back().size(), range_piece_size)};
  ranges.back().begin = piece.end;
  if (ranges.back().size() == 0) ranges.pop_back();
  budget_ -= cell_cost;
  spaces_.for_each_cell_on(piece, [&](Cell* cell, uint32_t from, uint32_t to) {
    if (!marks_.test(cell->offset())) return;
    if (cell->layout().items != Items::Ephemerons) {
      scan(cell, from, to);
    } else if (&ranges == &late_ranges_) {
      scan_ephemerons(cell, from, to);
    } else {
      late_ranges_.push_back(piece);
    }
  });
}

bool Marker::step(size_t bytes) {
  budget_ = static_cast<ptrdiff_t>(std::min<size_t>(bytes, PTRDIFF_MAX));
  const auto is_done = [&] {
    return pending_.empty() && ranges_.empty() && late_ranges_.empty() && cards_.empty();
  };
  for (drain_cells(); !is_done() && budget_ > 0; drain_cells()) {
    if (ranges_.empty() && !cards_.empty()) {
      is_card_listed_[cards_.back() / cage::card_size] = false;
      ranges_.push_back({cards_.back(), cards_.back() + cage::card_size});
      cards_.pop_back();
    }
    scan_part_of(ranges_.empty() ? late_ranges_ : ranges_);
  }
  return is_done();
}

void Marker::rescan(Run card) {
  const uint32_t number = card.begin / cage::card_size;
  if (number >= is_card_listed_.size())
    is_card_listed_.resize(size_t{spaces_.block_count} * Spaces::cards_per_block);
  if (!is_card_listed_[number]) cards_.push_back(card.begin);
  is_card_listed_[number] = true;
}

void Marker::run_in_background() {
  if (!has_ordered_stores) return;
  // The marker reads these beside the script: see marker.h. Its own state is still checked.
  const size_t block_limit = spaces_.heap.lease.size / cage::block_size;
  thread_sanitizer::allow_races(spaces_.cell_at(cage::block_size), (block_limit - 1) * cage::block_size);
  thread_sanitizer::allow_races(spaces_.live.of_block(0), spaces_.heap.lease.has_later_bits()
                                                              ? block_limit * CellBits::bytes_per_block
                                                              : cage::first_bits_size);
  thread_sanitizer::allow_races(spaces_.blocks, block_limit * sizeof(BlockInfo));
  is_running_ = true;
  is_offered_ = BackgroundThread::for_marking().offer(*this);
  if (!is_offered_) is_running_ = false;
}

void Marker::stop() {
  if (std::exchange(is_offered_, false)) BackgroundThread::for_marking().withdraw(*this);
  is_running_ = false;
}

bool Marker::work() {
  // The mark bits start without pages, and one step could otherwise stop for a fault at each slot.
  if (cold_blocks_ != 0) {
    constexpr uint32_t blocks_at_a_time = 256;
    const uint32_t first = (cold_blocks_ - 1) / blocks_at_a_time * blocks_at_a_time;
    cage::populate(marks_.of_block(first), size_t{cold_blocks_ - first} * CellBits::bytes_per_block);
    cold_blocks_ = first;
    return true;
  }
  constexpr size_t bytes_at_a_time = 48 << 10;  // A pause may have to wait for so many.
  is_running_ = !step(bytes_at_a_time);
  return is_running_;
}

void Marker::reach_roots(std::span<const uint32_t> stack_roots) {
  for (const uint32_t offset : stack_roots) reach(offset);
  spaces_.heap.for_each_root([&](Value root) {
    if (root.is_reference()) reach(root.offset());
  });
}

template <typename Function>
void Marker::for_each_young_cell(Function&& function) {
  for (const uint32_t index : spaces_.young_blocks) {
    spaces_.walk_young_block(block_run(index),
                             [&](uint32_t offset, uint32_t) { function(spaces_.cell_at(offset)); });
  }
}

bool Marker::finish(size_t bytes) {
  // The slots of a young cell may be remembered only once it is certain that the cell will not move again.
  for_each_young_cell([&](Cell* cell) {
    reach(cell->map_word.offset());
    if (cell->layout().items == Items::Ephemerons) return;
    cell->for_each_slot([&](Value& slot) {
      if (!slot.is_weak()) visit(slot);
    });
  });
  if (!step(bytes)) return false;
  for_each_young_cell([&](Cell* cell) {
    if (cell->layout().items == Items::Ephemerons) {
      scan_ephemerons(cell, 0, UINT32_MAX);
    } else {
      scan(cell, 0, UINT32_MAX);
    }
  });
  step(SIZE_MAX);
  clear_dead();
  return true;
}

// The script may have changed a slot since it was remembered.
void Marker::clear_dead() {
  for (const uint32_t offset : weak_slots_) {
    marks_.clear(offset);
    Value& slot = *spaces_.heap.at<Value>(offset);
    if (slot.is_weak() && !is_alive(slot.offset())) slot = Value::cleared();
  }
  waiting_ephemerons_.for_each_pair([&](uint32_t offset) {
    if (auto* pair = spaces_.heap.at<Value>(offset); pair[0].is_cleared()) pair[1] = Value();
  });
  std::erase_if(spaces_.old_finalizables, [&](const Finalizable& entry) {
    if (is_alive(entry.cell)) return false;
    entry.finalize(spaces_.heap, entry.data);
    return true;
  });
}

}  // namespace i6::internal
