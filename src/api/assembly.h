// Puts an isolate together from the layers, each of which knows only those below it.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// As Isolate::create, with every hook filled in.
Isolate* assemble_isolate(const Flags& flags, size_t heap_limit, uint64_t snapshot_identity);

}  // namespace i6::internal
