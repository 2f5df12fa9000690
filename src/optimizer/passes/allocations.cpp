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

constexpr uint32_t max_folded_size = 1024;

bool is_immortal(const Node* value) {
  return (value->is_embedded && value->embedded_value().bits() < cage::block_size) ||
         value->is_only(types::smi | types::nullish | types::boolean | types::hole);
}

bool may_collect(const Node* node) {
  const bool cannot_box = node->op == Op::ToTagged && node->inputs[0]->is_integer() &&
                          node->inputs[0]->range.is_within(smi_range);
  return node->is(CanCollect) && !cannot_box;
}

class AllocationGroup {
 public:
  void visit(Graph& graph, Node* node) {
    if (node->op == Op::Allocate && can_take(node)) {
      const Member last = cells_.back();
      Vector<Node*> inputs{last.node};
      inputs.insert(inputs.end(), node->inputs.begin(), node->inputs.end());
      node->inputs = graph.arena.copy<Node*>(inputs);
      cells_.push_back({node, reserve(node->data<Allocation>().size)});
      node->become(Op::AllocateAfter, Integer{cells_.back().offset - last.offset});
    } else if (node->op == Op::StoreBoxedField && can_take_box(node)) {
      node->op = Op::StoreBoxAfter;
      auto& access = node->data<FieldAccess>();
      const bool is_integer = access.representation == Representation::Int32;
      const int32_t room = reserve(is_integer ? statics::integer_box_size : statics::number_size);
      access.distance = static_cast<uint16_t>(room - find(node->inputs[0])->offset);
    } else if (node->op == Op::StoreField) {
      auto& access = node->data<FieldAccess>();
      const bool stores_map_again =
          access.offset == 0 && std::exchange(remapped_, node->inputs[0]) == node->inputs[0];
      if (stores_map_again || needs_no_barrier(node)) access.mode.barrier = Barrier::Skipped;
    } else if (node->op == Op::StoreElement) {
      if (needs_no_barrier(node)) node->data<StoreMode>().barrier = Barrier::Skipped;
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
  Allocation& whole() const { return cells_[0].node->data<Allocation>(); }
  bool has_room_for(const Node* node) const {
    return !cells_.empty() && cells_[0].node->block == node->block && whole().size < max_folded_size;
  }
  // What follows a pretenured cell most likely belongs to it, but a pretenured one must not follow any other.
  bool can_take(const Node* cell) const {
    return has_room_for(cell) && (cell->data<Allocation>().pretenuring == Pretenuring::No ||
                                  whole().pretenuring == Pretenuring::Yes);
  }
  bool can_take_box(const Node* store) const {
    return store->data<FieldAccess>().mode.kind != StoreKind::Overwrites && has_room_for(store) &&
           find(store->inputs[0]) != nullptr;
  }
  bool needs_no_barrier(const Node* store) const {
    return is_immortal(store->inputs.back()) || find(store->inputs[0]) != nullptr;
  }
  // Returns the offset of the room in the whole.
  int32_t reserve(uint32_t size) const {
    const auto offset = static_cast<int32_t>(whole().size);
    whole().size += size;
    return offset;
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
