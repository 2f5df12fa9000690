// Proves a register allocation right on every path, without running anything.
//
// A dataflow analysis finds which values each register and slot is sure to hold. Each step must then find its
// inputs where the allocator says, and each safepoint its listed values. At a call with a safepoint, the
// tagged values that the collector is not told of are forgotten, as if they had been freed, so a later use of
// one fails.
#pragma once

#include <string>

#include "machine/ir/function.h"

namespace i6::internal::mir {

// Selects the function's instructions and allocates its registers. Returns the first fault, or nothing.
std::string check_allocation(const Function& function);

}  // namespace i6::internal::mir
