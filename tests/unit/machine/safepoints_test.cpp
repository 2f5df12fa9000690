// The tables of tagged values, where a random run cannot tell that they say too much.
#include "harness.h"
#include "machine/ir/builder.h"

namespace i6::internal::mir {
namespace {

constexpr CallResult parameters[] = {
    {Type::Tagged, x64::rbx}, {Type::TaggedAddress, x64::r12}, {Type::I32, x64::r13}};

class MachineSafepoints : public testing::Test {
 protected:
  void call(RegisterSet clobbers, ListId list = no_list) {
    builder_.call({.clobbers = clobbers, .safepoint = builder_.new_safepoint(list)}, {}, {});
  }

  CompiledCode finish() {
    builder_.return_value(untagged_);
    return compile(function_);
  }

  static std::vector<int32_t> tagged_slots(const CompiledCode& code, size_t safepoint) {
    const std::span<const int32_t> offsets = code.safepoints[safepoint].tagged_slots.of(code.tagged_slots);
    return {offsets.begin(), offsets.end()};
  }

  Function function_;
  Builder builder_{function_, parameters};
  const ValueId tagged_ = builder_.parameter(builder_.entry(), 0);
  const ValueId address_ = builder_.parameter(builder_.entry(), 1);
  const ValueId untagged_ = builder_.parameter(builder_.entry(), 2);
};

TEST_F(MachineSafepoints, ValueIsNotReportedAfterItsLastUse) {
  call(x64::c_clobbers);
  builder_.keep_alive(tagged_);
  call(x64::c_clobbers);
  call(x64::all_registers, builder_.new_list(std::array{address_}));
  call(x64::all_registers);
  const CompiledCode code = finish();
  EXPECT_EQ(code.safepoints[0].tagged_registers.bits(), (RegisterSet{x64::rbx, x64::r12}).bits());
  EXPECT_EQ(code.safepoints[1].tagged_registers.bits(), RegisterSet{x64::r12}.bits());
  EXPECT_EQ(tagged_slots(code, 2), std::vector{code.slot_offsets[index_of(address_)]});
  EXPECT_TRUE(tagged_slots(code, 3).empty());
}

TEST_F(MachineSafepoints, CallsThatAgreeShareATable) {
  call(x64::all_registers);
  call(x64::all_registers);
  builder_.keep_alive(tagged_);
  const CompiledCode code = finish();
  EXPECT_EQ(code.tagged_slots.size(), 1U);
  EXPECT_EQ(tagged_slots(code, 0), code.tagged_slots);
  EXPECT_EQ(tagged_slots(code, 1), code.tagged_slots);
}

TEST_F(MachineSafepoints, TaggedBaseIsNotReplacedByAnUntaggedOne) {
  const ValueId pointer = builder_.extend(Type::I64, Access::Whole, address_);
  const ValueId cell = builder_.binary(Opcode::Add, pointer, 8, Type::TaggedAddress);
  call(x64::all_registers);
  builder_.store({cell}, untagged_);
  const CompiledCode code = finish();
  EXPECT_EQ(tagged_slots(code, 0), std::vector{code.slot_offsets[index_of(cell)]});
}

}  // namespace
}  // namespace i6::internal::mir
