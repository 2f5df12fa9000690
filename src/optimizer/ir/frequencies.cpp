// How often blocks run: from the counts of baseline code where there are some, and otherwise a guess.
#include "machine/ir/builder.h"
#include "optimizer/ir/graph.h"

namespace i6::internal::ir {
namespace {

// Keeps the product of many nested loops finite.
constexpr float max_frequency = 1e12F;

// For a branch that nothing has counted: how much speaks for one of its successors.
float estimate_weight(const Block* successor) {
  constexpr float weight_of_call = 0.25F;
  const Op last = successor->nodes.back()->op;
  if (last == Op::Deoptimize || last == Op::Unreachable) return mir::odds::rare;
  const Block* loop = successor->predecessors[0]->loop;
  if (loop != nullptr && !successor->is_in(loop)) return 1 / loop->iterations;
  const bool calls = std::ranges::any_of(successor->nodes, [](const Node* node) { return node->is(Calls); });
  return calls ? weight_of_call : 1;
}

float weight_of(const Block* successor) {
  const bool ends_at_once = successor->nodes.back()->op == Op::Deoptimize;
  return successor->probability && !ends_at_once ? *successor->probability : estimate_weight(successor);
}

}  // namespace

Vector<float> probabilities_of_successors(const Block* block) {
  if (block->successors.size() == 1) return {1};
  Vector<float> probabilities;
  float total = 0;
  for (const Block* successor : block->successors) {
    probabilities.push_back(weight_of(successor));
    total += probabilities.back();
  }
  for (float& probability : probabilities) probability /= total;
  return probabilities;
}

float frequency_of_header(const Block* header, float entries) {
  return std::min(entries * header->iterations, max_frequency);
}

Vector<float> estimate_frequencies(const Graph& graph) {
  Vector<float> frequencies(graph.blocks.size());
  frequencies[0] = 1;
  for (const Block* block : graph.blocks) {
    float& frequency = frequencies[block->index];
    if (block->is_loop_header()) frequency = frequency_of_header(block, frequency);
    const Vector<float> probabilities = probabilities_of_successors(block);
    for (size_t number = 0; number < block->successors.size(); ++number) {
      const uint32_t next = block->successors[number]->index;
      if (next > block->index) frequencies[next] += frequency * probabilities[number];
    }
  }
  return frequencies;
}

}  // namespace i6::internal::ir
