// Functions that grow in the ways that could make compiling quadratic.
#pragma once

#include "machine/ir/function.h"

namespace i6::internal::mir {

enum class Shape : uint8_t {
  // In these, a fiftieth of all values live throughout, and each site lists them all.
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

inline constexpr Shape all_shapes[] = {
    Shape::StraightLine, Shape::SlowPaths, Shape::SlowPathsInLoop, Shape::TaggedAcrossCalls, Shape::ManyLoops,
    Shape::NestedLoops,  Shape::LongLoop,  Shape::ManyParameters,  Shape::WideSwitch};

// It has about `size` instructions, and runs in the sandbox.
Function large_function(Shape shape, uint32_t size);

}  // namespace i6::internal::mir
