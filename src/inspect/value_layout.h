// Breaking the parts of a printed object into lines, as Node does.
#pragma once

#include <vector>

#include "inspect/value_format.h"

namespace i6::internal {

inline constexpr size_t indentation_step = 2;

// An object's parts, each already formatted.
struct Listing {
  std::string base;  // What the object shows as without properties: "[Function: f]", a date, a stack.
  std::string open = "{";
  std::string close = "}";
  std::vector<std::string> entries;
  // Elements come first among the entries, and may be set in columns.
  bool is_array = false;
  bool is_numeric = false;  // Then the columns are aligned to the right.
};

// `nesting` is the number of levels of objects inside this one.
std::string lay_out(const Listing& listing, size_t indentation, size_t nesting, const FormatOptions& options);

}  // namespace i6::internal
