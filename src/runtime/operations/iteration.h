// Operations on iterators (ECMA-262, 7.4).
#pragma once

#include "runtime/isolate.h"

namespace i6::internal {

struct IteratorRecord {
  Value iterator;
  Value next;
};

struct JSArrayIterator : ObjectOf<Type::ArrayIterator> {
  Field<Value> object;  // Undefined once it is exhausted.
  Field<Value> index;   // A number.
  Field<Value> kind;
};

struct JSStringIterator : ObjectOf<Type::StringIterator> {
  Field<String> string;  // Not a rope.
  Field<Value> position;
};

// Copies a whole array at once. False if it may have holes, or if either is not simply a run of values.
Completion<bool> append_packed_elements(JSArray* array, const JSArray* source);

JSArrayIterator* create_array_iterator(Isolate& isolate, JSObject* object, IterationKind kind);

Completion<IteratorRecord> get_iterator(Isolate& isolate, Value iterable);
Completion<IteratorRecord> get_iterator_from_method(Isolate& isolate, Value iterable, Value method);
Completion<IteratorRecord> get_iterator_direct(Isolate& isolate, JSObject* iterator);

// IteratorStepValue: the hole at the end.
Completion<Value> iterator_step_value(Isolate& isolate, IteratorRecord record);
// Steps a built-in iterator directly. Returns `no_shortcut` if this is not one.
Completion<Value> try_step_builtin_iterator(Isolate& isolate, IteratorRecord record);

// IteratorClose with a normal completion.
Completion<void> iterator_close(Isolate& isolate, Value iterator);
// IteratorClose with the pending exception, which stays pending.
Thrown iterator_close_on_throw(Isolate& isolate, Value iterator);

// Whether iterating the value is just reading its elements in order, with a check of the length each time.
bool is_plainly_iterable_array(Isolate& isolate, Value value);

// A cell that is valid for as long as closing an array iterator does nothing.
PropertyCell* array_iterators_lack_return(Realm* realm);

// Appends what is left of an iterator to a new array. Returns false, having done nothing, unless it is a
// built-in one over the keys or values of a collection.
Completion<bool> append_collection(Isolate& isolate, JSArray* array, IteratorRecord record);

// The same for a Set whose iteration nobody can observe.
Completion<bool> append_plain_set(Isolate& isolate, JSArray* array, Value iterable);

// IteratorToList of GetIterator: appends to `list`.
Completion<void> append_iterable(Isolate& isolate, Value iterable, ValueList& list);

// Calls `body(value)`, which returns a Completion<void>, for each value. Closes the iterator if that throws.
template <typename Body>
Completion<void> iterate(Isolate& isolate, IteratorRecord record, Body&& body) {
  while (true) {
    const Value value = TRY(iterator_step_value(isolate, record));
    if (value.is_hole()) return {};
    if (body(value).threw()) return iterator_close_on_throw(isolate, record.iterator);
  }
}

}  // namespace i6::internal
