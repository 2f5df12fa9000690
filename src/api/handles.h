// For the methods of Value.
#pragma once

#include "api/engine.h"

namespace i6::detail {

// Runs `body(isolate, internal value)` in the handle's isolate. `expected` names what the value should be,
// for the error if it is one that has no isolate.
template <typename Body>
I6_INLINE auto enter_with(const Value& handle, const char* expected, Body body) {
  Engine* engine = Engine::of(handle);
  const auto run = [&](internal::Isolate& isolate) { return body(isolate, engine->unwrap(handle).value()); };
  if (I6_LIKELY(engine != nullptr)) return engine->enter(run);
  return decltype(engine->enter(run))(
      Error(handle.inspect() + " is not " + expected, Error::Type::TypeError));
}

}  // namespace i6::detail
