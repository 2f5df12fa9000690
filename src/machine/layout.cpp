#include "machine/layout.h"

#include <algorithm>

namespace i6::internal::mir {
namespace {

constexpr uint32_t none = UINT32_MAX;
// An edge that is taken less often than one time in so many leads out of the way.
constexpr float cold_ratio = 40;

class Layout {
 public:
  Layout(SelectedFunction& function, const Allocation& allocation)
      : function_(function), allocation_(allocation), states_(function.blocks.size()) {}

  std::vector<uint32_t> run() {
    find_cold_blocks();
    skip_empty_blocks();
    for (const SelectedEdge& edge : function_.edges) {
      const bool counts = !edge.is_back_edge() && states_[edge.source].kind == Kind::Hot;
      if (counts) states_[edge.target].waiting_frequency += edge.frequency;
    }
    order_.reserve(states_.size());
    place_all(Kind::Hot);
    rotate_loops();
    place_all(Kind::Cold);
    return std::move(order_);
  }

 private:
  enum class Kind : uint8_t { Hot, Cold, Skipped, Placed };

  struct State {
    Kind kind = Kind::Hot;
    float waiting_frequency = 0;  // Of the edges from hot blocks that are not placed yet.
  };

  std::span<SelectedEdge> edges_of(uint32_t block) const {
    return function_.blocks[block].edges.of(function_.edges);
  }

  bool is_inside(uint32_t block, uint32_t header) const {
    return header == no_loop || (block >= header && block < function_.blocks[header].loop_end);
  }

  void find_cold_blocks() {
    const auto is_cold = [&](uint32_t index) {
      const SelectedEdge& edge = function_.edges[index];
      if (edge.is_back_edge() || states_[edge.source].kind == Kind::Cold) return true;
      const SelectedBlock& source = function_.blocks[edge.source];
      // The way out of a loop is seldom taken, but each run of the loop takes it.
      float usual = source.frequency;
      if (!is_inside(edge.target, source.loop)) {
        const uint32_t entry = function_.incoming_edges[function_.blocks[source.loop].incoming.first];
        usual = function_.edges[entry].frequency;
      }
      return source.edges.count == 2 && edge.frequency * cold_ratio < usual;
    };
    for (uint32_t block = 1; block < states_.size(); ++block) {
      if (std::ranges::all_of(function_.blocks[block].incoming.of(function_.incoming_edges), is_cold))
        states_[block].kind = Kind::Cold;
    }
  }

  bool only_jumps(uint32_t index) const {
    const SelectedBlock& block = function_.blocks[index];
    if (index == 0 || block.is_loop_header() || block.steps.count != 2 || block.edges.count != 1)
      return false;
    const auto is_saved = [&](const Operand& parameter) {
      return parameter.role == Operand::Role::Result && allocation_.is_saved_at_definition[parameter.payload];
    };
    return !has_moves(function_, edges_of(index)[0].moves) &&
           std::ranges::none_of(function_.parameters_of(block), is_saved);
  }

  // Backward, so that an edge gets past a whole chain of them.
  void skip_empty_blocks() {
    for (auto block = static_cast<uint32_t>(states_.size()); block-- != 0;) {
      for (SelectedEdge& edge : edges_of(block)) {
        if (!edge.is_back_edge() && states_[edge.target].kind == Kind::Skipped)
          edge.target = edges_of(edge.target)[0].target;
      }
      if (only_jumps(block)) states_[block].kind = Kind::Skipped;
    }
  }

  // The likeliest successor, unless other ways into it are together much more frequent. Then one of those
  // should be the one to fall into it.
  uint32_t choose_successor(uint32_t block, Kind kind) const {
    const SelectedEdge* best = nullptr;
    for (const SelectedEdge& edge : edges_of(block)) {
      if (states_[edge.target].kind != kind || !is_inside(edge.target, function_.blocks[block].loop))
        continue;
      if (states_[edge.target].waiting_frequency > edge.frequency / 4) continue;
      if (best == nullptr || edge.frequency > best->frequency) best = &edge;
    }
    return best != nullptr ? best->target : none;
  }

  // Where a chain ends, the next starts with the first block that is left, which keeps loops together.
  void place_all(Kind kind) {
    for (uint32_t first = 0; first < states_.size(); ++first) {
      if (states_[first].kind != kind) continue;
      for (uint32_t block = first; block != none; block = choose_successor(block, kind)) {
        states_[block].kind = Kind::Placed;
        order_.push_back(block);
        for (const SelectedEdge& edge : edges_of(block))
          states_[edge.target].waiting_frequency -= edge.frequency;
      }
    }
  }

  // Moves the loop's first blocks, up to its test, behind the block that jumps back to them.
  void rotate_loop(std::vector<uint32_t>::iterator top) {
    constexpr ptrdiff_t max_moved_blocks = 4;
    const uint32_t header = *top;
    const auto end =
        std::find_if(top, order_.end(), [&](uint32_t block) { return !is_inside(block, header); });
    const SelectedEdge* back_edge = nullptr;
    auto latch = end;
    for (auto block = top; block != end; ++block) {
      if (edges_of(*block).size() != 1 || edges_of(*block)[0].target != header) continue;
      if (back_edge != nullptr && edges_of(*block)[0].frequency <= back_edge->frequency) continue;
      back_edge = edges_of(*block).data();
      latch = block;
    }
    if (back_edge == nullptr || back_edge->frequency * 2 < function_.blocks[header].frequency) return;
    const auto leaves = [&](const SelectedEdge& edge) { return !is_inside(edge.target, header); };
    for (auto test = top; test < latch && test - top < max_moved_blocks; ++test) {
      if (test != top && function_.blocks[*test].is_loop_header()) return;
      if (edges_of(*test).size() != 2 || std::ranges::none_of(edges_of(*test), leaves)) continue;
      std::rotate(top, test + 1, latch + 1);
      return;
    }
  }

  // Backward, so that inner loops come first and each header is met once.
  void rotate_loops() {
    for (size_t place = order_.size(); place-- != 0;) {
      if (function_.blocks[order_[place]].is_loop_header())
        rotate_loop(order_.begin() + static_cast<ptrdiff_t>(place));
    }
  }

  SelectedFunction& function_;
  const Allocation& allocation_;
  std::vector<State> states_;
  std::vector<uint32_t> order_;
};

}  // namespace

std::vector<uint32_t> lay_out(SelectedFunction& function, const Allocation& allocation) {
  return Layout(function, allocation).run();
}

bool has_moves(const SelectedFunction& function, Slice moves) {
  return std::ranges::any_of(moves.of(function.moves),
                             [](const Move& move) { return move.kind != Move::Kind::Omitted; });
}

}  // namespace i6::internal::mir
