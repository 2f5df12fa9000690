// Moves that must all seem to happen at once, as on an edge or before a call.
#pragma once

#include "machine/selected.h"

namespace i6::internal::mir {

class ParallelMove {
 public:
  // No two have the same target. Slots are named by the leaders of their groups.
  void add(Place from, Place to, Type type) {
    if (from != to) pending_.push_back({from, to, type});
  }
  // Appends them in an order in which none overwrites what another has yet to read, and starts afresh.
  void finish(std::vector<Move>& moves);

 private:
  void break_cycle(std::vector<Move>& moves);

  std::vector<Move> pending_;
};

// The slot in which a cycle of moves keeps one value meanwhile.
inline constexpr ValueId spare_slot{0};

}  // namespace i6::internal::mir
