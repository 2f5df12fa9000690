// JSON.parse's errors, in V8's words.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// Adds the position to `problem`, which ends with "in JSON" or the like.
[[gnu::cold]] Thrown throw_json_error(Isolate& isolate, Text source, uint32_t position, const char* problem);
// For a character, or the end, where no value could have it.
[[gnu::cold]] Thrown throw_unexpected_in_json(Isolate& isolate, Text source, uint32_t position);

}  // namespace i6::internal
