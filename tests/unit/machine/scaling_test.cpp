// Large functions are compiled rightly.
#include "harness.h"
#include "large_functions.h"

namespace i6::internal::mir {
namespace {

TEST(MachineScaling, LargeFunctionsAreRight) {
  Sandbox sandbox;
  for (const Growth growth : all_growths)
    EXPECT_TRUE(compiles_correctly(sandbox, large_function(growth, 2500), 2))
        << "growth " << static_cast<int>(growth);
}

}  // namespace
}  // namespace i6::internal::mir
