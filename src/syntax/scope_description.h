// A scope that has a context, written out so that code inside it can be compiled later.
//
// A description is an array of words with no addresses in it, and is read in place. It has its own hash
// table, since a bundle's outer scope may hold tens of thousands of names and each of its functions asks
// for a few.
#pragma once

#include <cstdint>
#include <vector>

#include "base/containers/arena.h"
#include "syntax/scope.h"

namespace i6::internal {

std::vector<uint32_t> describe_scope(const Scope& scope);

// A scope without variables: `find_described_variable` makes them as they are asked for.
Scope* restore_scope(Arena& arena, const uint32_t* description, Scope* parent);

// Null if the restored `scope` has no such name.
Variable* find_described_variable(Arena& arena, Scope* scope, Name* name);

// The name of each slot of the scope's context, or an empty one.
std::vector<Text> described_slot_names(const uint32_t* description);

}  // namespace i6::internal
