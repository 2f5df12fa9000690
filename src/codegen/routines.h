// The hand-written code that every code space starts with. It is never freed, so it may make calls.
#pragma once

#include "bytecode/feedback.h"
#include "codegen/macro_assembler.h"

namespace i6::internal {

enum class KeyKind : uint8_t { Name, Any };

// What the routines that save registers put just below their return address.
struct RegisterDump {
  uint64_t& operator[](Register reg) { return words[number_of(reg)]; }

  uint64_t words[registers::count];
  uint64_t padding;  // It keeps the stack aligned.
};

// Distances from the cage's base. SharedFunction::interpreter_entry, native_entry and adapter_entry, and
// AccessCase::no_stub_entry, are here too.
struct Routines {
  // From C++: IsolateHooks::enter_code, and CodeSpace::enter.
  int32_t enter_function;
  int32_t enter_at;
  // Runs the instruction at the offset in `key` in the interpreter. Returns what `step` does.
  int32_t step;
  // Gives zero if `callee` has the map flag in `result` and the CalleeSite at `site` covers it. Keeps the
  // other registers of a call.
  int32_t check_callee;
  // `new`, with the registers of a call set.
  int32_t construct;
  // Saves every register and calls IsolateHooks::deoptimize, then returns from the current frame.
  int32_t deoptimize;
  // Calls that. A frame whose code has been invalidated is made to return here.
  int32_t deoptimize_on_return;
  // Calls the anchored function in `second_scratch` with the isolate and the first three words on the stack.
  // Keeps all but the scratch registers, with or without the floats, and leaves the result in `scratch`.
  int32_t call_preserving_integers;
  int32_t call_preserving_all;
  // See lookup_routines.h.
  int32_t load_data;
  int32_t compare_strings;

  // Calls the function in `result` on `receiver`, with no argument or with `stored`.
  int32_t call_getter;
  int32_t call_setter;

  // Finds the case for a property access and jumps to its stub. An InstanceOf site gives the constructor's
  // prototype, or `not_handled`.
  int32_t access(AccessKind kind, KeyKind key) const {
    return accesses[static_cast<size_t>(kind)][static_cast<size_t>(key)];
  }
  int32_t accesses[static_cast<size_t>(AccessKind::Define) + 1][2];
};

AssembledCode generate_routines(Routines& routines);

}  // namespace i6::internal
