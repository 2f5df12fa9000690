#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// %DebugPrint: how a value is stored, in V8's layout. It runs no script.
void debug_print(Isolate& isolate, Value value);

}  // namespace i6::internal
