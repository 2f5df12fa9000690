// What CallRuntime calls. No frame is pushed: the caller's is on top.
#pragma once

#include "bytecode/runtime_functions.h"
#include "runtime/isolate.h"

namespace i6::internal {

using RuntimeArguments = std::span<const Value>;
using RuntimeCall = Completion<Value> (*)(Isolate&, RuntimeArguments);

RuntimeCall runtime_call_for(RuntimeFunction function);

// Most are defined in the folder of this name.
namespace runtime_functions {
#define I6_DECLARE(name, function) Completion<Value> function(Isolate& isolate, RuntimeArguments arguments);
I6_RUNTIME_FUNCTIONS(I6_DECLARE)
#undef I6_DECLARE
}  // namespace runtime_functions

}  // namespace i6::internal
