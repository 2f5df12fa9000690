// Typed arrays (ECMA-262, 23.2).
//
// A method reads the length once, but converting an argument can run script that shrinks or detaches the
// buffer. So each one asks for the length again before it touches the bytes as a whole, and goes through
// `get_typed_element` and `set_typed_element`, which check, wherever script runs between elements. The
// methods that are the same as Array's are in array/shared_methods.h.
#pragma once

#include "builtins/array/shared_methods.h"
#include "runtime/buffers/typed_elements.h"

namespace i6::internal {

// An array, and its length when it was last validated.
struct TypedSubject {
  JSTypedArray* array = nullptr;
  uint64_t length = 0;
};

// ValidateTypedArray. The arguments name the method for messages.
Completion<TypedSubject> validate_typed_array(Isolate& isolate, const Arguments& arguments, Value value);
inline Completion<TypedSubject> open_typed_array(Isolate& isolate, const Arguments& arguments) {
  return validate_typed_array(isolate, arguments, arguments.receiver());
}

// TypedArrayCreateFromCtor, with a length.
Completion<JSTypedArray*> construct_with_length(Isolate& isolate, const Arguments& arguments,
                                                Value constructor, uint64_t length);

// Throws unless both kinds hold Numbers or both hold BigInts.
Completion<void> check_same_content(Isolate& isolate, ElementsKind first, ElementsKind second);

// Stores the source's elements from `offset` on, where the target had room for them.
Completion<void> copy_from_array_like(Isolate& isolate, JSTypedArray* target, uint64_t offset,
                                      Subject source);

// Sorts in place. Without a comparator the order is numeric.
Completion<void> sort_typed_array(Isolate& isolate, TypedSubject subject, Value comparator);

// Uint8Array's conversions to and from text, in text_codecs.cpp.
Completion<Value> uint8_array_from_base64(Isolate& isolate, const Arguments& arguments);
Completion<Value> uint8_array_set_from_base64(Isolate& isolate, const Arguments& arguments);
Completion<Value> uint8_array_to_base64(Isolate& isolate, const Arguments& arguments);
Completion<Value> uint8_array_from_hex(Isolate& isolate, const Arguments& arguments);
Completion<Value> uint8_array_set_from_hex(Isolate& isolate, const Arguments& arguments);
Completion<Value> uint8_array_to_hex(Isolate& isolate, const Arguments& arguments);

}  // namespace i6::internal
