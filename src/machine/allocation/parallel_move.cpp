#include "machine/allocation/parallel_move.h"

#include <algorithm>

namespace i6::internal::mir {

// Every pending move is part of a cycle.
void ParallelMove::break_cycle(std::vector<Move>& moves) {
  const Move move = pending_.back();
  if (move.from.is_register() && move.to.is_register() && bank_for(move.type) == Bank::General) {
    moves.push_back({move.from, move.to, move.type, Move::Kind::Swap});
    pending_.pop_back();
    for (Move& other : pending_) {
      if (other.from == move.to) other.from = move.from;
    }
    std::erase_if(pending_, [](const Move& other) { return other.from == other.to; });
    return;
  }
  moves.push_back({move.from, Place::slot_of(spare_slot), move.type});
  pending_.back().from = Place::slot_of(spare_slot);
}

void ParallelMove::finish(std::vector<Move>& moves) {
  while (!pending_.empty()) {
    const size_t count_before = pending_.size();
    for (size_t index = 0; index < pending_.size();) {
      if (std::ranges::find(pending_, pending_[index].to, &Move::from) != pending_.end()) {
        ++index;
        continue;
      }
      moves.push_back(pending_[index]);
      pending_[index] = pending_.back();
      pending_.pop_back();
    }
    if (pending_.size() == count_before) break_cycle(moves);
  }
}

}  // namespace i6::internal::mir
