#include "optimizer/ir/folding.h"
#include "optimizer/passes/passes.h"

namespace i6::internal::ir {
namespace {

// A conversion of a tagged value is also the check that no `valueOf` has to run, and a load of a double
// the check that it is no hole.
bool must_stay(const Node* node) {
  if (node->is(Required)) return true;
  if (!node->is(CanDeoptimize) || !can_fail(node)) return false;
  return node->op == Op::HasPrototype || node->op == Op::LoadDoubleElement ||
         (node->is(Converts) && node->inputs[0]->form == Form::Tagged);
}

}  // namespace

void remove_dead_code(Graph& graph) {
  Vector<bool> is_needed(graph.node_count());
  Vector<Node*> pending;
  const auto need = [&](Node* node) {
    if (is_needed[node->id]) return;
    is_needed[node->id] = true;
    if (!node->is_virtual) pending.push_back(node);
  };
  for (const Block* block : graph.blocks) {
    for (Node* node : block->nodes) {
      if (graph.has_final_forms && !node->is(CanThrow) && !can_fail(node)) {
        node->state = nullptr;
        node->virtuals = nullptr;
      }
      if (must_stay(node)) need(node);
    }
  }
  const uint32_t mark = graph.fresh_mark();
  while (!pending.empty()) {
    Node* node = pending.back();
    pending.pop_back();
    for (Node* input : node->inputs) need(input);
    Graph::for_each_new_state_value(node, mark, need);
  }
  for (Block* block : graph.blocks) {
    for (Vector<Node*>* list : {&block->phis, &block->nodes})
      std::erase_if(*list, [&](const Node* node) {
        return !is_needed[node->id] || (node->op == Op::RelyOn && graph.has_final_forms);
      });
  }
}

}  // namespace i6::internal::ir
