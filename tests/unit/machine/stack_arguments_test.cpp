// Calls and tail calls that pass arguments on the stack.
#include "allocation_checker.h"
#include "harness.h"
#include "machine/ir/builder.h"

namespace i6::internal::mir {
namespace {

constexpr CallResult parameters[] = {{Type::I64, x64::rbx}};
constexpr int32_t word_size = sizeof(uint64_t);
constexpr uint64_t callers_frame = 0x1234'5678'9abc'def0;

class MachineStackArguments : public testing::Test {
 protected:
  void SetUp() override {
    if (!can_run_code) GTEST_SKIP() << "The back end has no code for this CPU";
  }

  // Calls the function with `number` in a register, and with 1, 2, 3... on the stack. Returns where it stops.
  int32_t run(const Function& function, uint64_t number) {
    verify(function);
    EXPECT_EQ(check_allocation(function), "");
    sandbox_.install(compile(function).assembled);
    auto* top = pointer_to<uint64_t>(sandbox_.code_start());
    for (uint64_t argument = function.incoming_size / word_size; argument > 0; --argument) *--top = argument;
    *--top = sandbox_.base_pointer() + Sandbox::return_stop;
    *--top = sandbox_.code_start();
    registers_[x64::rsp].low = reinterpret_cast<uint64_t>(top);
    registers_[x64::rbp].low = callers_frame;
    registers_[x64::rbx].low = number;
    return resume();
  }

  int32_t resume() {
    registers_[x64::base_register].low = sandbox_.base_pointer();
    return sandbox_.resume(registers_);
  }

  // From the stack pointer up.
  std::vector<uint64_t> stack() const {
    return {pointer_to<uint64_t>(registers_[x64::rsp].low), pointer_to<uint64_t>(sandbox_.code_start())};
  }

  static ValueId incoming(Builder& builder, int32_t number) {
    return builder.load(Type::I64, builder.incoming_arguments() + (number * word_size));
  }
  static void pass(Builder& builder, int32_t number, ValueId value) {
    builder.store({builder.stack_pointer(), number * word_size}, value);
  }

  Sandbox sandbox_;
  Registers registers_{};
};

TEST_F(MachineStackArguments, TailCallPassesMoreOrFewerThanItGot) {
  for (const int32_t incoming_count : {0, 2, 4, 20}) {
    for (const int32_t outgoing_count : {0, 2, 4, 6, 40}) {
      Function function{.incoming_size = static_cast<uint32_t>(incoming_count * word_size)};
      Builder builder(function, parameters);
      const ValueId number = builder.parameter(builder.entry());
      std::vector<uint64_t> expected = {sandbox_.base_pointer() + Sandbox::return_stop};
      for (int32_t index = 0; index < outgoing_count; ++index) {
        const bool is_passed_on = index < incoming_count;
        pass(builder, index,
             is_passed_on ? incoming(builder, incoming_count - 1 - index)
                          : builder.binary(Opcode::Add, number, index));
        expected.push_back(is_passed_on ? incoming_count - index : 100 + index);
      }
      builder.tail_call({.callee = Callee::Generated,
                         .code_target = Sandbox::routine(1),
                         .stack_argument_size = static_cast<uint32_t>(outgoing_count * word_size)},
                        std::array{RegisterArgument{number, x64::rdi}});

      SCOPED_TRACE(to_text(function));
      ASSERT_EQ(run(function, 100), Sandbox::routine(1));
      EXPECT_EQ(stack(), expected);
      EXPECT_EQ(registers_[x64::rbp].low, callers_frame);
      EXPECT_EQ(registers_[x64::rdi].low, 100U);
    }
  }
}

TEST_F(MachineStackArguments, TailCallGoesThroughARegister) {
  Function function{.incoming_size = 2 * word_size};
  Builder builder(function, parameters);
  builder.tail_call({.callee = Callee::Generated, .target = {builder.parameter(builder.entry()), x64::rax}},
                    {});
  ASSERT_EQ(run(function, sandbox_.base_pointer() + Sandbox::routine(2)), Sandbox::routine(2));
  EXPECT_EQ(resume(), Sandbox::return_stop);
  EXPECT_TRUE(stack().empty());
}

// f(count, a, b) is `count == 0 ? a : f(count - 1, b, a + b)`.
class MachineRecursion : public MachineStackArguments {
 protected:
  MachineRecursion() {
    const ValueId count = builder_.parameter(builder_.entry());
    const ValueId first = incoming(builder_, 0);
    const ValueId second = incoming(builder_, 1);
    const BlockId done = builder_.new_block();
    const BlockId more = builder_.new_block();
    builder_.branch({Condition::Equal, count, builder_.constant(Type::I64, 0)}, done, more);
    builder_.start(done);
    builder_.return_value(first);
    builder_.start(more);
    pass(builder_, 0, second);
    pass(builder_, 1, builder_.binary(Opcode::Add, first, second));
    arguments_[0] = {builder_.binary(Opcode::Subtract, count, 1), x64::rbx};
  }

  void expect_fibonacci(uint64_t count) {
    uint64_t first = 1;
    uint64_t second = 2;
    for (uint64_t step = 0; step < count; ++step) first = std::exchange(second, first + second);
    ASSERT_EQ(run(function_, count), Sandbox::return_stop);
    EXPECT_EQ(registers_[x64::result_register].low, first);
    EXPECT_TRUE(stack().empty());
  }

  static constexpr Call recursion{
      .callee = Callee::Itself, .clobbers = x64::all_registers, .stack_argument_size = 2 * word_size};
  Function function_{.incoming_size = 2 * word_size};
  Builder builder_{function_, parameters};
  std::array<RegisterArgument, 1> arguments_{};
};

TEST_F(MachineRecursion, TailCallsTakeNoStack) {
  builder_.tail_call(recursion, arguments_);
  expect_fibonacci(1'000'000);
}

TEST_F(MachineRecursion, CallerGetsItsRoomForArgumentsBack) {
  const ValueId before = builder_.load(Type::I64, {builder_.stack_pointer()});
  const ValueId result =
      builder_.call(recursion, arguments_, std::array{CallResult{Type::I64, x64::result_register}});
  // If the stack pointer stayed up, this would overwrite the slot of `before`.
  pass(builder_, 0, builder_.constant(Type::I64, 0));
  pass(builder_, 1, builder_.constant(Type::I64, 0));
  const ValueId difference = builder_.binary(Opcode::Subtract, before, incoming(builder_, 1));
  builder_.return_value(builder_.binary(Opcode::Add, result, difference));
  expect_fibonacci(50);
}

}  // namespace
}  // namespace i6::internal::mir
