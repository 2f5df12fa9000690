// Array and its methods (ECMA-262, 23.1).
//
// The methods work on any object with a `length`. Each is the specification's algorithm over the operations
// here, which are themselves quick for fast elements and check anew at every step, so a callback may do what
// it likes to the array. Methods that run no script once their arguments are converted also have a fast path
// that works on the storage as a whole (fast_elements.h). Those that are the same for typed arrays are
// written once, in shared_methods.h.
#pragma once

#include "builtins/array/fast_elements.h"
#include "builtins/running_method.h"
#include "objects/long_work.h"
#include "runtime/operations/array_search.h"

namespace i6::internal {

// The object that a method works on, and its length when the method began.
struct Subject {
  JSObject* object = nullptr;
  uint64_t length = 0;
};

Completion<Subject> open_array_like_slowly(Isolate& isolate, const Arguments& arguments);
// ToObject and LengthOfArrayLike of `this`.
I6_INLINE Completion<Subject> open_array_like(Isolate& isolate, const Arguments& arguments) {
  if (auto* array = arguments.receiver().try_as<JSArray>(isolate)) return Subject{array, array->length()};
  return open_array_like_slowly(isolate, arguments);
}

Completion<Value> get_if_present_slowly(Isolate& isolate, JSObject* object, uint64_t index);
// HasProperty and then Get. The hole if it is absent.
I6_INLINE Completion<Value> get_if_present(Isolate& isolate, JSObject* object, uint64_t index) {
  if (I6_LIKELY(object->type() != Type::MappedArguments && is_fast_or_frozen(object->elements_kind()) &&
                index < object->elements->length())) {
    const Value value = object->fast_element(static_cast<uint32_t>(index));
    if (I6_LIKELY(!value.is_hole())) return value;
  }
  return get_if_present_slowly(isolate, object, index);
}

// For an array such as one that is indexed by large identifiers, in which trying every index would take
// minutes: lists, in order, the indexes in [begin, end) that are present. Returns false if the object is not
// so sparse, or if reading it could run script.
Completion<bool> list_sparse_indexes(const JSObject* object, uint64_t begin, uint64_t end,
                                     ValueList& indexes);

// Calls `body(index, value)`, which returns a Completion<void> and leaves the object alone, for the elements
// in [begin, end) that are present.
template <typename Body>
Completion<void> for_each_present(Isolate& isolate, JSObject* object, uint64_t begin, uint64_t end,
                                  Body&& body) {
  ValueList indexes(isolate);
  const bool is_sparse =
      !is_fast(object->elements_kind()) && TRY(list_sparse_indexes(object, begin, end, indexes));
  for (uint64_t step = 0; step < (is_sparse ? indexes.size() : end - begin); ++step) {
    const uint64_t index =
        is_sparse ? static_cast<uint64_t>(number_value(isolate, indexes[step])) : begin + step;
    TRY(check_stop(isolate));
    const Value value = TRY(get_if_present(isolate, object, index));
    if (!value.is_hole()) TRY(body(index, value));
  }
  return {};
}

// Set or, for the hole, DeletePropertyOrThrow.
Completion<void> set_or_delete(Isolate& isolate, JSObject* object, uint64_t index, Value value);
Completion<void> set_length_property(Isolate& isolate, JSObject* object, uint64_t length);

// CreateDataPropertyOrThrow
I6_INLINE Completion<void> create_element(Isolate& isolate, JSObject* object, uint64_t index, Value value) {
  if (I6_LIKELY(object->type() == Type::Array && is_fast(object->elements_kind()) &&
                index < JSObject::max_fast_capacity)) {
    auto* array = static_cast<JSArray*>(object);
    return index == array->fast_length() ? array->push(value)
                                         : array->put_element(static_cast<uint32_t>(index), value);
  }
  TRY(create_data_property(isolate, object, PropertyKey::from_integer(isolate, index), value));
  return {};
}

// The first half of ArraySpeciesCreate: the constructor to use, or undefined for this realm's Array.
Completion<Value> array_species(Isolate& isolate, JSObject* original);
// The second half, which Array.from and Array.of share.
Completion<JSObject*> create_with_species(Isolate& isolate, Value species, uint64_t length);

// An empty array with room for elements that are about to be appended, so that it can stay packed. It throws
// as ArrayCreate does.
Completion<JSArray*> create_array_for_appending(Isolate& isolate, uint64_t expected_length);

// Throws a TypeError if an array-like object cannot be that long.
Completion<void> check_safe_length(Isolate& isolate, uint64_t length);

// What splice and toSpliced are asked to do.
struct Splice {
  uint64_t start = 0;
  uint64_t count = 0;
  std::span<const Value> items;

  uint64_t length_after(uint64_t length) const { return length - count + items.size(); }
};
Completion<Splice> parse_splice(Isolate& isolate, const Arguments& arguments, uint64_t length);

// The index that `at` and `with` mean, which may lie outside the array.
inline Completion<double> to_position(Isolate& isolate, Value value, uint64_t length) {
  const double relative = TRY(to_integer_or_infinity(isolate, value));
  return relative < 0 ? relative + static_cast<double>(length) : relative;
}

Completion<int64_t> search_array_like(Isolate& isolate, JSObject* object, const Search& search);

// The part of join and toLocaleString that follows reading the length.
Completion<Value> join_elements(Isolate& isolate, Subject subject, Value separator);
Completion<Value> join_locale_strings(Isolate& isolate, Subject subject, Value locales, Value options);

}  // namespace i6::internal
