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
  static constexpr uint32_t no_move = UINT32_MAX;

  // The pending moves of one register or slot.
  struct Traffic {
    uint32_t writer = no_move;
    uint32_t reader_count = 0;
  };

  Traffic& traffic_at(Place place);
  const Move& take_move_to(Place place);
  void add_chain(Place place, std::vector<Move>& moves);
  void add_cycle(Place start, std::vector<Move>& moves);

  std::vector<Move> pending_;
  std::vector<Traffic> traffic_;  // The registers, and then the slots.
};

// The slot in which a cycle of moves keeps one value meanwhile.
inline constexpr ValueId spare_slot{0};

}  // namespace i6::internal::mir
