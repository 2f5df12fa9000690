// Tier 2: the optimizing compiler.
//
//   graph_builder/  bytecode and feedback to a graph, inlining as it goes. The only step that reads the heap.
//   ir/             the graph.
//   passes/         improve it, in the order that pipeline.cpp gives.
//   lowering/       spells it out in the machine IR, for the back end (machine/machine.h).
//   deopt/          leaves optimized code when one of its guesses fails.
//
// Everything between building and installing may run on the compiler thread. tiering.h decides what to
// compile.
#pragma once

#include <atomic>
#include <memory>

#include "optimizer/lowering/lowering.h"
#include "runtime/isolate.h"

namespace i6::internal {

// One entry into a function, on its way through the optimizer.
class Compilation {
 public:
  // Builds the graph.
  Compilation(Isolate& isolate, JSFunction* function, EntryPoint entry);

  // Runs the passes and the back end. It touches no heap.
  void compile();
  // Returns null if an assumption has failed meanwhile, or there is no room.
  Code* install();

  SharedFunction* function() const { return code()->function; }
  JSFunction* closure() const { return closure_.get().as<JSFunction>(isolate_); }
  EntryPoint entry() const { return entry_; }
  // Once it is installed: for SharedFunction's fields of these names.
  int32_t general_entry() const {
    return code()->start + static_cast<int32_t>(generated_->tables.general_entry);
  }
  int32_t direct_entry() const {
    return code()->start + static_cast<int32_t>(generated_->tables.direct_entry);
  }
  uint32_t built_nodes() const { return built_nodes_; }

 private:
  Code* code() const { return code_.get().as<Code>(isolate_); }

  Isolate& isolate_;
  const Flags flags_;
  Persistent code_;
  Persistent closure_;
  EntryPoint entry_;
  uint32_t built_nodes_;
  std::string name_;
  ir::Graph graph_;
  lowering::CodeTarget target_{};
  std::optional<lowering::GeneratedCode> generated_;
};

}  // namespace i6::internal
