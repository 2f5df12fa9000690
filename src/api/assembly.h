// Puts an isolate together from all the layers.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// An isolate with its default realm, for the current thread. Null if the address space is used up.
// End it with Isolate::destroy.
Isolate* assemble_isolate(const Flags& flags, size_t heap_limit, size_t stack_size);

}  // namespace i6::internal
