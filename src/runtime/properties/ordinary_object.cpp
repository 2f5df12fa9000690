// The internal methods of ordinary objects (ECMA-262, 10.1), and the dispatch to those of exotic ones.
#include "objects/long_work.h"
#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal {
namespace {

const InternalMethods& methods_of(const JSObject* object) {
  switch (object->type()) {
    case Type::Array: return array_methods;
    case Type::StringWrapper: return string_wrapper_methods;
    case Type::MappedArguments: return mapped_arguments_methods;
    case Type::TypedArray: return typed_array_methods;
    case Type::ModuleNamespace: return module_namespace_methods;
    case Type::Proxy: return proxy_methods;
    default: return ordinary_methods;
  }
}

// An array's elements are special only when they are defined.
I6_INLINE bool is_in_plain_storage(const JSObject* object, PropertyKey key) {
  return object->type() == Type::Array ? key != names::length : !is_exotic_for(object, key);
}

// One step along a prototype chain, which may be very long. A hidden symbol is never inherited.
I6_INLINE Completion<JSObject*> next_holder(Isolate& isolate, const JSObject* object, PropertyKey key,
                                            uint32_t& links) {
  if (I6_UNLIKELY(++links > trivial_chain_length)) TRY(check_stop(isolate));
  return key.is_hidden(isolate) ? nullptr : object->prototype();
}

I6_INLINE StoredProperty find_stored(JSObject* object, PropertyKey key) {
  if (key.is_index()) return object->find_element(key.index());
  const Slot slot = find_own_slot(object, key.name());
  return slot.exists() ? StoredProperty{object->read(slot), slot.details.attributes} : StoredProperty{};
}

// `new` keeps the prototype in a function's initial map.
void note_change(JSObject* object, Value name) {
  if (name != names::prototype || object->type() != Type::Function) return;
  Field<Map>& initial_map = static_cast<JSFunction*>(object)->initial_map;
  if (initial_map != nullptr) invalidate_dependents(initial_map->dependents);
  initial_map = nullptr;
}

Completion<bool> add_property(JSObject* object, PropertyKey key, StoredProperty property, KeyOrigin origin) {
  if (key.is_index()) {
    TRY(object->put_element(key.index(), property.value, property.attributes));
  } else {
    create_lazy_properties(object);
    TRY(object->try_add_named(key.name(), property.value, property.attributes, origin));
  }
  return true;
}

Completion<bool> replace_property(JSObject* object, PropertyKey key, StoredProperty property) {
  if (key.is_index()) return add_property(object, key, property, KeyOrigin::Computed);
  note_change(object, key.name());
  const Slot slot = object->find_named(key.name());
  const bool is_cached_as_pair = slot.details.is_accessor() && object->is_watched();
  if (slot.details.attributes == property.attributes && !is_cached_as_pair) {
    object->write(slot, property.value);
  } else {
    object->redefine_named(key.name(), property.value, property.attributes);
  }
  return true;
}

Value or_else(Value value, Value fallback) { return value.is_hole() ? fallback : value; }

// What results from applying `descriptor` to `current`, which may be empty.
StoredProperty merge(Heap& heap, const PropertyDescriptor& descriptor, const PropertyDescriptor& current) {
  Attributes attributes = Attributes::None;
  if (descriptor.enumerable.value_or(current.is_enumerable()))
    attributes = attributes | Attributes::Enumerable;
  if (descriptor.configurable.value_or(current.is_configurable()))
    attributes = attributes | Attributes::Configurable;
  if (descriptor.is_accessor() || (current.is_accessor() && !descriptor.is_data())) {
    const Value getter = or_else(descriptor.getter, or_else(current.getter, Value::undefined()));
    const Value setter = or_else(descriptor.setter, or_else(current.setter, Value::undefined()));
    return {AccessorPair::create(heap, getter, setter), attributes | Attributes::Accessor};
  }
  if (descriptor.writable.value_or(current.is_writable())) attributes = attributes | Attributes::Writable;
  return {or_else(descriptor.value, or_else(current.value, Value::undefined())), attributes};
}

Completion<Value> call_getter(Isolate& isolate, Value getter, Value receiver) {
  return getter.is_undefined() ? getter : call(isolate, getter, receiver);
}

Completion<bool> call_setter(Isolate& isolate, Value setter, PropertyKey key, Value value, Value receiver,
                             OnFailure on_failure) {
  if (setter.is_undefined())
    return fail(isolate, on_failure, "Cannot set property {} of {} which has only a getter", {key, receiver});
  TRY(call(isolate, setter, receiver, value));
  return true;
}

Completion<bool> fail_read_only(Isolate& isolate, PropertyKey key, Value receiver, OnFailure on_failure) {
  return fail(isolate, on_failure, messages::read_only_property, {key, type_of(isolate, receiver), receiver});
}

// The end of OrdinarySetWithOwnDescriptor, once a writable data property or none has been found.
Completion<bool> set_on_receiver(Isolate& isolate, PropertyKey key, Value value, Value receiver,
                                 OnFailure on_failure) {
  auto* object = receiver.try_as<JSObject>(isolate);
  if (object == nullptr)
    return fail(isolate, on_failure, "Cannot create property '{}' on {} '{}'",
                {key, type_of(isolate, receiver), receiver});
  const PropertyDescriptor existing = TRY(get_own_property(isolate, object, key));
  if (!existing.exists()) return create_data_property(isolate, object, key, value, on_failure);
  if (existing.is_accessor()) return fail(isolate, on_failure, messages::cannot_redefine, {key});
  if (!existing.is_writable()) return fail_read_only(isolate, key, receiver, on_failure);
  return define_own_property(isolate, object, key, {.value = value}, on_failure);
}

}  // namespace

bool is_exotic_key(const Heap& heap, Type type, PropertyKey key) {
  switch (type) {
    case Type::Array:
    case Type::StringWrapper: return key.is_index() || key == names::length;
    case Type::MappedArguments: return key.is_index();
    case Type::TypedArray: {
      if (key.is_index()) return true;
      const auto* string = key.name().try_as<String>(heap);
      const char16_t first = string == nullptr || string->length() == 0 ? u' ' : string->text()[0];
      return (first >= '0' && first <= '9') || first == '-' || key == names::infinity || key == names::nan;
    }
    default: return is_exotic(type) && !key.is_hidden(heap);
  }
}

PropertyDescriptor PropertyDescriptor::from(const Heap& heap, StoredProperty stored) {
  if (!stored.exists()) return {};
  if (!has(stored.attributes, Attributes::Accessor)) return data(stored.value, stored.attributes);
  const auto* pair = stored.value.as<AccessorPair>(heap);
  return {.getter = pair->getter,
          .setter = pair->setter,
          .enumerable = has(stored.attributes, Attributes::Enumerable),
          .configurable = has(stored.attributes, Attributes::Configurable)};
}

bool is_compatible_property_descriptor(const Heap& heap, bool extensible,
                                       const PropertyDescriptor& descriptor,
                                       const PropertyDescriptor& current) {
  if (!current.exists()) return extensible;
  if (current.is_configurable()) return true;
  if (descriptor.is_configurable() ||
      descriptor.enumerable.value_or(current.is_enumerable()) != current.is_enumerable())
    return false;
  if (current.is_accessor()) {
    return !descriptor.is_data() && or_else(descriptor.getter, current.getter) == current.getter &&
           or_else(descriptor.setter, current.setter) == current.setter;
  }
  if (descriptor.is_accessor()) return false;
  return current.is_writable() || (!descriptor.is_writable() &&
                                   same_value(heap, or_else(descriptor.value, current.value), current.value));
}

Completion<JSObject*> ordinary_get_prototype_of(Isolate& /*isolate*/, JSObject* object) {
  return object->prototype();
}

Completion<bool> ordinary_set_prototype_of(Isolate& isolate, JSObject* object, JSObject* prototype,
                                           OnFailure on_failure) {
  if (object->prototype() == prototype) return true;
  if (object->map()->is(Map::HasImmutablePrototype)) {
    return fail(isolate, on_failure,
                "Immutable prototype object 'Object.prototype' cannot have their prototype set", {});
  }
  if (!object->is_extensible()) return fail(isolate, on_failure, "{} is not extensible", {object});
  for (const JSObject* link = prototype; link != nullptr && link->type() != Type::Proxy;
       link = link->prototype()) {
    if (link == object) return fail(isolate, on_failure, "Cyclic __proto__ value", {});
    if (!object->is_watched()) break;  // It is the prototype of nothing.
  }
  TRY(object->set_prototype(prototype));
  return true;
}

Completion<bool> ordinary_is_extensible(Isolate& /*isolate*/, JSObject* object) {
  return object->is_extensible();
}

Completion<bool> ordinary_prevent_extensions(Isolate& /*isolate*/, JSObject* object,
                                             OnFailure /*on_failure*/) {
  create_lazy_properties(object);
  if (object->is_extensible()) TRY(object->try_restricting(Transition::PreventExtensions));
  return true;
}

Completion<PropertyDescriptor> ordinary_get_own_property(Isolate& isolate, JSObject* object,
                                                         PropertyKey key) {
  return PropertyDescriptor::from(isolate, find_stored(object, key));
}

Completion<bool> ordinary_define_own_property(Isolate& isolate, JSObject* object, PropertyKey key,
                                              const PropertyDescriptor& descriptor, OnFailure on_failure) {
  const StoredProperty stored = find_stored(object, key);
  const PropertyDescriptor current = PropertyDescriptor::from(isolate, stored);
  if (!stored.exists()) {
    if (!object->is_extensible() && !key.is_hidden(isolate))
      return fail(isolate, on_failure, "Cannot define property {}, object is not extensible", {key});
    return add_property(object, key, merge(isolate, descriptor, current), KeyOrigin::Literal);
  }
  if (!is_compatible_property_descriptor(isolate, true, descriptor, current))
    return fail(isolate, on_failure, messages::cannot_redefine, {key});
  const StoredProperty merged = merge(isolate, descriptor, current);
  if (merged.attributes == stored.attributes && merged.value == stored.value) return true;
  return replace_property(object, key, merged);
}

Completion<bool> ordinary_delete(Isolate& isolate, JSObject* object, PropertyKey key, OnFailure on_failure) {
  const StoredProperty stored = find_stored(object, key);
  if (!stored.exists()) return true;
  if (!has(stored.attributes, Attributes::Configurable))
    return fail(isolate, on_failure, messages::cannot_delete, {key, object});
  if (key.is_index()) {
    object->remove_element(key.index());
  } else {
    object->remove_named(key.name());
  }
  return true;
}

Completion<void> append_indexes_below(Isolate& isolate, uint64_t length, ValueList& keys) {
  constexpr size_t room_for_names = 8;
  if (length > JSObject::max_fast_capacity)
    return throw_range_error(isolate, "Too many properties to enumerate");
  TRY(reserve_more(keys, length + room_for_names));
  return in_chunks(isolate, length, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) keys.push_back(Value::smi(static_cast<int64_t>(index)));
  });
}

void append_named_keys(JSObject* object, ValueList& keys) {
  const Heap& heap = object->heap();
  create_lazy_properties(object);
  bool has_symbols = false;
  object->for_each_named([&](Value name, Details) {
    if (name.is<String>(heap)) {
      keys.push_back(name);
    } else {
      has_symbols = true;
    }
  });
  if (!has_symbols) return;
  object->for_each_named([&](Value name, Details) {
    if (name.is<Symbol>(heap) && !is_hidden_symbol(heap, name)) keys.push_back(name);
  });
}

Completion<void> ordinary_own_keys(Isolate& /*isolate*/, JSObject* object, ValueList& keys) {
  TRY(object->collect_indexes(keys));
  append_named_keys(object, keys);
  return {};
}

Completion<bool> ordinary_has_property(Isolate& isolate, JSObject* object, PropertyKey key) {
  if (TRY(methods_of(object).get_own_property(isolate, object, key)).exists()) return true;
  TRY(isolate.check_stack());
  return object->prototype() != nullptr ? has_property(isolate, object->prototype(), key) : false;
}

Completion<Value> ordinary_get(Isolate& isolate, JSObject* object, PropertyKey key, Value receiver) {
  const PropertyDescriptor own = TRY(methods_of(object).get_own_property(isolate, object, key));
  if (own.exists()) return own.is_accessor() ? call_getter(isolate, own.getter, receiver) : own.value;
  TRY(isolate.check_stack());
  return object->prototype() != nullptr ? get(isolate, object->prototype(), key, receiver)
                                        : Value::undefined();
}

Completion<bool> ordinary_set(Isolate& isolate, JSObject* object, PropertyKey key, Value value,
                              Value receiver, OnFailure on_failure) {
  const PropertyDescriptor own = TRY(methods_of(object).get_own_property(isolate, object, key));
  if (own.is_accessor()) return call_setter(isolate, own.setter, key, value, receiver, on_failure);
  if (own.exists() && !own.is_writable()) return fail_read_only(isolate, key, receiver, on_failure);
  TRY(isolate.check_stack());
  if (!own.exists() && object->prototype() != nullptr)
    return set(isolate, object->prototype(), key, value, receiver, on_failure);
  return set_on_receiver(isolate, key, value, receiver, on_failure);
}

const InternalMethods ordinary_methods = ordinary_method_table;

Completion<JSObject*> get_prototype_of(Isolate& isolate, JSObject* object) {
  return methods_of(object).get_prototype_of(isolate, object);
}

Completion<bool> set_prototype_of(Isolate& isolate, JSObject* object, JSObject* prototype,
                                  OnFailure on_failure) {
  return methods_of(object).set_prototype_of(isolate, object, prototype, on_failure);
}

Completion<bool> is_extensible(Isolate& isolate, JSObject* object) {
  return methods_of(object).is_extensible(isolate, object);
}

Completion<bool> prevent_extensions(Isolate& isolate, JSObject* object, OnFailure on_failure) {
  return methods_of(object).prevent_extensions(isolate, object, on_failure);
}

Completion<void> own_keys(Isolate& isolate, JSObject* object, ValueList& keys) {
  return methods_of(object).own_keys(isolate, object, keys);
}

Completion<PropertyDescriptor> get_own_property(Isolate& isolate, JSObject* object, PropertyKey key) {
  return (is_exotic_for(object, key) ? methods_of(object).get_own_property : ordinary_get_own_property)(
      isolate, object, key);
}

Completion<bool> define_own_property(Isolate& isolate, JSObject* object, PropertyKey key,
                                     const PropertyDescriptor& descriptor, OnFailure on_failure) {
  return (is_exotic_for(object, key) ? methods_of(object).define_own_property : ordinary_define_own_property)(
      isolate, object, key, descriptor, on_failure);
}

Completion<bool> delete_property(Isolate& isolate, JSObject* object, PropertyKey key, OnFailure on_failure) {
  return (is_exotic_for(object, key) ? methods_of(object).delete_property : ordinary_delete)(isolate, object,
                                                                                             key, on_failure);
}

// The next three follow the prototype chain in a loop for as long as it is ordinary.

Completion<bool> has_property(Isolate& isolate, JSObject* object, PropertyKey key) {
  for (uint32_t links = 0; object != nullptr; object = TRY(next_holder(isolate, object, key, links))) {
    if (!is_in_plain_storage(object, key)) return methods_of(object).has_property(isolate, object, key);
    if (find_stored(object, key).exists()) return true;
  }
  return false;
}

Completion<Value> get(Isolate& isolate, JSObject* object, PropertyKey key, Value receiver) {
  for (uint32_t links = 0; object != nullptr; object = TRY(next_holder(isolate, object, key, links))) {
    if (!is_in_plain_storage(object, key)) {
      if (object->type() == Type::Array) return static_cast<JSArray*>(object)->length_value.get();
      return methods_of(object).get(isolate, object, key, receiver);
    }
    const StoredProperty stored = find_stored(object, key);
    if (!stored.exists()) continue;
    if (!has(stored.attributes, Attributes::Accessor)) return stored.value;
    return call_getter(isolate, stored.value.as<AccessorPair>(isolate)->getter, receiver);
  }
  return Value::undefined();
}

Completion<bool> set(Isolate& isolate, JSObject* object, PropertyKey key, Value value, Value receiver,
                     OnFailure on_failure) {
  return set(isolate, object, key, value, receiver, on_failure, KeyOrigin::Literal);
}

Completion<bool> set(Isolate& isolate, JSObject* object, PropertyKey key, Value value, Value receiver,
                     OnFailure on_failure, KeyOrigin origin) {
  uint32_t links = 0;
  for (JSObject* holder = object; holder != nullptr; holder = TRY(next_holder(isolate, holder, key, links))) {
    if (!is_in_plain_storage(holder, key))
      return methods_of(holder).set(isolate, holder, key, value, receiver, on_failure);
    const StoredProperty stored = find_stored(holder, key);
    if (!stored.exists()) {
      if (key.is_index() && holder->map()->prototypes_have_no_elements()) break;
      continue;
    }
    if (has(stored.attributes, Attributes::Accessor))
      return call_setter(isolate, stored.value.as<AccessorPair>(isolate)->setter, key, value, receiver,
                         on_failure);
    if (!has(stored.attributes, Attributes::Writable))
      return fail_read_only(isolate, key, receiver, on_failure);
    if (Value(holder) == receiver) return replace_property(holder, key, {value, stored.attributes});
    break;
  }
  if (Value(object) != receiver) return set_on_receiver(isolate, key, value, receiver, on_failure);
  if (!object->is_extensible() && !key.is_hidden(isolate))
    return fail(isolate, on_failure, messages::not_extensible, {key});
  if (object->map()->is(Map::HasReadOnlyLength))
    return create_data_property(isolate, object, key, value, on_failure);
  return add_property(object, key, {value, Attributes::All}, origin);
}

Completion<bool> has_own_property(Isolate& isolate, JSObject* object, PropertyKey key) {
  return is_in_plain_storage(object, key) ? find_stored(object, key).exists()
                                          : TRY(get_own_property(isolate, object, key)).exists();
}

Completion<bool> create_data_property(Isolate& isolate, JSObject* object, PropertyKey key, Value value,
                                      OnFailure on_failure) {
  const bool is_unrestricted = (object->map()->flags & (Map::IsNotExtensible | Map::HasReadOnlyLength)) == 0;
  if (is_unrestricted && is_in_plain_storage(object, key) &&
      (key.is_index() ? is_fast(object->elements_kind()) : !find_own_slot(object, key.name()).exists())) {
    return add_property(object, key, {value, Attributes::All}, KeyOrigin::Literal);
  }
  return define_own_property(isolate, object, key, PropertyDescriptor::data(value), on_failure);
}

Value peek_property(JSObject* object, PropertyKey key) {
  for (; object != nullptr && is_in_plain_storage(object, key);
       object = key.is_hidden(object->heap()) ? nullptr : object->prototype()) {
    const StoredProperty stored = find_stored(object, key);
    if (stored.exists())
      return has(stored.attributes, Attributes::Accessor) ? Value::undefined() : stored.value;
  }
  return Value::undefined();
}

}  // namespace i6::internal
