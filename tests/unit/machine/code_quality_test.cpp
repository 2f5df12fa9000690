// What the code for common patterns looks like. Each function is also run, to show that it is right.
#include <fmt/core.h>

#include <algorithm>

#include "disassembly.h"
#include "harness.h"
#include "machine/ir/builder.h"

namespace i6::internal::mir {
namespace {

using Words = std::vector<std::string>;

constexpr CallResult parameters[] = {{Type::I32, x64::rax}, {Type::I32, x64::rcx}};

std::string mnemonic_of(const DecodedInstruction& instruction) {
  return instruction.text.substr(0, instruction.text.find(' '));
}

class MachineCodeQuality : public testing::Test {
 protected:
  void SetUp() override {
    if (!can_disassemble()) GTEST_SKIP() << "This needs the Zydis library.";
    function_.exit_handler = Sandbox::exit_handler;
  }

  void TearDown() override {
    if (HasFailure()) fmt::print("{}", describe(function_));
  }

  // Ends the function, and decodes what follows its prologue.
  void finish(ValueId result) {
    builder_.return_value(result);
    Sandbox sandbox;
    EXPECT_TRUE(compiles_correctly(sandbox, function_, 8));
    const CompiledCode code = compile(function_, Annotation::Blocks);
    code_ = disassemble(code);
    std::erase_if(code_, [&](const auto& decoded) { return decoded.position < code.comments[0].position; });
  }

  Words text_before_return() const {
    Words texts;
    for (auto decoded = code_.begin(); decoded->text != "leave"; ++decoded) texts.push_back(decoded->text);
    return texts;
  }

  // From the target of the first jump that goes back, to that jump.
  Words mnemonics_in_loop() const {
    Words mnemonics;
    const auto goes_back = [](const DecodedInstruction& decoded) {
      return decoded.text.starts_with('j') && target_of(decoded) <= decoded.position;
    };
    const auto last = std::ranges::find_if(code_, goes_back);
    if (last == code_.end()) return mnemonics;
    for (const DecodedInstruction& decoded : code_) {
      if (decoded.position >= target_of(*last) && decoded.position <= last->position)
        mnemonics.push_back(mnemonic_of(decoded));
    }
    return mnemonics;
  }

  static uint32_t target_of(const DecodedInstruction& jump) {
    return std::stoul(jump.text.substr(jump.text.find(' ')), nullptr, 16);
  }

  Address element(ValueId index) const { return {builder_.base_pointer(), 16, index, 2}; }

  // `for (index = 0; index < limit; ++index) sum = body(sum, index)`
  template <typename Body>
  ValueId sum_in_loop(Body body) {
    const ValueId limit = builder_.binary(Opcode::And, second_, 63);
    const BlockId header = builder_.new_block({Type::I32, Type::I32});
    const BlockId done = builder_.new_block();
    builder_.jump(builder_.to(header, {first_, builder_.i32(0)}));
    builder_.start(header, 10);
    const ValueId sum = builder_.parameter(header, 0);
    const ValueId index = builder_.parameter(header, 1);
    builder_.jump_if({Condition::GreaterOrEqual, index, limit}, done, odds::unlikely);
    const ValueId next_sum = body(sum, index);
    builder_.jump(builder_.to(header, {next_sum, builder_.binary(Opcode::Add, index, 1)}));
    builder_.start(done);
    return sum;
  }

  Function function_;
  Builder builder_{function_, parameters};
  const ValueId first_ = builder_.parameter(builder_.entry(), 0);
  const ValueId second_ = builder_.parameter(builder_.entry(), 1);
  std::vector<DecodedInstruction> code_;
};

TEST_F(MachineCodeQuality, CompareTakesInItsLoad) {
  const ValueId shape = builder_.load(Type::Tagged, {builder_.base_pointer(), 8});
  builder_.jump_if({Condition::NotEqual, shape, builder_.i32(0x1234)}, builder_.new_safepoint());
  finish(first_);
  EXPECT_EQ(code_[0].text, "cmp dword ptr [r14+0x08], 0x1234");
  EXPECT_EQ(mnemonic_of(code_[1]), "jnz");
  EXPECT_EQ(text_before_return().size(), 2U);
}

TEST_F(MachineCodeQuality, AddressHasBaseScaledIndexAndOffset) {
  const ValueId base = builder_.binary(Opcode::Add, builder_.base_pointer(), 32);
  const ValueId index = builder_.binary(Opcode::And, first_, 7);
  finish(builder_.load(Type::I32, {base, 16, index, 2}));
  EXPECT_EQ(text_before_return(), (Words{"and eax, 0x07", "mov eax, [r14+rax*4+0x30]"}));
}

TEST_F(MachineCodeQuality, SelectIsAConditionalMove) {
  finish(builder_.select({Condition::Less, second_, first_}, second_, first_));
  EXPECT_EQ(text_before_return(), (Words{"cmp ecx, eax", "cmovl eax, ecx"}));
}

TEST_F(MachineCodeQuality, CheckedSumOverwritesAListedInput) {
  const SafepointId exit = builder_.new_safepoint(builder_.new_list(std::array{first_, second_}));
  finish(builder_.checked(Opcode::CheckedAdd, first_, second_, exit));
  EXPECT_EQ(code_[0].text, "add eax, ecx");
  EXPECT_EQ(text_before_return().size(), 2U);
}

TEST_F(MachineCodeQuality, TrapIsABreakpoint) {
  const BlockId impossible = builder_.new_block();
  const BlockId usual = builder_.new_block();
  builder_.branch({Condition::Equal, first_, second_}, impossible, usual, odds::even);
  builder_.start(impossible);
  builder_.trap();
  builder_.start(usual);
  finish(first_);
  EXPECT_EQ(text_before_return().back(), "int3");
}

TEST_F(MachineCodeQuality, OnlyFarJumpsAreLong) {
  for (const int32_t store_count : {2, 40}) {
    const BlockId after = builder_.new_block();
    builder_.jump_if({Condition::Less, first_, second_}, after, odds::unlikely);
    for (int32_t count = 0; count < store_count; ++count)
      builder_.store({builder_.base_pointer(), 4}, first_);
    builder_.jump(after);
    builder_.start(after);
  }
  finish(first_);
  std::vector<uint32_t> sizes;
  for (const DecodedInstruction& decoded : code_) {
    if (decoded.text.starts_with('j')) sizes.push_back(decoded.size);
  }
  EXPECT_EQ(sizes, (std::vector<uint32_t>{2, 6}));
}

TEST_F(MachineCodeQuality, LoopHasOneBranchAndNoMoves) {
  finish(sum_in_loop([&](ValueId sum, ValueId index) {
    return builder_.binary(Opcode::Xor, sum, builder_.load(Type::I32, element(index)));
  }));
  EXPECT_EQ(mnemonics_in_loop(), (Words{"xor", "add", "cmp", "jl"}));
}

TEST_F(MachineCodeQuality, RareCallPutsNoSpillInItsLoop) {
  finish(sum_in_loop([&](ValueId sum, ValueId index) {
    const BlockId slow_path = builder_.new_block();
    const BlockId join = builder_.new_block();
    const ValueId loaded = builder_.load(Type::I32, element(index));
    builder_.branch({Condition::Equal, loaded, builder_.i32(1)}, slow_path, join, odds::rare);
    builder_.start(slow_path);
    const SafepointId safepoint = builder_.new_safepoint(builder_.new_list(std::array{sum, index}));
    builder_.call(
        {.code_target = Sandbox::routine(0), .clobbers = x64::all_registers, .safepoint = safepoint}, {}, {});
    builder_.jump(join);
    builder_.start(join);
    return builder_.binary(Opcode::Xor, sum, index);
  }));
  EXPECT_EQ(mnemonics_in_loop(), (Words{"cmp", "jz", "xor", "add", "cmp", "jl"}));
}

TEST_F(MachineCodeQuality, LoopDropsAParameterThatOnlyFeedsItself) {
  sum_in_loop([&](ValueId sum, ValueId index) { return builder_.binary(Opcode::Multiply, sum, index); });
  finish(first_);
  EXPECT_EQ(mnemonics_in_loop(), (Words{"add", "cmp", "jl"}));
}

}  // namespace
}  // namespace i6::internal::mir
