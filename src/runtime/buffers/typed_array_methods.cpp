// The internal methods of typed arrays (ECMA-262, 10.4.5).
#include "runtime/buffers/buffers.h"
#include "runtime/errors/errors.h"
#include "runtime/numbers/number_text.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal {
namespace {

// For a numeric key that is not an index, such as "-0" or "1.5". No array has such an element.
constexpr uint64_t no_index = UINT64_MAX;

// CanonicalNumericIndexString: nothing if the key is an ordinary name after all.
std::optional<uint64_t> numeric_index(const Heap& heap, PropertyKey key) {
  if (I6_LIKELY(key.is_index())) return key.index();
  const Text text = key.name().as<String>(heap)->text();
  if (text == Text("-0")) return no_index;
  const double number = parse_number(text);
  if (text != Text(format_number(number))) return std::nullopt;
  const bool is_index = number >= 0 && number <= double{max_safe_integer} && number == std::trunc(number);
  return is_index ? static_cast<uint64_t>(number) : no_index;
}

JSTypedArray* as_array(JSObject* object) { return static_cast<JSTypedArray*>(object); }

Completion<bool> typed_prevent_extensions(Isolate& isolate, JSObject* object, OnFailure on_failure) {
  const JSTypedArray* array = as_array(object);
  if (array->tracks_length || (array->buffer->is_resizable && !array->buffer->is_shared))
    return fail(isolate, on_failure, "Cannot prevent extensions", {});
  return ordinary_prevent_extensions(isolate, object, on_failure);
}

Completion<PropertyDescriptor> typed_get_own_property(Isolate& isolate, JSObject* object, PropertyKey key) {
  const std::optional<uint64_t> index = numeric_index(isolate, key);
  if (!index.has_value()) return ordinary_get_own_property(isolate, object, key);
  const Value value = get_typed_element(as_array(object), *index);
  return value.is_undefined() ? PropertyDescriptor{} : PropertyDescriptor::data(value);
}

Completion<bool> typed_define_own_property(Isolate& isolate, JSObject* object, PropertyKey key,
                                           const PropertyDescriptor& descriptor, OnFailure on_failure) {
  const std::optional<uint64_t> index = numeric_index(isolate, key);
  if (!index.has_value()) return ordinary_define_own_property(isolate, object, key, descriptor, on_failure);
  if (!is_valid_index(as_array(object), *index))
    return fail(isolate, on_failure, "Invalid typed array index", {});
  if (descriptor.is_accessor() || descriptor.configurable == false || descriptor.enumerable == false ||
      descriptor.writable == false)
    return fail(isolate, on_failure, messages::cannot_redefine, {key});
  if (!descriptor.value.is_hole())
    TRY(set_typed_element(isolate, as_array(object), *index, descriptor.value));
  return true;
}

Completion<bool> typed_has_property(Isolate& isolate, JSObject* object, PropertyKey key) {
  const std::optional<uint64_t> index = numeric_index(isolate, key);
  return index.has_value() ? is_valid_index(as_array(object), *index)
                           : ordinary_has_property(isolate, object, key);
}

Completion<Value> typed_get(Isolate& isolate, JSObject* object, PropertyKey key, Value receiver) {
  const std::optional<uint64_t> index = numeric_index(isolate, key);
  return index.has_value() ? get_typed_element(as_array(object), *index)
                           : ordinary_get(isolate, object, key, receiver);
}

Completion<bool> typed_set(Isolate& isolate, JSObject* object, PropertyKey key, Value value, Value receiver,
                           OnFailure on_failure) {
  if (const std::optional<uint64_t> index = numeric_index(isolate, key)) {
    if (receiver == Value(object)) TRY(set_typed_element(isolate, as_array(object), *index, value));
    if (receiver == Value(object) || !is_valid_index(as_array(object), *index)) return true;
  }
  return ordinary_set(isolate, object, key, value, receiver, on_failure);
}

Completion<bool> typed_delete(Isolate& isolate, JSObject* object, PropertyKey key, OnFailure on_failure) {
  const std::optional<uint64_t> index = numeric_index(isolate, key);
  if (!index.has_value()) return ordinary_delete(isolate, object, key, on_failure);
  if (!is_valid_index(as_array(object), *index)) return true;
  return fail(isolate, on_failure, messages::cannot_delete, {key, object});
}

Completion<void> typed_own_keys(Isolate& isolate, JSObject* object, ValueList& keys) {
  TRY(append_indexes_below(isolate, view_length(as_array(object)), keys));
  append_named_keys(object, keys);
  return {};
}

}  // namespace

constexpr InternalMethods typed_array_methods = [] {
  InternalMethods methods = ordinary_method_table;
  methods.prevent_extensions = typed_prevent_extensions;
  methods.get_own_property = typed_get_own_property;
  methods.define_own_property = typed_define_own_property;
  methods.has_property = typed_has_property;
  methods.get = typed_get;
  methods.set = typed_set;
  methods.delete_property = typed_delete;
  methods.own_keys = typed_own_keys;
  return methods;
}();

}  // namespace i6::internal
