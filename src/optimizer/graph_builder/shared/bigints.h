// BigInt arithmetic. Beside each operation goes the same one on the low 64 bits, and dead code removal keeps
// whichever is used. So hash functions, which end by cutting to 64 bits or fewer, run on machine words.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

inline constexpr uint32_t low_word_bits = 64;

// The low 64 bits of a BigInt, and whether they are all of it as an unsigned number.
struct LowWord {
  Node* bits;
  bool is_whole;
};

LowWord low_word(Core& core, Node* bigint);
Node* box_word(Core& core, Node* word, Signedness signedness);
// For any binary operator but `>>>`. It checks that both are BigInts.
Node* bigint_operation(Core& core, Opcode operation, Node* left, Node* right);

}  // namespace i6::internal::ir::graph_builder
