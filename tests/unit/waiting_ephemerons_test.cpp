#include "heap/waiting_ephemerons.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

namespace i6::internal {
namespace {

size_t count_pairs(const WaitingEphemerons& waiting) {
  size_t count = 0;
  waiting.for_each_pair([&](uint32_t /*pair*/) { ++count; });
  return count;
}

TEST(WaitingEphemerons, ReleasesWhatWasAddedUnderEachKey) {
  std::mt19937 random(1);
  WaitingEphemerons waiting;
  std::map<uint32_t, std::set<uint32_t>> expected;
  size_t expected_count = 0;
  for (uint32_t pair = 1; pair < 50000; ++pair) {
    const auto key = static_cast<uint32_t>(4 + (random() % 3000 * 16));
    waiting.add(key, pair);
    expected[key].insert(pair);
    ++expected_count;
    if (random() % 4 != 0) continue;
    const auto reached = static_cast<uint32_t>(4 + (random() % 3000 * 16));
    std::set<uint32_t> released;
    waiting.release(reached, [&](uint32_t found) { released.insert(found); });
    ASSERT_EQ(released, std::exchange(expected[reached], {}));
    expected_count -= released.size();
  }
  EXPECT_EQ(count_pairs(waiting), expected_count);
}

TEST(WaitingEphemerons, DoesNotGrowWhenATableIsScannedAgain) {
  WaitingEphemerons waiting;
  for (int scan = 0; scan < 10; ++scan) {
    for (uint32_t index = 1; index <= 1000; ++index) waiting.add(index * 16, index * 8);
  }
  EXPECT_EQ(count_pairs(waiting), 1000U);
}

}  // namespace
}  // namespace i6::internal
