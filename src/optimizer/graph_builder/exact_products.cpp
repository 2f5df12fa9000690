// Libraries for big numbers multiply limbs as doubles, and split the result again with `/` and `%`. While
// every step gives a natural number below 2^53, 64-bit integers give the same, and several times sooner. The
// doubles are still computed if something else wants them, but the next step no longer waits for them.
#include "optimizer/graph_builder/builder.h"

namespace i6::internal::ir {
namespace {

constexpr int max_terms = 4;
constexpr int32_t int32_bits = 31;

bool is_converted_int32(const Node* value) {
  const Node* integer = value->converted_integer();
  return integer != nullptr && integer->form == Form::Int32;
}

bool is_integer_constant(const Node* value) {
  return value->op == Op::FloatConstant && is_int32(value->number);
}

bool is_product(const Node* value) {
  return value->op == Op::FloatMultiply && std::ranges::all_of(value->inputs, [](const Node* factor) {
           return is_converted_int32(factor) || is_integer_constant(factor);
         });
}

// For a term that is added to a product, it is a guess that it is an integer.
bool may_be_integer(const Node* value) {
  return is_integer_constant(value) || is_converted_int32(value) ||
         (value->op == Op::ToFloat64 && value->inputs[0]->form == Form::Tagged &&
          value->inputs[0]->may_be(types::smi));
}

bool is_sum_of_products(const Node* value, int terms = max_terms) {
  if (value->op != Op::FloatAdd || terms == 0) return is_product(value);
  const bool left = is_sum_of_products(value->inputs[0], terms - 1);
  const bool right = is_sum_of_products(value->inputs[1], terms - 1);
  return (left || right) && (left || may_be_integer(value->inputs[0])) &&
         (right || may_be_integer(value->inputs[1]));
}

}  // namespace

Node* Builder::word_operation(mir::Opcode operation, Node* left, Node* right) {
  return emit(Op::WordOperation, {left, right}, operation);
}

// `all_bits` gathers the bits of every step, for one check.
Node* Builder::as_word(Node* value, Node*& all_bits) {
  Node* word = nullptr;
  if (value->op == Op::FloatAdd || value->op == Op::FloatMultiply) {
    Node* left = as_word(value->inputs[0], all_bits);
    word = word_operation(value->op == Op::FloatAdd ? mir::Opcode::Add : mir::Opcode::Multiply, left,
                          as_word(value->inputs[1], all_bits));
  } else {
    Node* source = value->op == Op::ToFloat64 ? value->inputs[0] : value;
    word = emit(Op::IntToWord, {check(DeoptReason::Inexact, Op::ToInt32, {source}, Accepts::Number)});
  }
  all_bits = all_bits == nullptr ? word : word_operation(mir::Opcode::Or, all_bits, word);
  return word;
}

// Null unless it is such a sum.
Node* Builder::exact_word(Node* value) {
  if (!is_sum_of_products(value) || history().has_failed_for(DeoptReason::Inexact)) return nullptr;
  Node* all_bits = nullptr;
  Node* word = as_word(value, all_bits);
  check(DeoptReason::Inexact, Op::CheckExact, {all_bits}, Integer{exact_bits});
  split_products_.insert(value);
  return word;
}

// Null unless the dividend is such a sum, and the divisor an int32.
Node* Builder::divide_exactly(Node* dividend, Node* divisor, mir::Opcode wanted) {
  const bool is_fixed = is_integer_constant(divisor) && divisor->number >= 1;
  const bool is_varying = divisor->op != Op::FloatConstant && may_be_integer(divisor);
  Node* word = is_fixed || is_varying ? exact_word(dividend) : nullptr;
  if (word == nullptr) return nullptr;
  Node* unused = nullptr;
  Node* by = as_word(divisor, unused);
  if (is_varying) {
    check(DeoptReason::Inexact, Op::CheckExact, {word_operation(mir::Opcode::Subtract, by, word_constant(1))},
          Integer{int32_bits});
    return word_operation(wanted, word, by);
  }
  Node* quotient = emit(Op::WordQuotient, {word}, Integer{static_cast<int32_t>(divisor->number)});
  if (wanted == mir::Opcode::DivideUnsigned) return quotient;
  return word_operation(mir::Opcode::Subtract, word, word_operation(mir::Opcode::Multiply, quotient, by));
}

Node* Builder::exact_remainder(Node* dividend, Node* divisor) {
  Node* word = divide_exactly(dividend, divisor, mir::Opcode::RemainderUnsigned);
  return word == nullptr ? nullptr : emit(Op::WordToInt, {word});
}

// The quotient of such numbers is never so near below an integer that it is rounded up to that.
Node* Builder::exact_quotient(Node* value) {
  const auto division = divisions_.find(value);
  return division == divisions_.end()
             ? nullptr
             : divide_exactly(division->second.first, division->second.second, mir::Opcode::DivideUnsigned);
}

Node* Builder::truncate_exactly(Node* value) {
  Node* word = split_products_.contains(value) ? exact_word(value) : exact_quotient(value);
  return word == nullptr ? nullptr : emit(Op::WordToInt, {word});
}

Node* Builder::floor_exactly(Node* value) {
  Node* word = exact_quotient(value);
  if (word == nullptr) return nullptr;
  check(DeoptReason::Inexact, Op::CheckExact, {word}, Integer{int32_bits});
  return emit(Op::WordToInt, {word});
}

}  // namespace i6::internal::ir
