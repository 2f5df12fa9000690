// The optimizer's passes, in their order.
#pragma once

#include <string_view>

#include "base/flags.h"

namespace i6::internal::ir {

class Graph;

void optimize(Graph& graph, const Flags& flags, std::string_view function_name);

// What is wrong with a flag that names passes, or null.
const char* problem_with_pass_names(const Flags& flags);
// Whether --print-ir names the step: a pass, or "lowering".
bool is_printed(const Flags& flags, std::string_view step);

}  // namespace i6::internal::ir
