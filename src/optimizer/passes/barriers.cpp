// A store needs no barrier if the value cannot be young, or the holder must be: it was allocated since the
// last point where a collection could happen.
#include "optimizer/passes/passes.h"

namespace i6::internal::ir {

void remove_barriers(Graph& graph) {
  std::vector<const Node*> newest_at_end(graph.blocks.size());
  for (const Block* block : graph.blocks) {
    const Node* newest =
        block->predecessors.size() == 1 ? newest_at_end[block->predecessors[0]->index] : nullptr;
    for (Node* node : block->nodes) {
      if (node->op == Op::StoreField || node->op == Op::StoreElement) {
        const Node* value = node->inputs.back();
        const bool is_never_young =
            value->is_embedded || value->is_only(types::smi | types::nullish | types::boolean | types::hole);
        if (is_never_young || node->inputs[0] == newest) node->option |= SkipsBarrier;
      }
      const bool cannot_box = node->op == Op::ToTagged && node->inputs[0]->is_integer() &&
                              node->inputs[0]->range.is_within(smi_range);
      if (node->is(Allocates) && !cannot_box) newest = node->op == Op::Allocate ? node : nullptr;
    }
    newest_at_end[block->index] = newest;
  }
}

}  // namespace i6::internal::ir
