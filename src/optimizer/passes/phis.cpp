#include "optimizer/passes/passes.h"

namespace i6::internal::ir {
namespace {

Node* only_value_of(Node* phi) {
  Node* only = nullptr;
  for (Node* input : phi->inputs) {
    input = input->resolved();
    if (input == phi || input == only) continue;
    if (only != nullptr) return nullptr;
    only = input;
  }
  return only;
}

}  // namespace

void simplify_phis(Graph& graph) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (const Block* block : graph.blocks) {
      for (Node* phi : block->phis) {
        if (phi->replacement != nullptr) continue;
        phi->replacement = only_value_of(phi);
        has_changed = has_changed || phi->replacement != nullptr;
      }
    }
  }
  graph.resolve_all();
}

}  // namespace i6::internal::ir
