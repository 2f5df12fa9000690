// Creating objects in the current realm.
#pragma once

#include "runtime/isolate.h"
#include "runtime/realms/builtin_identities.h"

namespace i6::internal {

// `{}`
inline JSObject* create_plain_object(Isolate& isolate, uint32_t capacity = Realm::default_object_capacity) {
  return JSObject::create(isolate, isolate.realm()->object_map(capacity));
}
// OrdinaryObjectCreate. The prototype is null or watched; with `try_`, it may be any object.
JSObject* create_object_with_prototype(Isolate& isolate, JSObject* prototype);
inline Completion<JSObject*> try_create_object_with_prototype(Isolate& isolate, JSObject* prototype) {
  if (prototype != nullptr) TRY(prototype->try_become_watched());
  return create_object_with_prototype(isolate, prototype);
}

// An object with internal slots, which start as zero. Use one T with each prototype.
template <typename T>
I6_INLINE T* create_object(Isolate& isolate, Intrinsic prototype) {
  return static_cast<T*>(JSObject::create_sized(
      isolate, isolate.realm()->instance_map(prototype, instance_spec<T>()), sizeof(T)));
}

// GetPrototypeFromConstructor, and the map for an object of this spec with that prototype.
Completion<Map*> map_from_constructor(Isolate& isolate, Value new_target, Intrinsic default_prototype,
                                      const InstanceSpec& instances);
// OrdinaryCreateFromConstructor
template <typename T>
Completion<T*> create_from_constructor(Isolate& isolate, Value new_target, Intrinsic default_prototype) {
  return static_cast<T*>(JSObject::create(
      isolate, TRY(map_from_constructor(isolate, new_target, default_prototype, instance_spec<T>()))));
}
// The receiver for a base constructor written in JavaScript.
Completion<JSObject*> create_receiver(Isolate& isolate, Value new_target);

// `[]`
I6_INLINE JSArray* create_array(Isolate& isolate, ElementsKind kind = ElementsKind::PackedSmi) {
  return static_cast<JSArray*>(
      JSObject::create_sized(isolate, isolate.realm()->array_map(kind), sizeof(JSArray)));
}
// ArrayCreate: all holes. Throws if the length is above 2^32 - 1.
Completion<JSArray*> create_array_with_length(Isolate& isolate, uint64_t length);
// CreateArrayFromList, with the least general kind that is at least `kind`. The values may include holes.
Completion<JSArray*> create_array_from_list(Isolate& isolate, std::span<const Value> values,
                                            ElementsKind kind = ElementsKind::PackedSmi);
// Takes over `elements`, whose items beyond `length` must be holes.
I6_INLINE JSArray* create_array_with_elements(Isolate& isolate, ElementsKind kind, Sized* elements,
                                              uint32_t length) {
  I6_ASSERT(length <= elements->length());
  I6_ASSERT(elements->length() == 0 || holds_doubles(kind) == DoubleArray::matches(elements));
  JSArray* array = create_array(isolate, kind);
  array->elements.initialize(elements);
  array->length_value.initialize(Value::smi(length));
  return array;
}
I6_INLINE JSArray* create_pair(Isolate& isolate, Value key, Value value) {
  FixedArray* elements = FixedArray::create(isolate, 2);
  elements->at(0).initialize(key);
  elements->at(1).initialize(value);
  return create_array_with_elements(isolate, ElementsKind::Packed, elements, 2);
}

JSObject* create_iterator_result(Isolate& isolate, Value value, bool done);

// A closure of a function written in JavaScript.
JSFunction* create_closure_slowly(SharedFunction* shared, Value context);
I6_INLINE JSFunction* create_closure(SharedFunction* shared, Value context) {
  I6_ASSERT(!shared->is(SharedFunction::IsNative));
  return shared->closure_count < 2 ? create_closure_slowly(shared, context)
                                   : JSFunction::create(shared->heap(), shared, context);
}

struct NativeSpec {
  NativeFunction function;
  uint16_t length = 0;
  uint16_t flags = 0;  // SharedFunction::IsConstructor, IsHiddenFromTraces
  Builtin identity = Builtin::None;
};

SharedFunction* create_native_shared(Realm* realm, const NativeSpec& spec);
// A built-in function with a SharedFunction of its own.
JSFunction* create_native_function(Realm* realm, const NativeSpec& spec, Value name,
                                   Value captured = Value::undefined());
// The nameless SharedFunction that all users of one C++ function in a realm share. It is cheap to ask again.
SharedFunction* shared_for_native(Realm* realm, const NativeSpec& spec);
// A nameless built-in that remembers a value: see Arguments::captured.
inline JSFunction* create_native_closure(Isolate& isolate, const NativeSpec& spec, Value captured) {
  return JSFunction::create(isolate, shared_for_native(isolate.realm(), spec), captured);
}

// The isolate's one object with [[IsHTMLDDA]] (Annex B.3.6). Calling it returns null.
JSObject* create_undetectable_object(Isolate& isolate);

// The string that SetFunctionName gives: "[description]" for a symbol, after "get " or the like if asked.
Completion<String*> function_name_for_key(Isolate& isolate, PropertyKey key, const char* prefix = "");

}  // namespace i6::internal
