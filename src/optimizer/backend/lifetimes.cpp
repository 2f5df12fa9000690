#include "optimizer/backend/lifetimes.h"

namespace i6::internal::ir {

// A frame state is reported only for its last user in the block.
template <typename Function>
void Lifetimes::for_each_use(const Block* block, Function&& function) {
  Position position = end_of(block);
  const auto use = [&](Node* value, bool wants_register) {
    if (!value->is(Floats) && !value->is_virtual) function(value, position, wants_register);
  };
  for (const Block* successor : block->successors) {
    const size_t index = successor->phis.empty() ? 0 : successor->index_of(block);
    for (const Node* phi : successor->phis) use(phi->inputs[index], phi->inputs[index] != phi);
  }
  const uint32_t mark = graph_.fresh_mark();
  for (size_t number = block->nodes.size(); number-- != 0; --position) {
    Node* node = block->nodes[number];
    const bool has_view = info_of(node->op).inputs.starts_with("pit");
    for (size_t index = 0; index < node->inputs.size(); ++index)
      use(node->inputs[index], !has_view || index != 2);
    Graph::for_each_new_state_value(node, mark, [&](Node* value) { use(value, false); });
  }
}

Lifetimes::Lifetimes(Graph& graph)
    : graph_(graph), starts_{0}, values_(graph.node_count()), always_calls_(graph.blocks.size()) {
  // A block's first position is for its phis.
  for (const Block* block : graph.blocks)
    starts_.push_back(starts_.back() + static_cast<Position>(block->nodes.size()) + 1);
  calls_before_.reserve(starts_.back() + 1);
  calls_before_.push_back(0);
  for (const Block* block : graph.blocks) {
    calls_before_.push_back(calls_before_.back());
    for (const Node* node : block->nodes)
      calls_before_.push_back(calls_before_.back() + (node->is(Calls) ? 1 : 0));
  }

  for (size_t number = graph.blocks.size(); number-- != 0;) {
    const Block* block = graph.blocks[number];
    for_each_use(block, [&](Node* value, Position position, bool wants_register) {
      ValueInfo& info = values_[value->id];
      info.end = std::max(info.end, position);
      if (wants_register) info.uses.push_back(position);
      if (value->block == block || info.number != local) return;
      info.number = static_cast<uint32_t>(numbered_.size());
      numbered_.push_back(value);
    });
    for (const Node* phi : block->phis) {
      for (const Node* input : phi->inputs) values_[input->id].phi = phi;
      // The back edge writes its slot.
      if (block->is_loop_header())
        values_[phi->id].end = std::max(values_[phi->id].end, end_of(block->predecessors[1]));
    }
    if (std::ranges::none_of(block->nodes, [](const Node* node) { return node->is(Calls); })) continue;
    for (const Block* loop = block->loop; loop != nullptr && block->dominates(loop->predecessors[1]);
         loop = loop->outer_loop)
      always_calls_[loop->index] = true;
  }
  for (ValueInfo& info : values_) std::ranges::reverse(info.uses);
  propagate();
}

// One pass backward, and then whatever is live at a loop's header is live in all of the loop.
void Lifetimes::propagate() {
  live_in_.assign(graph_.blocks.size(), BitSet(numbered_.size()));
  for (size_t number = graph_.blocks.size(); number-- != 0;) {
    const Block* block = graph_.blocks[number];
    BitSet& live = live_in_[block->index];
    for (const Block* successor : block->successors) live.add_all(live_in_[successor->index]);
    for_each_use(block, [&](const Node* value, Position, bool) {
      if (value->block != block) live.add(values_[value->id].number);
    });
    for (const Vector<Node*>* list : {&block->phis, &block->nodes}) {
      for (const Node* node : *list) {
        if (values_[node->id].number != local) live.remove(values_[node->id].number);
      }
    }
    if (!block->is_loop_header()) continue;
    const Block* last = block->predecessors[1];
    for (uint32_t index = block->index + 1; index <= last->index; ++index) {
      if (graph_.blocks[index]->is_in(block)) live_in_[index].add_all(live);
    }
    for_each_live_in(block, [&](const Node* value) {
      values_[value->id].end = std::max(values_[value->id].end, end_of(last));
    });
  }
}

void Lifetimes::enter(const Block* block) {
  live_out_ = BitSet(numbered_.size());
  for (const Block* successor : block->successors) live_out_.add_all(live_in_[successor->index]);
  for_each_use(block, [&](const Node* value, Position position, bool) {
    Position& last = values_[value->id].last_use_in_block;
    last = std::max(last, position);
  });
}

bool Lifetimes::is_needed_after(const Node* value, Position position) const {
  const ValueInfo& info = values_[value->id];
  return info.last_use_in_block > position || (info.number != local && live_out_.contains(info.number));
}

uint32_t Lifetimes::distance_to_use(const Node* value, Position position, const Block* block) const {
  constexpr uint32_t beyond_loop = 1U << 24;
  const Vector<Position>& uses = values_[value->id].uses;
  const auto next = std::ranges::lower_bound(uses, position);
  const uint32_t ahead = next == uses.end() ? 2 * beyond_loop : *next - position;
  if (block->loop == nullptr) return ahead;
  const Position loop_end = end_of(block->loop->predecessors[1]);
  if (next != uses.end() && *next <= loop_end) return ahead;
  const auto first = std::ranges::lower_bound(uses, start_of(block->loop));
  const bool comes_again = first != next && is_live_in(value, block->loop);
  return comes_again ? loop_end - position + (*first - start_of(block->loop)) : ahead + beyond_loop;
}

bool Lifetimes::waits_for_call(const Node* value, Position position) const {
  const Vector<Position>& uses = values_[value->id].uses;
  const auto next = std::ranges::lower_bound(uses, position);
  return next == uses.end() || calls_between(position, *next) != 0;
}

bool Lifetimes::is_used_in_loop(const Node* value, const Block* header) const {
  const Vector<Position>& uses = values_[value->id].uses;
  const auto first = std::ranges::lower_bound(uses, start_of(header));
  return first != uses.end() && *first <= end_of(header->predecessors[1]);
}

}  // namespace i6::internal::ir
