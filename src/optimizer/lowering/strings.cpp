// Characters, interning, and strict equality, which is mostly about strings.
#include "optimizer/lowering/families.h"
#include "runtime/operations/conversions.h"

namespace i6::internal::lowering {
namespace {

constexpr int32_t no_unit = -1;

int32_t flatten_and_load(Isolate& isolate, Value rope, uint32_t index) {
  auto* string = rope.as<String>(isolate);
  return string->try_flatten() ? string->text()[index] : no_unit;
}

// Without memory for that, it stays as it is.
Value intern(Isolate& isolate, Value value) {
  auto* string = value.as<String>(isolate);
  const String* interned = string->try_flatten() ? string->intern_or_null() : nullptr;
  return interned != nullptr ? interned : value;
}

Value wide_character(Isolate& isolate, uint32_t unit) {
  return String::from_unit(isolate, static_cast<char16_t>(unit));
}

uint32_t compare_strictly(Isolate& isolate, Value left, Value right) {
  return is_strictly_equal(isolate, left, right) ? 1 : 0;
}

// As String::is_latin1.
Test is_latin1_map(Context& code, ValueId map) {
  constexpr bool has_bit = (static_map(StaticMap::FlatLatin1).bits() & word_size) != 0;
  return {has_bit ? Condition::ShareBits : Condition::ShareNoBits, map, code.i32(word_size)};
}

ValueId load_unit(Context& code, ValueId flat, ValueId index, Access width) {
  const ValueId distance = width == Access::Unsigned8 ? index : code.binary(Opcode::ShiftLeft, index, 1);
  return code.load(Type::I32, code.field(code.binary(Opcode::Add, flat, distance), sizeof(String)), width);
}

// Ends the block.
void deliver_unit(Context& code, ValueId flat, ValueId map, ValueId index, BlockId done) {
  const BlockId is_wide = code.new_block();
  code.jump_if(!is_latin1_map(code, map), is_wide, odds::unlikely);
  code.jump(code.to(done, {load_unit(code, flat, index, Access::Unsigned8)}));
  code.start(is_wide);
  code.jump(code.to(done, {load_unit(code, flat, index, Access::Unsigned16)}));
}

ValueId load_character(Context& code) {
  const ValueId string = code.input(0);
  const ValueId index = code.input(1);
  const BlockId is_not_flat = code.new_block();
  const BlockId is_rope = code.new_block();
  const BlockId done = code.new_block({Type::I32});
  const ValueId map = code.load_map(string);
  code.jump_if(code.compare(map, Condition::Above, static_map(StaticMap::FlatUtf16)), is_not_flat,
               odds::unlikely);
  deliver_unit(code, string, map, index, done);

  code.start(is_not_flat);
  code.jump_if(code.compare(map, Condition::Above, static_map(StaticMap::SliceUtf16)), is_rope);
  const ValueId start = code.untag_smi(code.load_field(string, offsetof(Slice, start)));
  const ValueId parent = code.load_field(string, offsetof(Slice, parent));
  deliver_unit(code, parent, code.load_map(parent), code.binary(Opcode::Add, start, index), done);

  code.start(is_rope);
  const ValueId unit = code.call_slow_path(guarded<flatten_and_load>, {string, index});
  code.jump_if(code.compare(unit, Condition::Equal, no_unit), code.deoptimize());
  return code.fall_into(done, unit);
}

ValueId character_to_string(Context& code) {
  const ValueId unit = code.input(0);
  const BlockId is_wide = code.new_block();
  const BlockId done = code.new_block({Type::Tagged});
  if (code.node()->inputs[0]->range.high > UINT8_MAX)
    code.jump_if(code.compare(unit, Condition::Above, UINT8_MAX), is_wide);
  const ValueId distance = code.binary(Opcode::Multiply, unit, statics::character_size);
  code.jump(
      code.to(done, {code.binary(Opcode::Add, distance, code.tagged(single_character(0)), Type::Tagged)}));
  code.start(is_wide);
  return code.fall_into(done, code.call_slow_path(guarded<wide_character>, {unit}));
}

ValueId to_name(Context& code) {
  const ValueId value = code.input(0);
  const BlockId done = code.new_block({Type::Tagged});
  code.jump_if(code.is_smi(value), code.deoptimize());
  code.jump_if(!code.is_uninterned_string_map(code.load_map(value)), code.to(done, {value}), odds::likely);
  return code.fall_into(done, code.call_slow_path(guarded<intern>, {value}));
}

ValueId intern_if_listed(Context& code) {
  const auto wanted = code.node()->data<ir::InternedLengths>();
  const ValueId value = code.input(0);
  const BlockId done = code.new_block({Type::Tagged});
  const Destination unchanged = code.to(done, {value});
  if (code.input_may_be(0, types::smi)) code.jump_if(code.is_smi(value), unchanged);
  code.jump_if(!code.is_uninterned_string_map(code.load_map(value)), unchanged,
               wanted.work == ir::InternedLengths::Work::Often ? odds::unlikely : odds::usual);
  const ValueId twin = code.load_field(value, offsetof(String, hash_or_twin));
  code.jump_if(!code.is_smi(twin), code.to(done, {twin}), odds::likely);

  const ValueId length = code.untag_smi(code.load_count(value));
  code.jump_if(code.compare(length, Condition::AboveOrEqual, std::numeric_limits<uint32_t>::digits),
               unchanged);
  const ValueId lengths =
      code.binary(Opcode::ShiftRightUnsigned, code.constant(Type::I32, wanted.lengths), length);
  code.jump_if({Condition::ShareNoBits, lengths, code.i32(1)}, unchanged, odds::even);
  return code.fall_into(done, code.call_slow_path(guarded<intern>, {value}));
}

// They are strings, and not the same cell.
void compare_contents(Context& code, ValueId left, ValueId right, const Outcomes& outcomes) {
  const ValueId length = code.load_count(left);
  code.jump_if({Condition::NotEqual, length, code.load_count(right)}, outcomes.fails, odds::even);
  code.check_stop();
  const ValueId answer = code.call_lookup(code.target.routines.compare_strings, left, right, Type::I32);
  code.decide(code.compare(answer, Condition::NotEqual, 0), outcomes);
}

void compare_with_name(Context& code, const Outcomes& outcomes) {
  const ValueId value = code.input(0);
  const ValueId name = code.input(1);
  code.jump_if({Condition::Equal, value, name}, outcomes.holds, outcomes.probability);
  if (code.input_may_be(0, types::smi)) code.jump_if(code.is_smi(value), outcomes.fails);
  code.jump_if(!code.is_uninterned_string_map(code.load_map(value)), outcomes.fails, odds::likely);
  const ValueId twin = code.load_field(value, offsetof(String, hash_or_twin));
  code.holds_if({Condition::Equal, twin, name}, outcomes);
  code.jump_if(!code.is_smi(twin), outcomes.fails, odds::even);
  compare_contents(code, value, name, outcomes);
}

// The bits decide, unless one side is a boxed number, a BigInt, or a string that is not interned.
void compare_any(Context& code, const Outcomes& outcomes) {
  const ValueId left = code.input(0);
  const ValueId right = code.input(1);
  const BlockId left_is_smi = code.new_block();
  const BlockId left_is_other = code.new_block();
  const BlockId by_bits = code.new_block();
  const BlockId general = code.new_block();
  const auto fail_for_smi_on_right = [&] {
    if (code.input_may_be(1, types::smi)) code.jump_if(code.is_smi(right), outcomes.fails);
  };
  if (code.input_may_be(0, types::smi)) code.jump_if(code.is_smi(left), left_is_smi, odds::unlikely);
  const ValueId map = code.load_map(left);
  if (!code.node()->inputs[0]->is_only(types::string)) {
    code.jump_if(code.compare(map, Condition::Above, BigInt::own_map), by_bits, odds::even);
    code.jump_if(!code.is_string_map(map), left_is_other, odds::unlikely);
  }
  code.jump_if({Condition::Equal, left, right}, outcomes.holds, outcomes.probability);
  fail_for_smi_on_right();
  const ValueId other_map = code.load_map(right);
  const ValueId later_map = code.select({Condition::Above, map, other_map}, map, other_map);
  code.jump_if(code.is_interned_map(later_map), outcomes.fails, odds::even);
  code.jump_if(!code.is_string_map(other_map), outcomes.fails, odds::unlikely);
  compare_contents(code, left, right, outcomes);

  code.start(left_is_smi);
  code.jump_if(code.is_smi(right), by_bits, odds::likely);
  code.branch(code.has_map(right, HeapNumber::own_map), general, outcomes.fails, odds::unlikely);
  code.start(left_is_other);
  code.branch(code.equals(map, Symbol::own_map), by_bits, general);
  code.start(general);
  code.decide(
      code.compare(code.call_slow_path(guarded<compare_strictly>, {left, right}), Condition::NotEqual, 0),
      outcomes);
  code.start(by_bits);
  code.decide({Condition::Equal, left, right}, outcomes);
}

}  // namespace

void branch_on_equality(Context& code, const Outcomes& outcomes) {
  if (code.node()->op == Op::BranchEqualsName) {
    compare_with_name(code, outcomes);
  } else {
    compare_any(code, outcomes);
  }
}

ValueId lower_string_operation(Context& code) {
  switch (code.node()->op) {
    case Op::ToName: return to_name(code);
    case Op::LoadCharacter: return load_character(code);
    case Op::CharacterToString: return character_to_string(code);
    case Op::Intern: return intern_if_listed(code);
    default: I6_UNREACHABLE();
  }
}

}  // namespace i6::internal::lowering
