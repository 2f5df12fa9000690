// The fields and variables that keep a number in a MutableBox of their own.
#include "optimizer/lowering/families.h"

namespace i6::internal::lowering {
namespace {

using ir::FieldAccess;

constexpr size_t contents_offset = offsetof(MutableDouble, value);
static_assert(contents_offset == offsetof(MutableInteger, value) && contents_offset == offsetof(HeapNumber, value));

Value copy_box(Isolate& isolate, Value box) { return copy_if_box(isolate, box); }

bool is_for_integer(const Context& code) {
  return code.node()->data<FieldAccess>().representation == Representation::Int32;
}

Value map_of_box(const Context& code) {
  return is_for_integer(code) ? MutableInteger::own_map : MutableDouble::own_map;
}

ValueId load_contents(Context& code, ValueId box) {
  return code.load(machine_type(code.node()->form), code.field(box, contents_offset));
}

// `cell` is no Smi.
Test is_box(Context& code, ValueId cell) {
  constexpr auto first = static_cast<int32_t>(MutableDouble::own_map.bits());
  constexpr auto last = static_cast<int32_t>(MutableInteger::own_map.bits());
  return code.compare(code.binary(Opcode::Subtract, code.load_map(cell), first), Condition::BelowOrEqual, last - first);
}

// The field holds a Smi or its own box.
ValueId load_boxed_field(Context& code) {
  const BlockId is_smi = code.new_block();
  const BlockId done = code.new_block({machine_type(code.node()->form)});
  const ValueId box = code.load(Type::Tagged, accessed_field(code));
  code.jump_if(code.is_smi(box), is_smi, is_for_integer(code) ? odds::unlikely : odds::rare);
  code.jump(code.to(done, {load_contents(code, box)}));
  code.start(is_smi);
  const ValueId integer = code.untag_smi(box);
  return code.fall_into(done, is_for_integer(code) ? integer : integer_to_double(code, integer, Form::Int32));
}

// Only optimized code gives a variable a box. Where other code stores to it, it holds a plain number.
ValueId load_variable(Context& code) {
  const ValueId stored = code.load(Type::Tagged, accessed_field(code));
  if (code.node()->form == Form::Tagged) return copy_if_box(code, stored);
  const BlockId is_smi = code.new_block();
  const BlockId is_other = code.new_block();
  const BlockId done = code.new_block({machine_type(code.node()->form)});
  const auto finish_with_double = [&](ValueId number) {
    code.jump(code.to(done, {is_for_integer(code) ? code.exact_int32(number, code.deoptimize()) : number}));
  };
  code.jump_if(code.is_smi(stored), is_smi, odds::unlikely);
  code.jump_if(!code.has_map(stored, map_of_box(code)), is_other, odds::unlikely);
  code.jump(code.to(done, {load_contents(code, stored)}));

  code.start(is_smi);
  const ValueId integer = code.untag_smi(stored);
  code.jump(code.to(done, {is_for_integer(code) ? integer : integer_to_double(code, integer, Form::Int32)}));

  code.start(is_other);
  const BlockId has_integer_box = code.new_block();
  if (!is_for_integer(code)) code.jump_if(code.has_map(stored, MutableInteger::own_map), has_integer_box);
  code.jump_if(!code.has_map(stored, HeapNumber::own_map), code.deoptimize());
  finish_with_double(code.load_number(stored));
  code.start(has_integer_box);
  if (code.is_reachable())
    finish_with_double(integer_to_double(code, code.load(Type::I32, code.field(stored, contents_offset)), Form::Int32));
  return code.start_with_value(done);
}

void store_new_box(Context& code) {
  const ValueId box = code.allocate_box(code.input(1), map_of_box(code));
  const Address place = accessed_field(code);
  code.store(place, box);
  code.record_write(place);
}

void store_in_box(Context& code) {
  if (code.node()->data<FieldAccess>().mode.kind != ir::StoreKind::Overwrites) {
    store_new_box(code);
    return;
  }
  const BlockId has_no_box = code.new_block();
  const BlockId done = code.new_block();
  const ValueId box = code.load(Type::Tagged, accessed_field(code));
  code.jump_if(code.is_smi(box), has_no_box);
  if (code.node()->op == Op::StoreVariable) code.jump_if(!code.has_map(box, map_of_box(code)), has_no_box);
  code.store(code.field(box, contents_offset), code.input(1));
  code.jump(done);
  code.start(has_no_box);
  store_new_box(code);
  code.fall_into(done);
}

void store_reserved_box(Context& code) {
  const ValueId holder = code.input(0);
  const uint16_t distance = code.node()->data<FieldAccess>().distance;
  code.store(code.field(holder, distance), code.tagged(map_of_box(code)));
  code.store(code.field(holder, distance + contents_offset), code.input(1));
  code.store(accessed_field(code), code.binary(Opcode::Add, holder, distance, Type::Tagged));
}

void check_not_box(Context& code) {
  const BlockId done = code.new_block();
  code.jump_if(code.is_smi(code.input(0)), done, odds::even);
  code.jump_if(is_box(code, code.input(0)), code.deoptimize());
  code.fall_into(done);
}

}  // namespace

ValueId copy_if_box(Context& code, ValueId stored) {
  const BlockId done = code.new_block({Type::Tagged});
  code.jump_if(code.is_smi(stored), code.to(done, {stored}), odds::even);
  code.jump_if(!is_box(code, stored), code.to(done, {stored}), odds::usual);
  return code.fall_into(done, code.call_slow_path(guarded<copy_box>, {stored}));
}

ValueId lower_box_access(Context& code) {
  switch (code.node()->op) {
    case Op::LoadBoxedField: return load_boxed_field(code);
    case Op::LoadVariable: return load_variable(code);
    case Op::StoreBoxedField:
    case Op::StoreVariable: store_in_box(code); break;
    case Op::StoreBoxAfter: store_reserved_box(code); break;
    case Op::CheckNotBox: check_not_box(code); break;
    default: I6_UNREACHABLE();
  }
  return no_value;
}

}  // namespace i6::internal::lowering
