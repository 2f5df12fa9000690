// Truncation, and the way back from doubles to integers.
//
// The low 32 bits of a sum or product of integers depend only on the low 32 bits of its operands, as long as
// the exact result fits a double. So a user that truncates gets a wrapping copy of the expression, and the
// checked or floating-point original dies unless something else wants it. That needs no analysis of all the
// uses.
#include "optimizer/passes/passes.h"
#include "runtime/operations/operators.h"

namespace i6::internal::ir {
namespace {

constexpr double exact_limit = 0x1p53;
constexpr int max_depth = 10;

double magnitude_of(Range range) { return static_cast<double>(std::max(-range.low, range.high)); }

class Narrowing {
 public:
  explicit Narrowing(Graph& graph) : graph_(graph) {}

  void visit(Node* node) {
    switch (node->op) {
      case Op::Truncate:
        if (node->inputs[0]->form != Form::Tagged)
          node->replacement = as_int32(wrapped(node->inputs[0], max_depth));
        break;
      case Op::IntAnd:
      case Op::IntOr:
      case Op::IntXor:
      case Op::IntShiftLeft:
      case Op::IntShiftRight:
      case Op::IntShiftRightUnsigned:
        for (Node*& input : node->inputs) input = wrapped(input, max_depth);
        break;
      case Op::ToFloat64:
        if (node->inputs[0]->form == Form::Tagged && node->inputs[0]->is_only(types::smi))
          node->inputs[0] = add(Op::ToInt32, {node->inputs[0]}, Accepts::Smi);
        break;
      case Op::FloatRound:
      case Op::FloatRoundHalfUp:
        if (integer_in(node->inputs[0]) != nullptr) node->replacement = node->inputs[0];
        break;
      case Op::FloatAbsolute:
        if (Node* integer = int32_in(node->inputs[0]); integer != nullptr && integer->range.low > INT32_MIN) {
          Node* negated = add(Op::IntSubtract, {graph_.int_constant(0), integer});
          node->replacement = add(Op::ToFloat64, {add(Op::IntMaximum, {integer, negated})}, Accepts::Number);
        }
        break;
      case Op::FloatMinimum: select_integer(node, Op::IntMinimum); break;
      case Op::FloatMaximum: select_integer(node, Op::IntMaximum); break;
      case Op::BranchFloat: compare_integers(node); break;
      default: break;
    }
  }

 private:
  template <typename Data = NoData>
  Node* add(Op op, std::initializer_list<Node*> inputs, Data data = {}) {
    Node* node = graph_.make(op, inputs, data);
    Node* simpler = fold(graph_, node);
    return simpler == node ? graph_.insert(node) : simpler;
  }

  // Null if the value is not an integer yet.
  Node* as_int32(Node* value) {
    if (!value->is_integer()) return nullptr;
    return value->form == Form::Int32 ? value : add(Op::Truncate, {value}, Accepts::Number);
  }

  // The integer that a double is known to equal, or null.
  Node* integer_in(const Node* value) {
    if (value->op == Op::FloatConstant)
      return is_int32(value->number) ? graph_.int_constant(static_cast<int32_t>(value->number)) : nullptr;
    return value->converted_integer();
  }
  Node* int32_in(const Node* value) {
    Node* integer = integer_in(value);
    return integer != nullptr && integer->range.is_within(int32_range) ? integer : nullptr;
  }

  void select_integer(Node* node, Op selection) {
    Node* left = int32_in(node->inputs[0]);
    Node* right = int32_in(node->inputs[1]);
    if (left != nullptr && right != nullptr)
      node->replacement = add(Op::ToFloat64, {add(selection, {left, right})}, Accepts::Number);
  }

  static Condition for_integers(Condition condition, Signedness signedness) {
    const bool is_signed = signedness == Signedness::Signed;
    switch (condition) {
      case Condition::FloatEqual: return Condition::Equal;
      case Condition::FloatLess: return is_signed ? Condition::Less : Condition::Below;
      case Condition::FloatLessOrEqual: return is_signed ? Condition::LessOrEqual : Condition::BelowOrEqual;
      default: I6_UNREACHABLE();
    }
  }

  // How both can be taken as 32 bits, if at all.
  static std::optional<Signedness> common_signedness(const Node* left, const Node* right) {
    if (left == nullptr || right == nullptr) return std::nullopt;
    if (left->range.is_within(int32_range) && right->range.is_within(int32_range)) return Signedness::Signed;
    if (left->range.low >= 0 && right->range.low >= 0) return Signedness::Unsigned;
    return std::nullopt;
  }

  void compare_integers(Node* node) {
    Node* left = integer_in(node->inputs[0]);
    Node* right = integer_in(node->inputs[1]);
    const std::optional<Signedness> signedness = common_signedness(left, right);
    if (!signedness) return;
    node->become(Op::BranchInt, for_integers(node->data<Condition>(), *signedness));
    node->inputs[0] = left;
    node->inputs[1] = right;
  }

  // A bound on the size of an expression of integers, or infinity if it is not one.
  double magnitude(const Node* value, int depth) {
    const Node* integer = value->is_integer() ? value : integer_in(value);
    const bool is_sum = value->op == Op::FloatAdd || value->op == Op::FloatSubtract ||
                        value->op == Op::CheckedAdd || value->op == Op::CheckedSubtract;
    const bool is_product = value->op == Op::FloatMultiply || value->op == Op::CheckedMultiply;
    if (value->op == Op::ToFloat64 && integer != nullptr) return magnitude(integer, depth);
    if (value->op == Op::FloatConstant)
      return value->number == std::trunc(value->number) ? std::fabs(value->number) : INFINITY;
    if (value->op == Op::ToInt32 && value->inputs[0]->form == Form::Uint32)
      return magnitude_of(value->inputs[0]->range);
    if (depth == 0 || (!is_sum && !is_product))
      return integer != nullptr ? magnitude_of(integer->range) : INFINITY;
    const double left = magnitude(value->inputs[0], depth - 1);
    const double right = magnitude(value->inputs[1], depth - 1);
    const double bound = is_sum ? left + right : std::max(left, 1.0) * std::max(right, 1.0);
    // If it cannot be taken apart, a checked operation stays, and is then an int32.
    return bound < exact_limit || integer == nullptr ? bound : magnitude_of(integer->range);
  }

  Node* wrapped_remainder(Node* value, Node* left, Node* right) {
    const std::optional<Signedness> signedness = common_signedness(left, right);
    return signedness ? add(Op::IntRemainder, {left, right}, *signedness) : value;
  }

  // Within `max_depth` additions, such a sum is exact.
  bool is_sum_of_naturals(const Node* value, int depth) {
    if (const Node* integer = integer_in(value)) return integer->range.low >= 0;
    return value->op == Op::FloatAdd && depth > 0 && is_sum_of_naturals(value->inputs[0], depth - 1) &&
           is_sum_of_naturals(value->inputs[1], depth - 1);
  }

  Node* sum_as_word(const Node* value) {
    if (Node* integer = integer_in(value)) return add(Op::IntToWord, {integer});
    Node* left = sum_as_word(value->inputs[0]);
    return add(Op::WordOperation, {left, sum_as_word(value->inputs[1])}, mir::Opcode::Add);
  }

  // `sum / 2 ** 32 | 0` is how scripts find the carry of a 64-bit addition. Folding has made a product of it.
  Node* shifted_sum(const Node* product) {
    const Node* factor = product->inputs[1];
    if (factor->op != Op::FloatConstant || !is_sum_of_naturals(product->inputs[0], max_depth)) return nullptr;
    int exponent = 0;
    const bool is_power_of_two = std::frexp(factor->number, &exponent) == 0.5;
    const int shift = 1 - exponent;
    if (!is_power_of_two || shift < 1 || shift > exact_bits) return nullptr;
    Node* sum = sum_as_word(product->inputs[0]);
    Node* distance = graph_.make(Op::WordConstant, {}, Integer{shift});
    return add(Op::WordToInt, {add(Op::WordOperation, {sum, distance}, mir::Opcode::ShiftRightUnsigned)});
  }

  // A node with the same low 32 bits: an integer if possible, or else the value itself. It takes apart
  // exactly what `magnitude` does.
  Node* wrapped(Node* value, int depth) {
    switch (value->op) {
      case Op::FloatConstant: return graph_.int_constant(double_to_int32(value->number));
      case Op::ToFloat64: return value->inputs[0]->is_integer() ? wrapped(value->inputs[0], depth) : value;
      case Op::ToInt32:
        if (value->inputs[0]->form == Form::Uint32) return value->inputs[0];
        // Inside an expression, the check is what makes it an integer.
        if (value->inputs[0]->form != Form::Float64 || depth != max_depth) return value;
        if (Node* integer = wrapped(value->inputs[0], depth); integer->is_integer()) return integer;
        return add(Op::Truncate, {value->inputs[0]}, Accepts::Number);
      case Op::CheckedRemainder:
        return depth == max_depth ? wrapped_remainder(value, value->inputs[0], value->inputs[1]) : value;
      case Op::FloatCall:
        return value->data<CFunction>().anchored == to_anchored(remainder_of)
                   ? wrapped_remainder(value, integer_in(value->inputs[0]), integer_in(value->inputs[1]))
                   : value;
      case Op::FloatAdd:
      case Op::CheckedAdd: return wrapped_arithmetic(value, Op::IntAdd, depth);
      case Op::FloatSubtract:
      case Op::CheckedSubtract: return wrapped_arithmetic(value, Op::IntSubtract, depth);
      case Op::FloatMultiply:
        if (Node* carry = depth == max_depth ? shifted_sum(value) : nullptr) return carry;
        return wrapped_arithmetic(value, Op::IntMultiply, depth);
      case Op::CheckedMultiply: return wrapped_arithmetic(value, Op::IntMultiply, depth);
      default: return value;
    }
  }

  Node* wrapped_arithmetic(Node* value, Op op, int depth) {
    if (depth == 0) return value;
    const double left = magnitude(value->inputs[0], depth - 1);
    const double right = magnitude(value->inputs[1], depth - 1);
    if ((op == Op::IntMultiply ? std::max(left, 1.0) * std::max(right, 1.0) : left + right) >= exact_limit)
      return value;
    Node* first = wrapped(value->inputs[0], depth - 1);
    return add(op, {first, wrapped(value->inputs[1], depth - 1)});
  }

  Graph& graph_;
};

}  // namespace

void narrow_arithmetic(Graph& graph) {
  Narrowing narrowing(graph);
  graph.rewrite([&](Node* node) { narrowing.visit(node); });
  graph.is_narrowed = true;
}

}  // namespace i6::internal::ir
