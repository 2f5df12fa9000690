// The builder of the machine IR, with what all optimized code needs to know about values and cells.
#pragma once

#include "machine/ir/builder.h"
#include "optimizer/ir/operations.h"
#include "optimizer/ir/types.h"
#include "runtime/isolate.h"

namespace i6::internal::lowering {

using mir::Access;
using mir::Address;
using mir::BlockId;
using mir::Condition;
using mir::Destination;
using mir::Opcode;
using mir::Test;
using mir::Type;
using mir::ValueId;
namespace odds = mir::odds;

// Where a question that takes several tests leads, and how likely it is to hold.
struct Outcomes {
  Destination holds;
  Destination fails;
  float probability;
};

class CellBuilder : public mir::Builder {
 public:
  CellBuilder(mir::Function& function, std::span<const mir::CallResult> parameters)
      : Builder(function, parameters), function_(function) {}

  // Of the block that is being written, or of the edges so far into one that is not yet started.
  float frequency() const { return frequency_of(function_.order.back()); }
  float frequency_of(BlockId block) const { return function_[block].frequency; }
  // Starts a block that has one parameter, and returns that.
  ValueId start_with_value(BlockId block) {
    start(block);
    return parameter(block);
  }
  // Ends the present block with a jump to this one, and goes on there.
  void fall_into(BlockId block) {
    jump(block);
    start(block);
  }
  ValueId fall_into(BlockId block, ValueId value) {
    jump(to(block, {value}));
    return start_with_value(block);
  }

  // Values. A constant must be a Smi, or a cell that never moves.
  ValueId tagged(Value value) { return constant(Type::Tagged, value.bits()); }
  ValueId untag_smi(ValueId smi) { return binary(Opcode::ShiftRight, smi, 1); }
  ValueId tag_smi(ValueId integer) { return binary(Opcode::ShiftLeft, integer, 1, Type::Tagged); }
  // Its address. An element is then reached in one instruction.
  ValueId decompress(ValueId cell) { return binary(Opcode::Add, base_pointer(), cell, Type::TaggedAddress); }

  // Places. A cell may be decompressed.
  Address field(ValueId cell, size_t offset, mir::Region region = mir::any_region);
  Address item(ValueId cell, ValueId index, uint8_t shift, mir::Region region);
  Address isolate_field(size_t offset) const { return {base_pointer(), static_cast<int32_t>(offset)}; }
  Address frame_field(size_t offset) const {
    return {frame_pointer(), static_cast<int32_t>(offset - sizeof(FrameHeader))};
  }
  ValueId load_field(ValueId cell, size_t offset) { return load(Type::Tagged, field(cell, offset)); }
  ValueId load_map(ValueId cell) { return load_field(cell, 0); }
  // The length of a string, or the capacity of elements, as a Smi.
  ValueId load_count(ValueId cell) { return load_field(cell, offsetof(Sized, length_word)); }
  ValueId load_number(ValueId box) { return load(Type::F64, field(box, offsetof(HeapNumber, value))); }
  // The write barrier, for a place from `field` or `item`.
  void record_write(Address place);
  Test needs_barrier(ValueId reference);

  // Tests.
  Test compare(ValueId left, Condition condition, Value right) { return {condition, left, tagged(right)}; }
  Test compare(ValueId left, Condition condition, int32_t right) {
    return {condition, left, constant(type_of(left), right)};
  }
  Test equals(ValueId left, Value right) { return compare(left, Condition::Equal, right); }
  Test is_smi(ValueId value) { return {Condition::ShareNoBits, value, i32(Value::reference_tag)}; }
  Test has_map(ValueId cell, Value map) { return equals(load_map(cell), map); }
  Test has_flag(ValueId map, Map::Flag flag);
  Test has_type(ValueId map, internal::Type type);
  Test is_string_map(ValueId map) {
    return compare(map, Condition::BelowOrEqual, static_map(StaticMap::RopeUtf16));
  }
  Test is_object_map(ValueId map) { return compare(map, Condition::Above, static_map(StaticMap::Count)); }
  Test is_interned_map(ValueId map) {
    return compare(map, Condition::BelowOrEqual, static_map(StaticMap::InternedUtf16));
  }
  Test is_uninterned_string_map(ValueId map);
  Test is_hole_at(Address double_element);
  Test is_poll_due();

  // A question may take several tests. All but the last jump to an outcome, and the last is returned.
  void holds_if(Test test, const Outcomes& outcomes);
  void fails_if(Test test, const Outcomes& outcomes);
  void decide(Test last, const Outcomes& outcomes) {
    branch(last, outcomes.holds, outcomes.fails, outcomes.probability);
  }
  // Goes on where `ask(Outcomes)` holds.
  template <typename Question>
  void require(Destination otherwise, Question&& ask) {
    const Outcomes outcomes{new_block(), otherwise, odds::usual};
    const auto passed = BlockId{static_cast<uint32_t>(function_.blocks.size() - 1)};
    jump_if(!ask(outcomes), otherwise);
    if (function_[passed].predecessor_count != 0) fall_into(passed);
  }
  // `possible` are the value's types.
  Test ask_type(ValueId value, ir::Types possible, TypeTest test, const Outcomes& outcomes);

  // Goes on only if the number is one.
  ValueId exact_int32(ValueId number, Destination otherwise);

 private:
  const mir::Function& function_;
};

}  // namespace i6::internal::lowering
