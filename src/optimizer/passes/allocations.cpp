// Allocation folding and barrier removal.
//
// Between two points where a collection can happen, the first allocation reserves room for all. Room that a
// deoptimization leaves unused is zero, and so just a gap. Those cells are certainly young, so a store into
// one needs no barrier. Neither does a store of a Smi or a static cell, or one to a field whose card was
// dirtied since the last such point.
#include "objects/static_cells.h"
#include "optimizer/passes/passes.h"

namespace i6::internal::ir {
namespace {

constexpr int32_t max_folded_size = 1024;

bool is_immortal(const Node* value) {
  return (value->is_embedded && static_cast<uint32_t>(value->immediate) < cage::block_size) ||
         value->is_only(types::smi | types::nullish | types::boolean | types::hole);
}

bool may_collect(const Node* node) {
  const bool cannot_box = node->op == Op::ToTagged && node->inputs[0]->is_integer() &&
                          node->inputs[0]->range.is_within(smi_range);
  return node->is(Allocates) && !cannot_box;
}

class AllocationGroup {
 public:
  void visit(Graph& graph, Node* node) {
    const bool has_room = !cells_.empty() && cells_[0].node->block == node->block &&
                          cells_[0].node->immediate < max_folded_size;
    // What follows a pretenured cell most likely belongs to it, but a pretenured one must not follow any
    // other.
    if (node->op == Op::Allocate && has_room && node->option % 2 <= cells_[0].node->option % 2) {
      const Member last = cells_.back();
      Vector<Node*> inputs{last.node};
      inputs.insert(inputs.end(), node->inputs.begin(), node->inputs.end());
      node->op = Op::AllocateAfter;
      node->inputs = graph.arena.copy<Node*>(inputs);
      cells_.push_back({node, reserve(node->immediate)});
      node->immediate = cells_.back().offset - last.offset;
    } else if (node->op == Op::StoreBoxedField && (node->option & Initializes) != 0 && has_room &&
               find(node->inputs[0]) != nullptr) {
      node->op = Op::StoreBoxAfter;
      node->option = reserve(statics::number_size) - find(node->inputs[0])->offset;
    } else if (node->op == Op::StoreField || node->op == Op::StoreElement) {
      const bool stores_map = node->op == Op::StoreField && node->immediate == 0;
      if (is_immortal(node->inputs.back()) || find(node->inputs[0]) != nullptr ||
          (stores_map && std::exchange(remapped_, node->inputs[0]) == node->inputs[0]))
        node->option |= SkipsBarrier;
    } else if (may_collect(node)) {
      cells_.clear();
      remapped_ = nullptr;
      if (node->op == Op::Allocate) cells_.push_back({node, 0});
    }
  }

 private:
  struct Member {
    Node* node;
    int32_t offset;
  };

  const Member* find(const Node* cell) const {
    const auto found = std::ranges::find(cells_, cell, &Member::node);
    return found == cells_.end() ? nullptr : &*found;
  }
  int32_t reserve(int32_t size) {
    return std::exchange(cells_[0].node->immediate, cells_[0].node->immediate + size);
  }

  Vector<Member> cells_;
  const Node* remapped_ = nullptr;  // The last object that got a new map.
};

}  // namespace

void fold_allocations(Graph& graph) {
  Vector<AllocationGroup> at_end(graph.blocks.size());
  for (const Block* block : graph.blocks) {
    AllocationGroup& group = at_end[block->index];
    if (block->predecessors.size() == 1) group = at_end[block->predecessors[0]->index];
    for (Node* node : block->nodes) group.visit(graph, node);
  }
}

}  // namespace i6::internal::ir
