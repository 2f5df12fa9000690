// Spells an expression the way V8's error messages do: `a.b(...).c`, `(intermediate value).d`.
#pragma once

#include <string>

#include "syntax/ast.h"

namespace i6::internal {

// UTF-8. `source` is what the tree was parsed from.
std::string expression_text(const Node* expression, Text source);

}  // namespace i6::internal
