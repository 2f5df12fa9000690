// The slow paths of allocation, and the policy: when to collect, and how large each generation may grow.
#include "heap/heap.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>

#include "heap/collectors.h"

namespace i6::internal {
namespace {

constexpr size_t megabyte = cage::megabyte;
constexpr size_t min_young_capacity = megabyte / 2;
constexpr size_t max_young_capacity = 32 * megabyte;
constexpr size_t min_major_threshold = 16 * megabyte;
constexpr size_t max_generous_growth = 128 * megabyte;
// What a scavenge costs even if nothing survives, in bytes that could be copied in that time.
constexpr size_t fixed_scavenge_cost = 12 * 1024;
constexpr uint32_t promotions_per_trace = 16;
constexpr uint32_t stress_scavenges_per_major = 7;
constexpr uint32_t stress_scavenges_per_promotion = 3;

// Grows the young generation while scavenges copy more than a small share of what was allocated.
void resize_young_generation(Spaces& spaces, size_t allocated, size_t survived) {
  if (allocated < spaces.young_capacity / 2) return;
  const size_t cost = survived + fixed_scavenge_cost + (spaces.old_bytes / 4096);
  const size_t largest = std::clamp(spaces.limit / 8, min_young_capacity, max_young_capacity);
  const bool most_survive = survived * 3 > allocated * 2;
  // If most cells outlive even the largest young generation, a small one does as well, from the cache and
  // with shorter pauses.
  if (most_survive && spaces.young_capacity == largest) spaces.promotes_at_once = true;
  if (survived * 3 < allocated) spaces.promotes_at_once = false;
  if (spaces.promotes_at_once) {
    spaces.young_capacity = min_young_capacity;
  } else if (cost * 64 > allocated) {
    spaces.young_capacity = std::min(spaces.young_capacity * (most_survive ? 4 : 2), largest);
  } else if (cost * 512 < allocated) {
    spaces.young_capacity = std::max(spaces.young_capacity / 2, min_young_capacity);
  }
}

// While most cells survive, only every so many minor collections trace, to see whether that still holds.
// Blocks that were promoted in place can stay nearly empty, so they may fill only part of the heap.
bool should_promote_in_place(const Spaces& spaces) {
  // A pinned cell otherwise stays young, which would hide a missing barrier from the stress mode.
  if (spaces.heap.flags.gc_interval != 0)
    return spaces.scavenges % stress_scavenges_per_promotion == 0 &&
           spaces.old_bytes < min_major_threshold / 2;
  return spaces.promotes_at_once && spaces.scavenges % promotions_per_trace != 0 &&
         spaces.old_bytes < spaces.limit / 4;
}

size_t settled_bytes(const Spaces& spaces) { return spaces.old_bytes + spaces.external_bytes; }

void set_major_threshold(Spaces& spaces) {
  const size_t live = settled_bytes(spaces);
  // A program that promotes nearly all it allocates would otherwise spend most of its time marking.
  const size_t generous = spaces.promotes_at_once ? std::min(live * 3, max_generous_growth) : 0;
  const size_t wanted = live + std::max({live, generous, min_major_threshold + spaces.young_capacity});
  spaces.major_threshold = std::max(std::min(wanted, spaces.limit), live + (spaces.limit / 32));
  spaces.major_threshold = std::min(spaces.major_threshold, wanted);
}

// Finds a zeroed run of at least `size` bytes in the young generation.
Run take_young_run(Spaces& spaces, uint32_t size) {
  while (!spaces.gaps.empty()) {
    const Run gap = spaces.gaps.back();
    spaces.gaps.pop_back();
    if (gap.end - gap.begin >= size) return gap;
  }
  const uint32_t index = spaces.take_blocks(1, BlockKind::Nursery);
  I6_CHECK(index != 0);  // The headroom above the limit outlasts the way to the next poll.
  spaces.zero(Spaces::start_of(index), cage::block_size);
  return {Spaces::start_of(index), Spaces::start_of(index + 1)};
}

}  // namespace

size_t Heap::cage_size_for(size_t limit) {
  const size_t wanted = (std::min(limit, cage::max_size) * 2) + (128 * megabyte);
  return std::min(wanted, cage::max_size) & ~(megabyte - 1);
}

Heap::Heap(const Flags& options, size_t limit)
    : flags(options), spaces_(new Spaces(*this, std::min(limit, cage::max_size / 4 * 3))) {
  spaces_->young_capacity = min_young_capacity;
  spaces_->stress_countdown = flags.gc_interval;
  set_major_threshold(*spaces_);
}

Heap::~Heap() {
  for (const auto* list : {&spaces_->young_finalizables, &spaces_->old_finalizables}) {
    for (const Finalizable& entry : *list) entry.finalize(*this, entry.data);
  }
  delete spaces_;
}

void Heap::collect_if_due() {
  Spaces& spaces = *spaces_;
  if (flags.gc_interval != 0 && --spaces.stress_countdown == 0) {
    spaces.stress_countdown = flags.gc_interval;
    const bool is_major =
        (spaces.scavenges + spaces.major_collections) % (stress_scavenges_per_major + 1) == 0;
    collect(is_major ? Collection::Major : Collection::Scavenge, "--gc-interval");
  }
  if (spaces.young_bytes >= spaces.young_capacity) collect(Collection::Scavenge, "young generation full");
  if (settled_bytes(spaces) > spaces.major_threshold) collect(Collection::Major, "old generation full");
}

uint32_t Heap::allocate_slowly(uint32_t size, Generation generation) {
  Spaces& spaces = *spaces_;
  collect_if_due();
  if (generation == Generation::Old) {
    const uint32_t offset = spaces.allocate_old(size);
    I6_CHECK(offset != 0);
    std::memset(at<std::byte>(offset), 0, size);
    return offset;
  }
  if (flags.gc_interval != 0) end = spaces.stress_end;
  if (size > end - top) {
    const Run run = take_young_run(spaces, size);
    spaces.young_bytes += run.end - run.begin;
    top = run.begin;
    end = run.end;
  }
  top += size;
  // An empty run sends the next allocation here too, even one in generated code.
  if (flags.gc_interval != 0) spaces.stress_end = std::exchange(end, top);
  return top - size;
}

bool Heap::make_room(size_t bytes) {
  Spaces& spaces = *spaces_;
  collect_if_due();
  if (bytes > spaces.limit) return false;
  if (settled_bytes(spaces) + bytes > spaces.limit) collect(Collection::Major, "near the heap limit");
  if (settled_bytes(spaces) + bytes <= spaces.limit) return true;
  // One huge request is an error that a script may catch. A full heap is not.
  if (bytes < spaces.limit / 2) poll.request(Interrupt::HeapLimit);
  return false;
}

uint32_t Heap::allocate_large(size_t size, Generation generation, Sizing sizing) {
  Spaces& spaces = *spaces_;
  if (make_room(size) || sizing == Sizing::Proportional) {
    const auto count = static_cast<uint32_t>((size + cage::block_size - 1) / cage::block_size);
    const bool is_old = generation == Generation::Old;
    const uint32_t index = spaces.take_blocks(count, is_old ? BlockKind::LargeOld : BlockKind::LargeYoung);
    if (index != 0) {
      (is_old ? spaces.old_bytes : spaces.young_bytes) += Spaces::start_of(count);
      spaces.zero(Spaces::start_of(index), size);
      return Spaces::start_of(index);
    }
  }
  I6_CHECK(sizing == Sizing::ByScript);
  hooks.allocation_failed(*this, AllocationFailure::OutOfMemory);
  return 0;
}

Cell* Heap::drop_first_item(Cell* cell) {
  BlockInfo& block = spaces_->block_at(cell->offset());
  if (!block.is_large()) return nullptr;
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
  return cell;
}

bool Heap::reserve_external(size_t bytes) {
  if (!make_room(bytes)) {
    hooks.allocation_failed(*this, AllocationFailure::OutOfMemory);
    return false;
  }
  spaces_->external_bytes += bytes;
  spaces_->young_bytes += bytes;
  return true;
}

void Heap::release_external(size_t bytes) { spaces_->external_bytes -= bytes; }

void Heap::add_finalizer(Cell* cell, Finalizer finalize, void* data) {
  (is_young(cell) ? spaces_->young_finalizables : spaces_->old_finalizables)
      .push_back({cell->offset(), finalize, data});
}

bool Heap::is_young(Value reference) const { return spaces_->block_at(reference.bits()).is_young(); }

bool Heap::spans_less_than(size_t offset) const { return Spaces::start_of(spaces_->block_count) < offset; }

HeapStatistics Heap::statistics() const {
  const Spaces& spaces = *spaces_;
  return {.young_bytes = spaces.young_bytes + spaces.survivor_bytes,
          .old_bytes = spaces.old_bytes,
          .external_bytes = spaces.external_bytes,
          .limit = spaces.limit,
          .scavenges = spaces.scavenges,
          .major_collections = spaces.major_collections};
}

void Heap::collect(Collection type, const char* cause) {
  Spaces& spaces = *spaces_;
  if (is_collection_paused) return;
  const auto start = std::chrono::steady_clock::now();
  const HeapStatistics before = statistics();
  if (flags.verify_heap) verify(spaces);

  const bool is_in_place = type == Collection::Scavenge && should_promote_in_place(spaces);
  std::vector<uint32_t> stack_roots;
  std::vector<uint32_t> pinned;
  if (is_in_place) {
    promote_in_place(spaces);
  } else {
    pinned = stack_roots = find_stack_roots(spaces, type);
    std::erase_if(pinned, [&](uint32_t offset) { return !spaces.block_at(offset).is_young(); });
    const bool promotes_all = type == Collection::Major || spaces.promotes_at_once;
    const size_t survived =
        scavenge(spaces, pinned, promotes_all ? Promotion::FirstSurvival : Promotion::SecondSurvival);
    resize_young_generation(spaces, spaces.young_bytes, survived);
  }
  top = end = spaces.stress_end = 0;
  spaces.young_bytes = 0;

  if (type == Collection::Major) {
    ++spaces.major_collections;
    mark(spaces, stack_roots);
    spaces.sweep();
    set_major_threshold(spaces);
    spaces.discard_free_blocks(spaces.major_threshold - settled_bytes(spaces) + (2 * spaces.young_capacity));
    if (settled_bytes(spaces) > spaces.limit) poll.request(Interrupt::HeapLimit);
    if (hooks.after_major_collection != nullptr) hooks.after_major_collection(*this);
  } else {
    ++spaces.scavenges;
  }

  if (flags.trace_gc) {
    const HeapStatistics after = statistics();
    const std::chrono::duration<double, std::milli> pause = std::chrono::steady_clock::now() - start;
    const char* minor_name = is_in_place ? "promotion in place" : "scavenge";
    std::printf("[gc] %s (%s): young %zu -> %zu KB, old %zu -> %zu KB, %zu pinned, %.3f ms\n",
                type == Collection::Major ? "mark-sweep" : minor_name, cause, before.young_bytes / 1024,
                after.young_bytes / 1024, before.old_bytes / 1024, after.old_bytes / 1024, pinned.size(),
                pause.count());
  }
}

}  // namespace i6::internal
