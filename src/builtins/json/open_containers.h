// The arrays and objects that JSON.stringify is in the middle of, and its error for a circle of them.
#pragma once

#include "builtins/builtin.h"

namespace i6::internal {

// An array or object that is being written. Every member is a value, so that it can wait on a ValueStack.
struct JsonContainer {
  Value object;
  Value key;  // In compact form: what its holder has it under.
  // An array's length. For an object, an array of its keys; or its map, which script cannot change.
  Value members;
  Value next;  // The number of members that have been visited.
  Value is_empty;

  static constexpr uint32_t word_count = 5;
};
static_assert(sizeof(JsonContainer) == JsonContainer::word_count * word_size);

// The last container of the circle has the first under `closing_key`.
Thrown throw_circular(Isolate& isolate, std::span<const JsonContainer> circle, Value closing_key);

}  // namespace i6::internal
