// The internal methods of objects, and the abstract operations on top of them (ECMA-262, 7.3 and 10).
#pragma once

#include <optional>

#include "runtime/isolate.h"

namespace i6::internal {

// An absent field is the hole, or empty. Where a whole descriptor may be absent, every field is.
struct PropertyDescriptor {
  Value value = Value::hole();
  Value getter = Value::hole();
  Value setter = Value::hole();
  std::optional<bool> writable;
  std::optional<bool> enumerable;
  std::optional<bool> configurable;

  static PropertyDescriptor data(Value value, Attributes attributes = Attributes::All) {
    return {.value = value,
            .writable = has(attributes, Attributes::Writable),
            .enumerable = has(attributes, Attributes::Enumerable),
            .configurable = has(attributes, Attributes::Configurable)};
  }
  static PropertyDescriptor from(const Heap& heap, StoredProperty stored);

  // For the result of get_own_property, which is complete or else empty.
  bool exists() const { return configurable.has_value(); }
  bool is_accessor() const { return !getter.is_hole() || !setter.is_hole(); }
  bool is_data() const { return !value.is_hole() || writable.has_value(); }
  bool is_writable() const { return writable.value_or(false); }
  bool is_enumerable() const { return enumerable.value_or(false); }
  bool is_configurable() const { return configurable.value_or(false); }
};

// What an operation does where the specification returns false. Throwing at the place that knows the reason
// gives the better message.
enum class OnFailure : uint8_t { ReturnFalse, Throw };

// A walk along more prototypes than this must be able to stop.
inline constexpr uint32_t trivial_chain_length = 64;

// Lists of keys hold them in compact form (see PropertyKey), and never a hidden symbol.
struct InternalMethods {
  Completion<JSObject*> (*get_prototype_of)(Isolate&, JSObject*);
  Completion<bool> (*set_prototype_of)(Isolate&, JSObject*, JSObject* prototype, OnFailure);
  Completion<bool> (*is_extensible)(Isolate&, JSObject*);
  Completion<bool> (*prevent_extensions)(Isolate&, JSObject*, OnFailure);
  Completion<PropertyDescriptor> (*get_own_property)(Isolate&, JSObject*, PropertyKey);
  Completion<bool> (*define_own_property)(Isolate&, JSObject*, PropertyKey, const PropertyDescriptor&,
                                          OnFailure);
  Completion<bool> (*has_property)(Isolate&, JSObject*, PropertyKey);
  Completion<Value> (*get)(Isolate&, JSObject*, PropertyKey, Value receiver);
  Completion<bool> (*set)(Isolate&, JSObject*, PropertyKey, Value value, Value receiver, OnFailure);
  Completion<bool> (*delete_property)(Isolate&, JSObject*, PropertyKey, OnFailure);
  Completion<void> (*own_keys)(Isolate&, JSObject*, ValueList& keys);
};

// An exotic object's methods never see a hidden symbol, nor a key for which `is_exotic_key` is false.
extern const InternalMethods ordinary_methods, array_methods, string_wrapper_methods,
    mapped_arguments_methods, typed_array_methods, module_namespace_methods, proxy_methods;

// Whether objects of this exotic type may treat the key in a way of their own.
bool is_exotic_key(const Heap& heap, Type type, PropertyKey key);
I6_INLINE bool is_exotic_for(const JSObject* object, PropertyKey key) {
  return is_exotic(object->type()) && is_exotic_key(object->heap(), object->type(), key);
}

// The internal methods, for any object.
Completion<JSObject*> get_prototype_of(Isolate& isolate, JSObject* object);
Completion<bool> set_prototype_of(Isolate& isolate, JSObject* object, JSObject* prototype,
                                  OnFailure on_failure);
Completion<bool> is_extensible(Isolate& isolate, JSObject* object);
Completion<bool> prevent_extensions(Isolate& isolate, JSObject* object, OnFailure on_failure);
Completion<PropertyDescriptor> get_own_property(Isolate& isolate, JSObject* object, PropertyKey key);
Completion<bool> define_own_property(Isolate& isolate, JSObject* object, PropertyKey key,
                                     const PropertyDescriptor& descriptor,
                                     OnFailure on_failure = OnFailure::Throw);
Completion<bool> has_property(Isolate& isolate, JSObject* object, PropertyKey key);
Completion<Value> get(Isolate& isolate, JSObject* object, PropertyKey key, Value receiver);
Completion<bool> set(Isolate& isolate, JSObject* object, PropertyKey key, Value value, Value receiver,
                     OnFailure on_failure);
Completion<bool> set(Isolate& isolate, JSObject* object, PropertyKey key, Value value, Value receiver,
                     OnFailure on_failure, KeyOrigin origin);
Completion<bool> delete_property(Isolate& isolate, JSObject* object, PropertyKey key,
                                 OnFailure on_failure = OnFailure::Throw);
Completion<void> own_keys(Isolate& isolate, JSObject* object, ValueList& keys);

// The ordinary ones, for exotic objects to build on. The last three go through `get_own_property`.
Completion<JSObject*> ordinary_get_prototype_of(Isolate& isolate, JSObject* object);
Completion<bool> ordinary_set_prototype_of(Isolate& isolate, JSObject* object, JSObject* prototype,
                                           OnFailure on_failure);
Completion<bool> ordinary_is_extensible(Isolate& isolate, JSObject* object);
Completion<bool> ordinary_prevent_extensions(Isolate& isolate, JSObject* object, OnFailure on_failure);
Completion<PropertyDescriptor> ordinary_get_own_property(Isolate& isolate, JSObject* object, PropertyKey key);
Completion<bool> ordinary_define_own_property(Isolate& isolate, JSObject* object, PropertyKey key,
                                              const PropertyDescriptor& descriptor, OnFailure on_failure);
Completion<bool> ordinary_delete(Isolate& isolate, JSObject* object, PropertyKey key, OnFailure on_failure);
Completion<void> ordinary_own_keys(Isolate& isolate, JSObject* object, ValueList& keys);
Completion<bool> ordinary_has_property(Isolate& isolate, JSObject* object, PropertyKey key);
Completion<Value> ordinary_get(Isolate& isolate, JSObject* object, PropertyKey key, Value receiver);
Completion<bool> ordinary_set(Isolate& isolate, JSObject* object, PropertyKey key, Value value,
                              Value receiver, OnFailure on_failure);

inline constexpr InternalMethods ordinary_method_table{ordinary_get_prototype_of,
                                                       ordinary_set_prototype_of,
                                                       ordinary_is_extensible,
                                                       ordinary_prevent_extensions,
                                                       ordinary_get_own_property,
                                                       ordinary_define_own_property,
                                                       ordinary_has_property,
                                                       ordinary_get,
                                                       ordinary_set,
                                                       ordinary_delete,
                                                       ordinary_own_keys};

// The strings, then the symbols.
void append_named_keys(JSObject* object, ValueList& keys);
Completion<void> append_indexes_below(Isolate& isolate, uint64_t length, ValueList& keys);

bool is_compatible_property_descriptor(const Heap& heap, bool extensible,
                                       const PropertyDescriptor& descriptor,
                                       const PropertyDescriptor& current);

// Returns false or throws a TypeError.
class MessageArgument;
Completion<bool> fail(Isolate& isolate, OnFailure on_failure, const char* format,
                      std::initializer_list<MessageArgument> arguments);

// An own named property in storage, created first if it is lazy. Use this, not JSObject::find_named.
Slot find_lazy_slot(JSObject* object, Value name);
I6_INLINE Slot find_own_slot(JSObject* object, Value name) {
  const Slot slot = object->find_named(name);
  const bool may_be_lazy = slot.exists() ? slot.details.is_lazy : object->map()->is(Map::HasLazyProperties);
  return I6_UNLIKELY(may_be_lazy) ? find_lazy_slot(object, name) : slot;
}
// Gives a function its `length`, `name` and `prototype`. Call it before adding to a function's storage
// directly.
void create_lazy_properties(JSObject* object);
// The value of a data property of the object or its prototypes, or else undefined. It runs no script.
Value peek_property(JSObject* object, PropertyKey key);

// Operations on objects.
inline Completion<Value> get(Isolate& isolate, JSObject* object, PropertyKey key) {
  return get(isolate, object, key, object);
}
// Set(O, P, V, true)
inline Completion<bool> set(Isolate& isolate, JSObject* object, PropertyKey key, Value value) {
  return set(isolate, object, key, value, object, OnFailure::Throw);
}
// GetV, and a store to any base. Both throw for null and undefined.
Completion<Value> get_value(Isolate& isolate, Value base, PropertyKey key);
Completion<bool> set_value(Isolate& isolate, Value base, PropertyKey key, Value value, OnFailure on_failure);
// Undefined if the property is null or undefined.
Completion<Value> get_method(Isolate& isolate, Value base, PropertyKey key);
Completion<bool> create_data_property(Isolate& isolate, JSObject* object, PropertyKey key, Value value,
                                      OnFailure on_failure = OnFailure::Throw);
Completion<bool> has_own_property(Isolate& isolate, JSObject* object, PropertyKey key);
Completion<uint64_t> length_of_array_like(Isolate& isolate, JSObject* object);

// Get for an integer key, quick for fast elements.
I6_INLINE Completion<Value> get_index(Isolate& isolate, JSObject* object, uint64_t index) {
  if (object->type() != Type::MappedArguments && is_fast_or_frozen(object->elements_kind()) &&
      index < object->elements->length()) {
    const Value value = object->fast_element(static_cast<uint32_t>(index));
    if (!value.is_hole()) return value;
  }
  return get(isolate, object, PropertyKey::from_integer(isolate, index));
}

// Whether the object is an array with fast elements (so extensible, with a writable length) in which a hole
// simply means "absent", because no prototype has elements. Running script can change the answer.
I6_INLINE bool is_fast_array(const JSObject* object) {
  const Map* map = object->map();
  return map->type == Type::Array && is_fast(map->elements_kind) && map->prototypes_have_no_elements();
}

// The same for reading only, which a frozen array can do too.
I6_INLINE bool is_flat_array(const JSObject* object) {
  const Map* map = object->map();
  return map->type == Type::Array && is_fast_or_frozen(map->elements_kind) &&
         map->prototypes_have_no_elements();
}

// CopyDataProperties, for spread and rest in object literals. `excluded` holds keys in compact form.
Completion<void> copy_data_properties(Isolate& isolate, JSObject* target, Value source,
                                      std::span<const Value> excluded = {});

Completion<bool> instance_of(Isolate& isolate, Value value, Value constructor);
Completion<bool> ordinary_has_instance(Isolate& isolate, Value constructor, Value value);
// The end of OrdinaryHasInstance, given the constructor's `prototype` property.
Completion<bool> is_instance_by_prototype(Isolate& isolate, Value value, Value prototype);
Completion<bool> has_in_prototype_chain(Isolate& isolate, Value value, const JSObject* prototype);
Completion<Value> species_constructor(Isolate& isolate, JSObject* object, Intrinsic default_constructor);

}  // namespace i6::internal
