#include "codegen/value_assembler.h"

#include "ic/data_cache.h"
#include "runtime/errors/errors.h"

namespace i6::internal {

using namespace registers;  // NOLINT(google-build-using-namespace)

namespace {

constexpr int32_t number_offset = I6_OFFSET(HeapNumber, value);

Completion<Value> overflow_stack(Isolate& isolate) { return throw_stack_overflow(isolate); }

}  // namespace

Address ValueAssembler::fixed_address(uint32_t cage_offset) {
  if (cage_offset < INT32_MAX - cage::block_size) return isolate_field(static_cast<int32_t>(cage_offset));
  move(second_scratch, cage_offset);
  return {registers::cage, 0, second_scratch};
}

void ValueAssembler::jump_if_not_object(Register value, Label label) {
  jump_if_smi(value, label);
  branch(map_field(value), Condition::BelowOrEqual, static_map(StaticMap::Count), label);
}

void ValueAssembler::jump_if_not_string(Register value, Label label) {
  jump_if_smi(value, label);
  branch(map_field(value), Condition::Above, static_map(StaticMap::RopeUtf16), label);
}

void ValueAssembler::branch_on_map_flag(Register cell, Map::Flag flag, Condition condition, Label label) {
  move(scratch, map_field(cell));
  const int32_t byte = flag > 0xff ? 1 : 0;
  branch(field(scratch, I6_OFFSET(Map, flags) + byte), condition, flag >> (8 * byte), label, Width::Byte);
}

void ValueAssembler::jump_if_type(Register value, TypeTest type_test, bool sense, Label label) {
  const Label done = new_label();
  const Label yes = sense ? label : done;
  const Label no = sense ? done : label;
  const Value undetectable = Value::at_offset(undetectable_offset);
  const auto decide = [&](Operand left, Condition condition, Value right) {
    branch(left, sense ? condition : negated(condition), right, label);
  };
  const auto decide_between = [&](Value first, Value second) {
    branch(value, Condition::Equal, first, yes);
    decide(value, Condition::Equal, second);
  };
  const auto decide_by_map = [&](Condition condition, Value map) {
    jump_if_smi(value, type_test == TypeTest::Number ? yes : no);
    decide(map_field(value), condition, map);
  };
  switch (type_test) {
    case TypeTest::Undefined: decide_between(Value::undefined(), undetectable); break;
    case TypeTest::Boolean: decide_between(Value::boolean(true), Value::boolean(false)); break;
    case TypeTest::IsNullish: decide_between(Value::undefined(), Value::null()); break;
    case TypeTest::Number: decide_by_map(Condition::Equal, HeapNumber::own_map); break;
    case TypeTest::BigInt: decide_by_map(Condition::Equal, BigInt::own_map); break;
    case TypeTest::Symbol: decide_by_map(Condition::Equal, Symbol::own_map); break;
    case TypeTest::String: decide_by_map(Condition::BelowOrEqual, static_map(StaticMap::RopeUtf16)); break;
    case TypeTest::IsReceiver: decide_by_map(Condition::Above, static_map(StaticMap::Count)); break;
    case TypeTest::IsLooselyNull:
      jump_if_smi(value, no);
      decide(value, Condition::BelowOrEqual, Value::null());
      break;
    case TypeTest::Object:
      branch(value, Condition::Equal, Value::null(), yes);
      jump_if_not_object(value, no);
      branch_on_map_flag(value, Map::IsCallable, sense ? Condition::ShareNoBits : Condition::ShareBits,
                         label);
      break;
    case TypeTest::Function:
      jump_if_smi(value, no);
      branch(value, Condition::Equal, undetectable, no);
      branch_on_map_flag(value, Map::IsCallable, sense ? Condition::ShareBits : Condition::ShareNoBits,
                         label);
      break;
  }
  bind(done);
}

void ValueAssembler::record_write(Address written) {
  I6_ASSERT(written.base == registers::cage);
  if (written.index == no_register) {
    move(isolate_field(cage::cards_offset + (written.offset >> cage::card_shift)), 1, Width::Byte);
    return;
  }
  load_address(scratch, {written.index, written.offset}, Width::Word);
  shift(Shift::RightUnsigned, scratch, scratch, cage::card_shift);
  move(Address{registers::cage, cage::cards_offset, scratch}, 1, Width::Byte);
}

void ValueAssembler::store_with_barrier(Address target, Register value) {
  const Label done = new_label();
  move(target, value);
  jump_if_smi(value, done);
  record_write(target);
  bind(done);
}

void ValueAssembler::allocate(Register target, Operand size, Label if_full) {
  constexpr Address top = isolate_field(I6_OFFSET(Isolate, top));
  constexpr Address end = isolate_field(I6_OFFSET(Isolate, end));
  move(target, top);
  load_address(scratch,
               size.is_immediate() ? Address{target, size.immediate()} : Address{target, 0, size.reg()},
               Width::Word);
  branch(scratch, Condition::Above, end, if_full);
  move(top, scratch);
  add(target, Value::reference_tag);
}

void ValueAssembler::initialize_object(Register object, Operand map) {
  move(map_field(object), map);
  move(field(object, I6_OFFSET(JSObject, properties)), empty_array);
  move(field(object, I6_OFFSET(JSObject, elements)), empty_array);
}

void ValueAssembler::load_number(Register target, Register value, Label if_not_number) {
  const Label is_boxed = new_label();
  const Label done = new_label();
  jump_if_not_smi(value, is_boxed);
  untag_smi(scratch, value);
  integer_to_double(target, scratch);
  jump(done);
  bind(is_boxed);
  branch(map_field(value), Condition::NotEqual, HeapNumber::own_map, if_not_number);
  load_double(target, field(value, number_offset));
  bind(done);
}

// Comparing bits rules out NaN and negative zero in the same step.
void ValueAssembler::double_to_exact_int32(Register target, Register source, Label if_inexact) {
  I6_ASSERT(source != float_scratch && target != scratch && target != second_scratch);
  double_to_int32(target, source);
  integer_to_double(float_scratch, target);
  move_double_to_bits(scratch, float_scratch);
  move_double_to_bits(second_scratch, source);
  branch(scratch, Condition::NotEqual, second_scratch, if_inexact, Width::Pointer);
}

void ValueAssembler::allocate_number(Register target, Register source, Value map, Label if_full) {
  allocate(target, statics::number_size, if_full);
  move(map_field(target), map);
  store_double(field(target, number_offset), source);
}

void ValueAssembler::load_from_box(Register target, Register cell, Label otherwise) {
  const Label is_double = new_label();
  const Label done = new_label();
  branch(map_field(cell), Condition::Equal, MutableDouble::own_map, is_double);
  branch(map_field(cell), Condition::NotEqual, MutableInteger::own_map, otherwise);
  move(scratch, field(cell, I6_OFFSET(MutableInteger, value)));
  integer_to_double(target, scratch);
  jump(done);
  bind(is_double);
  load_double(target, field(cell, I6_OFFSET(MutableDouble, value)));
  bind(done);
}

void ValueAssembler::box_double(Register target, Register source, Label if_full) {
  const Label needs_box = new_label();
  const Label done = new_label();
  double_to_exact_int32(target, source, needs_box);
  add_and_branch(target, target, Outcome::NoOverflow, done);
  bind(needs_box);
  allocate_number(target, source, HeapNumber::own_map, if_full);
  bind(done);
}

void ValueAssembler::box_integer(Register target, Register source, Signedness signedness, Label if_full) {
  const Label done = new_label();
  if (signedness == Signedness::Signed) {
    move(target, source);
    add_and_branch(target, target, Outcome::NoOverflow, done);
  } else {
    load_address(target, {source, 0, source}, Width::Word);
    branch(source, Condition::BelowOrEqual, Value::smi_max, done);
  }
  integer_to_double(float_scratch, source, signedness == Signedness::Signed ? Width::Word : Width::Pointer);
  allocate_number(target, float_scratch, HeapNumber::own_map, if_full);
  bind(done);
}

void ValueAssembler::canonicalize_nan(Register number) {
  const Label done = new_label();
  branch_on_doubles(number, Condition::Ordered, number, done);
  move_double_constant(number, NAN);
  bind(done);
}

void ValueAssembler::load_typed_integer(Register target, Operand element, ElementsKind kind) {
  const bool is_signed = kind == ElementsKind::Int8 || kind == ElementsKind::Int16;
  extend(target, element, static_cast<Width>(element_size(kind) * 8),
         is_signed ? Signedness::Signed : Signedness::Unsigned);
}

void ValueAssembler::clamp_to_byte(Register target, Register source) {
  move(target, source);
  move_if(target, Condition::Less, 0, target, 0);
  move_if(target, Condition::Greater, 0xff, target, 0xff);
}

void ValueAssembler::load_character(Register target, Register string, Register index, Label if_rope,
                                    Label if_wide) {
  const Label is_flat = new_label();
  move(scratch, string);
  move(second_scratch, index);
  branch(map_field(scratch), Condition::BelowOrEqual, static_map(StaticMap::FlatUtf16), is_flat);
  branch(map_field(scratch), Condition::Above, static_map(StaticMap::SliceUtf16), if_rope);
  untag_smi(second_scratch, field(string, I6_OFFSET(Slice, start)));
  add(second_scratch, index);
  move(scratch, field(string, I6_OFFSET(Slice, parent)));
  bind(is_flat);
  const bool latin1_has_bit =
      (static_map(StaticMap::FlatLatin1).bits() & word_size) != 0;  // See String::is_latin1.
  branch(map_field(scratch), latin1_has_bit ? Condition::ShareNoBits : Condition::ShareBits, word_size,
         if_wide);
  add(scratch, second_scratch);
  extend(target, field(scratch, sizeof(String)), Width::Byte, Signedness::Unsigned);
}

void ValueAssembler::load_wide_character(Register target) {
  load_address(scratch, {scratch, 0, second_scratch, 1}, Width::Word);
  extend(target, field(scratch, sizeof(String)), Width::Half, Signedness::Unsigned);
}

// Doubling a link, which is a Smi, gives its byte offset.
Address ValueAssembler::find_in_dictionary(Register object, Register name, Register holder, Label if_absent) {
  constexpr int32_t items = FixedArray::header_size;
  const Register table = second_scratch;
  const Register link = scratch;
  const Label found = new_label();
  move(table, field(object, I6_OFFSET(JSObject, properties)));
  move(link, field(table, I6_OFFSET(Dictionary, capacity_word)));
  subtract(link, Value::smi(1));
  apply(Arithmetic::And, link, field(name, I6_OFFSET(String, hash_or_twin)));
  load_address(holder, {table, 0, link, 1}, Width::Word);
  move(link, field(holder, items + (Dictionary::header_words * word_size)));
  const Label probe = here();
  branch(link, Condition::Equal, 0, if_absent);
  load_address(holder, {table, items, link, 1}, Width::Word);
  branch(name, Condition::Equal, field(holder, 0), found);
  move(link, field(holder, (Dictionary::entry_words - 1) * word_size));
  jump(probe);
  bind(found);
  return field(holder, 0);
}

void ValueAssembler::locate_data_entry(Register target, Register map, Operand name) {
  if (name.is_immediate()) {
    load_address(target, {map, static_cast<int32_t>(data_cache::hash(Value::from_bits(name.immediate())))},
                 Width::Word);
  } else {
    multiply(target, name, data_cache::multiplier);
    shift(Shift::RightUnsigned, target, target, data_cache::shift);
    add(target, map);
  }
  apply(Arithmetic::And, target, data_cache::position_mask);
}

void ValueAssembler::load_cached_field(Register target, Register object, Register map, Operand name,
                                       Label otherwise) {
  const Address entry{registers::cage, data_cache::table_offset, scratch};
  locate_data_entry(scratch, map, name);
  branch(entry + I6_OFFSET(data_cache::Entry, map), Condition::NotEqual, map, otherwise);
  branch(entry + I6_OFFSET(data_cache::Entry, tag), Condition::NotEqual, name, otherwise);
  move(scratch, entry + I6_OFFSET(data_cache::Entry, place));
  add(scratch, object);
  move(target, field(scratch, 0));
}

void ValueAssembler::walk_prototype_chain(Register value, Operand prototype, Label if_absent,
                                          Label if_proxy) {
  jump_if_smi(value, if_absent);
  move(scratch, value);
  const Label next = here();
  move(scratch, map_field(scratch));
  branch(field(scratch, I6_OFFSET(Map, type)), Condition::Equal, static_cast<int32_t>(Type::Proxy), if_proxy,
         Width::Byte);
  // The map of a primitive has no prototype.
  move(scratch, field(scratch, I6_OFFSET(Map, prototype)));
  branch(scratch, Condition::Equal, 0, if_absent);
  branch(scratch, Condition::NotEqual, prototype, next);
}

void ValueAssembler::leave_generated_code() {
  move_pointer(top_frame_field, frame);
  move_pointer(c_arguments[0], registers::cage);
}

void ValueAssembler::clear_c_preserved() {
  constexpr RegisterSet stale = c_preserved & allocated_integers;
  for (const Register reg : stale) clear(reg);
}

void ValueAssembler::load_c_function(Operand anchored) {
  constexpr Address anchor = isolate_field(I6_OFFSET(Isolate, anchor));
  if (anchored.is_immediate()) {
    move_pointer(c_target, anchor);
    add(c_target, anchored, Width::Pointer);
  } else {
    extend(c_target, anchored, Width::Word, Signedness::Signed);
    add(c_target, anchor, Width::Pointer);
  }
}

void ValueAssembler::load_entry(Register target, Address entry) {
  extend(target, entry, Width::Word, Signedness::Signed);
  add(target, registers::cage, Width::Pointer);
}

void ValueAssembler::call_callee() {
  move(result, field(callee, I6_OFFSET(JSCallable, shared)));
  load_entry(result, field(result, I6_OFFSET(SharedFunction, entry)));
  call(result);
}

void ValueAssembler::check_room_for_frame(uint32_t size) {
  constexpr uint32_t always_fits = 16 * 1024;
  if (size <= always_fits) return;
  const Label has_room = new_label();
  load_address(scratch, {stack, -static_cast<int32_t>(size)});
  branch(scratch, Condition::AboveOrEqual, isolate_field(I6_OFFSET(Isolate, poll.stack_limit)), has_room,
         Width::Pointer);
  tail_call_runtime(overflow_stack);
  bind(has_room);
}

void ValueAssembler::enter_function(uint32_t size, bool keeps_arguments) {
  enter_frame(size);
  move(frame_field(I6_OFFSET(FrameHeader, function)), callee);
  move(frame_field(I6_OFFSET(FrameHeader, new_target)), new_target);
  if (!keeps_arguments) return;
  move_pointer(frame_field(I6_OFFSET(FrameHeader, values)), values);
  move(frame_field(I6_OFFSET(FrameHeader, argument_count)), argument_count);
}

}  // namespace i6::internal
