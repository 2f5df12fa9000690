// Decides when a function moves up a tier.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// IsolateHooks::tier_up
Value tier_up(Isolate& isolate, SharedFunction* function, Frame* running_loop);

}  // namespace i6::internal
