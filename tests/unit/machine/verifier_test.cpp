// The verifier stops a function that breaks a rule, and shows it.
#include <gtest/gtest.h>

#include <array>

#include "machine/ir/builder.h"
#include "machine/x64/registers.h"

namespace i6::internal::mir {
namespace {

constexpr CallResult parameters[] = {{Type::I32, x64::rax}};

class MachineVerifierDeathTest : public testing::Test {
 protected:
  // Returns a value that only one of two ways computes, and goes on where they meet.
  template <typename Action>
  ValueId define_on_one_way(Action use_there) {
    const BlockId join = builder_.new_block();
    builder_.jump_if({Condition::Less, input_, builder_.i32(5)}, join, odds::even);
    const ValueId value = builder_.binary(Opcode::Add, input_, 1);
    use_there(value);
    builder_.jump(join);
    builder_.start(join);
    return value;
  }

  Function function_;
  Builder builder_{function_, parameters};
  const ValueId input_ = builder_.parameter(builder_.entry());
};

TEST_F(MachineVerifierDeathTest, ValueMustBeDefinedOnEveryWay) {
  builder_.return_value(define_on_one_way([](ValueId /*value*/) {}));
  EXPECT_DEATH(verify(function_), "v7: i32 = Add v3, 1.*Return v7.*used where it is not defined");
}

TEST_F(MachineVerifierDeathTest, ListIsCheckedAtEachOfItsSafepoints) {
  SafepointId safepoint = no_safepoint;
  define_on_one_way([&](ValueId value) {
    safepoint =
        builder_.new_safepoint(builder_.new_list(std::array{input_}, builder_.new_list(std::array{value})));
    builder_.call({.safepoint = safepoint}, {}, {});
  });
  builder_.jump(safepoint);
  EXPECT_DEATH(verify(function_), "used where it is not defined");
}

TEST_F(MachineVerifierDeathTest, ArgumentsNeedRegistersOfTheirOwn) {
  const RegisterArgument arguments[] = {{input_, x64::rdi}, {builder_.i32(1), x64::rdi}};
  builder_.call({}, arguments, {});
  builder_.trap();
  EXPECT_DEATH(verify(function_), "two arguments have the same register");
}

}  // namespace
}  // namespace i6::internal::mir
