// The function `eval` (ECMA-262, 19.2.1). A direct call does not reach it: see `resolve_eval`.
#include "runtime/realms/builtin_table.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal {

const IntrinsicSpec eval_spec{.function = indirect_eval, .name = "eval", .length = 1};

}  // namespace i6::internal
