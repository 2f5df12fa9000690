// Hidden classes, in a script's own terms.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "objects/map.h"

namespace i6::internal::explain {

// "Point {x, y: double}", "Array of doubles", "a string"
std::string describe_shape(const Map* map);
// What the map adds to its parent: "+x". A root is named after its constructor.
std::string describe_transition(const Map* map);
// "small integers, with holes"
std::string describe_elements(ElementsKind kind);
// Null for the root of a tree.
const Map* transition_parent(const Map* map);

struct Difference {
  const char* kind;  // For tools.
  std::string text;  // Follows "They differ in".
  const char* advice;
};
// Each way in which some two of the maps differ, the most fundamental first.
std::vector<Difference> find_differences(std::span<Map* const> maps);

}  // namespace i6::internal::explain
