// Large functions are compiled rightly, and in a time that grows with their size and no faster.
#include <algorithm>
#include <ctime>
#include <limits>

#include "harness.h"
#include "large_functions.h"

namespace i6::internal::mir {
namespace {

// Time on the CPU, and the best of a few tries, so that a busy machine does not fail the test.
double seconds_to_compile(const Function& function) {
  constexpr int tries = 3;
  std::clock_t least = std::numeric_limits<std::clock_t>::max();
  for (int count = 0; count < tries; ++count) {
    const std::clock_t start = std::clock();
    compile(function);
    least = std::min(least, std::clock() - start);
  }
  return static_cast<double>(least) / CLOCKS_PER_SEC;
}

TEST(MachineScaling, LargeFunctionsAreRight) {
  Sandbox sandbox;
  for (const Growth growth : all_growths)
    EXPECT_TRUE(compiles_correctly(sandbox, large_function(growth, 2500), 2))
        << "growth " << static_cast<int>(growth);
}

// For 32 times the size, quadratic time is 1,024 times as long. The limit leaves room for the misses in the
// caches and the fresh pages that a large function costs.
TEST(MachineScaling, TimeIsNotQuadratic) {
  constexpr double coarsest_tick = 0.02;  // Some systems count time so roughly that `small` may be zero.
  constexpr uint32_t small_size = 2000;
  constexpr uint32_t factor = 32;
  constexpr double max_slowdown = 6 * factor;
  for (const Growth growth : all_growths) {
    const double small = seconds_to_compile(large_function(growth, small_size));
    const double large = seconds_to_compile(large_function(growth, small_size * factor));
    EXPECT_LT(large, (small * max_slowdown) + coarsest_tick) << "growth " << static_cast<int>(growth);
  }
}

}  // namespace
}  // namespace i6::internal::mir
