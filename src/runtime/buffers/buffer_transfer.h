// Moving the bytes of an array buffer to another isolate, without a copy.
#pragma once

#include "runtime/buffers/buffers.h"

namespace i6::internal {

// Detaches a buffer that is not shared. The caller owns the one reference to the result.
Completion<BackingStore*> take_store(Isolate& isolate, JSArrayBuffer* buffer);
// An ArrayBuffer on a result of `take_store`, which must get no second one. It takes a new reference.
Completion<JSArrayBuffer*> wrap_taken_store(Isolate& isolate, BackingStore* store);

}  // namespace i6::internal
