// For the C++ functions that optimized code calls with no way to deoptimize: helpers and slow paths.
//
// The code goes on afterwards with all that it knew before. So such a function must run no script, and must
// not change what any code depends on. `guarded<function>` is the function with that asserted, in a debug
// build.
#pragma once

#include "heap/forbidding_scopes.h"
#include "runtime/isolate.h"

namespace i6::internal::ir {

template <auto Function>
struct Guard;

template <typename Result, typename... Parameters, Result (*Function)(Isolate&, Parameters...)>
struct Guard<Function> {
  static Result call(Isolate& isolate, Parameters... arguments) {
    const NoScriptScope no_script(isolate);
    const NoInvalidationScope no_invalidation(isolate);
    return Function(isolate, arguments...);
  }
};

template <auto Function>
inline constexpr auto guarded = debug_build ? Guard<Function>::call : Function;

}  // namespace i6::internal::ir
