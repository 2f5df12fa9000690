// Runs after each pass in debug builds.
#include <fmt/core.h>

#include "optimizer/ir/folding.h"

namespace i6::internal::ir {
namespace {

bool has_form(const Node* node, Input wanted) {
  switch (wanted) {
    case Input::Tagged: return node->form == Form::Tagged;
    case Input::Int32: return node->is_integer();
    case Input::Float64: return node->form == Form::Float64;
    case Input::Word: return node->form == Form::Word;
    case Input::CArgument: return node->form == Form::Tagged || node->form == Form::Word;
    case Input::Any: return node->form != Form::None;
  }
  I6_UNREACHABLE();
}

class Verifier {
 public:
  explicit Verifier(Graph& graph)
      : graph_(graph), has_final_forms_(graph.has_final_forms), is_defined_(graph.node_count()) {}

  void run() {
    for (Block* block : graph_.blocks) {
      for (const Node* phi : block->phis) is_defined_[phi->id] = true;
      for (Node* node : block->nodes) check_node(block, node);
      for (const Block* successor : block->successors) {
        require(block->successors.size() == 1 || successor->predecessors.size() == 1, "a critical edge",
                block->nodes.back());
        for (const Node* phi : successor->phis) check_phi(phi, block, successor);
      }
    }
  }

 private:
  void check_node(const Block* block, Node* node) {
    require(node->block == block && node->replacement == nullptr, "a node in the wrong block", node);
    require(node->is(Terminator) == (node == block->nodes.back()),
            "a block that does not end with its last node", node);
    require(node->state != nullptr || (!node->is(CanThrow) && (!has_final_forms_ || !can_fail(node))),
            "a node without a frame state", node);
    for (size_t index = 0; index < node->inputs.size(); ++index) {
      const Node* input = node->inputs[index];
      const Input wanted = node->input_kind(index);
      const bool will_be_tagged =
          !has_final_forms_ && (wanted == Input::Tagged || wanted == Input::CArgument);
      require(is_available(input, block) && !input->is_virtual, "an input that is not available", node);
      require(has_form(input, wanted) || will_be_tagged, "an input in the wrong form", node);
    }
    Graph::for_each_state_value(node, [&](const Node* value) {
      require(value->is_virtual || is_available(value, block), "a state value that is not available", node);
    });
    is_defined_[node->id] = true;
  }

  void check_phi(const Node* phi, const Block* from, const Block* to) {
    require(phi->inputs.size() == to->predecessors.size(), "a phi with the wrong number of inputs", phi);
    const Node* input = phi->inputs[to->index_of(from)];
    require(is_available(input, from), "a phi input that is not available", phi);
    require(!has_final_forms_ || input->form == phi->form || (input->is_integer() && phi->is_integer()),
            "a phi input in the wrong form", phi);
  }

  bool is_available(const Node* node, const Block* block) const {
    return node->is(Unscheduled) ||
           (is_defined_[node->id] && node->block != nullptr && node->block->dominates(block));
  }

  void require(bool holds, const char* fault, const Node* node) const {
    if (holds) return;
    print(graph_, fmt::format("fault at {} v{}", info_of(node->op).name, node->id));
    check_failed(fault, __FILE__, __LINE__);
  }

  Graph& graph_;
  bool has_final_forms_;
  Vector<bool> is_defined_;
};

}  // namespace

void verify(Graph& graph) { Verifier(graph).run(); }

}  // namespace i6::internal::ir
