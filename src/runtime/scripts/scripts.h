// From source text to bytecode, and from bytecode back to the source.
#pragma once

#include <optional>
#include <string>

#include "runtime/isolate.h"

namespace i6::internal {

// Returns a function that runs the script in the current realm and returns its completion value. Call it with
// the global object as `this`.
Completion<JSFunction*> compile_script(Isolate& isolate, String* source, Value name);

// Gives a function that has none yet its bytecode.
Completion<void> compile_function(Isolate& isolate, SharedFunction* function);

// The function `eval`, when it is not called directly.
Completion<Value> indirect_eval(Isolate& isolate, const Arguments& arguments);

enum class DynamicFunctionKind : uint8_t { Normal, Generator, Async, AsyncGenerator };
// CreateDynamicFunction: the constructors Function, GeneratorFunction and so on.
Completion<Value> create_dynamic_function(Isolate& isolate, const Arguments& arguments,
                                          DynamicFunctionKind kind);

// The expression that the running instruction calls, constructs or iterates, as an error message names it:
// `config.server.start`. Nothing if a native function is running.
std::optional<std::string> describe_culprit(Isolate& isolate);

// The place in the script of the instruction at `offset`.
uint32_t source_position(const SharedFunction* function, uint32_t offset);

}  // namespace i6::internal
