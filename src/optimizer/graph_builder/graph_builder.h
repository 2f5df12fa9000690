// Builds the graph by abstract interpretation of bytecode and feedback.
//
// The builder walks a function's instructions once, in order, keeping a node for each register and a few
// facts about objects. Where feedback says what an instruction has met, it emits checks for that and then the
// short way; a check that fails resumes in the interpreter, which records the new case. Code that has never
// run is not compiled at all, and that goes for exception handlers too.
//
// The work is done by reducers: plain functions that turn one instruction, or one call, into nodes. One that
// needs branches of its own splits the path, and ends each arm with `finish`, which sends it to the next
// instruction. There the arms merge like any other jumps. Inlining is the same walk over the callee, whose
// returns `finish` the call. A loop is peeled, or entered in its middle, by walking its body once as straight
// code and then coming back to its header.
//
//   core/          What every reducer is handed: the current instruction, the path, and ways to add nodes.
//   shared/        What several families of reducers need: conversions, fields, elements, allocation, calls.
//   instructions/  A reducer for each instruction, and for some runtime functions.
//   builtins/      A reducer for each built-in that is inlined.
//
// To extend it, add a row to a table, and write the function that it names in the file of its family:
//
//   an instruction      instructions/instructions.h
//   a runtime function  instructions/runtime_calls.h
//   a built-in          builtins/builtins.h
//
// A call has general code, so its reducer may decline, or handle only some cases: see core/reduction.h.
#pragma once

#include "optimizer/entry_point.h"
#include "optimizer/ir/graph.h"
#include "runtime/isolate.h"

namespace i6::internal::ir {

// Fills `graph` for one entry into `code->function`. If `closure` is the function's only one, the code serves only that and can treat its variables as
// constants.
void build_graph(Isolate& isolate, Graph& graph, Code* code, JSFunction* closure, EntryPoint entry);

}  // namespace i6::internal::ir
