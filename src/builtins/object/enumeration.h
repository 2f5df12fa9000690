// Listing an object's own properties.
#pragma once

#include "builtins/builtin.h"

namespace i6::internal {

enum class KeyFilter : uint8_t { Strings, Symbols, All };

inline bool passes(const Heap& heap, KeyFilter filter, PropertyKey key) {
  return filter == KeyFilter::All || key.is_symbol(heap) == (filter == KeyFilter::Symbols);
}

// [[OwnPropertyKeys]], as an array of strings and symbols.
Completion<JSArray*> own_keys_as_array(Isolate& isolate, JSObject* object, KeyFilter filter);
// Object.keys
Completion<JSArray*> enumerable_keys_as_array(Isolate& isolate, JSObject* object);

// Whether the object's map alone lists all its keys.
inline bool keys_are_in_map(const JSObject* object) {
  return !is_exotic(object->type()) && object->has_fast_properties() && !object->has_any_element();
}

// The value of an own property, or the hole if there is none that is enumerable.
Completion<Value> get_if_enumerable(Isolate& isolate, JSObject* object, PropertyKey key);

// Walks the object's map, and reads its fields directly for as long as it keeps that map.
template <typename Body>
Completion<void> for_each_enumerable_field(Isolate& isolate, JSObject* object, KeyFilter filter,
                                           Body&& body) {
  const Map* map = object->map();
  bool has_symbols = false;
  const auto visit_fields = [&](KeyFilter pass) -> Completion<void> {
    for (uint32_t index = 0; index < map->field_count; ++index) {
      const auto key = PropertyKey::from_name(map->key_at(index));
      has_symbols |= key.is_symbol(isolate);
      if (!passes(isolate, pass, key) || key.is_hidden(isolate)) continue;
      const Details details = map->details_at(index);
      const bool is_plain =
          object->map() == map && details.is_enumerable() && !details.is_accessor() && !details.is_lazy;
      const Value value = is_plain ? object->read_field(index) : TRY(get_if_enumerable(isolate, object, key));
      if (!value.is_hole()) TRY(body(key, value));
    }
    return {};
  };
  TRY(visit_fields(KeyFilter::Strings));
  return has_symbols && filter == KeyFilter::All ? visit_fields(KeyFilter::Symbols) : Completion<void>();
}

// Calls `body(key, value)`, which returns a Completion<void>, for the enumerable own properties. The filter
// is Strings or All.
template <typename Body>
Completion<void> for_each_enumerable(Isolate& isolate, JSObject* object, KeyFilter filter, Body&& body) {
  if (keys_are_in_map(object)) return for_each_enumerable_field(isolate, object, filter, body);
  ValueList keys(isolate);
  TRY(own_keys(isolate, object, keys));
  for (const Value compact : keys) {
    TRY(isolate.check_stack());
    const PropertyKey key = PropertyKey::from_compact(isolate, compact);
    if (!passes(isolate, filter, key)) continue;
    const Value value = TRY(get_if_enumerable(isolate, object, key));
    if (!value.is_hole()) TRY(body(key, value));
  }
  return {};
}

}  // namespace i6::internal
