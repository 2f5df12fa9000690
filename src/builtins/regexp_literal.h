#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// IsolateHooks::create_regexp
Completion<Value> evaluate_regexp_literal(Isolate& isolate, String* pattern, String* flags,
                                          Field<Value>& cache);

}  // namespace i6::internal
