#include "machine/allocation/parallel_move.h"

#include <algorithm>
#include <utility>

namespace i6::internal::mir {

ParallelMove::Traffic& ParallelMove::traffic_at(Place place) {
  const size_t index = place.is_register() ? place.index : max_register_count + place.index;
  if (index >= traffic_.size()) traffic_.resize(std::max(index + 1, max_register_count));
  return traffic_[index];
}

// Takes the move that writes the place, which must be pending.
const Move& ParallelMove::take_move_to(Place place) {
  const Move& move = pending_[std::exchange(traffic_at(place).writer, no_move)];
  if (move.from.kind != Place::Kind::Constant) --traffic_at(move.from).reader_count;
  return move;
}

// Writes the place if nothing has yet to read it, then likewise the place that this has read, and so on.
void ParallelMove::add_chain(Place place, std::vector<Move>& moves) {
  while (place.kind != Place::Kind::Constant) {
    const Traffic traffic = traffic_at(place);
    if (traffic.writer == no_move || traffic.reader_count != 0) return;
    moves.push_back(take_move_to(place));
    place = moves.back().from;
  }
}

// Each move of the cycle reads what the next writes, and the last reads `start`.
void ParallelMove::add_cycle(Place start, std::vector<Move>& moves) {
  const size_t first = moves.size();
  moves.push_back(take_move_to(start));
  while (moves.back().from != start) moves.push_back(take_move_to(moves.back().from));

  const auto can_swap = [](const Move& move) { return move.to.is_register() && is_integer(move.type); };
  if (std::ranges::all_of(std::span(moves).subspan(first), can_swap)) {
    // Swaps carry the value from `start` along, to where the last move would have put it.
    moves.pop_back();
    for (Move& move : std::span(moves).subspan(first)) move.kind = Move::Kind::Swap;
    return;
  }
  moves.back().from = Place::slot_of(spare_slot);
  const Move setting_aside{start, Place::slot_of(spare_slot), moves.back().type};
  moves.insert(moves.begin() + static_cast<ptrdiff_t>(first), setting_aside);
}

void ParallelMove::finish(std::vector<Move>& moves) {
  if (pending_.size() == 1) moves.push_back(pending_[0]);
  if (pending_.size() <= 1) {
    pending_.clear();
    return;
  }
  for (uint32_t index = 0; index < pending_.size(); ++index) {
    const Move& move = pending_[index];
    traffic_at(move.to).writer = index;
    if (move.from.kind != Place::Kind::Constant) ++traffic_at(move.from).reader_count;
  }
  for (const Move& move : pending_) add_chain(move.to, moves);
  for (const Move& move : pending_) {
    if (traffic_at(move.to).writer != no_move) add_cycle(move.to, moves);
  }
  pending_.clear();
}

}  // namespace i6::internal::mir
