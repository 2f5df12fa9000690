// Iterator and its helpers (ECMA-262, 27.1).
//
// The specification writes each lazy helper as a generator. Here it is a HelperKind: a function that makes
// one step and keeps its variables in the helper object. Steps pass bare values, and the hole at the end, so
// a chain of helpers over a built-in iterator or a generator creates no result objects. To add a helper,
// write its step, and a built-in that checks the arguments and calls `create_helper`.
#pragma once

#include "builtins/builtin.h"
#include "runtime/operations/iteration.h"

namespace i6::internal {

// An IteratorRecord in the heap. Both words are zero if there is none.
struct StoredIterator {
  Field<Value> iterator;
  Field<Value> next;

  bool exists() const { return !iterator->is_zero(); }
  IteratorRecord get() const { return {iterator, next}; }
  void set(IteratorRecord record) {
    iterator = record.iterator;
    next = record.next;
  }
};

struct JSIteratorHelper : ObjectOf<Type::IteratorHelper> {
  Field<Value> kind;   // Anchored.
  Field<Value> state;  // A JSGenerator::State.
  StoredIterator source;
  StoredIterator inner;
  Field<Value> argument;  // The callback, the limit, or whatever else the step needs.
  Field<Value> variable;
  Field<Value> counter;  // A number.
};

// Closes `inner` and then `source`, as far as they exist.
Completion<void> close_helper_sources(Isolate& isolate, JSIteratorHelper* helper);

struct HelperKind {
  Completion<Value> (*step)(Isolate&, JSIteratorHelper*);
  Completion<void> (*close)(Isolate&, JSIteratorHelper*) = close_helper_sources;
};

// `kind` is a constant.
JSIteratorHelper* create_helper(Isolate& isolate, const HelperKind& kind, Value argument,
                                IteratorRecord source = {});

// `this` of a method of Iterator.prototype.
Completion<JSObject*> this_iterator(Isolate& isolate, const Arguments& arguments, const char* method_name);
// For a method that takes a callback: checks that, and then returns GetIteratorDirect(this).
Completion<IteratorRecord> open_for_callback(Isolate& isolate, const Arguments& arguments,
                                             const char* method_name);

// IteratorStep, without reading the value. Returns whether there was one.
Completion<bool> iterator_skip(Isolate& isolate, IteratorRecord record);

enum class Strings : uint8_t { Reject, Iterate };
// GetIteratorFlattenable
Completion<IteratorRecord> get_iterator_flattenable(Isolate& isolate, Value value, Strings strings,
                                                    const char* method_name);

// A number of values is a safe integer that is not negative, or infinite. `given` is for the message.
Completion<double> require_count_in_range(Isolate& isolate, double count, Value given);
// Whether the value is this string, for options.
bool is_text(Isolate& isolate, Value value, const char* text);

// helpers.cpp
Completion<Value> iterator_map(Isolate& isolate, const Arguments& arguments);
Completion<Value> iterator_filter(Isolate& isolate, const Arguments& arguments);
Completion<Value> iterator_flat_map(Isolate& isolate, const Arguments& arguments);
Completion<Value> iterator_take(Isolate& isolate, const Arguments& arguments);
Completion<Value> iterator_drop(Isolate& isolate, const Arguments& arguments);
Completion<Value> iterator_chunks(Isolate& isolate, const Arguments& arguments);
Completion<Value> iterator_windows(Isolate& isolate, const Arguments& arguments);
Completion<Value> iterator_concat(Isolate& isolate, const Arguments& arguments);
// zip.cpp
Completion<Value> iterator_zip(Isolate& isolate, const Arguments& arguments);
Completion<Value> iterator_zip_keyed(Isolate& isolate, const Arguments& arguments);

}  // namespace i6::internal
