// The heap: allocation and collection of cells inside one cage. Nothing here knows JavaScript.
//
// New cells are bump-allocated in young blocks. A scavenge (scavenger.cpp) copies the survivors, and promotes
// those that survive twice to the old generation. That is marked a step at a time (marker.h), and allocation
// then bumps through the gaps between its live cells (old_allocator.h). Old cells move only in the rare
// compaction (compactor.cpp, defragmenter.cpp), and those that were born old never do. A large cell has
// blocks of its own. collector.cpp decides when each of these happens.
//
// A cell that the native stack refers to is pinned for that collection, and the frames of the engine's C++
// are scanned conservatively (stack_roots.h). So C++ holds plain pointers and values across calls. The
// rejected alternative, handles everywhere, makes every built-in longer and slower. In return:
//   - A value in malloc memory needs a ValueList or a Persistent, unless its cell was born old and is known
//     to be alive.
//   - Only a Value or a pointer keeps a cell. An offset must not be held across an allocation.
//   - Fresh memory is zero. Zero is a valid Smi and, in place of a map, marks a gap. So a cell is safe to
//     scan as soon as it has its map and its item count, and young blocks can always be walked.
//
// The Heap object itself sits at the cage's base.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/flags.h"
#include "base/poll.h"
#include "base/system/anchor.h"
#include "heap/blocks.h"
#include "heap/cell.h"
#include "heap/roots.h"
#include "heap/stack_roots.h"

namespace i6::internal {

class Observer;
class Spaces;

enum class Generation : uint8_t { Young, Old };
enum class Sizing : uint8_t {
  ByScript,  // Any size at all. Refused if it does not fit under the limit, or in the cage.
  Bounded,   // At most Heap::max_bounded_size. Comes out of the headroom, as cells of a fixed size do.
};
enum class AllocationFailure : uint8_t { OutOfMemory, StringTooLong, Stopping };
enum class Collection : uint8_t {
  Scavenge,
  Major,          // All at once. It compacts if the heap is badly fragmented.
  Compacting,     // The same, but it always compacts, and gives every free page back.
  Defragmenting,  // The same, and then it closes the holes between blocks.
};

// One pause of the script.
struct Pause {
  const char* type;
  const char* cause;
  double milliseconds;
  size_t young_before, young_after, old_before, old_after;
};

// How the heap and the objects in it reach the layers above.
struct HeapHooks {
  void (*allocation_failed)(Heap&, AllocationFailure) = nullptr;  // Leaves an exception pending.
  void (*after_major_collection)(Heap&) = nullptr;                // Must not allocate.
  void (*code_invalidated)(Heap&, Cell* code) = nullptr;
  // The cells that must stay where they are for as long as this one, which was born old, lives.
  std::span<const Value> (*embedded_in)(const Cell*) = nullptr;
  // Says which parts of the stack hold nothing but the values that it names. Must not allocate.
  void (*describe_stack)(Heap&, StackMap&) = nullptr;
  // Overwrites the values in frames that nothing will read again. Must not allocate.
  void (*clear_dead_values)(Heap&) = nullptr;
  // Drops what can be made again, so that the marking that is about to start frees it. Must not allocate.
  void (*before_marking)(Heap&, std::span<const uint32_t> stack_roots) = nullptr;
  // The fate of a cell that was given to `watch_survival`. Must not allocate.
  void (*survival_known)(Heap&, uint64_t tag, bool has_survived) = nullptr;
  void (*paused)(Heap&, const Pause&) = nullptr;  // Must not allocate.
  // A run of young memory, a large cell or external memory has been handed out. Must not allocate.
  void (*allocated)(Heap&, size_t bytes) = nullptr;
};

// What the running code may do. Only debug builds keep track: see forbidding_scopes.h.
struct Permissions {
  bool collect = true;
  bool run_script = true;
  bool invalidate_code = true;
};

struct HeapStatistics {
  size_t young_bytes;
  size_t old_bytes;
  size_t external_bytes;  // With scratch memory.
  size_t limit;
  uint64_t scavenges;
  uint64_t major_collections;
};

class Heap {
 public:
  static constexpr uint32_t max_regular_size = 8192;
  static constexpr size_t max_bounded_size = size_t{1} << 20;
  static constexpr size_t max_limit = size_t{3} << 30;
  static constexpr size_t root_count = 32;

  // The address space to reserve for a heap with this limit.
  static size_t cage_size_for(size_t limit);

  Heap(const cage::Lease& cage_lease, const Flags& options, size_t limit);
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap() = default;

  // Allocation of at most max_regular_size bytes never fails. The cell is zero but for its map.
  template <typename T>
  I6_INLINE T* allocate(Value map, uint32_t size = sizeof(T), Generation generation = Generation::Young) {
    I6_ASSERT(may.collect);
    I6_ASSERT(size <= max_regular_size && size % word_size == 0);
    uint32_t offset = top;
    if (I6_LIKELY(generation == Generation::Young && size <= end - offset)) {
      top = offset + size;
    } else {
      offset = allocate_slowly(size, generation);
    }
    T* cell = new_cell_at<T>(offset);
    cell->map_word = map;
    return cell;
  }

  // Allocates a cell with `count` items. Only with Sizing::ByScript can this fail, which returns null with an
  // exception pending.
  template <typename T>
  [[nodiscard]] I6_INLINE T* allocate_items(Value map, const Layout& layout, size_t count,
                                            Generation generation, Sizing sizing) {
    I6_ASSERT(layout.item_size != 0);
    const size_t size = layout.size_for(count);
    T* cell = nullptr;
    if (I6_LIKELY(size <= max_regular_size)) {
      cell = allocate<T>(map, static_cast<uint32_t>(size), generation);
    } else {
      const uint32_t offset = allocate_large(count > Value::smi_max ? SIZE_MAX : size, generation, sizing);
      if (sizing == Sizing::ByScript && offset == 0) return nullptr;
      cell = new_cell_at<T>(offset);
      cell->map_word = map;
    }
    cell->template at_byte<Value>(word_size) = Value::smi(static_cast<int64_t>(count));
    return cell;
  }

  template <typename T>
  I6_INLINE T* at(intptr_t offset) const {
    return reinterpret_cast<T*>(reinterpret_cast<intptr_t>(this) + offset);
  }
  // The same for a cell that has just been allocated, and that only this pointer keeps.
  template <typename T>
  I6_INLINE T* new_cell_at(uint32_t offset) const {
    return reinterpret_cast<T*>(whole_address(reinterpret_cast<uintptr_t>(this) + offset));
  }

  // Drops the first item of a large cell, by moving its fixed part up rather than its items down. Returns the
  // cell's new address, which must replace the only reference to it; or null if the cell is not large.
  Cell* drop_first_item(Cell* cell);

  // Allocates a cell that is expected to live long. It is young until the next scavenge, which makes it old
  // where it is. The cell is all zero.
  uint32_t allocate_pretenured(uint32_t size);
  // Reports through HeapHooks whether a young cell reaches the old generation on its own merits.
  // Returns false if it is no time to learn that.
  bool watch_survival(const Cell* cell, uint64_t tag);

  void collect(Collection type, const char* cause);
  // Does a little of the work that later allocation would have to pay for. Returns false if there is none.
  bool collect_a_little();
  bool is_young(Value reference) const;
  HeapStatistics statistics() const;
  // The bytes of the cage that are in memory, free ones included.
  size_t committed_bytes() const;
  // How much more fits under the limit, for all that the last major collection knows.
  size_t room() const;

  // Collects if need be, and returns whether this much more fits under the limit. If it does not, and the
  // request is not huge by itself, the script ends at its next poll. It is false too if the system would
  // refuse.
  [[nodiscard]] bool make_room(size_t bytes);
  // Memory outside the cage counts toward the limit and drives collection. Reserving may collect; it returns
  // false, with an exception pending, if there is no room.
  [[nodiscard]] bool reserve_external(size_t bytes);
  // The same where failing or collecting is not possible. Passing the limit ends the script at its next poll.
  void count_external(size_t bytes);
  void release_external(size_t bytes);
  // For working memory that is given back soon, and so is no reason to collect. Negative to give it back.
  void count_scratch(ptrdiff_t bytes);
  // Serves Interrupt::CheckHeap.
  void check_limit();

  // Calls `finalize` once `cell` is dead, or when the heap goes. It must not allocate or touch cells.
  using Finalizer = void (*)(Heap&, void* data);
  void add_finalizer(Cell* cell, Finalizer finalize, void* data);
  // The cells that wait for this finalizer with this data, with some that are dead. It reads every finalizer.
  std::vector<Cell*> cells_with_finalizer(Finalizer finalize, const void* data) const;

  template <typename Visitor>
  void for_each_root(Visitor&& visit) {
    for (Value& root : roots) visit(root);
    for (uint32_t offset = undetectable_offset; offset < static_area_start; offset += word_size)
      visit(*at<Value>(offset));
    for (const RootRange* range = root_ranges_.next_; range != &root_ranges_; range = range->next_) {
      for (size_t i = 0; i < range->size_; ++i) visit(range->values_[i]);
    }
  }

  // Visits every cell but the static ones, with some that are dead. The visitor must not allocate.
  template <typename Visitor>
  void for_each_cell(Visitor visit) {
    for_each_cell(&visit, [](void* visitor, Cell* cell) { (*static_cast<Visitor*>(visitor))(cell); });
  }

  Spaces& spaces() const { return *spaces_; }

  // The run that young cells are allocated from. Generated code uses these directly.
  uint32_t top = 0;
  uint32_t end = 0;
  uint32_t pretenured_top = 0;  // The same for `allocate_pretenured`.
  uint32_t pretenured_end = 0;
  Poll poll;
  // A store needs the barrier only if its value lies in a block of this kind or a later one: a young block,
  // or any while the old generation is being marked.
  BlockKind first_kind_for_barrier = BlockKind::Nursery;
  intptr_t anchor = anchor_address();
  Value roots[root_count];  // Named by the layers above.
  uint32_t hash_seed = 0;
  uint32_t hash_state = 0;  // Generates identity hashes.
  uint32_t next_map_id = 0;
  bool is_collection_paused = false;  // While a compiler holds cells in its own data structures.
  Permissions may;
  // The upper end of the stack that scripts run on, or zero if none can be running.
  uintptr_t stack_base = 0;
  StackCleaner stack_cleaner;
  // The last large buffer that text was built in, whose pages are dear to get again. A major collection frees
  // it.
  std::unique_ptr<uint8_t[]> spare_buffer;
  size_t spare_buffer_size = 0;
  HeapHooks hooks;
  Observer* observer = nullptr;  // For the layers above, while a profiler runs.
  Flags flags;
  cage::Lease lease;

 protected:
  // Runs every finalizer. Only the lease is of use afterwards.
  void tear_down();

 private:
  friend class RootRange;

  uint32_t allocate_slowly(uint32_t size, Generation generation);
  uint32_t allocate_large(size_t size, Generation generation, Sizing sizing);

  void for_each_cell(void* visitor, void (*visit)(void*, Cell*));

  Spaces* spaces_;
  RootRange root_ranges_;
};

}  // namespace i6::internal
