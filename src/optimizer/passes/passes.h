// The passes over the graph, one to a file. pipeline.cpp puts them in order.
#pragma once

#include "optimizer/ir/graph.h"

namespace i6::internal::ir {

// Removes phis that stand for one value.
void simplify_phis(Graph& graph);
// Folds, and replaces each computation, check and load by an earlier one that must give the same.
void number_values(Graph& graph);
// Replaces objects that nothing else can see by their fields. Returns whether there were any.
bool replace_scalars(Graph& graph);
// Unboxes phis, and tags what must be tagged.
void select_forms(Graph& graph);
// Finds the ranges of integers, and removes the overflow and bounds checks that these rule out.
void analyse_ranges(Graph& graph);
// Uses integers where only the low 32 bits of a result matter, or where its inputs are integers after all.
void narrow_arithmetic(Graph& graph);
// Moves the arithmetic, checks and loads that a loop does not change out of it.
void hoist_invariants(Graph& graph);
void remove_dead_code(Graph& graph);
// Makes neighbouring allocations one, and removes write barriers.
void fold_allocations(Graph& graph);

}  // namespace i6::internal::ir
