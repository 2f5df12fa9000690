// Which properties of a printed object are shown, and how. Lists of keys hold them in compact form.
#pragma once

#include "inspect/value_formatter.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal {

// The own keys, less those that the contents of an object of this `kind` show.
Completion<void> collect_keys(ValueFormatter& formatter, JSObject* object, Type kind, ValueList& keys);
// Drops the keys that the error's `description` covers, and adds `cause` and `errors`.
Completion<void> adjust_error_keys(ValueFormatter& formatter, JSObject* error, std::string_view description,
                                   ValueList& keys);
// The data and accessors, but not the methods, that a program's own prototypes give the object. It appends
// two values for each: the prototype and the key.
Completion<void> collect_inherited(Isolate& isolate, JSObject* object, ValueList& inherited);

Completion<void> list_properties(ValueFormatter& formatter, JSObject* object, const ValueList& keys,
                                 const ValueList& inherited, Listing& listing);
// `receiver` is for a getter, if the options say to call it.
Completion<void> format_property_value(ValueFormatter& formatter, JSObject* receiver,
                                       const PropertyDescriptor& property, std::string& text);

}  // namespace i6::internal
