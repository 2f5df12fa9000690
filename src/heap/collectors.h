// The parts of the collector, which collector.cpp puts together. Private to this folder.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "heap/spaces.h"

namespace i6::internal {

// The policy. Call the first when the heap is new or has been filled from a snapshot, and the second before
// allocating so many bytes outside the current run.
void set_thresholds(Spaces& spaces);
void collect_if_due(Spaces& spaces, size_t bytes);

// Runs `body`, and keeps its frames out of the scan of the stack: their unused words would keep garbage
// alive.
void enter_collector(Spaces& spaces, void (*run)(const void*), const void* data);
template <typename Body>
void enter_collector(Spaces& spaces, const Body& body) {
  enter_collector(spaces, [](const void* data) { (*static_cast<const Body*>(data))(); }, &body);
}

// Inside that: the cells that the native stack or a register may refer to, in ascending order.
// A scavenge asks only for the young ones.
std::vector<uint32_t> find_stack_roots(const Spaces& spaces, Collection type);

enum class Promotion : uint8_t { SecondSurvival, FirstSurvival };

// The bytes of the cells that survived for the first time, and for the second.
struct Survivals {
  size_t first;
  size_t second;
  std::chrono::steady_clock::duration finalizing;  // Which a larger young generation would not shorten.
};

// Empties the young generation but for those of its cells that are in `pinned`.
Survivals scavenge(Spaces& spaces, std::span<const uint32_t> pinned, Promotion promotion);
// Makes every young cell old, without moving it or asking whether it is alive.
void promote_in_place(Spaces& spaces);
// The same for the cells of Heap::allocate_pretenured. A scavenge must follow.
void promote_pretenured_blocks(Spaces& spaces);

// Once marking has finished: frees the empty blocks, and recounts the old generation.
void start_sweeping(Spaces& spaces);
// Says how much free memory to keep from the system.
void keep_free_blocks(Spaces& spaces, size_t bytes);
// A step toward there being no `unswept_blocks`: clears stale marks, and gives pages back.
void sweep_some(Spaces& spaces);

// Right after `start_sweeping`: the free bytes in sparse blocks; and moving the cells out of those, which
// returns the bytes of the blocks that pinned cells kept in use.
size_t count_waste(const Spaces& spaces);
size_t compact(Spaces& spaces, std::span<const uint32_t> pinned);
// After that: slides the old generation's blocks toward the cage's base, around those that must stay.
void defragment(Spaces& spaces, std::span<const uint32_t> pinned);
// What both take: the stack's roots and the cells that code embeds, in ascending order.
std::vector<uint32_t> find_pinned_cells(const Spaces& spaces, std::vector<uint32_t> stack_roots);

// Aborts unless every reference in the heap leads to a cell, and every old-to-young one is on a dirty card.
void verify(Spaces& spaces);

}  // namespace i6::internal
