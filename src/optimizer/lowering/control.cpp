// Jumps, branches and returns.
#include "optimizer/ir/folding.h"
#include "optimizer/lowering/families.h"

namespace i6::internal::lowering {
namespace {

// A call that is certain to throw has nothing after it.
float probability_of_first(const ir::Block* block) {
  if (block->nodes.back()->op == Op::BranchThrew && block->successors[1]->nodes[0]->op == Op::Unreachable)
    return 1;
  return probabilities_of_successors(block)[0];
}

// Unless both are tagged, one is an unboxed number and the other a Smi constant or no number at all.
void branch_if_same(Context& code, const Outcomes& outcomes) {
  const Node* first = code.node()->inputs[0];
  const Node* second = code.node()->inputs[1];
  if (first->form == Form::Tagged && second->form != Form::Tagged) std::swap(first, second);
  const ValueId value = code.value_of(first);
  if (first->form == Form::Tagged) {
    code.decide({Condition::Equal, value, code.value_of(second)}, outcomes);
  } else if (!second->is_number_constant() || (first->form == Form::Uint32 && second->number < 0)) {
    code.jump(outcomes.fails);
  } else if (first->form == Form::Float64) {
    code.decide({Condition::FloatEqual, value, code.f64(second->number)}, outcomes);
  } else {
    code.decide(code.compare(value, Condition::Equal, static_cast<int32_t>(second->number)), outcomes);
  }
}

Test is_truthy_number(Context& code, ValueId number) {
  return {Condition::FloatLess, code.f64(0), code.unary(Opcode::Absolute, number)};
}

// The false oddballs are all the references that lie at or below `false`.
void branch_if_truthy(Context& code, const Outcomes& outcomes) {
  const Node* source = code.node()->inputs[0];
  const ValueId value = code.input(0);
  if (source->form == Form::Float64) return code.decide(is_truthy_number(code, value), outcomes);
  if (source->is_integer() || source->is_only(types::smi))
    return code.decide(code.compare(value, Condition::NotEqual, 0), outcomes);
  if (source->is_only(types::unique))
    return code.decide(code.compare(value, Condition::Above, Value::boolean(false)), outcomes);

  const BlockId is_smi = code.new_block();
  const BlockId has_length = code.new_block();
  if (!source->is_only(types::string)) {
    if (source->may_be(types::smi)) code.jump_if(code.is_smi(value), is_smi, odds::unlikely);
    code.jump_if(code.compare(value, Condition::BelowOrEqual, Value::boolean(false)), outcomes.fails,
                 (1 - outcomes.probability) * odds::likely);
    const ValueId map = code.load_map(value);
    code.jump_if(code.compare(map, Condition::Above, BigInt::own_map), outcomes.holds, odds::likely);
    code.jump_if(code.equals(map, Symbol::own_map), outcomes.holds);
    code.jump_if(!code.equals(map, HeapNumber::own_map), has_length, odds::likely);
    code.decide(is_truthy_number(code, code.load_number(value)), outcomes);
  }
  code.fall_into(has_length);
  code.decide(!code.equals(code.load_count(value), Value::smi(0)), outcomes);
  code.start(is_smi);
  code.decide(!code.equals(value, Value::smi(0)), outcomes);
}

// For the branches whose last test can be left to the caller.
Test ask(Context& code, const Outcomes& outcomes) {
  const Node* node = code.node();
  switch (node->op) {
    case Op::BranchInt:
    case Op::BranchFloat: return {node->data<Condition>(), code.input(0), code.input(1)};
    case Op::BranchType:
      return code.ask_type(code.input(0), possible_types(node), node->data<TypeTest>(), outcomes);
    case Op::BranchSmi: return code.is_smi(code.input(0));
    case Op::BranchMaps: return ask_maps(code, outcomes);
    case Op::BranchDoubleHole: return is_double_hole(code);
    case Op::BranchThrew: return code.equals(code.input(0), Value::exception());
    case Op::BranchObjectType: {
      const ValueId value = code.input(0);
      if (code.input_may_be(0, types::smi)) code.fails_if(code.is_smi(value), outcomes);
      return code.has_type(code.load_map(value), node->data<internal::Type>());
    }
    default: I6_UNREACHABLE();
  }
}

void branch(Context& code) {
  const Node* node = code.node();
  const ir::Vector<ir::Block*>& successors = node->block->successors;
  if (const ir::Outcome known = predict(node); known != ir::Outcome::Unknown) {
    code.jump(code.destination_for(successors[known == ir::Outcome::Holds ? 0 : 1]));
    return;
  }
  const Outcomes outcomes{code.destination_for(successors[0]), code.destination_for(successors[1]),
                          probability_of_first(node->block)};
  switch (node->op) {
    case Op::BranchSame: branch_if_same(code, outcomes); break;
    case Op::BranchTruthy: branch_if_truthy(code, outcomes); break;
    case Op::BranchEqual:
    case Op::BranchEqualsName: branch_on_equality(code, outcomes); break;
    default: code.decide(ask(code, outcomes), outcomes);
  }
}

// Unlike `exact_int32`, this takes negative zero.
ValueId integer_equal_to(Context& code, ValueId number, Destination otherwise) {
  const ValueId integer = code.unary(Opcode::FloatToInteger, number, Type::I32);
  code.jump_if({Condition::FloatNotEqual, code.unary(Opcode::IntegerToFloat, integer, Type::F64), number},
               otherwise);
  return integer;
}

ValueId switched_integer(Context& code, Destination otherwise) {
  const Node* source = code.node()->inputs[0];
  const ValueId value = code.input(0);
  if (source->form == Form::Float64) return integer_equal_to(code, value, otherwise);
  if (source->form == Form::Uint32) code.jump_if(code.compare(value, Condition::Less, 0), otherwise);
  if (source->is_integer()) return value;
  if (source->is_only(types::smi)) return code.untag_smi(value);
  const BlockId is_boxed = code.new_block();
  const BlockId done = code.new_block({Type::I32});
  code.jump_if(!code.is_smi(value), is_boxed);
  code.jump(code.to(done, {code.untag_smi(value)}));
  code.start(is_boxed);
  code.jump_if(!code.has_map(value, HeapNumber::own_map), otherwise, odds::even);
  return code.fall_into(done, integer_equal_to(code, code.load_number(value), otherwise));
}

void select_successor(Context& code) {
  ir::Vector<Destination> destinations;
  for (const ir::Block* successor : code.node()->block->successors)
    destinations.push_back(code.block_or_beyond(successor));
  const ir::Vector<float> probabilities = probabilities_of_successors(code.node()->block);
  const ValueId integer = switched_integer(code, destinations.back());
  code.select_edge(code.binary(Opcode::Subtract, integer, code.node()->int_value()), destinations,
                   probabilities);
}

void leave(Context& code) {
  if (code.polls_on_return) code.check_stop();
  const Form form = code.node()->inputs[0]->form;
  if (form == Form::Tagged) {
    code.return_value(code.input(0));
    return;
  }
  const ValueId number = form == Form::Float64 ? code.input(0) : integer_to_double(code, code.input(0), form);
  code.store(code.isolate_field(offsetof(Isolate, unboxed_result)), number);
  code.return_value(code.tagged(unboxed_result));
}

}  // namespace

void lower_control(Context& code) {
  switch (code.node()->op) {
    case Op::Goto: code.jump(code.edge_from(code.node()->block)); break;
    case Op::Switch: select_successor(code); break;
    case Op::Return:
    case Op::ReturnUnboxed: leave(code); break;
    case Op::Deoptimize: code.jump(code.deoptimize()); break;
    case Op::Unreachable: code.trap(); break;
    default: branch(code);
  }
}

}  // namespace i6::internal::lowering
