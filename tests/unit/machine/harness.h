// Runs compiled code, and compares all that it does with what the evaluator did.
#pragma once

#include <gtest/gtest.h>

#include "evaluator.h"
#include "machine/machine.h"

namespace i6::internal::mir {

// Compiles the function, checks its allocation, and runs it in so many worlds. Its callees overwrite every
// register that they may. On another CPU, the code is not run.
testing::AssertionResult compiles_correctly(Sandbox& sandbox, const Function& function, uint32_t world_count);

// Whether two functions with the same frame, calls and safepoints do the same. What their safepoints list may
// differ.
testing::AssertionResult evaluate_alike(const Sandbox& sandbox, const Function& first, const Function& second,
                                        uint32_t world_count);

}  // namespace i6::internal::mir
