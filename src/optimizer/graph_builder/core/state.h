// What the builder keeps while it walks: a Path for each way through the code, and a Scope for each function.
#pragma once

#include "baseline/execution_counts.h"
#include "bytecode/liveness.h"
#include "optimizer/ir/graph.h"

namespace i6::internal::ir::graph_builder {

class Flow;

using Nodes = Vector<Node*>;
using Maps = Vector<Map*>;

inline bool contains(std::span<Map* const> maps, const Map* map) {
  return std::ranges::find(maps, map) != maps.end();
}

// The object has one of these maps.
struct MapFact {
  Node* object;
  Map* maps[4];
  uint8_t count;
  Node* guard;  // The check that says so, or null if it is known in another way.

  std::span<Map* const> all() const { return {maps, count}; }
  bool operator==(const MapFact&) const = default;
};

// The abstract state at the end of a block that is not yet complete.
struct Path {
  Block* block = nullptr;
  Nodes registers;
  Vector<MapFact> facts;
  // The state to deoptimize to. It lasts until the next effect, since running anything else again is
  // harmless.
  FrameState* checkpoint = nullptr;
  Vector<const Node*> intact_lists;  // New arrays and arguments objects that nothing can have changed.

  bool is_reachable() const { return block != nullptr; }
  bool operator==(const Path&) const = default;
};

struct OpenLoop {
  Block* header;
  Vector<std::pair<uint32_t, Node*>> phis;  // By register.
};

struct UnrolledLoop {
  uint32_t remaining;
  uint32_t inlined_size;  // Before the first copy. Each deserves as much inlining.
};

// Completes the instruction that an inlined function was called for, with what that returns.
using ReturnHandler = void (*)(Flow& flow, Node* value);

// One function being walked: the outermost, or an inlined one.
struct Scope {
  SharedFunction* function;
  const Bytecode* bytecode;
  const Liveness& liveness;
  const ExecutionCounts& counts;
  Decoder at;
  Node* closure = nullptr;
  Node* new_target = nullptr;
  bool is_entered_at_loop = false;
  UnboxedSignature signature{};  // Undecided but for the outermost function of an unboxed entry.

  // If it is inlined.
  Node* constructed = nullptr;
  Nodes arguments;
  Maps array_maps;                    // In a self-hosted function: those of the array that it loops over.
  ReturnHandler on_return = nullptr;  // Without one, the value is the instruction's result.
  Scope* caller = nullptr;
  FrameState* caller_state = nullptr;
  Nodes caller_registers;
  uint32_t depth = 0;
  double frequency = 1;  // Runs for each run of the outermost function.

  SortedMap<uint32_t, Vector<Path>> waiting;  // By the offset that they lead to.
  SortedMap<uint32_t, OpenLoop> open_loops;
  SortedMap<uint32_t, uint32_t> peeled_loops;  // With the inlining that had been done before each.
  SortedMap<uint32_t, UnrolledLoop> unrolled_loops;
};

}  // namespace i6::internal::ir::graph_builder
