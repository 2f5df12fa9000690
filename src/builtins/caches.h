// How the caches of the built-ins and the runtime follow the collector. Neither function allocates.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// Before a major collection: lets go of what is cheap to make again, and of the rest if memory is short.
void release_caches(Isolate& isolate);
// After one: what is not used again will go with the next.
void age_caches(Isolate& isolate);

}  // namespace i6::internal
