// Runs each fuzz target on its seeds, and on splices of them. A wrong answer ends the process.
#include <gtest/gtest.h>

#include <fstream>
#include <random>

#include "../fuzz/targets.h"

namespace i6::fuzz {
namespace {

class FuzzTarget : public testing::TestWithParam<Target> {};

TEST_P(FuzzTarget, FindsNothingNearItsSeeds) {
  std::ifstream file(I6_FUZZ_SEEDS "/" + std::string(GetParam().name) + ".txt");
  std::vector<std::string> seeds;
  for (std::string line; std::getline(file, line);) seeds.push_back(line);
  ASSERT_FALSE(seeds.empty());
  for (const std::string& seed : seeds) GetParam().run(seed);

  std::minstd_rand random(1);  // NOLINT(cert-msc*)
  for (int round = 0; round < 500; ++round) {
    std::string input = seeds[random() % seeds.size()];
    const std::string& donor = seeds[random() % seeds.size()];
    const size_t from = random() % donor.size();
    const size_t to = random() % input.size();
    const size_t removed = random() % 4;
    GetParam().run(input.replace(to, removed, donor, from, random() % 12));
  }
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, testing::ValuesIn(targets().begin(), targets().end()),
                         [](const auto& row) { return std::string(row.param.name); });

}  // namespace
}  // namespace i6::fuzz
