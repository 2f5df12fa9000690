// What CallRuntime calls. No frame is pushed: the caller's is on top.
#pragma once

#include "bytecode/runtime_functions.h"
#include "runtime/isolate.h"

namespace i6::internal {

using RuntimeCall = Completion<Value> (*)(Isolate&, std::span<const Value>);

RuntimeCall runtime_call_for(RuntimeFunction function);

}  // namespace i6::internal
