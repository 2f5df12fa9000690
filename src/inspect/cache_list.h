#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// %GetInlineCaches: `[{name, state, line, column}]`, in the order of the bytecode. The name is the property's
// or the global's, or else "[]" for a computed key, "()" for a call, "new", "in" or "instanceof".
Completion<Value> list_inline_caches(Isolate& isolate, const SharedFunction* function);

}  // namespace i6::internal
