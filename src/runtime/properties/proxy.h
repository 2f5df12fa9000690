// Proxy objects (ECMA-262, 10.5).
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// ProxyCreate
Completion<JSProxy*> create_proxy(Isolate& isolate, Value target, Value handler);

}  // namespace i6::internal
