#pragma once

#include <optional>

#include "bytecode/decoder.h"
#include "ic/inline_cache.h"

namespace i6::internal {

struct CacheSummary {
  Value name;  // As %GetInlineCaches gives it.
  CacheState state;
  int32_t site;
};
// Nothing if the instruction has no cache.
std::optional<CacheSummary> summarize_cache(Heap& heap, const Bytecode* bytecode, const Decoder& instruction);

// %GetInlineCaches: `[{name, state, line, column}]`, in the order of the bytecode. The name is the property's
// or the global's, or else "[]" for a computed key, "()" for a call, "new", "in" or "instanceof".
Completion<Value> list_inline_caches(Isolate& isolate, const SharedFunction* function);

}  // namespace i6::internal
