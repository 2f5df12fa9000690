// From the optimizer's graph to machine code, by way of the machine IR (machine/machine.h).
//
// The lowering spells each node out in loads, compares and branches, with its slow path beside it. It chooses
// no registers and no instructions, so it is the same for every CPU.
//
//   cell_builder.h  The machine IR's builder, with what it needs to know about values and cells.
//   context.h       One lowering under way: the values of nodes, exits, and calls of slow paths.
//   safepoints.h    The tables for the deoptimizer and the collector.
//   families.h      One function, in one file, for each family of operations.
//   entries.h       The ways into the code.
#pragma once

#include "codegen/routines.h"
#include "machine/assembled_code.h"
#include "optimizer/deopt/deopt_data.h"
#include "optimizer/ir/graph.h"

namespace i6::internal::lowering {

// What the lowering needs to know about the heap and the function.
struct CodeTarget {
  Routines routines;
  uint32_t code;       // The offset of the Code cell.
  uint32_t constants;  // And of its table of constants.
  uint32_t function;   // And of the SharedFunction.
  uint32_t parameter_count;
  bool takes_new_target;
  bool keeps_arguments;
  EntryPoint entry = EntryPoint::main();
  bool forces_deoptimization;
  bool wants_sample_points;
  bool wants_comments;
  std::string printed_name;  // If it is not empty, the machine IR is printed under it.
};

struct GeneratedCode {
  AssembledCode assembled;
  DeoptTables tables;
  std::vector<CodeComment> comments;
};

// Gives nothing if the frame or the tables would be too large.
std::optional<GeneratedCode> generate_code(ir::Graph& graph, const CodeTarget& target);

}  // namespace i6::internal::lowering
