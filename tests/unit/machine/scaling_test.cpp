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
  for (const Shape shape : all_shapes)
    EXPECT_TRUE(compiles_correctly(sandbox, large_function(shape, 2500), 2))
        << "shape " << static_cast<int>(shape);
}

// Quadratic time would grow 1,024 times. Caches and fresh pages can make linear time grow twice 32 times.
TEST(MachineScaling, TimeIsNotQuadratic) {
  constexpr uint32_t small_size = 2000;
  constexpr uint32_t growth = 32;
  constexpr double max_slowdown = 6 * growth;
  for (const Shape shape : all_shapes) {
    const double small = seconds_to_compile(large_function(shape, small_size));
    const double large = seconds_to_compile(large_function(shape, small_size * growth));
    EXPECT_LT(large, small * max_slowdown) << "shape " << static_cast<int>(shape);
  }
}

}  // namespace
}  // namespace i6::internal::mir
