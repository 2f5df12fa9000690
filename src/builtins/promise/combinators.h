// Promise.all, allSettled, any and race.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

Completion<Value> promise_all(Isolate& isolate, const Arguments& arguments);
Completion<Value> promise_all_settled(Isolate& isolate, const Arguments& arguments);
Completion<Value> promise_any(Isolate& isolate, const Arguments& arguments);
Completion<Value> promise_race(Isolate& isolate, const Arguments& arguments);

}  // namespace i6::internal
