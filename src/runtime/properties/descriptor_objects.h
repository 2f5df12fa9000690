// Property descriptors as scripts see them (ECMA-262, 6.2.6).
#pragma once

#include "runtime/properties/object_operations.h"

namespace i6::internal {

// ToPropertyDescriptor
Completion<PropertyDescriptor> to_property_descriptor(Isolate& isolate, Value value);
// FromPropertyDescriptor, with the fields that are present.
JSObject* from_property_descriptor(Isolate& isolate, const PropertyDescriptor& descriptor);
// The descriptor of an own property as an object, or undefined.
Completion<Value> get_own_descriptor_object(Isolate& isolate, JSObject* object, PropertyKey key);

}  // namespace i6::internal
