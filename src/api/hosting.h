#pragma once

#include "api/engine.h"

namespace i6::detail {

// Engine::enter, for the functions of the API that are no members of Isolate. `body` also gets the engine.
template <typename Body>
auto enter(Isolate& js, Body body) {
  Engine* engine = Engine::of(js.global());
  const auto run = [&](internal::Isolate& isolate) { return body(isolate, *engine); };
  // An isolate without a global object has no heap, and any operation says why.
  return engine != nullptr ? engine->enter(run) : decltype(engine->enter(run))(js.make_object().error());
}

}  // namespace i6::detail
