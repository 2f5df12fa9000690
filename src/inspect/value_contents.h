// What a printed object holds besides its properties: elements, entries, bytes, or a promise's state.
#pragma once

#include "inspect/value_formatter.h"

namespace i6::internal {

// `kind` is the type that the object is shown as.
bool has_contents(JSObject* object, Type kind, const FormatOptions& options);
Completion<void> list_contents(ValueFormatter& formatter, JSObject* object, Type kind, Listing& listing);

// Of an array, a typed array, a Map or a Set.
uint64_t size_of_collection(JSObject* collection);
// Of an array or a typed array: whether it has so many elements at its start that are numbers or BigInts.
bool starts_with_numbers(JSObject* array, size_t count);
// Of an iterator over a Map or a Set.
bool iterates_entries(JSObject* iterator);

}  // namespace i6::internal
