// For the methods of Value.
#pragma once

#include "api/engine.h"

namespace i6::detail {

// The handle's cell, if it is a T.
template <typename T>
I6_INLINE const T* peek(const Value& handle) {
  Engine* engine = Engine::of(handle);
  if (engine == nullptr || engine->isolate() == nullptr) return nullptr;
  return engine->unwrap(handle).value().try_as<T>(*engine->isolate());
}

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
