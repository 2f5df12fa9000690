// StepIterator, for the built-in iterators. `kinds` is the feedback of its IteratorSite.
#pragma once

#include "optimizer/graph_builder/core/reduction.h"

namespace i6::internal::ir::graph_builder {

// For those that run no script. The usual step is in line, and a helper takes all others.
Reduction step_unobservable_iterator(Core& core, int32_t kinds);
Reduction step_generator(Core& core, int32_t kinds);

}  // namespace i6::internal::ir::graph_builder
