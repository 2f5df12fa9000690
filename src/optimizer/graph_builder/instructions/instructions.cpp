#include "optimizer/graph_builder/instructions/instructions.h"

namespace i6::internal::ir::graph_builder {
namespace {

// Without a default, so that the compiler names an instruction that has no row.
InstructionReducer* reducer_for(Opcode opcode) {
  switch (opcode) {
#define I6_CASE(name, reducer) \
  case Opcode::name: return reducer;
    I6_INSTRUCTION_REDUCERS(I6_CASE)
#undef I6_CASE
  }
  I6_UNREACHABLE();
}

}  // namespace

void reduce_instruction(Core& core) { reducer_for(core.opcode())(core); }

}  // namespace i6::internal::ir::graph_builder
