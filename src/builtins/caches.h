// How the caches of the built-ins and the runtime follow the collector. Neither function allocates.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// Before a major collection: if memory is short, lets go of all that can be made again.
void release_caches_if_memory_is_short(Isolate& isolate);
// After one: what is not used again will go with the next.
void age_caches(Isolate& isolate);

}  // namespace i6::internal
