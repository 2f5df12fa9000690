// Simplifications that look only at a node and its inputs. The builder applies them as it emits, and value
// numbering again once more is known.
#include "optimizer/ir/folding.h"

#include <bit>

#include "base/system/anchor.h"
#include "runtime/operations/conversions.h"

namespace i6::internal::ir {
namespace {

Node* fold_to_int32(Graph& graph, Node* node) {
  Node* input = node->inputs[0];
  if (input->form == Form::Int32) return input;
  const bool truncates = node->op == Op::Truncate;
  if (input->is_number_constant() && (truncates || is_int32(input->number)))
    return graph.int_constant(double_to_int32(input->number));
  // A conversion that cannot fail may have no frame state, so it must not become one that can.
  const bool keeps_value = input->op == Op::ToTagged ||
                           (input->op == Op::ToSmi && input->inputs[0]->form == Form::Int32) ||
                           (input->op == Op::ToFloat64 && input->inputs[0]->form != Form::Tagged);
  if (keeps_value && input->inputs[0]->is_only(types::number)) {
    node->inputs[0] = input->inputs[0];
    return fold_to_int32(graph, node);
  }
  // All the conversions of a Smi are one.
  auto& accepts = node->data<Accepts>();
  if (input->form == Form::Tagged && input->is_only(types::smi)) accepts = Accepts::Smi;
  if (input->form != Form::Tagged && std::exchange(accepts, Accepts::Number) == Accepts::Smi) {
    node->range = int32_range;
    node->types = types::number;
  }
  // A phi, or a load that is replaced by what was stored, may yet be unboxed. The check then passes any
  // int32, so nothing may have relied on a Smi.
  const bool is_load = input->op == Op::LoadField || input->op == Op::LoadElement ||
                       input->op == Op::LoadData || input->op == Op::LoadVariable;
  const bool may_be_unboxed =
      !graph.has_final_forms && (input->op == Op::Phi || (is_load && !input->is_only(types::smi)));
  if (accepts == Accepts::Smi && !may_be_unboxed) {
    node->op = Op::ToInt32;
    node->range = input->is_only(types::smi) && input->range.is_within(smi_range) ? input->range : smi_range;
    node->types = types::smi;
  }
  return node;
}

Node* fold_to_float64(Graph& graph, Node* node) {
  Node* input = node->inputs[0];
  if (input->form == Form::Float64) return input;
  if (input->is_number_constant()) return graph.float_constant(input->number);
  if ((input->op == Op::ToTagged || input->op == Op::ToSmi) && input->inputs[0]->form != Form::Tagged) {
    node->inputs[0] = input->inputs[0];
    return fold_to_float64(graph, node);
  }
  if (input->is_only(types::number)) node->data<Accepts>() = Accepts::Number;
  return node;
}

Node* fold_to_tagged(Graph& graph, Node* node) {
  Node* input = node->inputs[0];
  const bool wants_smi = node->op == Op::ToSmi;
  node->types = wants_smi ? types::smi : input->types;
  if (input->form == Form::Tagged) return !wants_smi || input->is_only(types::smi) ? input : node;
  if (input->is_number_constant() && is_int32(input->number) &&
      Value::fits_smi(static_cast<int32_t>(input->number))) {
    return graph.smi_constant(static_cast<int32_t>(input->number));
  }
  const bool is_exact = input->op == Op::ToInt32 ||
                        (input->op == Op::ToFloat64 && input->data<Accepts>() != Accepts::NumberOrOddball);
  if (!is_exact) return node;
  Node* source = input->inputs[0];
  if (source->form == Form::Tagged) {
    // The conversion is also the check that it is a number.
    return source->is_only(wants_smi ? types::smi : types::number) ? source : node;
  }
  if (input->op == Op::ToFloat64) node->inputs[0] = source;
  return node;
}

bool is_commutative(Op op) {
  switch (op) {
    case Op::IntAdd:
    case Op::IntMultiply:
    case Op::IntAnd:
    case Op::IntOr:
    case Op::IntXor:
    case Op::CheckedAdd:
    case Op::CheckedMultiply: return true;
    default: return false;
  }
}

Node* fold_integer_constants(Graph& graph, Node* node, int64_t left, int64_t right) {
  const auto shift = static_cast<int>(right & 31);
  const auto wrapped = [&](int64_t result) { return graph.int_constant(static_cast<int32_t>(result)); };
  const auto exact = [&](int64_t result) {
    return result == static_cast<int32_t>(result) ? wrapped(result) : node;
  };
  switch (node->op) {
    case Op::IntAdd: return wrapped(left + right);
    case Op::IntSubtract: return wrapped(left - right);
    case Op::IntMultiply: return wrapped(left * right);
    case Op::IntAnd: return wrapped(left & right);
    case Op::IntOr: return wrapped(left | right);
    case Op::IntXor: return wrapped(left ^ right);
    case Op::IntShiftLeft: return wrapped(static_cast<uint32_t>(left) << shift);
    case Op::IntShiftRight: return wrapped(left >> shift);
    case Op::IntShiftRightUnsigned: return exact(static_cast<uint32_t>(left) >> shift);
    case Op::CheckedAdd: return exact(left + right);
    case Op::CheckedSubtract: return exact(left - right);
    case Op::CheckedRemainder: return left >= 0 && right > 0 ? exact(left % right) : node;
    case Op::CheckedMultiply:
      return left * right != 0 || (left >= 0 && right >= 0) ? exact(left * right) : node;
    default: return node;
  }
}

Node* fold_integer(Graph& graph, Node* node) {
  if (is_commutative(node->op) && node->inputs[0]->op == Op::IntConstant)
    std::swap(node->inputs[0], node->inputs[1]);
  Node* left = node->inputs[0];
  const Node* right = node->inputs[1];
  if (right->op != Op::IntConstant) return node;
  if (left->op == Op::IntConstant)
    return fold_integer_constants(graph, node, left->int_value(), right->int_value());
  const bool shifts_nothing = (right->int_value() & 31) == 0;
  if (node->op == Op::IntShiftRightUnsigned && !shifts_nothing) {
    node->form = Form::Int32;
    node->range = {0, UINT32_MAX >> (right->int_value() & 31)};
  }
  // Truncating a checked result is what lets a later pass drop the check.
  const bool truncates_check = !node->is(CanDeoptimize) && left->is(CanDeoptimize) &&
                               left->op != Op::Truncate && !left->inputs.empty() &&
                               left->inputs[0]->form != Form::Tagged;
  if (left->form != Form::Int32 || (truncates_check && !graph.is_narrowed)) return node;
  switch (node->op) {
    case Op::IntAdd:
    case Op::IntSubtract:
    case Op::IntOr:
    case Op::IntXor:
    case Op::CheckedAdd:
    case Op::CheckedSubtract: return right->is_int(0) ? left : node;
    case Op::IntMultiply:
    case Op::CheckedMultiply: return right->is_int(1) ? left : node;
    case Op::IntAnd: return right->is_int(-1) ? left : node;
    case Op::IntShiftLeft:
    case Op::IntShiftRight: return shifts_nothing ? left : node;
    default: return node;
  }
}

Node* fold_float(Graph& graph, Node* node) {
  if (node->op == Op::FloatMultiply && node->inputs[0]->op == Op::FloatConstant)
    std::swap(node->inputs[0], node->inputs[1]);
  Node* left = node->inputs[0];
  const Node* right = node->inputs[1];
  if (right->op != Op::FloatConstant) return node;
  if (left->op == Op::FloatConstant) {
    switch (node->op) {
      case Op::FloatAdd: return graph.float_constant(left->number + right->number);
      case Op::FloatSubtract: return graph.float_constant(left->number - right->number);
      case Op::FloatMultiply: return graph.float_constant(left->number * right->number);
      case Op::FloatDivide: return graph.float_constant(left->number / right->number);
      case Op::FloatCall: {
        auto* function = from_anchored<double (*)(double, double)>(node->data<CFunction>().anchored);
        return graph.float_constant(function(left->number, right->number));
      }
      default: I6_UNREACHABLE();
    }
  }
  if ((node->op == Op::FloatMultiply || node->op == Op::FloatDivide) && right->number == 1) return left;
  constexpr uint64_t fraction_mask = (uint64_t{1} << 52) - 1;
  const bool is_power_of_two = (std::bit_cast<uint64_t>(right->number) & fraction_mask) == 0 &&
                               std::isnormal(right->number) && std::isnormal(1 / right->number);
  if (node->op == Op::FloatDivide && is_power_of_two) {
    node->op = Op::FloatMultiply;
    node->inputs[1] = graph.float_constant(1 / right->number);
  }
  return node;
}

// An element at a known index is a field, which escape analysis can follow.
Node* fold_element(Node* node) {
  constexpr int32_t max_index = 1 << 20;
  const Node* index = node->inputs[1];
  if (index->op != Op::IntConstant || !index->range.is_within({0, max_index})) return node;
  const auto offset = static_cast<int32_t>(FixedArray::offset_of(index->int_value()));
  node->inputs[1] = node->inputs.back();
  node->inputs = node->inputs.first(node->inputs.size() - 1);
  if (node->op == Op::LoadElement) {
    node->become(Op::LoadField, FieldAccess{offset});
  } else {
    node->become(Op::StoreField, FieldAccess{offset, node->data<StoreMode>()});
  }
  return node;
}

Node* fold_reliance(Node* node) {
  return node->op == Op::RelyOn && std::ranges::all_of(node->inputs, &Node::is_constant) ? nullptr : node;
}

Outcome outcome_of(bool holds) { return holds ? Outcome::Holds : Outcome::Fails; }

Outcome predict_by_types(const Node* node, Types passing, Types failing) {
  if (node->is_only(passing)) return Outcome::Holds;
  return node->is_only(failing) ? Outcome::Fails : Outcome::Unknown;
}

Outcome predict_same(const Node* left, const Node* right) {
  if (left->is_number_constant() && right->is_number_constant())
    return outcome_of(left->number == right->number);
  if (left == right) return Outcome::Holds;
  const bool are_distinct = (left->is_constant() || left->op == Op::Allocate) &&
                            (right->is_constant() || right->op == Op::Allocate);
  return are_distinct || !left->may_be(right->types) ? Outcome::Fails : Outcome::Unknown;
}

Outcome predict_integers(Condition condition, Range left, Range right) {
  const bool is_unsigned = condition == Condition::Below || condition == Condition::AboveOrEqual ||
                           condition == Condition::BelowOrEqual || condition == Condition::Above;
  const Range comparable = is_unsigned ? natural_range : int32_range;
  if (!left.is_within(comparable) || !right.is_within(comparable)) return Outcome::Unknown;
  const auto decide = [](bool always, bool never) {
    if (always) return Outcome::Holds;
    return never ? Outcome::Fails : Outcome::Unknown;
  };
  switch (condition) {
    case Condition::Equal:
      return decide(left.low == right.high && left.high == right.low,
                    left.high < right.low || left.low > right.high);
    case Condition::Less:
    case Condition::Below: return decide(left.high < right.low, left.low >= right.high);
    case Condition::LessOrEqual: return decide(left.high <= right.low, left.low > right.high);
    case Condition::Greater: return decide(left.low > right.high, left.high <= right.low);
    case Condition::GreaterOrEqual: return decide(left.low >= right.high, left.high < right.low);
    default: return Outcome::Unknown;
  }
}

}  // namespace

Types types_passing(TypeTest test) {
  constexpr Types table[] = {types::undefined | types::undetectable,
                             types::null | types::plain_object,
                             types::boolean,
                             types::number,
                             types::bigint,
                             types::string,
                             types::symbol,
                             types::function,
                             types::nullish,
                             types::nullish | types::undetectable,
                             types::object};
  return table[static_cast<size_t>(test)];
}

Types types_accepted(Accepts accepts) {
  constexpr Types table[] = {types::smi, types::number, types::number | types::nullish | types::boolean};
  return table[static_cast<size_t>(accepts)];
}

bool can_fail(const Node* node) {
  const Node* input = node->inputs.empty() ? nullptr : node->inputs[0];
  switch (node->op) {
    case Op::ToInt32:
      return input->form == Form::Tagged ? !input->is_only(types::smi)
                                         : !input->is_integer() || !input->range.is_within(int32_range);
    case Op::Truncate:
    case Op::ToFloat64:
      return input->form == Form::Tagged && !input->is_only(types_accepted(node->data<Accepts>()));
    case Op::ToSmi:
      return input->form == Form::Tagged ? !input->is_only(types::smi)
                                         : !input->is_integer() || !input->range.is_within(smi_range);
    case Op::LoadDoubleElement: return node->data<Holes>() == Holes::Possible;
    case Op::LoadVariable: return node->form != Form::Tagged;
    case Op::RelyOn: return false;
    default: return node->is(CanDeoptimize);
  }
}

Outcome predict(const Node* branch) {
  const Node* input = branch->inputs[0];
  switch (branch->op) {
    case Op::BranchInt:
      return predict_integers(branch->data<Condition>(), input->range, branch->inputs[1]->range);
    case Op::BranchSame: return predict_same(input, branch->inputs[1]);
    case Op::BranchTruthy:
      if (input->is_number_constant()) return outcome_of(std::fabs(input->number) > 0);
      return predict_by_types(input,
                              types::true_value | types::plain_object | types::function | types::symbol,
                              types::false_value | types::nullish | types::undetectable);
    case Op::BranchSmi: return predict_by_types(input, types::smi, types::any & ~types::smi);
    case Op::BranchObjectType: return input->may_be(types::object) ? Outcome::Unknown : Outcome::Fails;
    case Op::BranchType: {
      const Types passing = types_passing(branch->data<TypeTest>());
      return predict_by_types(input, passing, types::any & ~passing);
    }
    default: return Outcome::Unknown;
  }
}

Node* make_reliance(Graph& graph, const Node* branch, Outcome outcome) {
  const bool is_by_range = (branch->op == Op::BranchInt && outcome != Outcome::Unknown) ||
                           (branch->op == Op::BranchSmi && outcome == Outcome::Holds);
  return is_by_range ? fold_reliance(graph.make(Op::RelyOn, branch->inputs)) : nullptr;
}

Node* fold(Graph& graph, Node* node) {
  switch (node->op) {
    case Op::ToInt32:
    case Op::Truncate: return fold_to_int32(graph, node);
    case Op::ToFloat64: return fold_to_float64(graph, node);
    case Op::ToSmi:
    case Op::ToTagged: return fold_to_tagged(graph, node);
    case Op::ToReference:
      node->types = node->inputs[0]->types & ~types::smi;
      return node->inputs[0]->may_be(types::smi) ? node : node->inputs[0];
    case Op::IntAdd:
    case Op::IntSubtract:
    case Op::IntMultiply:
    case Op::IntAnd:
    case Op::IntOr:
    case Op::IntXor:
    case Op::IntShiftLeft:
    case Op::IntShiftRight:
    case Op::IntShiftRightUnsigned:
    case Op::CheckedAdd:
    case Op::CheckedSubtract:
    case Op::CheckedRemainder:
    case Op::CheckedMultiply: return fold_integer(graph, node);
    case Op::FloatAdd:
    case Op::FloatSubtract:
    case Op::FloatMultiply:
    case Op::FloatDivide:
    case Op::FloatCall: return fold_float(graph, node);
    case Op::CheckSame:
      return predict_same(node->inputs[0], node->inputs[1]) == Outcome::Holds ? nullptr : node;
    case Op::CheckNotHole: return node->inputs[0]->may_be(types::hole) ? node : nullptr;
    case Op::CheckNotBox:
      return node->inputs[0]->op == Op::LoadField && node->inputs[0]->may_be(types::internal) ? node
                                                                                              : nullptr;
    case Op::CheckType:
      return node->inputs[0]->is_only(types_passing(node->data<TypeTest>())) ? nullptr : node;
    case Op::CheckBounds:
      if (predict_integers(Condition::Below, node->inputs[0]->range, node->inputs[1]->range) ==
          Outcome::Holds)
        node->op = Op::RelyOn;
      return fold_reliance(node);
    case Op::RelyOn: return fold_reliance(node);
    case Op::LoadElement:
    case Op::StoreElement: return fold_element(node);
    case Op::LoadField: {
      const Node* holder = node->inputs[0];
      const bool is_count = holder->op == Op::Allocate && holder->inputs.size() == 2 &&
                            node->data<FieldAccess>().offset == word_size;
      return is_count ? holder->inputs[1] : node;
    }
    default: return node;
  }
}

}  // namespace i6::internal::ir
