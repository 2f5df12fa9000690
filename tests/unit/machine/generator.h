// Makes random functions of the machine IR. Each ends soon, and touches only the sandbox's data and its
// frame.
#pragma once

#include "machine/ir/function.h"

namespace i6::internal::mir {

// A hidden constant goes through a select that the builder cannot see through, so next to nothing is
// simplified. Nothing else depends on this choice, so the two functions of one seed must do the same.
enum class Constants : uint8_t { Visible, Hidden };

Function generate_function(uint64_t seed, Constants constants);

}  // namespace i6::internal::mir
