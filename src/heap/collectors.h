// The phases that Heap::collect puts together. Private to this folder.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "heap/spaces.h"

namespace i6::internal {

// The cells that a word of the native stack or a register may point at or into, in ascending order.
// A scavenge asks only for the young ones.
std::vector<uint32_t> find_stack_roots(const Spaces& spaces, Collection type);

enum class Promotion : uint8_t { SecondSurvival, FirstSurvival };

// Empties the young generation but for `pinned`. Returns the number of bytes that survived for the first
// time.
size_t scavenge(Spaces& spaces, std::span<const uint32_t> pinned, Promotion promotion);
// Makes every young cell old, without moving it or asking whether it is alive.
void promote_in_place(Spaces& spaces);

// Marks what is reachable, clears weak references to the rest, and runs its finalizers.
void mark(Spaces& spaces, std::span<const uint32_t> stack_roots);

// Aborts unless every reference in the heap leads to a cell, and every old-to-young one is on a dirty card.
void verify(Spaces& spaces);

}  // namespace i6::internal
