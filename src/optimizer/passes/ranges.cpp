// Range analysis: one pass forward, helped by the comparisons that dominate each block.
#include <bit>

#include "optimizer/ir/folding.h"
#include "optimizer/passes/passes.h"

namespace i6::internal::ir {
namespace {

// smaller + gap <= larger
struct Inequality {
  const Node* smaller;
  const Node* larger;
  int64_t gap;
  const Inequality* earlier;
};

Range hull(Range first, Range second) {
  return {std::min(first.low, second.low), std::max(first.high, second.high)};
}

class RangeAnalysis {
 public:
  explicit RangeAnalysis(Graph& graph) : graph_(graph), at_end_(graph.blocks.size()) {}

  void run() {
    for (Block* block : graph_.blocks) {
      known_ = block->dominator == nullptr ? nullptr : at_end_[block->dominator->index];
      if (block->predecessors.size() == 1) learn_from_branch(block);
      for (Node* phi : block->phis) visit_phi(phi);
      graph_.rewrite(block, [&](Node* node) { visit(node); });
      at_end_[block->index] = known_;
    }
    // What came around the back edge is known by now.
    for (const Block* block : graph_.blocks) {
      for (Node* phi : block->phis) {
        if (block->is_loop_header() && phi->is_integer())
          narrow(phi, hull(phi->inputs[0]->range, phi->inputs[1]->range));
      }
    }
  }

 private:
  static constexpr int max_inequalities = 24;

  void learn(const Node* smaller, const Node* larger, int64_t gap) {
    known_ = graph_.arena.make<Inequality>(smaller, larger, gap, known_);
  }

  void learn_from_branch(const Block* block) {
    const Node* branch = block->predecessors[0]->nodes.back();
    if (branch->op != Op::BranchInt || branch->inputs[0]->form != Form::Int32 ||
        branch->inputs[1]->form != Form::Int32)
      return;
    const auto tested = branch->data<Condition>();
    const Node* left = branch->inputs[0];
    const Node* right = branch->inputs[1];
    switch (block == block->predecessors[0]->successors[0] ? tested : negated(tested)) {
      case Condition::Less: learn(left, right, 1); break;
      case Condition::LessOrEqual: learn(left, right, 0); break;
      case Condition::Greater: learn(right, left, 1); break;
      case Condition::GreaterOrEqual: learn(right, left, 0); break;
      default: break;
    }
  }

  template <typename Function>
  void for_each_inequality(Function&& function) const {
    int count = 0;
    for (const Inequality* fact = known_; fact != nullptr && count < max_inequalities;
         fact = fact->earlier, ++count)
      function(*fact);
  }

  Range range_here(const Node* node) const { return range_here(node, node->range); }

  // For a user that truncates, narrowing replaces a checked input with one that wraps around.
  Range range_of_input(const Node* user, size_t index) const {
    const Node* input = user->inputs[index];
    const bool may_wrap = is_bitwise(user->op) && input->op != Op::CheckedRemainder && can_fail(input) &&
                          input->inputs[0]->form != Form::Tagged;
    return range_here(input, may_wrap ? int32_range : input->range);
  }

  Range range_here(const Node* node, Range anywhere) const {
    Range range = anywhere;
    for_each_inequality([&](const Inequality& fact) {
      if (fact.smaller == node) range.high = std::min(range.high, fact.larger->range.high - fact.gap);
      if (fact.larger == node) range.low = std::max(range.low, fact.smaller->range.low + fact.gap);
    });
    return range.low <= range.high ? range : anywhere;
  }

  static void narrow(Node* node, Range range) {
    const Range both{std::max(node->range.low, range.low), std::min(node->range.high, range.high)};
    if (both.low <= both.high) node->range = both;
    if (node->range.is_within(smi_range)) node->types = types::smi;
  }

  static void visit_phi(Node* phi) {
    if (!phi->is_integer()) return;
    Range range = phi->inputs[0]->range;
    if (!phi->block->is_loop_header()) {
      for (const Node* input : phi->inputs) range = hull(range, input->range);
      narrow(phi, range);
      return;
    }
    // A counter that is checked for overflow moves only one way from its start.
    const Node* step = phi->inputs[1];
    const bool is_step = step->op == Op::CheckedAdd || step->op == Op::CheckedSubtract;
    if (!is_step || step->inputs[0] != phi || step->inputs[1]->op != Op::IntConstant) return;
    const bool rises = (step->inputs[1]->int_value() > 0) == (step->op == Op::CheckedAdd);
    narrow(phi, rises ? Range{range.low, INT32_MAX} : Range{INT32_MIN, range.high});
  }

  static Range product(Range left, Range right) {
    if (!left.is_within(int32_range) || !right.is_within(int32_range)) return {INT64_MIN, INT64_MAX};
    const auto [low, high] = std::minmax(
        {left.low * right.low, left.low * right.high, left.high * right.low, left.high * right.high});
    return {low, high};
  }

  static void visit_arithmetic(Node* node, Op wrapping, Range exact, bool may_be_negative_zero) {
    const bool fits = exact.is_within(int32_range);
    if (fits || node->is(CanDeoptimize)) narrow(node, exact);
    if (node->op == Op::CheckedMultiply && !may_be_negative_zero)
      node->data<NegativeZero>() = NegativeZero::Impossible;
    if (!fits || may_be_negative_zero) return;
    node->become(wrapping);
  }

  static void visit_binary(Node* node, Range left, Range right) {
    const bool is_fixed_shift = node->inputs[1]->op == Op::IntConstant;
    const int shift = is_fixed_shift ? node->inputs[1]->int_value() & 31 : 0;
    const auto has_zero = [](Range range) { return range.low <= 0 && range.high >= 0; };
    const auto is_natural = [](Range range) { return range.is_within({0, INT32_MAX}); };
    switch (node->op) {
      case Op::IntAdd:
      case Op::CheckedAdd:
        visit_arithmetic(node, Op::IntAdd, {left.low + right.low, left.high + right.high}, false);
        break;
      case Op::IntSubtract:
      case Op::CheckedSubtract:
        visit_arithmetic(node, Op::IntSubtract, {left.low - right.high, left.high - right.low}, false);
        break;
      case Op::IntMultiply:
      case Op::CheckedMultiply:
        visit_arithmetic(node, Op::IntMultiply, product(left, right),
                         (has_zero(left) && right.low < 0) || (has_zero(right) && left.low < 0));
        break;
      case Op::IntAnd:
        if (is_natural(left)) narrow(node, {0, left.high});
        if (is_natural(right)) narrow(node, {0, right.high});
        [[fallthrough]];
      case Op::IntOr:
      case Op::IntXor: {
        if (!left.is_within(int32_range) || !right.is_within(int32_range)) break;
        const auto bound = static_cast<int64_t>(std::bit_ceil(
            static_cast<uint64_t>(std::max({left.high + 1, right.high + 1, -left.low, -right.low}))));
        narrow(node, {left.low >= 0 && right.low >= 0 ? 0 : -bound, bound - 1});
        break;
      }
      case Op::IntShiftLeft:
        if (const Range exact = product(left, {int64_t{1} << shift, int64_t{1} << shift});
            is_fixed_shift && exact.is_within(int32_range))
          narrow(node, exact);
        break;
      case Op::IntShiftRight:
        if (!left.is_within(int32_range)) left = int32_range;
        narrow(node, is_fixed_shift ? Range{left.low >> shift, left.high >> shift} : hull(left, {0, 0}));
        break;
      case Op::IntShiftRightUnsigned:
        if (left.low >= 0) narrow(node, {0, left.high >> (is_fixed_shift ? shift : 0)});
        break;
      case Op::CheckedRemainder:
      case Op::IntRemainder: {
        const int64_t largest = std::max<int64_t>(std::max(right.high, -right.low) - 1, 0);
        narrow(node, {left.low >= 0 ? 0 : -largest, largest});
        break;
      }
      case Op::IntMinimum:
      case Op::IntMaximum: narrow(node, hull(left, right)); break;
      default: break;
    }
  }

  void visit_bounds_check(Node* node) {
    const Node* index = node->inputs[0];
    const Node* length = node->inputs[1];
    const Range range = range_here(index);
    bool is_below = range.high < length->range.low;
    for_each_inequality([&](const Inequality& fact) {
      is_below = is_below || (fact.smaller == index && fact.larger == length && fact.gap == 1);
    });
    if (is_below && range.low >= 0) {
      node->op = Op::RelyOn;
    } else {
      learn(index, length, 1);
    }
  }

  // Adding a zero to an integer, or subtracting one from it, gives the same whichever its sign is. So a
  // product need not be checked for that. It gets a copy for this use, and the original dies if it has no
  // other.
  void ignore_sign_of_zero(Node* sum) {
    const size_t first = sum->op == Op::CheckedAdd ? 0 : 1;
    for (Node*& term : sum->inputs.subspan(first)) {
      if (term->op != Op::CheckedMultiply || term->data<NegativeZero>() == NegativeZero::Impossible ||
          term->state != sum->state || term->block != sum->block)
        continue;
      Node* copy = graph_.make(Op::CheckedMultiply, term->inputs, NegativeZero::Impossible);
      copy->guess = term->guess;
      copy->state = sum->state;
      copy->virtuals = sum->virtuals;
      copy->range = term->range;
      copy->types = term->types;
      term = graph_.insert(copy);
      return;
    }
  }

  void visit(Node* node) {
    if (node->op == Op::CheckedAdd || node->op == Op::CheckedSubtract) ignore_sign_of_zero(node);
    if (node->op == Op::CheckBounds) {
      visit_bounds_check(node);
    } else if (node->op == Op::ToInt32 && node->inputs[0]->form == Form::Uint32) {
      narrow(node, node->inputs[0]->range);
    } else if (node->is_integer() && node->inputs.size() == 2 && node->inputs[0]->is_integer()) {
      visit_binary(node, range_of_input(node, 0), range_of_input(node, 1));
    }
  }

  Graph& graph_;
  const Inequality* known_ = nullptr;
  Vector<const Inequality*> at_end_;
};

}  // namespace

void analyse_ranges(Graph& graph) { RangeAnalysis(graph).run(); }

}  // namespace i6::internal::ir
