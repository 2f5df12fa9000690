// Functions that grow in the ways that could make compiling quadratic.
#pragma once

#include "machine/ir/function.h"

namespace i6::internal::mir {

enum class Growth : uint8_t {
  // In these, a fiftieth of all values live throughout, and each safepoint lists them all.
  StraightLine,
  SlowPaths,
  SlowPathsInLoop,
  TaggedAcrossCalls,
  // In these, values are short-lived.
  ManyLoops,
  NestedLoops,
  LongLoop,
  ManyParameters,
  WideSwitch,
};

inline constexpr Growth all_growths[] = {
    Growth::StraightLine,      Growth::SlowPaths,      Growth::SlowPathsInLoop,
    Growth::TaggedAcrossCalls, Growth::ManyLoops,      Growth::NestedLoops,
    Growth::LongLoop,          Growth::ManyParameters, Growth::WideSwitch};

// It has about `size` instructions, and runs in the sandbox.
Function large_function(Growth growth, uint32_t size);

}  // namespace i6::internal::mir
