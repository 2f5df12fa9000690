// --print-ir
#include <fmt/core.h>

#include "optimizer/ir/graph.h"

namespace i6::internal::ir {
namespace {

std::string reference_to(const Node* node) {
  if (node == nullptr) return "-";
  if (node->is_number_constant())
    return fmt::format("{}{}", node->number, node->form == Form::Tagged ? "t" : "");
  if (node->op == Op::Constant) return fmt::format("#{}", node->option);
  return node->is(Floats) ? fmt::format("{}[{:#x}]", info_of(node->op).name, node->immediate)
                          : fmt::format("v{}", node->id);
}

void print_node(const Node* node) {
  static constexpr const char* forms[] = {"", "tagged", "int32", "uint32", "float64", "pointer"};
  std::string line = node->form == Form::None
                         ? ""
                         : fmt::format("v{}: {} = ", node->id, forms[static_cast<size_t>(node->form)]);
  line += info_of(node->op).name;
  if (node->immediate != 0 || node->option != 0)
    line += fmt::format("[{}, {}]", node->immediate, node->option);
  for (const Node* input : node->inputs) line += " " + reference_to(input);
  if (node->state != nullptr) {
    line += fmt::format("  (at {}:", node->state->offset);
    for (const Node* value : node->state->values.subspan(FrameState::first_register)) {
      if (value != nullptr && !value->is(Floats)) line += " " + reference_to(value);
    }
    line += ")";
  }
  if (node->is(Ends)) {
    for (const Block* successor : node->block->successors) line += fmt::format(" -> b{}", successor->index);
  }
  fmt::print("  {}\n", line);
}

}  // namespace

void print(const Graph& graph, std::string_view title) {
  fmt::print("--- {} ---\n", title);
  for (const Block* block : graph.blocks) {
    fmt::print("b{}{}:", block->index, block->is_loop_header() ? " (loop)" : "");
    for (const Block* predecessor : block->predecessors) fmt::print(" <- b{}", predecessor->index);
    fmt::print("\n");
    for (const Node* phi : block->phis) print_node(phi);
    for (const Node* node : block->nodes) print_node(node);
  }
}

}  // namespace i6::internal::ir
