// The slow paths of allocation, and the accounts that the limit is checked against.
#include "heap/heap.h"

#include <algorithm>
#include <cstring>

#include "base/system/system_memory.h"
#include "heap/collectors.h"
#include "heap/forbidding_scopes.h"
#include "heap/marker.h"

namespace i6::internal {
namespace {

constexpr size_t megabyte = cage::megabyte;
// One block in so many for pretenured cells is scavenged like any other, to see whether they still last.
constexpr uint32_t pretenured_blocks_per_trial = 16;

Run take_nursery_block(Spaces& spaces) {
  const uint32_t index = spaces.take_blocks(1, BlockKind::Nursery, Headroom::MayUse);
  I6_CHECK(index != 0);  // The headroom outlasts the way to the next poll.
  spaces.zero(block_start(index), cage::block_size);
  return block_run(index);
}

// Finds a zeroed run of at least `size` bytes in the young generation.
Run take_young_run(Spaces& spaces, uint32_t size) {
  I6_ASSERT(size <= cage::block_size);
  while (!spaces.gaps.empty()) {
    const Run gap = spaces.gaps.back();
    spaces.gaps.pop_back();
    if (gap.size() >= size) return gap;
  }
  return take_nursery_block(spaces);
}

uint32_t take_large_run(Spaces& spaces, uint32_t count, BlockKind kind, Headroom headroom) {
  if (const uint32_t index = spaces.take_blocks(count, kind)) return index;
  spaces.heap.collect(Collection::Defragmenting, "no room in the cage");
  return spaces.take_blocks(count, kind, headroom);
}

void note_allocation(Heap& heap, size_t bytes) {
  const NoCollectionScope no_collection(heap);
  if (heap.hooks.allocated != nullptr) heap.hooks.allocated(heap, bytes);
}

size_t counted_bytes(const Spaces& spaces) { return spaces.old_and_external_bytes() + spaces.scratch_bytes; }

bool make_room_under_limit(Heap& heap, size_t bytes) {
  I6_ASSERT(heap.may.collect);
  Spaces& spaces = heap.spaces();
  if (bytes > spaces.limit) return false;
  collect_if_due(spaces, bytes);
  const auto fits = [&] { return counted_bytes(spaces) + bytes <= spaces.limit; };
  // What the caches have used lately outlasts one collection.
  for (int attempt = 0; attempt < 2 && !fits(); ++attempt)
    heap.collect(Collection::Major, "near the heap limit");
  if (fits()) {
    // The pages of free blocks would count twice.
    if (bytes > spaces.limit / 8 && heap.committed_bytes() + spaces.external_bytes + bytes > spaces.limit)
      heap.collect(Collection::Compacting, "near the heap limit");
    return true;
  }
  // One huge request is an error that a script may catch. A full heap is not.
  if (bytes < spaces.limit / 2) heap.poll.request(Interrupt::HeapLimit);
  return false;
}

}  // namespace

bool may_skip_barrier(const void* field, Value value) {
  if (value.is_smi() || value.offset() < cage::block_size) return true;
  const Spaces& spaces = heap_of(field).spaces();
  return spaces.owner_of(spaces.block_at(cage::offset_of(field))).is_young();
}

size_t Heap::cage_size_for(size_t limit) {
  // As much again for gaps, and then the young generation and the headroom.
  const size_t wanted = (std::min(limit, cage::max_size) * 2) + (96 * megabyte);
  return std::min(wanted, cage::max_size) / cage::granule * cage::granule;
}

Heap::Heap(const cage::Lease& cage_lease, const Flags& options, size_t limit)
    : flags(options), lease(cage_lease), spaces_(new Spaces(*this, std::min(limit, max_limit))) {
  poll.working_memory = std::max(spaces_->limit / 4, megabyte);
  set_thresholds(*spaces_);
}

void Heap::tear_down() {
  const NoCollectionScope no_collection(*this);
  for (const auto* list : {&spaces_->young_finalizables, &spaces_->old_finalizables}) {
    for (const Finalizable& entry : *list) entry.finalize(*this, entry.data);
  }
  delete spaces_;
}

uint32_t Heap::allocate_slowly(uint32_t size, Generation generation) {
  Spaces& spaces = *spaces_;
  collect_if_due(spaces, generation == Generation::Old || flags.gc_interval != 0 ? size : cage::block_size);
  if (generation == Generation::Old) {
    const uint32_t offset = spaces.fixed.allocate(size);
    I6_CHECK(offset != 0);
    // The marker's thread may look at any cell that has its live bit.
    std::memset(at<std::byte>(offset), 0, size);
    std::atomic_thread_fence(std::memory_order_release);
    spaces.add_old_cell(offset, size);
    return offset;
  }
  if (flags.gc_interval != 0) end = spaces.stress_end;
  if (size > end - top) {
    const Run run = take_young_run(spaces, size);
    spaces.young_bytes += run.size();
    top = run.begin;
    end = run.end;
    note_allocation(*this, run.size());
  }
  top += size;
  // An empty run sends the next allocation here too, even one in generated code.
  if (flags.gc_interval != 0) spaces.stress_end = std::exchange(end, top);
  return top - size;
}

uint32_t Heap::allocate_pretenured(uint32_t size) {
  I6_ASSERT(size <= max_regular_size && size % word_size == 0);
  I6_ASSERT(may.collect);
  Spaces& spaces = *spaces_;
  if (size > pretenured_end - pretenured_top) {
    collect_if_due(spaces, cage::block_size);
    const Run run = take_nursery_block(spaces);
    spaces.block_at(run.begin).is_pretenured =
        !spaces.promotes_at_once && ++spaces.pretenured_block_count % pretenured_blocks_per_trial != 0;
    spaces.young_bytes += run.size();
    spaces.pretenured_bytes += spaces.block_at(run.begin).is_pretenured ? run.size() : 0;
    pretenured_top = run.begin;
    pretenured_end = run.end;
    note_allocation(*this, run.size());
  }
  return std::exchange(pretenured_top, pretenured_top + size);
}

bool Heap::watch_survival(const Cell* cell, uint64_t tag) {
  // To outlive a small young generation says little.
  if (!spaces_->is_young_generation_grown || spaces_->block_at(cell->offset()).is_pretenured) return false;
  spaces_->samples.push_back({cell->offset(), tag});
  return true;
}

bool Heap::make_room(size_t bytes) { return make_room_under_limit(*this, bytes) && system_has_room(bytes); }

uint32_t Heap::allocate_large(size_t size, Generation generation, Sizing sizing) {
  I6_ASSERT(sizing == Sizing::ByScript || size <= max_bounded_size);
  Spaces& spaces = *spaces_;
  const bool is_pointless = sizing == Sizing::ByScript && poll.is_stopping();
  const bool fits = !is_pointless && make_room_under_limit(*this, size);
  if (fits || sizing == Sizing::Bounded) {
    if (!fits) poll.request(Interrupt::HeapLimit);
    const auto count = static_cast<uint32_t>((size + cage::block_size - 1) / cage::block_size);
    const bool is_old = generation == Generation::Old;
    const uint32_t index = take_large_run(spaces, count, is_old ? BlockKind::LargeOld : BlockKind::LargeYoung,
                                          sizing == Sizing::ByScript ? Headroom::Keep : Headroom::MayUse);
    if (index != 0) {
      spaces.blocks[index].is_fixed = is_old ? 1 : 0;
      if (is_old) {
        spaces.old_bytes += block_start(count);
      } else {
        spaces.young_bytes += block_start(count);
      }
      spaces.zero(block_start(index), size);
      note_allocation(*this, size);
      return block_start(index);
    }
  }
  I6_CHECK(sizing == Sizing::ByScript);
  hooks.allocation_failed(*this, AllocationFailure::OutOfMemory);
  return 0;
}

Cell* Heap::drop_first_item(Cell* cell) {
  I6_ASSERT(cell->layout().item_size != 0 && cell->item_count() != 0);
  BlockInfo& block = spaces_->block_at(cell->offset());
  if (!block.is_large()) return nullptr;
  // The next step of marking sends it back to its thread.
  if (spaces_->marker != nullptr) spaces_->marker->stop();
  const bool is_marked = spaces_->marker != nullptr && spaces_->marks.test(cell->offset());
  if (is_marked) spaces_->marks.clear(cell->offset());
  const Layout layout = cell->layout();
  const uint32_t count = cell->item_count() - 1;
  auto* start = reinterpret_cast<std::byte*>(cell) + layout.item_size;
  std::memmove(start, static_cast<void*>(cell), layout.fixed_size);
  block.cell_start += layout.item_size;
  // A cell starts in its first block. Moving it back is paid for by the thousands of drops before.
  if (block.cell_start >= cage::block_size) {
    std::memmove(start - block.cell_start, start, layout.size_for(count));
    start -= std::exchange(block.cell_start, 0);
    record_writes(start, layout.size_for(count));
  }
  cell = reinterpret_cast<Cell*>(start);
  cell->at_byte<Value>(word_size) = Value::smi(count);
  if (is_marked) spaces_->marks.set(cell->offset());
  return cell;
}

bool Heap::reserve_external(size_t bytes) {
  if (!make_room(bytes)) {
    hooks.allocation_failed(*this, AllocationFailure::OutOfMemory);
    return false;
  }
  count_external(bytes);
  note_allocation(*this, bytes);
  return true;
}

// What owns the bytes is most likely young, so they bring the next scavenge nearer too.
void Heap::count_external(size_t bytes) {
  spaces_->external_bytes += bytes;
  spaces_->young_bytes += bytes;
  if (counted_bytes(*spaces_) > spaces_->limit) poll.request(Interrupt::CheckHeap);
}

void Heap::release_external(size_t bytes) {
  I6_ASSERT(bytes <= spaces_->external_bytes);
  spaces_->external_bytes -= bytes;
}

void Heap::count_scratch(ptrdiff_t bytes) {
  I6_ASSERT(bytes >= 0 || static_cast<size_t>(-bytes) <= spaces_->scratch_bytes);
  spaces_->scratch_bytes += bytes;
  if (bytes > 0 && counted_bytes(*spaces_) > spaces_->limit) poll.request(Interrupt::CheckHeap);
}

void Heap::check_limit() {
  I6_ASSERT(may.collect);
  if (counted_bytes(*spaces_) > spaces_->limit) collect(Collection::Major, "near the heap limit");
}

size_t Heap::room() const {
  const size_t used =
      std::min(spaces_->bytes_after_major, spaces_->old_and_external_bytes()) + spaces_->scratch_bytes;
  return std::max(spaces_->limit - std::min(spaces_->limit, used), spaces_->limit / 32);
}

void Heap::add_finalizer(Cell* cell, Finalizer finalize, void* data) {
  auto& list = is_young(cell) ? spaces_->young_finalizables : spaces_->old_finalizables;
  Finalizable& entry = list.emplace_back();
  entry = {cell->offset(), finalize, data};
}

std::vector<Cell*> Heap::cells_with_finalizer(Finalizer finalize, const void* data) const {
  std::vector<Cell*> cells;
  for (const auto* list : {&spaces_->young_finalizables, &spaces_->old_finalizables}) {
    for (const Finalizable& entry : *list) {
      if (entry.finalize == finalize && entry.data == data) cells.push_back(at<Cell>(entry.cell));
    }
  }
  return cells;
}

bool Heap::is_young(Value reference) const {
  I6_ASSERT(reference.is_reference());
  return spaces_->block_at(reference.bits()).is_young();
}

void Heap::for_each_cell(void* visitor, void (*visit)(void*, Cell*)) {
  const NoCollectionScope no_collection(*this);
  const Spaces& spaces = *spaces_;
  const auto visit_at = [&](uint32_t offset, uint32_t /*size*/ = 0) { visit(visitor, at<Cell>(offset)); };
  for (uint32_t index = 1; index < spaces.block_count; ++index) {
    const BlockInfo& block = spaces.blocks[index];
    if (block.is_large()) {
      visit_at(spaces.large_cell_in(index));
    } else if (block.is_young()) {
      spaces.walk_young_block(block_run(index), visit_at);
    } else if (block.has_small_old_cells()) {
      spaces.live.for_each(block_run(index), visit_at);
    }
  }
}

size_t Heap::committed_bytes() const {
  const auto has_pages = [](const BlockInfo& block) {
    return block.kind != BlockKind::Free || block.is_dirty;
  };
  return std::count_if(spaces_->blocks, spaces_->blocks + spaces_->block_count, has_pages) * cage::block_size;
}

HeapStatistics Heap::statistics() const {
  const Spaces& spaces = *spaces_;
  return {.young_bytes = spaces.young_bytes + spaces.survivor_bytes,
          .old_bytes = spaces.old_bytes,
          .external_bytes = spaces.external_bytes + spaces.scratch_bytes,
          .limit = spaces.limit,
          .scavenges = spaces.scavenges,
          .major_collections = spaces.major_collections};
}

}  // namespace i6::internal
