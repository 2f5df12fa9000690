#include "optimizer/graph_builder/shared/conversions.h"

#include "optimizer/graph_builder/shared/exact_products.h"
#include "optimizer/graph_builder/shared/hints.h"

namespace i6::internal::ir::graph_builder {
namespace {

struct StringChecks {
  HashMap<const Node*, Node*> latest;  // By value.
};

}  // namespace

Node* to_smi(Core& core, Node* value) { return core.check(DeoptReason::NotASmi, Op::ToSmi, {value}); }

Node* to_int32(Core& core, Node* value, Accepts accepts) {
  return core.check(DeoptReason::NotAnInteger, Op::ToInt32, {value}, accepts);
}

Node* truncate(Core& core, Node* value, Accepts accepts) {
  if (value->form == Form::Float64) {
    if (Node* exact = truncate_exactly(core, value)) return exact;
  }
  return core.check(DeoptReason::NotANumber, Op::Truncate, {value}, accepts);
}

Node* to_float64(Core& core, Node* value, Accepts accepts) {
  // Only now: later, such a check may also stand for a truncation, which it has made needless.
  if (value->op == Op::ToInt32 && value->inputs[0]->form == Form::Float64) return value->inputs[0];
  return core.check(DeoptReason::NotANumber, Op::ToFloat64, {value}, accepts);
}

Node* to_number(Core& core, Node* value, uint8_t hints) {
  if (value->form != Form::Tagged && !value->is_often_integer) return value;
  if (is_within(hints, integer_hints)) return to_int32(core, value, accepts_for(hints));
  return to_float64(core, value, accepts_for(hints));
}

Node* count_boolean(Core& core, Node* value) {
  const auto is_known = [](const Node* input) {
    return input->is_constant() && input->is_only(types::boolean);
  };
  if (value->op != Op::Phi || value->block->is_bytecode_loop || !std::ranges::all_of(value->inputs, is_known))
    return value;
  Node* count = core.graph().make_phi(value->block, value->inputs.size());
  count->types = types::smi;
  std::ranges::transform(value->inputs, count->inputs.begin(), [&](const Node* input) {
    return core.integer(input->is_only(types::true_value) ? 1 : 0);
  });
  return count;
}

Node* float_call(Core& core, double (*function)(double, double), Node* left, Node* right) {
  return core.emit(Op::FloatCall, {left, right}, CFunction{to_anchored(function)});
}

void check_type(Core& core, Node* value, TypeTest test) {
  if (test == TypeTest::IsReceiver && core.known_maps(value)) return;
  Node* check = core.check(DeoptReason::WrongType, Op::CheckType, {value}, test);
  if (test == TypeTest::String) core.notes<StringChecks>().latest[value] = check;
}

void guard_by_string_check(Core& core, Node* load, const Node* value) {
  const auto& checks = core.notes<StringChecks>().latest;
  if (const auto check = checks.find(value); check != checks.end()) load->guard = check->second;
}

}  // namespace i6::internal::ir::graph_builder
