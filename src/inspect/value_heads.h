// The start of a printed object, which says what it is: "Map(2) {", "[Function: f]" or a date.
#pragma once

#include "inspect/value_names.h"

namespace i6::internal {

// The type that the object is shown as. What inherits from Error is an error, and a collection that can no
// longer be iterated is a plain object.
Completion<Type> kind_to_show(Isolate& isolate, JSObject* object, const ClassName& name);
// Fills in all but the entries.
Completion<void> write_head(ValueFormatter& formatter, JSObject* object, Type kind, const ClassName& name,
                            Listing& listing);
// The whole text of an object that has no entries. Only then does its head have a colour.
std::string head_alone(const ValueFormatter& formatter, JSObject* object, Type kind, const Listing& listing);

}  // namespace i6::internal
