// What the prototypes of Number, BigInt, Boolean and Symbol have in common.
#pragma once

#include "builtins/builtin.h"

namespace i6::internal {

// The argument of `toString`.
Completion<uint32_t> to_radix(Isolate& isolate, Value value);

// `this`, or the primitive that it wraps.
inline Value unwrapped_receiver(const Heap& heap, const Arguments& arguments) {
  const auto* wrapper = arguments.receiver().try_as<JSPrimitiveWrapper>(heap);
  return wrapper != nullptr ? wrapper->value.get() : arguments.receiver();
}

}  // namespace i6::internal
