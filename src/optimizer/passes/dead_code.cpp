#include "optimizer/ir/folding.h"
#include "optimizer/passes/passes.h"

namespace i6::internal::ir {
namespace {

// A conversion of a tagged value is also the check that no `valueOf` has to run, and a load of a double
// the check that it is no hole.
bool must_stay(const Node* node) {
  if (node->is(Required)) return true;
  if (!node->is(CanDeoptimize) || !can_fail(node)) return false;
  return node->op == Op::HasPrototype || node->op == Op::LoadDoubleElement || node->op == Op::LoadVariable ||
         (node->is(Converts) && node->inputs[0]->form == Form::Tagged);
}

bool fails_for_box(const Node* node) {
  const bool tests_kind = node->op == Op::CheckMaps || node->op == Op::CheckType || node->op == Op::CheckMapFlag ||
                          node->op == Op::ToSmi || unboxes(node->op);
  return tests_kind && can_fail(node);
}

// A box does no harm until there is a frame state that holds it. So a later check with the same state serves
// as well, if a box would fail it.
void remove_covered_checks(Block* block) {
  for (auto check = block->nodes.begin(); check != block->nodes.end(); ++check) {
    if ((*check)->op != Op::CheckNotBox) continue;
    const auto ends_search = [&](const Node* later) {
      if (later->is(Stores) || later->is(Calls) || later->is(Terminator)) return true;
      if (later->state == nullptr || later->inputs.empty()) return later->state != nullptr;
      return later->state != (*check)->state || (later->inputs[0] == (*check)->inputs[0] && fails_for_box(later));
    };
    const Node* found = *std::find_if(check + 1, block->nodes.end(), ends_search);
    const bool covers = found->state == (*check)->state && fails_for_box(found) && found->inputs[0] == (*check)->inputs[0];
    if (covers) Graph::remove(*check);
  }
  std::erase_if(block->nodes, [](const Node* node) { return node->block == nullptr; });
}

}  // namespace

void remove_dead_code(Graph& graph) {
  if (graph.has_final_forms) std::ranges::for_each(graph.blocks, remove_covered_checks);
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
