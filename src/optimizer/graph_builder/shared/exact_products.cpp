#include "optimizer/graph_builder/shared/exact_products.h"

#include "optimizer/graph_builder/shared/words.h"

namespace i6::internal::ir::graph_builder {
namespace {

constexpr int max_terms = 4;
constexpr int32_t int32_bits = 31;

struct Division {
  Node* dividend;
  Node* divisor;
};

struct Products {
  HashMap<const Node*, Division> divisions;  // By quotient, as they were before folding.
  HashSet<const Node*> split;                // The sums that have been checked to be exact somewhere.
};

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

// `all_bits` gathers the bits of every step, for one check.
Node* as_word(Core& core, Node* value, Node*& all_bits) {
  Node* word = nullptr;
  if (value->op == Op::FloatAdd || value->op == Op::FloatMultiply) {
    Node* left = as_word(core, value->inputs[0], all_bits);
    Node* right = as_word(core, value->inputs[1], all_bits);
    word = word_operation(core, value->op == Op::FloatAdd ? mir::Opcode::Add : mir::Opcode::Multiply, left,
                          right);
  } else {
    Node* source = value->op == Op::ToFloat64 ? value->inputs[0] : value;
    word =
        core.emit(Op::IntToWord, {core.check(DeoptReason::Inexact, Op::ToInt32, {source}, Accepts::Number)});
  }
  all_bits = all_bits == nullptr ? word : word_operation(core, mir::Opcode::Or, all_bits, word);
  return word;
}

void check_exact(Core& core, Node* word, int32_t bits) {
  core.check(DeoptReason::Inexact, Op::CheckExact, {word}, Integer{bits});
}

// Null unless it is such a sum.
Node* exact_word(Core& core, Node* value) {
  if (!is_sum_of_products(value) || core.history().has_failed_for(DeoptReason::Inexact)) return nullptr;
  Node* all_bits = nullptr;
  Node* word = as_word(core, value, all_bits);
  check_exact(core, all_bits, exact_bits);
  core.notes<Products>().split.insert(value);
  return word;
}

// Null unless the dividend is such a sum, and the divisor an int32.
Node* divide_exactly(Core& core, Node* dividend, Node* divisor, mir::Opcode wanted) {
  const bool is_fixed = is_integer_constant(divisor) && divisor->number >= 1;
  const bool is_varying = divisor->op != Op::FloatConstant && may_be_integer(divisor);
  if (!is_fixed && !is_varying) return nullptr;
  Node* word = exact_word(core, dividend);
  if (word == nullptr) return nullptr;
  Node* unused = nullptr;
  Node* by = as_word(core, divisor, unused);
  if (is_varying) {
    check_exact(core, word_operation(core, mir::Opcode::Subtract, by, word_constant(core, 1)), int32_bits);
    return word_operation(core, wanted, word, by);
  }
  Node* quotient = core.emit(Op::WordQuotient, {word}, Integer{static_cast<int32_t>(divisor->number)});
  if (wanted == mir::Opcode::DivideUnsigned) return quotient;
  Node* multiple = word_operation(core, mir::Opcode::Multiply, quotient, by);
  return word_operation(core, mir::Opcode::Subtract, word, multiple);
}

// The quotient of such numbers is never so near below an integer that it is rounded up to that.
Node* exact_quotient(Core& core, Node* value) {
  const auto& divisions = core.notes<Products>().divisions;
  const auto found = divisions.find(value);
  if (found == divisions.end()) return nullptr;
  return divide_exactly(core, found->second.dividend, found->second.divisor, mir::Opcode::DivideUnsigned);
}

}  // namespace

Node* divide_doubles(Core& core, Node* dividend, Node* divisor) {
  Node* quotient = core.emit(Op::FloatDivide, {dividend, divisor});
  core.notes<Products>().divisions[quotient] = {dividend, divisor};
  return quotient;
}

Node* exact_remainder(Core& core, Node* dividend, Node* divisor) {
  Node* word = divide_exactly(core, dividend, divisor, mir::Opcode::RemainderUnsigned);
  return word == nullptr ? nullptr : core.emit(Op::WordToInt, {word});
}

Node* truncate_exactly(Core& core, Node* value) {
  const bool is_split = core.notes<Products>().split.contains(value);
  Node* word = is_split ? exact_word(core, value) : exact_quotient(core, value);
  return word == nullptr ? nullptr : core.emit(Op::WordToInt, {word});
}

Node* floor_exactly(Core& core, Node* value) {
  Node* word = exact_quotient(core, value);
  if (word == nullptr) return nullptr;
  check_exact(core, word, int32_bits);
  return core.emit(Op::WordToInt, {word});
}

}  // namespace i6::internal::ir::graph_builder
