// The internal methods of arrays, String objects and mapped arguments (ECMA-262, 10.4.2 to 10.4.4).
#include <algorithm>

#include "objects/long_work.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal {
namespace {

PropertyDescriptor length_descriptor(const JSArray* array) {
  return PropertyDescriptor::data(array->length_value, array->map()->is(Map::HasReadOnlyLength)
                                                           ? Attributes::None
                                                           : Attributes::Writable);
}

Completion<PropertyDescriptor> array_get_own_property(Isolate& isolate, JSObject* object, PropertyKey key) {
  return key.is_index() ? ordinary_get_own_property(isolate, object, key)
                        : length_descriptor(static_cast<JSArray*>(object));
}

// ArraySetLength
Completion<bool> array_set_length(Isolate& isolate, JSArray* array, PropertyDescriptor descriptor,
                                  OnFailure on_failure) {
  uint32_t length = 0;
  if (!descriptor.value.is_hole()) {
    length = TRY(to_uint32(isolate, descriptor.value));
    if (length != TRY(to_number(isolate, descriptor.value)))
      return throw_range_error(isolate, messages::invalid_array_length);
    descriptor.value = make_integer(isolate, length);
  }
  if (!is_compatible_property_descriptor(isolate, true, descriptor, length_descriptor(array))) {
    return fail(isolate, on_failure, messages::cannot_redefine, {names::length});
  }
  const bool is_complete = descriptor.value.is_hole() || TRY(array->set_length(length));
  if (!descriptor.writable.value_or(true) && !array->map()->is(Map::HasReadOnlyLength)) {
    TRY(array->try_change_elements_kind(ElementsKind::Dictionary));
    array->follow_transition(Transition::ReadOnlyLength);
  }
  return is_complete ? true
                     : fail(isolate, on_failure, messages::cannot_delete, {array->length() - 1, array});
}

Completion<bool> array_define_own_property(Isolate& isolate, JSObject* object, PropertyKey key,
                                           const PropertyDescriptor& descriptor, OnFailure on_failure) {
  auto* array = static_cast<JSArray*>(object);
  if (!key.is_index()) return array_set_length(isolate, array, descriptor, on_failure);
  if (array->map()->is(Map::HasReadOnlyLength) && key.index() >= array->length()) {
    return fail(isolate, on_failure, messages::not_extensible, {key});
  }
  return ordinary_define_own_property(isolate, object, key, descriptor, on_failure);
}

Completion<bool> array_set(Isolate& isolate, JSObject* object, PropertyKey key, Value value, Value receiver,
                           OnFailure on_failure) {
  if (key != names::length || Value(object) != receiver || !is_fast(object->elements_kind()) ||
      !value.is_smi() || value.to_smi() < 0) {
    return ordinary_set(isolate, object, key, value, receiver, on_failure);
  }
  return static_cast<JSArray*>(object)->set_length(value.to_count());
}

// For the objects whose exotic properties cannot be deleted.
Completion<bool> delete_unless_permanent(Isolate& isolate, JSObject* object, PropertyKey key,
                                         OnFailure on_failure) {
  const PropertyDescriptor own = TRY(get_own_property(isolate, object, key));
  if (own.exists() && !own.is_configurable())
    return fail(isolate, on_failure, messages::cannot_delete, {key, object});
  return ordinary_delete(isolate, object, key, on_failure);
}

Completion<void> own_keys_with_length(Isolate& /*isolate*/, JSObject* object, ValueList& keys) {
  TRY(object->collect_indexes(keys));
  keys.push_back(names::length);
  append_named_keys(object, keys);
  return {};
}

// StringGetOwnProperty, and `length`.
PropertyDescriptor string_property(JSObject* object, PropertyKey key) {
  const String* string = static_cast<JSStringWrapper*>(object)->value;
  if (!key.is_index()) return PropertyDescriptor::data(string->length_word, Attributes::None);
  if (key.index() >= string->length()) return {};
  return PropertyDescriptor::data(String::from_unit(object->heap(), string->text()[key.index()]),
                                  Attributes::Enumerable);
}

Completion<PropertyDescriptor> string_get_own_property(Isolate& isolate, JSObject* object, PropertyKey key) {
  const PropertyDescriptor own = string_property(object, key);
  return own.exists() ? own : ordinary_get_own_property(isolate, object, key);
}

Completion<bool> string_define_own_property(Isolate& isolate, JSObject* object, PropertyKey key,
                                            const PropertyDescriptor& descriptor, OnFailure on_failure) {
  const PropertyDescriptor own = string_property(object, key);
  if (!own.exists()) return ordinary_define_own_property(isolate, object, key, descriptor, on_failure);
  return is_compatible_property_descriptor(isolate, true, descriptor, own)
             ? true
             : fail(isolate, on_failure, messages::cannot_redefine, {key});
}

Completion<void> string_own_keys(Isolate& isolate, JSObject* object, ValueList& keys) {
  TRY(append_indexes_below(isolate, static_cast<JSStringWrapper*>(object)->value->length(), keys));
  return own_keys_with_length(isolate, object, keys);
}

// The parameter that an element aliases, or null.
Field<Value>* mapped_parameter(JSObject* object, PropertyKey key) {
  const auto* arguments = static_cast<JSMappedArguments*>(object);
  if (key.index() >= arguments->slots->length()) return nullptr;
  const Value slot = arguments->slots->get(key.index());
  return slot.is_hole() ? nullptr : &arguments->context->at(slot.to_count());
}

void unmap(JSObject* object, PropertyKey key) {
  if (mapped_parameter(object, key) != nullptr)
    static_cast<JSMappedArguments*>(object)->slots->set(key.index(), Value::hole());
}

Completion<PropertyDescriptor> arguments_get_own_property(Isolate& isolate, JSObject* object,
                                                          PropertyKey key) {
  PropertyDescriptor own = TRY(ordinary_get_own_property(isolate, object, key));
  if (const Field<Value>* parameter = mapped_parameter(object, key)) own.value = copy_if_box(isolate, *parameter);
  return own;
}

Completion<Value> arguments_get(Isolate& isolate, JSObject* object, PropertyKey key, Value receiver) {
  if (const Field<Value>* parameter = mapped_parameter(object, key)) return copy_if_box(isolate, *parameter);
  const Value element = is_fast(object->elements_kind()) ? object->fast_element(key.index()) : Value::hole();
  return element.is_hole() ? ordinary_get(isolate, object, key, receiver) : element;
}

Completion<bool> arguments_define_own_property(Isolate& isolate, JSObject* object, PropertyKey key,
                                               const PropertyDescriptor& descriptor, OnFailure on_failure) {
  const bool becomes_read_only = !descriptor.writable.value_or(true);
  PropertyDescriptor complete = descriptor;
  if (const Field<Value>* parameter = mapped_parameter(object, key);
      parameter != nullptr && becomes_read_only && complete.value.is_hole()) {
    complete.value = copy_if_box(isolate, *parameter);
  }
  if (!TRY(ordinary_define_own_property(isolate, object, key, complete, on_failure))) return false;
  if (Field<Value>* parameter = mapped_parameter(object, key);
      parameter != nullptr && !descriptor.value.is_hole())
    *parameter = descriptor.value;
  if (descriptor.is_accessor() || becomes_read_only) unmap(object, key);
  return true;
}

Completion<bool> arguments_delete(Isolate& isolate, JSObject* object, PropertyKey key, OnFailure on_failure) {
  if (!TRY(ordinary_delete(isolate, object, key, on_failure))) return false;
  unmap(object, key);
  return true;
}

}  // namespace

constexpr InternalMethods array_methods = [] {
  InternalMethods methods = ordinary_method_table;
  methods.get_own_property = array_get_own_property;
  methods.define_own_property = array_define_own_property;
  methods.set = array_set;
  methods.delete_property = delete_unless_permanent;
  methods.own_keys = own_keys_with_length;
  return methods;
}();

constexpr InternalMethods string_wrapper_methods = [] {
  InternalMethods methods = ordinary_method_table;
  methods.get_own_property = string_get_own_property;
  methods.define_own_property = string_define_own_property;
  methods.delete_property = delete_unless_permanent;
  methods.own_keys = string_own_keys;
  return methods;
}();

constexpr InternalMethods mapped_arguments_methods = [] {
  InternalMethods methods = ordinary_method_table;
  methods.get_own_property = arguments_get_own_property;
  methods.define_own_property = arguments_define_own_property;
  methods.get = arguments_get;
  methods.delete_property = arguments_delete;
  return methods;
}();

}  // namespace i6::internal
