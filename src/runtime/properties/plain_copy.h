// The fast paths for filling a plain object, as spread, Object.assign and large literals do.
#pragma once

#include "objects/js_object.h"

namespace i6::internal {

// Defines a property of an extensible, ordinary object whose properties are few, and are all data with every
// attribute. A transition for the name also shows that the object lacks it.
I6_INLINE void put_field(JSObject* target, Value name, Value value) {
  const Map* map = target->map();
  const uint32_t index = map->field_count;
  Map* next = map->is(Map::IsDeprecated) ? nullptr : map->find_property_transition(name, Attributes::All);
  if (next != nullptr && fits(map->heap(), value, next->field_type(index))) {
    if (!next->is_in_object(index)) target->reserve_fields(next);
    target->set_map(next);
    JSObject::store_in_field(target->field_at(next, index), next->details_at(index).representation, value);
  } else if (const Slot slot = target->find_named(name); slot.exists()) {
    target->write(slot, value);
  } else {
    target->add_named(name, value);
  }
}

enum class CopyBy : uint8_t { Defining, Setting };

// For plain objects in fast mode. Returns false, having done nothing, if a getter, a setter or a read-only
// property might be in the way.
bool copy_plain_fields(JSObject* target, const JSObject* source, CopyBy method,
                       std::span<const Value> excluded = {});
// The same, but the source may also have elements, be an array, or be a dictionary.
Completion<bool> copy_plain_properties(JSObject* target, const JSObject* source, CopyBy method);

}  // namespace i6::internal
