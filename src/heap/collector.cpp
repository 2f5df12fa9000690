// The policy: when to collect, in what way, and how large each generation may grow.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "heap/collectors.h"
#include "heap/marker.h"

namespace i6::internal {
namespace {

constexpr size_t kilobyte = 1024;
constexpr size_t megabyte = cage::megabyte;
constexpr size_t min_young_capacity = megabyte / 2;
constexpr size_t max_young_capacity = 16 * megabyte;
// The share of the time that scavenges may take: while the young generation costs little memory beside the
// old, and beyond that.
constexpr double small_scavenging_share = 0.015;
constexpr double large_scavenging_share = 0.04;
constexpr uint32_t promotions_per_trace = 16;

constexpr size_t min_old_growth = 8 * megabyte;
constexpr size_t max_generous_growth = 64 * megabyte;
// So many bytes are marked for each that is allocated, in steps of about a quarter of a millisecond.
constexpr size_t marking_speed = 8;
constexpr size_t bytes_between_steps = 48 * kilobyte;
constexpr size_t max_final_marking = megabyte;
constexpr uint32_t max_attempts_to_finish = 8;

// For the StackCleaner. A poll takes about as long as marking 30 bytes.
constexpr size_t min_cleaning_polls = 64;
constexpr size_t bytes_per_cleaning_poll = 2 * kilobyte;

using Clock = std::chrono::steady_clock;

// A pause of the script, and of the marker's thread. It is timed and reported.
class PauseScope {
 public:
  PauseScope(Spaces& spaces, const char* type, const char* cause) : spaces_(spaces), pause_{type, cause} {
    const Heap& heap = spaces.heap;
    if (spaces.marker != nullptr) spaces.marker->stop();
    if (heap.flags.verify_heap) verify(spaces);
    pause_.young_before = heap.statistics().young_bytes;
    pause_.old_before = spaces.old_bytes;
  }
  PauseScope(const PauseScope&) = delete;
  PauseScope& operator=(const PauseScope&) = delete;
  ~PauseScope() {
    Heap& heap = spaces_.heap;
    // With less, starting a thread costs more than it saves.
    if (spaces_.marker != nullptr && !heap.flags.single_threaded && spaces_.old_bytes > 4 * megabyte)
      spaces_.marker->run_in_background();
    pause_.milliseconds = std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
    pause_.young_after = heap.statistics().young_bytes;
    pause_.old_after = spaces_.old_bytes;
    if (heap.hooks.paused != nullptr) heap.hooks.paused(heap, pause_);
    if (!heap.flags.trace_gc) return;
    std::printf("[gc] %s (%s): young %zu -> %zu KB, old %zu -> %zu KB, %.3f ms\n", pause_.type, pause_.cause,
                pause_.young_before / kilobyte, pause_.young_after / kilobyte, pause_.old_before / kilobyte,
                pause_.old_after / kilobyte, pause_.milliseconds);
  }

  void rename(const char* type) { pause_.type = type; }

 private:
  Spaces& spaces_;
  Pause pause_;
  Clock::time_point start_ = Clock::now();
};

// Grows the young generation while survivors make scavenges take more than a small share of the time.
void resize_young_generation(Spaces& spaces, size_t survived, Clock::time_point start) {
  const size_t allocated = spaces.young_bytes;
  survived += spaces.pretenured_bytes;
  if (spaces.young_bytes < spaces.young_capacity / 2) return;
  const Clock::time_point now = Clock::now();
  const double share = std::chrono::duration<double>(now - start) / (now - spaces.young_since);
  spaces.scavenging_share = (spaces.scavenging_share + share) / 2;

  const size_t largest = std::clamp(spaces.limit / 8, min_young_capacity, max_young_capacity);
  const bool most_survive = survived * 3 > allocated * 2;
  // If most cells outlive even the largest young generation, a small one does as well, from the cache and
  // with shorter pauses.
  if (most_survive && spaces.young_capacity == largest) spaces.promotes_at_once = true;
  if (survived * 3 < allocated) spaces.promotes_at_once = false;
  const auto allowed_share = [&](size_t capacity) {
    if (capacity <= std::max(2 * megabyte, spaces.old_bytes / 4)) return small_scavenging_share;
    // With next to no survivors, what a larger one saves in scavenges it loses in cache misses.
    return survived * 1000 < allocated ? large_scavenging_share * 2 : large_scavenging_share;
  };
  size_t& capacity = spaces.young_capacity;
  if (spaces.promotes_at_once) {
    capacity = min_young_capacity;
  } else if (std::min(share, spaces.scavenging_share) > allowed_share(capacity * 2)) {
    capacity = std::min(capacity * (most_survive ? 4 : 2), largest);
    spaces.scavenging_share /= 2;
  } else if (std::max(share, spaces.scavenging_share) * 4 < allowed_share(capacity)) {
    capacity = std::max(capacity / 2, min_young_capacity);
    spaces.scavenging_share *= 2;
  }
  spaces.is_young_generation_grown = capacity == largest;
}

void restart_young_generation(Spaces& spaces) {
  Heap& heap = spaces.heap;
  heap.top = heap.end = heap.pretenured_top = heap.pretenured_end = spaces.stress_end = 0;
  spaces.allocated_since_major += spaces.young_bytes;
  spaces.young_bytes = spaces.pretenured_bytes = 0;
  spaces.young_since = Clock::now();
  // A stale word would now name whatever is allocated in the place of its cell.
  heap.stack_cleaner.start(heap.poll, 1);
}

void clear_dead_values(Heap& heap) {
  if (heap.hooks.clear_dead_values != nullptr) heap.hooks.clear_dead_values(heap);
}

// Returns the stack's roots.
std::vector<uint32_t> trace_young_generation(Spaces& spaces, Collection purpose) {
  const bool promotes_all =
      purpose != Collection::Scavenge || spaces.promotes_at_once || spaces.early_promotions != 0;
  if (spaces.early_promotions != 0) --spaces.early_promotions;
  const size_t candidates = spaces.survivor_bytes;
  const Clock::time_point start = Clock::now();
  promote_pretenured_blocks(spaces);
  std::vector<uint32_t> stack_roots = find_stack_roots(spaces, purpose);
  const Survivals survivals =
      scavenge(spaces, stack_roots, promotes_all ? Promotion::FirstSurvival : Promotion::SecondSurvival);
  // If what survives once nearly always survives again, the first copy is a waste.
  if (candidates > min_young_capacity / 4 && survivals.second > candidates / 8 * 7)
    spaces.early_promotions = promotions_per_trace / 2;
  resize_young_generation(spaces, survivals.first, start + survivals.finalizing);
  restart_young_generation(spaces);
  return stack_roots;
}

void promote_young_generation(Spaces& spaces, const char* cause) {
  const PauseScope pause(spaces, "promotion in place", cause);
  promote_in_place(spaces);
  restart_young_generation(spaces);
  ++spaces.scavenges;
}

void collect_young_generation(Spaces& spaces, const char* cause) {
  // A script that allocates this much is better off with huge pages than with copies of a snapshot's small
  // ones.
  if (spaces.scavenges == 0 && spaces.mapped_blocks != 0) spaces.reuse_blocks_from(spaces.mapped_blocks);
  // While most cells survive, only every so many minor collections trace, to see whether that still holds.
  if (spaces.promotes_at_once && spaces.scavenges % promotions_per_trace != 0) {
    promote_young_generation(spaces, cause);
    // Fewer pauses leave more time to the marker's thread, but one that traces must be short.
    spaces.young_capacity = min_young_capacity * (spaces.scavenges % promotions_per_trace != 0 ? 3 : 1);
    return;
  }
  const PauseScope pause(spaces, "scavenge", cause);
  trace_young_generation(spaces, Collection::Scavenge);
  ++spaces.scavenges;
}

void finish_sweeping(Spaces& spaces) {
  while (spaces.unswept_blocks != 0) sweep_some(spaces);
}

void create_marker(Spaces& spaces) {
  // Marks that are under way would keep what has died since.
  if (spaces.marker != nullptr) spaces.unswept_blocks = spaces.block_count;
  finish_sweeping(spaces);
  // Scavenges do without this, since it takes an analysis of each running function.
  clear_dead_values(spaces.heap);
  const std::vector<uint32_t> stack_roots = find_stack_roots(spaces, Collection::Major);
  if (spaces.heap.hooks.before_marking != nullptr) spaces.heap.hooks.before_marking(spaces.heap, stack_roots);
  spaces.marker = std::make_unique<Marker>(spaces);
  spaces.heap.first_kind_for_barrier = BlockKind::Free;
  spaces.marker->reach_roots(stack_roots);
  spaces.unpaid_bytes = spaces.attempts_to_finish = 0;
}

void start_marking(Spaces& spaces, const char* cause) {
  const PauseScope pause(spaces, "start of marking", cause);
  create_marker(spaces);
}

// Ends the major collection, unless more than `budget` bytes are still to be marked.
void finish_marking(Spaces& spaces, Collection type, size_t budget, PauseScope& pause) {
  Heap& heap = spaces.heap;
  std::vector<uint32_t> stack_roots = trace_young_generation(spaces, type);
  spaces.marker->reach_roots(stack_roots);
  if (!spaces.marker->finish(budget)) {
    pause.rename("scavenge");
    return;
  }
  spaces.marker.reset();
  heap.first_kind_for_barrier = BlockKind::Nursery;
  spaces.samples.clear();
  heap.spare_buffer.reset();
  spaces.allocated_since_major = 0;
  spaces.borrowed_blocks = 0;
  ++spaces.major_collections;
  start_sweeping(spaces);
  if (heap.hooks.after_major_collection != nullptr) heap.hooks.after_major_collection(heap);
  set_thresholds(spaces);

  // Gaps cost nothing as long as the heap is going to fill them anyway.
  const size_t growth = spaces.major_threshold - spaces.old_and_external_bytes();
  const bool must_compact = type == Collection::Compacting || type == Collection::Defragmenting;
  if (must_compact || count_waste(spaces) > (growth * 2) + spaces.stubborn_waste + (4 * megabyte)) {
    pause.rename("mark-compact");
    if (must_compact) spaces.reuse_blocks_from(1);
    const std::vector<uint32_t> pinned = find_pinned_cells(spaces, std::move(stack_roots));
    spaces.stubborn_waste = compact(spaces, pinned);
    if (type == Collection::Defragmenting) defragment(spaces, pinned);
  }
  // The heap goes on growing while it is marked. Pages that it will need again are dear to get back.
  const size_t wanted = (growth * 2) + (spaces.young_capacity * 2);
  keep_free_blocks(spaces, must_compact ? 0 : wanted);
  heap.stack_cleaner.start(heap.poll, min_cleaning_polls + (spaces.old_bytes / bytes_per_cleaning_poll));
  if (spaces.old_and_external_bytes() + spaces.scratch_bytes > spaces.limit)
    heap.poll.request(Interrupt::HeapLimit);
}

void advance_marking(Spaces& spaces, size_t bytes, const char* cause) {
  PauseScope pause(spaces, "marking step", cause);
  if (!spaces.marker->step(bytes)) return;
  pause.rename("end of marking");
  clear_dead_values(spaces.heap);
  const bool is_last_attempt = ++spaces.attempts_to_finish == max_attempts_to_finish;
  finish_marking(spaces, Collection::Major, is_last_attempt ? SIZE_MAX : max_final_marking, pause);
}

void advance_sweeping(Spaces& spaces, const char* cause) {
  const PauseScope pause(spaces, "sweeping step", cause);
  sweep_some(spaces);
}

void collect_everything(Spaces& spaces, Collection type, const char* cause) {
  PauseScope pause(spaces, "mark-sweep", cause);
  create_marker(spaces);
  finish_marking(spaces, type, SIZE_MAX, pause);
  finish_sweeping(spaces);
}

// --gc-interval: mostly scavenges, and now and then each of the other ways to collect. Marking is all but
// done for several turns, so that a store that misses the barrier loses a cell.
void collect_for_stress(Spaces& spaces) {
  constexpr const char* cause = "--gc-interval";
  clear_dead_values(spaces.heap);
  switch (spaces.stress_count++ % 24) {
    case 0: collect_everything(spaces, Collection::Major, cause); break;
    case 4: collect_everything(spaces, Collection::Compacting, cause); break;
    case 6: collect_everything(spaces, Collection::Defragmenting, cause); break;
    case 8:
      start_marking(spaces, cause);
      spaces.marker->stop();
      spaces.marker->step(SIZE_MAX);
      break;
    case 20:
      if (spaces.marker != nullptr) advance_marking(spaces, SIZE_MAX, cause);
      break;
    // A pinned cell otherwise stays young, which would hide a missing barrier.
    case 2:
    case 7:
    case 13:
    case 22: promote_young_generation(spaces, cause); break;
    default: collect_young_generation(spaces, cause);
  }
}

// The cage is full before the limit is reached, or the system has refused more. The script goes on only if a
// fair part of the blocks can be won back.
void recover_from_exhaustion(Spaces& spaces) {
  Heap& heap = spaces.heap;
  spaces.young_capacity = min_young_capacity;
  if (!heap.poll.is_stopping()) collect_everything(spaces, Collection::Defragmenting, "no room in the cage");
  if (spaces.count_available_blocks() < spaces.first_headroom_block / 4)
    heap.poll.request(Interrupt::HeapLimit);
}

void do_what_is_due(Spaces& spaces, size_t bytes) {
  Heap& heap = spaces.heap;
  if (I6_UNLIKELY(spaces.is_exhausted())) recover_from_exhaustion(spaces);
  if (heap.flags.gc_interval != 0 && ++spaces.stress_countdown % heap.flags.gc_interval == 0)
    collect_for_stress(spaces);
  if (spaces.young_bytes >= spaces.young_capacity) collect_young_generation(spaces, "young generation full");

  const size_t used = spaces.old_and_external_bytes();
  if (I6_UNLIKELY(used > spaces.major_threshold)) {
    if (used > spaces.limit) {
      // Once is enough to find that the script must end.
      if (!heap.poll.is_stopping()) collect_everything(spaces, Collection::Major, "near the heap limit");
    } else if (spaces.marker == nullptr) {
      start_marking(spaces, "old generation full");
    } else if (used > (spaces.major_threshold / 2 * 3) + (2 * max_young_capacity)) {
      advance_marking(spaces, SIZE_MAX, "marking fell behind");
    }
  }

  if (I6_LIKELY(spaces.marker == nullptr && spaces.unswept_blocks == 0)) return;
  spaces.unpaid_bytes += bytes;
  if (spaces.unpaid_bytes < bytes_between_steps) return;
  const size_t paid = std::min(spaces.unpaid_bytes, 4 * bytes_between_steps);
  spaces.unpaid_bytes -= paid;
  if (spaces.marker == nullptr) {
    advance_sweeping(spaces, "allocation");
    return;
  }
  // The script takes over from the marker's thread only once that has fallen far behind.
  const size_t growth = spaces.major_threshold - std::min(spaces.major_threshold, spaces.bytes_after_major);
  const bool may_wait = used < std::min(spaces.major_threshold + (growth / 3 * 2), spaces.limit / 16 * 15);
  if (!spaces.marker->is_running() || !may_wait) advance_marking(spaces, paid * marking_speed, "allocation");
}

bool do_idle_work(Spaces& spaces) {
  constexpr const char* cause = "idle";
  if (spaces.marker != nullptr) {
    advance_marking(spaces, bytes_between_steps * marking_speed, cause);
  } else if (spaces.unswept_blocks != 0) {
    advance_sweeping(spaces, cause);
  } else if (spaces.young_bytes > min_young_capacity / 2) {
    collect_young_generation(spaces, cause);
  } else if (spaces.allocated_since_major > (spaces.bytes_after_major / 4) + megabyte) {
    start_marking(spaces, cause);
  } else {
    return false;
  }
  return true;
}

}  // namespace

void set_thresholds(Spaces& spaces) {
  if (spaces.young_capacity == 0) {
    spaces.young_capacity = min_young_capacity;
    spaces.young_since = Clock::now();
  }
  const size_t live = spaces.bytes_after_major = spaces.old_and_external_bytes();
  // A program that promotes nearly all it allocates would otherwise spend most of its time marking.
  const size_t generous = spaces.promotes_at_once ? std::min(live * 3, max_generous_growth) : 0;
  const size_t wanted = live + std::max({live / 3 * 2, generous, min_old_growth});
  // Marking needs room to finish in. Near the limit it must still not follow every allocation.
  spaces.major_threshold =
      std::min({wanted, std::max(spaces.limit / 8 * 7, live + (spaces.limit / 32)), spaces.limit / 8 * 9});
}

void collect_if_due(Spaces& spaces, size_t bytes) {
  I6_ASSERT(spaces.heap.may.collect);
  const bool is_calm = spaces.young_bytes < spaces.young_capacity &&
                       spaces.old_and_external_bytes() <= spaces.major_threshold &&
                       spaces.marker == nullptr && spaces.unswept_blocks == 0 && !spaces.is_exhausted() &&
                       spaces.heap.flags.gc_interval == 0;
  if (!is_calm && !spaces.heap.is_collection_paused)
    enter_collector(spaces, [&] { do_what_is_due(spaces, bytes); });
}

void Heap::collect(Collection type, const char* cause) {
  I6_ASSERT(may.collect);
  if (is_collection_paused) return;
  enter_collector(*spaces_, [&] {
    if (type == Collection::Scavenge) {
      collect_young_generation(*spaces_, cause);
    } else {
      collect_everything(*spaces_, type, cause);
    }
  });
}

bool Heap::collect_a_little() {
  I6_ASSERT(may.collect);
  bool had_work = false;
  enter_collector(*spaces_, [&] { had_work = do_idle_work(*spaces_); });
  return had_work;
}

}  // namespace i6::internal
