// Random functions, against the evaluator.
//
// I6_MACHINE_FUNCTIONS sets how many each test makes, and I6_MACHINE_SEED the seed of the first.
#include <cstdlib>
#include <set>

#include "disassembly.h"
#include "generator.h"
#include "harness.h"
#include "machine/x64/features.h"

namespace i6::internal::mir {
namespace {

constexpr uint32_t world_count = 4;

uint64_t setting(const char* name, uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : otherwise;
}

uint64_t first_seed() { return setting("I6_MACHINE_SEED", 0); }
uint64_t end_seed() { return first_seed() + setting("I6_MACHINE_FUNCTIONS", 1000); }

class MachineRandom : public testing::Test {
 protected:
  ~MachineRandom() override { x64::features() = features_; }

  void check_functions() {
    for (uint64_t seed = first_seed(); seed < end_seed(); ++seed) {
      const Function function = generate_function(seed, Constants::Visible);
      ASSERT_TRUE(compiles_correctly(sandbox_, function, world_count)) << "seed " << seed << "\n"
                                                                       << describe(function);
    }
  }

  Sandbox sandbox_;

 private:
  const x64::Features features_ = x64::features();
};

TEST_F(MachineRandom, CodeAgreesWithTheEvaluator) { check_functions(); }

TEST_F(MachineRandom, CodeWithoutOptionalFeaturesAgreesWithTheEvaluator) {
  x64::features() = {.has_sse42 = true};
  check_functions();
}

TEST_F(MachineRandom, SimplifyingChangesNoOutcome) {
  for (uint64_t seed = first_seed(); seed < end_seed(); ++seed) {
    const Function simplified = generate_function(seed, Constants::Visible);
    const Function plain = generate_function(seed, Constants::Hidden);
    ASSERT_TRUE(evaluate_alike(sandbox_, simplified, plain, world_count)) << "seed " << seed << "\n"
                                                                          << to_text(simplified) << "is not\n"
                                                                          << to_text(plain);
  }
}

// This fails when the IR gains something that the generator does not make yet.
TEST_F(MachineRandom, GeneratorMakesEveryOperationAndCondition) {
  std::set<Opcode> opcodes{Opcode::TailCall};  // It needs two functions: see stack_arguments_test.cpp.
  std::set<Condition> conditions;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    for (const Instruction& instruction : generate_function(seed, Constants::Visible).instructions) {
      opcodes.insert(instruction.opcode);
      conditions.insert(instruction.condition);
    }
  }
#define I6_EXPECT_OPCODE(name, effect) EXPECT_TRUE(opcodes.contains(Opcode::name));
  I6_MACHINE_OPERATIONS(I6_EXPECT_OPCODE)
#undef I6_EXPECT_OPCODE
#define I6_EXPECT_CONDITIONS(condition, opposite) \
  EXPECT_TRUE(conditions.contains(Condition::condition) && conditions.contains(Condition::opposite));
  I6_MACHINE_CONDITIONS(I6_EXPECT_CONDITIONS)
#undef I6_EXPECT_CONDITIONS
}

}  // namespace
}  // namespace i6::internal::mir
