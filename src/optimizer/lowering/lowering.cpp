// The walk over the graph.
#include "optimizer/lowering/lowering.h"

#include <fmt/core.h>

#include "optimizer/lowering/entries.h"
#include "optimizer/lowering/families.h"
#include "optimizer/lowering/sample_points.h"

namespace i6::internal::lowering {
namespace {

ValueId lower_node(Context& code) {
  switch (code.node()->op) {
    // clang-format off
    I6_IR_OPERANDS(I6_IR_CASE) I6_UNREACHABLE();
    I6_IR_ENTRIES(I6_IR_CASE) return lower_entry(code);
    I6_IR_CONVERSIONS(I6_IR_CASE) return lower_conversion(code);
    I6_IR_INTEGER_ARITHMETIC(I6_IR_CASE) return lower_integer_arithmetic(code);
    I6_IR_FLOAT_ARITHMETIC(I6_IR_CASE) return lower_float_arithmetic(code);
    I6_IR_WORD_ARITHMETIC(I6_IR_CASE) return lower_word_arithmetic(code);
    I6_IR_CHECKS(I6_IR_CASE) return lower_check(code);
    I6_IR_FIELDS(I6_IR_CASE) return lower_field_access(code);
    I6_IR_BOXES(I6_IR_CASE) return lower_box_access(code);
    I6_IR_TABLES(I6_IR_CASE) return lower_table_access(code);
    I6_IR_ELEMENTS(I6_IR_CASE) return lower_element_access(code);
    I6_IR_STRINGS(I6_IR_CASE) return lower_string_operation(code);
    I6_IR_CALLS(I6_IR_CASE) return lower_call(code);
    I6_IR_CONTROL(I6_IR_CASE) lower_control(code);
    // clang-format on
  }
  return no_value;
}

// For --deopt-every-n-times.
void force_deoptimization(Context& code) {
  const Address counter = code.isolate_field(offsetof(Isolate, checks_until_deoptimization));
  const ValueId left = code.binary(Opcode::Subtract, code.load(Type::I32, counter), 1);
  code.store(counter, left);
  code.jump_if(code.compare(left, Condition::LessOrEqual, 0),
               code.exit_for(code.node(), {.reason = DeoptReason::Forced}));
}

void start_block(Context& code, const ir::Block* block) {
  const BlockId id = code.block_for(block);
  if (block->is_loop_header()) {
    code.start(id, frequency_of_header(block, code.frequency_of(id)));
  } else if (block->index != 0) {
    code.start(id);
  }
  for (uint32_t number = 0; number < block->phis.size(); ++number)
    code.define(block->phis[number], code.parameter(id, number));
}

void lower_graph(Context& code, ir::Graph& graph) {
  std::optional<SamplePoints> sample_points;
  if (code.target.wants_sample_points) sample_points.emplace(code, graph);
  fill_frame_header(code);
  for (const ir::Block* block : graph.blocks) {
    start_block(code, block);
    if (sample_points) sample_points->start_block(block);
    for (const Node* node : block->nodes) {
      if (!code.is_reachable()) break;
      code.begin(node);
      if (sample_points) sample_points->before(node);
      const bool is_check = node->is(ir::CanDeoptimize) && node->state != nullptr && node->op != Op::Poll &&
                            node->op != Op::UnboxResult;
      if (code.target.forces_deoptimization && is_check) force_deoptimization(code);
      code.define(node, lower_node(code));
    }
  }
}

}  // namespace

std::optional<GeneratedCode> generate_code(ir::Graph& graph, const CodeTarget& target) {
  mir::Function function;
  // A node becomes about so many instructions, constants included.
  function.instructions.reserve(size_t{graph.node_count()} * 3);
  Context code(graph, target, function);
  lower_graph(code, graph);
  if (!target.printed_name.empty())
    fmt::print("--- {} after lowering ---\n{}", target.printed_name, to_text(function));

  mir::CompiledCode compiled =
      mir::compile(function, target.wants_comments ? mir::Annotation::Blocks : mir::Annotation::None);
  std::optional<DeoptTables> tables = code.safepoints.finish(compiled);
  if (!tables) return std::nullopt;
  GeneratedCode generated{std::move(compiled.assembled), std::move(*tables), std::move(compiled.comments)};
  if (target.entry == EntryPoint::main()) add_general_entry(generated, target.parameter_count);
  return generated;
}

}  // namespace i6::internal::lowering
