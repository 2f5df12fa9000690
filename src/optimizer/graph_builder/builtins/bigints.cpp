// `BigInt` of an integer, and `BigInt.asIntN` and `BigInt.asUintN` to a constant number of bits that fits a
// word.
#include "optimizer/graph_builder/shared/bigints.h"

#include "optimizer/graph_builder/builtins/builtins.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/words.h"

namespace i6::internal::ir::graph_builder {

Reduction reduce_bigint_constructor(Core& core, const BuiltinCall& call) {
  if (call.count() != 1 || !call.argument(0)->may_be(types::smi)) return Reduction::Declined;
  Node* word = core.emit(Op::IntToWord, {to_int32(core, call.argument(0))});
  core.finish(box_word(core, word, Signedness::Signed));
  return Reduction::Reduced;
}

Reduction reduce_bigint_cut(Core& core, const BuiltinCall& call) {
  if (call.count() != 2) return Reduction::Declined;
  const Node* bits = call.argument(0);
  if (!bits->is_number_constant() || !is_int32(bits->number) || bits->number < 1 ||
      bits->number > low_word_bits)
    return Reduction::Declined;

  check_type(core, call.argument(1), TypeTest::BigInt);
  const bool is_signed = call.builtin == Builtin::BigIntAsIntN;
  Node* word = low_word(core, call.argument(1)).bits;
  if (const auto unused = static_cast<int32_t>(low_word_bits - bits->number); unused != 0) {
    const mir::Opcode shift_back = is_signed ? mir::Opcode::ShiftRight : mir::Opcode::ShiftRightUnsigned;
    word = word_operation(core, mir::Opcode::ShiftLeft, word, word_constant(core, unused));
    word = word_operation(core, shift_back, word, word_constant(core, unused));
  }
  core.finish(box_word(core, word, is_signed ? Signedness::Signed : Signedness::Unsigned));
  return Reduction::Reduced;
}

}  // namespace i6::internal::ir::graph_builder
