// Looking inside the engine: `%Name(...)` under --allow-natives-syntax, and the printing of values.
// To add an intrinsic, add a row to the table in native_syntax.cpp.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// IsolateHooks::call_native_syntax
Completion<Value> call_native_syntax(Isolate& isolate, String* name, std::span<const Value> arguments);

}  // namespace i6::internal
