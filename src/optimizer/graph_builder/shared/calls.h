// Calls of JavaScript functions. Each of these finishes the instruction with the call's result.
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

// A call as the builder sees it.
struct Invocation {
  Node* callee;
  Nodes values;                // `this`, then the arguments.
  Node* new_target = nullptr;  // Null for a plain call.
  CalleeSite* site = nullptr;  // Null where the bytecode's site is about another callee.

  size_t count() const { return values.size() - 1; }
  // For the node that makes the call.
  Nodes inputs(Core& core) const;
  Types result_types() const { return new_target != nullptr ? types::object : types::value; }
};

// Finds out what it can about the callee, and then inlines it or calls it.
void finish_with_call(Core& core, Invocation call);
// Never inlines. The callee is known to be callable, and `shared` is its function, or null.
void finish_with_plain_call(Core& core, const Invocation& call, const SharedFunction* shared);

}  // namespace i6::internal::ir::graph_builder
