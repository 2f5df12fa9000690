// What every reducer is handed. It is built in layers, each of which knows only those before it:
//
//   reader.h   the current instruction, its feedback, and constants
//   emitter.h  registers, nodes, calls of C++, branches and frame states
//   facts.h    what is known about maps
//   flow.h     merging paths, and leaving the instruction
//   core.h     the walk, with its loops and inlined functions
//
// None of them knows a family of instructions. A family keeps what it must remember in its own `notes`.
#pragma once

#include <memory>

#include "optimizer/graph_builder/core/flow.h"

namespace i6::internal::ir::graph_builder {

class Core;

using InstructionReducer = void(Core& core);

class Core final : public Flow {
 public:
  Core(Isolate& isolate, Graph& graph, Code* code, InstructionReducer* reduce_instruction)
      : Flow(isolate, graph, code), reduce_instruction_(reduce_instruction) {}

  // The compilation's one T, which is made at the first use. It is shared by all paths.
  template <typename T>
  T& notes() {
    for (const Notes& entry : notes_) {
      if (entry.key == &key_of<T>) return *static_cast<T*>(entry.contents.get());
    }
    auto* contents = new T();
    notes_.push_back({&key_of<T>, {contents, [](void* old) { delete static_cast<T*>(old); }}});
    return *contents;
  }

  const Liveness& liveness_of(const Bytecode* bytecode);
  Scope make_scope(SharedFunction* function);
  // Starts the first path, in the outermost function. Its registers are all empty.
  void begin(Scope& scope);
  // Fills the registers as a call does. The values are `this` and the arguments.
  void enter_function(const Nodes& values, Node* context);
  // Reduces the instructions from the current one to the function's end.
  void walk();
  // Walks a function that the current instruction calls. Its returns end that instruction.
  void walk_inlined(Scope& callee, const Nodes& values, Node* context);
  // Takes the back edge.
  void close_loop(uint32_t header);

  // In units of bytecode. Each copy of a loop's body starts from the same amount.
  uint32_t inlined_size = 0;

 private:
  struct Notes {
    const char* key;
    std::unique_ptr<void, void (*)(void*)> contents;
  };
  // Only its address matters.
  template <typename T>
  static inline char key_of = 0;

  const ExecutionCounts& counts_of(const SharedFunction* function);
  void merge_waiting_paths();

  // loops.cpp
  void enter_loop(const LoopInfo& loop);
  uint32_t remaining_iterations(const LoopInfo& loop);
  bool unroll(const LoopInfo& loop);
  bool peel(const LoopInfo& loop);
  bool may_hoist_checks() const;
  void open_loop(const LoopInfo& loop);
  uint32_t offset_after_loop(uint32_t header);

  InstructionReducer* reduce_instruction_;
  SortedMap<const Bytecode*, std::unique_ptr<Liveness>> livenesses_;
  SortedMap<const SharedFunction*, std::unique_ptr<ExecutionCounts>> counts_;
  Vector<Notes> notes_;
};

}  // namespace i6::internal::ir::graph_builder
