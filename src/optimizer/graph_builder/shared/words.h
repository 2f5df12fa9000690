// Arithmetic on 64-bit integers.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

inline Node* word_constant(Core& core, int32_t value) {
  return core.emit(Op::IntToWord, {core.integer(value)});
}

inline Node* word_operation(Core& core, mir::Opcode operation, Node* left, Node* right) {
  return core.emit(Op::WordOperation, {left, right}, operation);
}

}  // namespace i6::internal::ir::graph_builder
