// Loop-invariant code motion. What a loop does not change is computed, loaded or checked once, on the way in.
//
// Moving a check is a guess of its own, since the loop might never have reached it. It deoptimizes to the
// loop's start, and after one such failure the loop's checks stay where they are. A load moves only once its
// guard has.
#include "optimizer/ir/folding.h"
#include "optimizer/passes/passes.h"

namespace i6::internal::ir {
namespace {

// A node moves if it is expected to run at least so often each time that the loop is entered.
constexpr float min_runs = 1.5F;
// A check must also be on a way that much of the loop takes. Otherwise that way may well depend on what it
// checks.
constexpr float min_share_for_check = 0.25F;

enum class Mobility : uint8_t { Fixed, Free, NeedsGuard };

Mobility mobility_of(Op op) {
  switch (op) {
    // clang-format off
    I6_IR_CONVERSIONS(I6_IR_CASE)
    I6_IR_INTEGER_ARITHMETIC(I6_IR_CASE)
    I6_IR_FLOAT_ARITHMETIC(I6_IR_CASE)
    // clang-format on
    case Op::ToReference:
    case Op::CheckMaps:
    case Op::CheckSame:
    case Op::CheckNotHole:
    case Op::CheckNotBox:
    case Op::CheckType:
    case Op::CheckMapFlag:
    case Op::CheckBounds:
    case Op::RelyOn:
    case Op::ToName:
    case Op::Intern: return Mobility::Free;
    case Op::LoadField:
    case Op::LoadRawField:
    case Op::LoadBoxedField:
    case Op::LoadVariable:
    case Op::LoadElement:
    case Op::LoadDoubleElement:
    case Op::LoadTyped: return Mobility::NeedsGuard;
    default: return Mobility::Fixed;
  }
}

class LoopHoisting {
 public:
  LoopHoisting(Graph& graph, Block* header)
      : graph_(graph),
        header_(header),
        way_in_(header->predecessors[0]),
        blocks_(std::span(graph.blocks)
                    .subspan(header->index, header->predecessors[1]->index + 1 - header->index)),
        shares_(blocks_.size()) {}

  void run() {
    for (const Block* block : blocks_) {
      for (const Node* node : block->nodes) writes_ |= node->writes;
    }
    for (Block* block : blocks_) {
      const float share = find_share(block);
      if (block->loop != header_ || share * header_->iterations < min_runs) continue;
      std::erase_if(block->nodes, [&](Node* node) {
        if (!is_invariant(node) || !may_move(node, share)) return false;
        move(node);
        return true;
      });
    }
  }

 private:
  // Of the loop's iterations, how many reach the block.
  float find_share(const Block* block) {
    float& share = shares_[block->index - header_->index];
    if (block->dominates(header_->predecessors[1])) return share = 1;
    // An inner loop is left as often as it is entered.
    const Block* before = block->predecessors[0];
    if (before->loop != header_ && block->loop == header_)
      return share = shares_[outermost_below(before)->index - header_->index];
    for (const Block* predecessor : block->predecessors) {
      if (predecessor->index >= block->index) continue;
      const float even = 1 / static_cast<float>(predecessor->successors.size());
      share += shares_[predecessor->index - header_->index] * block->probability.value_or(even);
    }
    return share;
  }

  const Block* outermost_below(const Block* block) const {
    const Block* loop = block->loop;
    while (loop->outer_loop != header_) loop = loop->outer_loop;
    return loop;
  }

  bool is_available(const Node* node) const {
    return node->is(Unscheduled) || (node->block != nullptr && node->block->dominates(way_in_));
  }

  bool is_invariant(const Node* node) const {
    return !writes_.contains(node->reads) &&
           std::ranges::all_of(node->inputs, [&](const Node* input) { return is_available(input); });
  }

  bool may_move(Node* node, float share) const {
    const Mobility mobility = mobility_of(node->op);
    if (mobility == Mobility::Fixed) return false;
    if (can_fail(node) && (!header_->may_hoist_checks || share < min_share_for_check)) return false;
    if (mobility == Mobility::Free) return true;
    if (node->guard == node) return !header_->is_resumed || node->inputs[0]->is(Unscheduled);
    return node->guard != nullptr && is_available(node->guard->resolved());
  }

  void move(Node* node) {
    const Node* entry = way_in_->nodes.back();
    if (node->is(CanDeoptimize)) {
      node->state = entry->state;
      node->virtuals = entry->virtuals;
      node->guess = entry->guess;
      node->guess.reason = DeoptReason::Hoisted;
    }
    node->has_reference_input = false;
    graph_.insert_at_end(way_in_, node);
  }

  Graph& graph_;
  Block* header_;
  Block* way_in_;
  std::span<Block*> blocks_;
  Vector<float> shares_;
  Regions writes_;
};

}  // namespace

// Inner loops come first, so that a node can leave several.
void hoist_invariants(Graph& graph) {
  for (size_t index = graph.blocks.size(); index-- != 0;) {
    if (graph.blocks[index]->is_loop_header()) LoopHoisting(graph, graph.blocks[index]).run();
  }
}

}  // namespace i6::internal::ir
