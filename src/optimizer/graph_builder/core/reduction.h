// The contract of a reducer that stands in front of general code, such as the plain call of a built-in.
//
// It first looks, and declines if it has nothing to offer. Otherwise it emits code, and ends the paths of the
// cases that it handles, mostly with `finish`. Whatever is then still reachable gets the general code:
//
//   attempt(core, reduce_something, arguments...);
//   if (core.is_reachable()) emit_general_code();
#pragma once

#include "optimizer/graph_builder/core/core.h"

namespace i6::internal::ir::graph_builder {

// clang-format off
enum class [[nodiscard]] Reduction : uint8_t {
  // It has scheduled no node, and left the path as it was. Looking may have made constants and assumptions.
  Declined,
  Reduced,
};
// clang-format on

template <typename Reducer, typename... Arguments>
void attempt(Core& core, Reducer reducer, const Arguments&... arguments) {
  if (!core.is_reachable()) return;
  const uint32_t count_before = core.scheduled_count();
  const Path path_before = debug_build ? core.path() : Path{};
  if (reducer(core, arguments...) == Reduction::Declined) {
    I6_ASSERT(core.scheduled_count() == count_before);
    I6_ASSERT(core.path() == path_before);
  }
}

}  // namespace i6::internal::ir::graph_builder
