// The keys of a `for…in` loop are listed when it starts, and each is checked when its turn comes.
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

// The keys, as strings.
Completion<FixedArray*> enumerate_keys(Isolate& isolate, JSObject* object);

// Of a prototype, or null, together with those above it. A yes holds while its own validity cell does.
bool has_nothing_to_enumerate(JSObject* prototype);

// The same where the object's map has them and can be their guard, or else the hole. It runs no script.
Value cached_for_in_keys(Isolate& isolate, Value value);

// While the object has this as its map, all of `keys` are still there. Undefined if no map can promise that.
inline Value for_in_guard(const JSObject* object, const FixedArray* keys) {
  const Map* map = object->map();
  return !map->is(Map::IsDictionary) && map->enumerable_keys == keys ? Value(map) : Value::undefined();
}

// Whether a key should still be visited, as a boolean.
Completion<Value> for_in_key_remains(Isolate& isolate, Value object, Value key);

}  // namespace i6::internal
