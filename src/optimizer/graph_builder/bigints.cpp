// BigInt arithmetic. Beside each operation goes the same one on the low 64 bits, and dead code removal keeps
// whichever is used. So hash functions, which end by cutting to 64 bits or fewer, run on machine words.
#include "optimizer/graph_builder/builder.h"
#include "runtime/numbers/bigint.h"

namespace i6::internal::ir {
namespace {

constexpr uint32_t word_bits = 64;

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

// A right shift is of a number that is not negative.
mir::Opcode on_words(Opcode operation) {
  switch (operation) {
    case Opcode::Add: return mir::Opcode::Add;
    case Opcode::Subtract: return mir::Opcode::Subtract;
    case Opcode::Multiply: return mir::Opcode::Multiply;
    case Opcode::BitAnd: return mir::Opcode::And;
    case Opcode::BitOr: return mir::Opcode::Or;
    case Opcode::BitXor: return mir::Opcode::Xor;
    case Opcode::ShiftLeft: return mir::Opcode::ShiftLeft;
    case Opcode::ShiftRight: return mir::Opcode::ShiftRightUnsigned;
    default: I6_UNREACHABLE();
  }
}

bool is_word(const BigInt* value) {
  return value != nullptr && value->length() <= 1 && value->is_negative == 0;
}

}  // namespace

Builder::LowWord Builder::low_word(Node* bigint) {
  const auto known = low_words_.find(bigint);
  if (known != low_words_.end()) return known->second;
  return {emit(Op::BigIntToWord, {bigint}), is_word(heap_.constant_as<BigInt>(bigint))};
}

Node* Builder::box_word(Node* word, Signedness signedness) {
  Node* boxed = signedness == Signedness::Signed ? call_helper(box_signed, {word}, types::bigint)
                                                 : call_helper(box_unsigned, {word}, types::bigint);
  low_words_[boxed] = {word, signedness == Signedness::Unsigned};
  return boxed;
}

Node* Builder::bigint_operation(Opcode operation, Node* left, Node* right) {
  check_type(left, TypeTest::BigInt);
  check_type(right, TypeTest::BigInt);
  const Nodes arguments{left, right, raw(static_cast<int>(operation))};
  const auto* count = heap_.constant_as<BigInt>(right);
  const bool is_shift = operation >= Opcode::ShiftLeft;
  const bool is_short_shift = is_shift && is_word(count) && bigint_to_uint64(count) < word_bits;
  const LowWord first = low_word(left);
  const bool needs_high_bits = (operation >= Opcode::Divide && operation <= Opcode::Power) ||
                               (operation == Opcode::ShiftRight && !first.is_whole);
  if (needs_high_bits || is_shift != is_short_shift)
    return call_helper(compute, arguments, types::bigint, Op::CallRuntime);

  const LowWord second = is_shift ? first : low_word(right);
  Node* operand = is_shift ? word_constant(static_cast<int32_t>(bigint_to_uint64(count))) : second.bits;
  Node* word = word_operation(on_words(operation), first.bits, operand);
  const bool cannot_grow = operation >= Opcode::BitAnd && operation != Opcode::ShiftLeft;
  if (operation == Opcode::BitAnd ? first.is_whole || second.is_whole
                                  : cannot_grow && first.is_whole && second.is_whole)
    return box_word(word, Signedness::Unsigned);
  Node* result = check(DeoptReason::Overflow, Op::Answered,
                       {call_helper(try_computing, arguments, types::bigint | types::hole)});
  result->types = types::bigint;
  low_words_[result] = {word, false};
  return result;
}

bool Builder::inline_bigint_function(const Invocation& call, Builtin builtin) {
  if ((builtin != Builtin::BigIntAsIntN && builtin != Builtin::BigIntAsUintN) || call.count() != 2)
    return false;
  const Node* bits = call.values[1];
  if (!bits->is_number_constant() || !is_int32(bits->number) || bits->number < 1 || bits->number > word_bits)
    return false;
  check_type(call.values[2], TypeTest::BigInt);
  const bool is_signed = builtin == Builtin::BigIntAsIntN;
  Node* word = low_word(call.values[2]).bits;
  if (const auto unused = static_cast<int32_t>(word_bits - bits->number); unused != 0) {
    word = word_operation(mir::Opcode::ShiftLeft, word, word_constant(unused));
    word = word_operation(is_signed ? mir::Opcode::ShiftRight : mir::Opcode::ShiftRightUnsigned, word,
                          word_constant(unused));
  }
  finish(box_word(word, is_signed ? Signedness::Signed : Signedness::Unsigned));
  return true;
}

}  // namespace i6::internal::ir
