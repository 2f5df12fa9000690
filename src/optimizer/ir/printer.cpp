// --print-ir
#include <fmt/core.h>

#include "objects/map_log.h"
#include "optimizer/ir/graph.h"

namespace i6::internal::ir {
namespace {

std::string to_text(NoData /*none*/) { return ""; }
std::string to_text(Integer integer) { return fmt::format("{}", integer.value); }
std::string to_text(HeapConstant constant) { return fmt::format("#{}", constant.index); }
std::string to_text(FrameOffset offset) { return fmt::format("{}", offset.bytes); }
std::string to_text(Condition condition) { return mir::name_of(condition); }
std::string to_text(mir::Opcode opcode) { return mir::name_of(opcode); }
std::string to_text(Allocation allocation) {
  return fmt::format("{} bytes{}", uint32_t{allocation.size},
                     allocation.pretenuring == Pretenuring::Yes ? ", pretenured" : "");
}
std::string to_text(StoreMode mode) { return mode.barrier == Barrier::Skipped ? "no barrier" : ""; }
std::string to_text(FieldAccess access) {
  const std::string box = is_boxed(access.representation) ? fmt::format(", {}", name_of(access.representation)) : "";
  return fmt::format("+{}{}{}", access.offset, box, access.mode.barrier == Barrier::Skipped ? ", no barrier" : "");
}
std::string to_text(Accepts accepts) {
  constexpr const char* names[] = {"Smi", "number", "number or oddball"};
  return names[static_cast<size_t>(accepts)];
}
std::string to_text(PollKind kind) { return kind == PollKind::Entry ? "entry" : "loop"; }

// The rest are small enumerations, or addresses that mean nothing to a reader.
template <typename Data>
std::string to_text(Data data) {
  if constexpr (std::is_enum_v<Data>) return fmt::format("{}", static_cast<int>(data));
  return "";
}

std::string data_of(const Node* node) {
  switch (node->op) {
#define I6_PRINT(name, result, inputs, data_type, effects) \
  case Op::name: return to_text(node->data<data_type>());
    I6_IR_OPERATIONS(I6_PRINT)  // NOLINT(bugprone-branch-clone)
#undef I6_PRINT
  }
  I6_UNREACHABLE();
}

std::string name_with_data(const Node* node) {
  const std::string data = data_of(node);
  return data.empty() ? info_of(node->op).name : fmt::format("{}[{}]", info_of(node->op).name, data);
}

std::string reference_to(const Node* node) {
  if (node == nullptr) return "-";
  if (node->is_number_constant())
    return fmt::format("{}{}", node->number, node->form == Form::Tagged ? "t" : "");
  if (node->op == Op::Constant) return data_of(node);
  return node->is(Unscheduled) ? name_with_data(node) : fmt::format("v{}", node->id);
}

void print_node(const Node* node) {
  static constexpr const char* forms[] = {"", "tagged", "int32", "uint32", "float64", "word"};
  std::string line = node->form == Form::None
                         ? ""
                         : fmt::format("v{}: {} = ", node->id, forms[static_cast<size_t>(node->form)]);
  line += name_with_data(node);
  for (const Node* input : node->inputs) line += " " + reference_to(input);
  if (node->state != nullptr) {
    line += fmt::format("  (at {}:", node->state->offset);
    for (const Node* value : node->state->values.subspan(FrameState::first_register)) {
      if (value != nullptr && !value->is(Unscheduled)) line += " " + reference_to(value);
    }
    line += ")";
  }
  if (node->is(Terminator)) {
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
