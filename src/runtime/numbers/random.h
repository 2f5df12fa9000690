// Math.random's generator: xorshift128+, which is quick and not for secrets.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// Uniform in [0, 1). It allocates nothing in the heap, so generated code can call it directly.
double next_random(Isolate& isolate);

}  // namespace i6::internal
