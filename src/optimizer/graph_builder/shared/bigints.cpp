#include "optimizer/graph_builder/shared/bigints.h"

#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/words.h"
#include "runtime/numbers/bigint.h"

namespace i6::internal::ir::graph_builder {
namespace {

struct LowWords {
  HashMap<const Node*, LowWord> by_bigint;
};

Completion<Value> compute(Isolate& isolate, Value left, Value right, Opcode operation) {
  return bigint_binary(isolate, operation, left.as<BigInt>(isolate), right.as<BigInt>(isolate));
}

// The hole unless both are small.
Value try_computing(Isolate& isolate, Value left, Value right, Opcode operation) {
  const bool cannot_fail = is_small(left.as<BigInt>(isolate)) && is_small(right.as<BigInt>(isolate));
  return cannot_fail ? compute(isolate, left, right, operation).value() : Value::hole();
}

Value box_signed(Isolate& isolate, int64_t word) { return bigint_from_int64(isolate, word); }
Value box_unsigned(Isolate& isolate, uint64_t word) { return bigint_from_uint64(isolate, word); }

bool is_word(const BigInt* value) {
  return value != nullptr && value->length() <= 1 && value->is_negative == 0;
}

// The operation that gives the result's low word from the operands' alone, if there is one. `count` is the
// right operand if that is a constant.
std::optional<mir::Opcode> on_words(Opcode operation, LowWord left, const BigInt* count) {
  const bool is_short = is_word(count) && bigint_to_uint64(count) < low_word_bits;
  switch (operation) {
    case Opcode::Add: return mir::Opcode::Add;
    case Opcode::Subtract: return mir::Opcode::Subtract;
    case Opcode::Multiply: return mir::Opcode::Multiply;
    case Opcode::BitAnd: return mir::Opcode::And;
    case Opcode::BitOr: return mir::Opcode::Or;
    case Opcode::BitXor: return mir::Opcode::Xor;
    case Opcode::ShiftLeft:
      if (!is_short) return std::nullopt;
      return mir::Opcode::ShiftLeft;
    case Opcode::ShiftRight:
      if (!is_short || !left.is_whole) return std::nullopt;
      return mir::Opcode::ShiftRightUnsigned;
    default: return std::nullopt;
  }
}

bool gives_whole_word(Opcode operation, LowWord left, LowWord right) {
  switch (operation) {
    case Opcode::BitAnd: return left.is_whole || right.is_whole;
    case Opcode::BitOr:
    case Opcode::BitXor:
    case Opcode::ShiftRight: return left.is_whole && right.is_whole;
    default: return false;
  }
}

}  // namespace

LowWord low_word(Core& core, Node* bigint) {
  const auto& words = core.notes<LowWords>().by_bigint;
  if (const auto known = words.find(bigint); known != words.end()) return known->second;
  return {core.emit(Op::BigIntToWord, {bigint}), is_word(core.constant_as<BigInt>(bigint))};
}

Node* box_word(Core& core, Node* word, Signedness signedness) {
  Node* boxed = signedness == Signedness::Signed ? core.call_helper<box_signed>({word}, types::bigint)
                                                 : core.call_helper<box_unsigned>({word}, types::bigint);
  core.notes<LowWords>().by_bigint[boxed] = {word, signedness == Signedness::Unsigned};
  return boxed;
}

Node* bigint_operation(Core& core, Opcode operation, Node* left, Node* right) {
  check_type(core, left, TypeTest::BigInt);
  check_type(core, right, TypeTest::BigInt);
  const Nodes arguments{left, right, core.raw(static_cast<int>(operation))};
  const auto* count = core.constant_as<BigInt>(right);
  const LowWord first = low_word(core, left);
  const std::optional<mir::Opcode> machine_operation = on_words(operation, first, count);
  if (!machine_operation) return core.call_throwing_helper(compute, arguments, types::bigint);

  const bool is_shift = operation == Opcode::ShiftLeft || operation == Opcode::ShiftRight;
  const LowWord second =
      is_shift ? LowWord{word_constant(core, static_cast<int32_t>(bigint_to_uint64(count))), true}
               : low_word(core, right);
  Node* word = word_operation(core, *machine_operation, first.bits, second.bits);
  if (gives_whole_word(operation, first, second)) return box_word(core, word, Signedness::Unsigned);
  Node* outcome = core.call_helper<try_computing>(arguments, types::bigint | types::hole);
  Node* result = core.check(DeoptReason::Overflow, Op::Answered, {outcome});
  result->types = types::bigint;
  core.notes<LowWords>().by_bigint[result] = {word, false};
  return result;
}

}  // namespace i6::internal::ir::graph_builder
