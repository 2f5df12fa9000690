#include "optimizer/lowering/cell_builder.h"

namespace i6::internal::lowering {
namespace {

constexpr auto tag = static_cast<int32_t>(Value::reference_tag);
// The share of an outcome that each test before the last is taken to decide.
constexpr float early_share = 0.2F;

}  // namespace

Address CellBuilder::field(ValueId cell, size_t offset, mir::Region region) {
  const int32_t distance = static_cast<int32_t>(offset) - tag;
  if (type_of(cell) == Type::TaggedAddress) return {.base = cell, .offset = distance, .region = region};
  return {.base = base_pointer(), .offset = distance, .index = cell, .region = region};
}

Address CellBuilder::item(ValueId cell, ValueId index, uint8_t shift, mir::Region region) {
  const ValueId start = type_of(cell) == Type::TaggedAddress ? cell : decompress(cell);
  return {start, static_cast<int32_t>(FixedArray::header_size) - tag, index, shift, region};
}

void CellBuilder::record_write(Address place) {
  ValueId offset = place.index;
  if (place.base != base_pointer()) {
    offset = place.base;
    if (place.index != mir::no_value)
      offset = binary(Opcode::Add, offset, binary(Opcode::ShiftLeft, place.index, place.shift), Type::I32);
  }
  offset = binary(Opcode::Add, offset, place.offset, Type::I32);
  const ValueId card = binary(Opcode::ShiftRightUnsigned, offset, cage::card_shift);
  store({base_pointer(), cage::cards_offset, card}, i32(1), Access::Unsigned8);
}

Test CellBuilder::needs_barrier(ValueId reference) {
  constexpr auto entry_shift = static_cast<uint8_t>(std::countr_zero(sizeof(BlockInfo)));
  const ValueId block = binary(Opcode::ShiftRightUnsigned, reference, cage::block_shift, Type::I32);
  const Address kind{base_pointer(), cage::blocks_offset + int32_t{offsetof(BlockInfo, kind)}, block,
                     entry_shift};
  return {Condition::AboveOrEqual, load(Type::I32, kind, Access::Unsigned8),
          load(Type::I32, isolate_field(offsetof(Isolate, first_kind_for_barrier)), Access::Unsigned8)};
}

Test CellBuilder::has_flag(ValueId map, Map::Flag flag) {
  const int byte = std::countr_zero(static_cast<uint32_t>(flag)) / 8;
  const ValueId bits = load(Type::I32, field(map, offsetof(Map, flags) + byte), Access::Unsigned8);
  return {Condition::ShareBits, bits, i32(flag >> (8 * byte))};
}

Test CellBuilder::has_type(ValueId map, internal::Type type) {
  const ValueId found = load(Type::I32, field(map, offsetof(Map, type)), Access::Unsigned8);
  return compare(found, Condition::Equal, static_cast<int32_t>(type));
}

Test CellBuilder::is_uninterned_string_map(ValueId map) {
  constexpr auto first = static_cast<int32_t>(static_map(StaticMap::FlatLatin1).bits());
  constexpr auto last = static_cast<int32_t>(static_map(StaticMap::RopeUtf16).bits());
  return compare(binary(Opcode::Subtract, map, first), Condition::BelowOrEqual, last - first);
}

Test CellBuilder::is_hole_at(Address double_element) {
  const ValueId upper_half = load(Type::I32, double_element + word_size);
  return compare(upper_half, Condition::Equal, static_cast<int32_t>(DoubleArray::hole_bits >> 32));
}

Test CellBuilder::is_poll_due() {
  return {Condition::Below, stack_pointer(), load(Type::I64, isolate_field(offsetof(Isolate, poll.limit)))};
}

void CellBuilder::holds_if(Test test, const Outcomes& outcomes) {
  jump_if(test, outcomes.holds, outcomes.probability * early_share);
}

void CellBuilder::fails_if(Test test, const Outcomes& outcomes) {
  jump_if(test, outcomes.fails, (1 - outcomes.probability) * early_share);
}

Test CellBuilder::ask_type(ValueId value, ir::Types possible, TypeTest test, const Outcomes& outcomes) {
  const Value undetectable = Value::at_offset(undetectable_offset);
  const auto is_either = [&](Value first, Value second) {
    holds_if(equals(value, first), outcomes);
    return equals(value, second);
  };
  const auto rule_out_smi = [&] {
    if ((possible & ir::types::smi) != 0) fails_if(is_smi(value), outcomes);
  };
  const auto map_unless_smi = [&] {
    rule_out_smi();
    return load_map(value);
  };
  switch (test) {
    case TypeTest::Undefined: return is_either(undetectable, Value::undefined());
    case TypeTest::Boolean: return is_either(Value::boolean(true), Value::boolean(false));
    case TypeTest::IsNullish: return is_either(Value::null(), Value::undefined());
    case TypeTest::Number:
      if ((possible & ir::types::smi) != 0)
        jump_if(is_smi(value), outcomes.holds, outcomes.probability * odds::likely);
      return has_map(value, HeapNumber::own_map);
    case TypeTest::BigInt: return equals(map_unless_smi(), BigInt::own_map);
    case TypeTest::Symbol: return equals(map_unless_smi(), Symbol::own_map);
    case TypeTest::String: return is_string_map(map_unless_smi());
    case TypeTest::IsReceiver: return is_object_map(map_unless_smi());
    case TypeTest::IsLooselyNull:
      rule_out_smi();
      return compare(value, Condition::BelowOrEqual, Value::null());
    case TypeTest::Object: {
      holds_if(equals(value, Value::null()), outcomes);
      const ValueId map = map_unless_smi();
      fails_if(!is_object_map(map), outcomes);
      return !has_flag(map, Map::IsCallable);
    }
    case TypeTest::Function:
      fails_if(equals(value, undetectable), outcomes);
      return has_flag(map_unless_smi(), Map::IsCallable);
  }
  I6_UNREACHABLE();
}

// Comparing bits rules out NaN and negative zero in the same step.
ValueId CellBuilder::exact_int32(ValueId number, Destination otherwise) {
  const ValueId integer = unary(Opcode::FloatToInteger, number, Type::I32);
  const ValueId again = unary(Opcode::IntegerToFloat, integer, Type::F64);
  jump_if({Condition::NotEqual, unary(Opcode::Reinterpret, again, Type::I64),
           unary(Opcode::Reinterpret, number, Type::I64)},
          otherwise, odds::even);
  return integer;
}

}  // namespace i6::internal::lowering
