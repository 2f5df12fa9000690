// The checks of what a value is.
#include "optimizer/lowering/families.h"

namespace i6::internal::lowering {
namespace {

ValueId has_prototype(Context& code) {
  constexpr float typical_depth = 2;
  const ValueId value = code.input(0);
  const ValueId wanted = code.input(1);
  const BlockId next = code.new_block({Type::Tagged});
  const BlockId done = code.new_block({Type::I32});
  const Destination is_absent = code.to(done, {code.i32(0)});
  if (code.input_may_be(0, types::smi)) code.jump_if(code.is_smi(value), is_absent, odds::unlikely);
  code.jump(code.to(next, {value}));

  code.start(next, code.frequency_of(next) * typical_depth);
  const ValueId map = code.load_map(code.parameter(next));
  code.jump_if(code.has_type(map, internal::Type::Proxy), code.deoptimize());
  const ValueId prototype = code.load_field(map, offsetof(Map, prototype));
  code.jump_if({Condition::Equal, prototype, wanted}, code.to(done, {code.i32(1)}), 1 / (2 * typical_depth));
  // The map of a primitive has no prototype either.
  code.branch(code.equals(prototype, Value()), is_absent, code.to(next, {prototype}),
              1 / ((2 * typical_depth) - 1));
  return code.start_with_value(done);
}

void check_value(Context& code) {
  const Node* node = code.node();
  const ValueId value = code.input(0);
  switch (node->op) {
    case Op::ToReference: code.jump_if(code.is_smi(value), code.deoptimize()); break;
    case Op::CheckSame: code.jump_if({Condition::NotEqual, value, code.input(1)}, code.deoptimize()); break;
    case Op::CheckBounds:
      code.jump_if({Condition::AboveOrEqual, value, code.input(1)}, code.deoptimize());
      break;
    case Op::CheckNotHole:
    case Op::CheckAnswered:
    case Op::Answered:
      if (node->inputs[0]->form == Form::Tagged)
        code.jump_if(code.equals(value, Value::hole()), code.deoptimize());
      break;
    case Op::CheckMaps:
      code.require(code.deoptimize(), [&](const Outcomes& outcomes) { return ask_maps(code, outcomes); });
      break;
    case Op::CheckType:
      code.require(code.deoptimize(), [&](const Outcomes& outcomes) {
        return code.ask_type(value, possible_types(node), node->data<TypeTest>(), outcomes);
      });
      break;
    case Op::CheckMapFlag:
      if (code.input_may_be(0, types::smi)) code.jump_if(code.is_smi(value), code.deoptimize());
      code.jump_if(!code.has_flag(code.load_map(value), node->data<Map::Flag>()), code.deoptimize());
      break;
    default: I6_UNREACHABLE();
  }
}

}  // namespace

ir::Types possible_types(const Node* test) {
  const ir::Types all = test->inputs[0]->types;
  return test->has_reference_input ? all & ~types::smi : all;
}

Test ask_maps(Context& code, const Outcomes& outcomes) {
  const ValueId object = code.input(0);
  if ((possible_types(code.node()) & types::smi) != 0) code.jump_if(code.is_smi(object), outcomes.fails);
  const ValueId map = code.load_map(object);
  const size_t last = code.node()->inputs.size() - 1;
  for (size_t index = 1; index < last; ++index) {
    const float share = 1 / static_cast<float>(last - index + 1);
    code.jump_if({Condition::Equal, map, code.input(index)}, outcomes.holds, outcomes.probability * share);
  }
  return {Condition::Equal, map, code.input(last)};
}

ValueId lower_check(Context& code) {
  if (code.node()->op == Op::HasPrototype) return has_prototype(code);
  check_value(code);
  return code.node()->form == Form::None ? no_value : code.input(0);
}

}  // namespace i6::internal::lowering
