// Loop-invariant code motion for what peeling leaves behind: arithmetic in branches, and in loops too large
// to peel. Only operations that are safe anywhere move, and only if they cost more than the register they
// then hold.
#include "optimizer/ir/folding.h"
#include "optimizer/passes/passes.h"

namespace i6::internal::ir {
namespace {

bool is_worth_hoisting(const Node* node) {
  const bool is_float_operation = node->op >= Op::FloatAdd && node->op <= Op::FloatSelect;
  // A conversion may rely on a check of its input that stays in the loop.
  const bool is_conversion = node->op == Op::ToFloat64 && node->inputs[0]->is_integer();
  return is_float_operation || is_conversion;
}

}  // namespace

void hoist_invariants(Graph& graph) {
  for (Block* block : graph.blocks) {
    if (block->loop == nullptr) continue;
    std::erase_if(block->nodes, [&](Node* node) {
      const auto is_outside = [&](const Node* input) {
        return input->is_constant() || (!input->is(Floats) && !input->block->is_in(block->loop));
      };
      if (!is_worth_hoisting(node) || !std::ranges::all_of(node->inputs, is_outside)) return false;
      node->state = nullptr;
      node->virtuals = nullptr;
      graph.insert_at_end(block->loop->predecessors[0], node);
      return true;
    });
  }
}

}  // namespace i6::internal::ir
