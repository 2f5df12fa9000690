// The roles of the registers of the CPU that code is generated for, and what its calls do to the stack.
//
// A call to JavaScript preserves only `cage`, `frame` and `stack`. The stack is aligned at every call. A
// register that holds a 32-bit value has zeros in its upper half.
#pragma once

#include "codegen/x64/conventions.h"

namespace i6::internal::registers {

// Passing a call or a property access on to C++ needs only the isolate in the first argument.
static_assert(callee == c_arguments[1] && values == c_arguments[2]);
static_assert(argument_count == c_arguments[3] && new_target == c_arguments[4]);
static_assert(receiver == c_arguments[1] && key == c_arguments[2]);
static_assert(site == c_arguments[3] && stored == c_arguments[4]);

}  // namespace i6::internal::registers
