// Between tagged values, integers and doubles.
#include "runtime/operations/conversions.h"
#include "optimizer/ir/folding.h"
#include "optimizer/lowering/families.h"

namespace i6::internal::lowering {
namespace {

using ir::Accepts;

int32_t truncate_huge(Isolate& /*isolate*/, uint32_t low, uint32_t high) {
  return wrap_to_int32(std::bit_cast<double>(low | (uint64_t{high} << 32)));
}

// The input is tagged, and no Smi.
ValueId unbox(Context& code) {
  const ValueId value = code.input(0);
  const bool can_fail = ir::can_fail(code.node());
  if (code.node()->data<Accepts>() != Accepts::NumberOrOddball) {
    if (can_fail) code.jump_if(!code.has_map(value, HeapNumber::own_map), code.deoptimize());
    return code.load_number(value);
  }
  const BlockId is_oddball = code.new_block();
  const BlockId done = code.new_block({Type::F64});
  code.jump_if(!code.has_map(value, HeapNumber::own_map), is_oddball, odds::even);
  code.jump(code.to(done, {code.load_number(value)}));
  code.start(is_oddball);
  code.jump_if(code.equals(value, Value::undefined()), code.to(done, {code.f64(NAN)}), odds::even);
  code.jump_if(code.equals(value, Value::boolean(true)), code.to(done, {code.f64(1)}), odds::even);
  if (can_fail) {
    code.jump_if(code.equals(value, Value::boolean(false)), code.to(done, {code.f64(0)}), odds::even);
    code.jump_if(!code.equals(value, Value::null()), code.deoptimize());
  }
  return code.fall_into(done, code.f64(0));
}

ValueId truncate_double(Context& code, ValueId number) {
  const BlockId is_huge = code.new_block();
  const BlockId done = code.new_block({Type::I32});
  const ValueId wide = code.unary(Opcode::FloatToInteger, number, Type::I64);
  code.jump_if({Condition::Saturated, wide}, is_huge);
  code.jump(code.to(done, {code.extend(Type::I32, Access::Whole, wide)}));
  code.start(is_huge);
  const ValueId bits = code.unary(Opcode::Reinterpret, number, Type::I64);
  const ValueId low = code.extend(Type::I32, Access::Whole, bits);
  const ValueId high =
      code.extend(Type::I32, Access::Whole, code.binary(Opcode::ShiftRightUnsigned, bits, 32));
  return code.fall_into(done, code.call_slow_path(guarded<truncate_huge>, {low, high}));
}

ValueId double_to_int32(Context& code, ValueId number) {
  return code.node()->op == Op::Truncate ? truncate_double(code, number)
                                         : code.exact_int32(number, code.deoptimize());
}

ValueId to_int32(Context& code) {
  const Node* source = code.node()->inputs[0];
  const ValueId value = code.input(0);
  const bool can_fail = ir::can_fail(code.node());
  if (source->form == Form::Float64) return double_to_int32(code, value);
  if (source->is_integer()) {
    if (can_fail) code.jump_if(code.compare(value, Condition::Less, 0), code.deoptimize());
    return value;
  }
  if (code.node()->data<Accepts>() == Accepts::Smi || source->is_only(types::smi)) {
    if (can_fail) code.jump_if(!code.is_smi(value), code.deoptimize());
    return code.untag_smi(value);
  }
  const BlockId is_boxed = code.new_block();
  const BlockId done = code.new_block({Type::I32});
  code.jump_if(!code.is_smi(value), is_boxed, odds::unlikely);
  code.jump(code.to(done, {code.untag_smi(value)}));
  code.start(is_boxed);
  return code.fall_into(done, double_to_int32(code, unbox(code)));
}

ValueId to_float64(Context& code) {
  const Node* source = code.node()->inputs[0];
  const ValueId value = code.input(0);
  if (source->form == Form::Float64) return value;
  if (source->is_integer()) return integer_to_double(code, value, source->form);
  if (!source->may_be(types::smi)) return unbox(code);
  constexpr float smi_probability = 0.3F;
  const BlockId is_smi = code.new_block();
  const BlockId done = code.new_block({Type::F64});
  code.jump_if(code.is_smi(value), is_smi, smi_probability);
  code.jump(code.to(done, {unbox(code)}));
  code.start(is_smi);
  return code.fall_into(done, integer_to_double(code, code.untag_smi(value), Form::Int32));
}

// Ends the block.
void try_tagging(Context& code, ValueId integer, Form form, BlockId done, BlockId otherwise) {
  if (form == Form::Uint32) {
    const Destination fits = code.to(done, {code.tag_smi(integer)});
    code.branch(code.compare(integer, Condition::Above, Value::smi_max), otherwise, fits, odds::unlikely);
    return;
  }
  const ValueId smi = code.binary(Opcode::AddWithOverflow, integer, integer, Type::Tagged);
  code.branch({Condition::Overflowed, smi}, otherwise, code.to(done, {smi}), odds::rare);
}

ValueId to_tagged(Context& code) {
  const Node* source = code.node()->inputs[0];
  const ValueId value = code.input(0);
  if (source->form == Form::Tagged) return value;
  if (source->is_integer() && source->range.is_within(ir::smi_range)) return code.tag_smi(value);
  const BlockId needs_box = code.new_block();
  const BlockId done = code.new_block({Type::Tagged});
  const ValueId integer = source->is_integer() ? value : code.exact_int32(value, needs_box);
  try_tagging(code, integer, source->form, done, needs_box);
  code.start(needs_box);
  const ValueId number = source->is_integer() ? integer_to_double(code, value, source->form) : value;
  return code.fall_into(done, code.allocate_box(number, HeapNumber::own_map));
}

ValueId to_smi(Context& code) {
  const Form form = code.node()->inputs[0]->form;
  ValueId value = code.input(0);
  const bool can_fail = ir::can_fail(code.node());
  if (form == Form::Tagged) {
    if (can_fail) code.jump_if(!code.is_smi(value), code.deoptimize());
    return value;
  }
  if (!can_fail) return code.tag_smi(value);
  if (form == Form::Uint32) {
    code.jump_if(code.compare(value, Condition::Above, Value::smi_max), code.deoptimize());
    return code.tag_smi(value);
  }
  if (form == Form::Float64) value = code.exact_int32(value, code.deoptimize());
  return code.checked(Opcode::CheckedAdd, value, value, code.deoptimize(), Type::Tagged);
}

}  // namespace

ValueId integer_to_double(Context& code, ValueId integer, Form form) {
  if (form == Form::Uint32) integer = code.extend(Type::I64, Access::Unsigned32, integer);
  return code.unary(Opcode::IntegerToFloat, integer, Type::F64);
}

ValueId number_to_double(Context& code, ValueId value) {
  const BlockId is_smi = code.new_block();
  const BlockId done = code.new_block({Type::F64});
  code.jump_if(code.is_smi(value), is_smi, odds::even);
  code.jump_if(!code.has_map(value, HeapNumber::own_map), code.deoptimize());
  code.jump(code.to(done, {code.load_number(value)}));
  code.start(is_smi);
  return code.fall_into(done, integer_to_double(code, code.untag_smi(value), Form::Int32));
}

ValueId lower_conversion(Context& code) {
  switch (code.node()->op) {
    case Op::ToInt32:
    case Op::Truncate: return to_int32(code);
    case Op::ToFloat64: return to_float64(code);
    case Op::ToSmi: return to_smi(code);
    case Op::ToTagged: return to_tagged(code);
    default: I6_UNREACHABLE();
  }
}

}  // namespace i6::internal::lowering
