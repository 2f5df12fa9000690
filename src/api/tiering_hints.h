// What the code cache tells the tiers about the last run of a function.
//
// There are two hints. A function that barely ran long enough to get baseline code is interpreted for longer.
// And the optimizer starts with what it had learnt about single sites: failed guesses, and pretenuring.
// Others measured no gain: compiling hot functions sooner, and keeping the feedback of operators and of array
// literals, which the lower tiers soon gather anyway.
#pragma once

#include "runtime/code_cache/code_cache.h"

namespace i6::internal {

HintHooks hint_hooks();

}  // namespace i6::internal
