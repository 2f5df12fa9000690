// Self-hosted built-ins: bytecode that does the work of an array method with a callback, so that the builder
// can inline the loop and the callback as it does any function, and the interpreter can finish the loop after
// a deoptimization.
//
// The builder does what comes before the loop, for plain arrays only. The function then takes:
//   (callback, thisArg or the accumulator, first index, end, the array that is being filled)
// Stack traces show the built-in in its place. A generator's `next` is self-hosted too.
#pragma once

#include "runtime/realms/builtin_identities.h"
#include "runtime/realms/realm.h"

namespace i6::internal {

constexpr bool goes_backward(Builtin method) {
  return method == Builtin::ArrayFindLast || method == Builtin::ArrayFindLastIndex ||
         method == Builtin::ArrayReduceRight;
}
constexpr bool reduces(Builtin method) {
  return method == Builtin::ArrayReduce || method == Builtin::ArrayReduceRight;
}

JSFunction* create_self_hosted_loop(JSFunction* method);

// The same for `next` of a generator that is suspended, which takes the value to send. `for…of` wants no
// result object, and no frame of `next` in traces.
enum class Resumption : uint8_t { ByNext, ByLoop };
JSFunction* create_resumption(JSFunction* next, Resumption kind);

}  // namespace i6::internal
