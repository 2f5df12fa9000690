// The Object constructor and its functions (ECMA-262, 20.1.1 and 20.1.2).
#include <vector>

#include "builtins/group_by.h"
#include "builtins/object/enumeration.h"
#include "builtins/object/prototype.h"
#include "objects/long_work.h"
#include "runtime/operations/iteration.h"
#include "runtime/properties/descriptor_objects.h"
#include "runtime/properties/plain_copy.h"

namespace i6::internal {
namespace {

Completion<Value> object_constructor(Isolate& isolate, const Arguments& arguments) {
  if (arguments.is_construct() && arguments.new_target != arguments.function) {
    const InstanceSpec instances = instance_spec<JSObject>(Realm::default_object_capacity);
    return JSObject::create(isolate, TRY(map_from_constructor(isolate, arguments.new_target,
                                                              Intrinsic::ObjectPrototype, instances)));
  }
  if (arguments[0].is_nullish()) return create_plain_object(isolate);
  return to_object(isolate, arguments[0]);
}

Completion<Value> object_assign(Isolate& isolate, const Arguments& arguments) {
  JSObject* target = TRY(to_object(isolate, arguments[0]));
  for (const Value source : arguments.rest(1)) {
    if (source.is_nullish()) continue;
    if (const auto* object = source.try_as<JSObject>(isolate)) {
      if (copy_plain_fields(target, object, CopyBy::Setting)) continue;
      if (TRY(copy_plain_properties(target, object, CopyBy::Setting))) continue;
    }
    TRY(for_each_enumerable(isolate, TRY(to_object(isolate, source)), KeyFilter::All,
                            [&](PropertyKey key, Value value) -> Completion<void> {
                              TRY(set(isolate, target, key, value));
                              return {};
                            }));
  }
  return target;
}

// Descriptors with their keys, held where the collector sees their values.
class DescriptorList {
 public:
  explicit DescriptorList(Isolate& isolate) : isolate_(isolate), values_(isolate) {}

  void append(PropertyKey key, const PropertyDescriptor& descriptor) {
    for (const Value value :
         {key.to_compact(isolate_), descriptor.value, descriptor.getter, descriptor.setter})
      values_.push_back(value);
    flags_.push_back({descriptor.writable, descriptor.enumerable, descriptor.configurable});
  }

  Completion<void> define_on(JSObject* object) const {
    const Value* next = values_.data();
    for (const auto& [writable, enumerable, configurable] : flags_) {
      const PropertyKey key = PropertyKey::from_compact(isolate_, *next++);
      const PropertyDescriptor descriptor{*next++, *next++, *next++, writable, enumerable, configurable};
      TRY(define_own_property(isolate_, object, key, descriptor));
    }
    return {};
  }

 private:
  Isolate& isolate_;
  ValueList values_;
  std::vector<std::array<std::optional<bool>, 3>> flags_;
};

// ObjectDefineProperties
Completion<Value> define_properties(Isolate& isolate, JSObject* object, Value properties) {
  DescriptorList descriptors(isolate);
  TRY(for_each_enumerable(isolate, TRY(to_object(isolate, properties)), KeyFilter::All,
                          [&](PropertyKey key, Value value) -> Completion<void> {
                            descriptors.append(key, TRY(to_property_descriptor(isolate, value)));
                            return {};
                          }));
  TRY(descriptors.define_on(object));
  return object;
}

Completion<Value> object_create(Isolate& isolate, const Arguments& arguments) {
  JSObject* prototype = TRY(to_prototype(isolate, arguments[0]));
  JSObject* object = TRY(try_create_object_with_prototype(isolate, prototype));
  return arguments[1].is_undefined() ? object : define_properties(isolate, object, arguments[1]);
}

Completion<Value> object_define_properties(Isolate& isolate, const Arguments& arguments) {
  auto* object = arguments[0].try_as<JSObject>(isolate);
  if (object == nullptr)
    return throw_type_error(isolate, messages::called_on_non_object, "Object.defineProperties");
  return define_properties(isolate, object, arguments[1]);
}

Completion<Value> object_define_property(Isolate& isolate, const Arguments& arguments) {
  auto* object = arguments[0].try_as<JSObject>(isolate);
  if (object == nullptr)
    return throw_type_error(isolate, messages::called_on_non_object, "Object.defineProperty");
  const PropertyKey key = TRY(to_property_key(isolate, arguments[1]));
  TRY(define_own_property(isolate, object, key, TRY(to_property_descriptor(isolate, arguments[2]))));
  return object;
}

Completion<Value> object_keys(Isolate& isolate, const Arguments& arguments) {
  return enumerable_keys_as_array(isolate, TRY(to_object(isolate, arguments[0])));
}

// EnumerableOwnProperties, where `item(key, value)` gives each element of the result.
template <typename Item>
Completion<Value> list_properties(Isolate& isolate, Value source, Item&& item) {
  JSObject* object = TRY(to_object(isolate, source));
  JSArray* result = create_array(isolate, ElementsKind::Packed);
  const auto add = [&](PropertyKey key, Value value) { return result->push(item(key, value)); };
  if (keys_are_in_map(object)) {
    TRY(result->reserve_elements(object->map()->field_count));
  } else if (object->type() <= Type::Array && object->has_fast_properties() &&
             is_fast_or_frozen(object->elements_kind())) {
    TRY(result->reserve_elements(object->count_elements() + object->map()->field_count));
    // The elements come first, and reading them runs no script.
    for (uint32_t index = 0; index < object->fast_extent(); ++index) {
      TRY(check_stop(isolate));
      if (const Value value = object->fast_element(index); !value.is_hole())
        TRY(add(PropertyKey::from_index(index), value));
    }
  } else {
    TRY(for_each_enumerable(isolate, object, KeyFilter::Strings, add));
    return result;
  }
  TRY(for_each_enumerable_field(isolate, object, KeyFilter::Strings, add));
  return result;
}

Completion<Value> object_values(Isolate& isolate, const Arguments& arguments) {
  return list_properties(isolate, arguments[0], [](PropertyKey /*key*/, Value value) { return value; });
}

Completion<Value> object_entries(Isolate& isolate, const Arguments& arguments) {
  return list_properties(isolate, arguments[0], [&](PropertyKey key, Value value) {
    return create_pair(isolate, key.to_value(isolate), value);
  });
}

// Null unless the entries are arrays in an array, and neither reading them nor converting a key runs script.
Completion<JSObject*> from_array_of_pairs(Isolate& isolate, Value items) {
  constexpr uint32_t max_fields = 128;
  if (!is_plainly_iterable_array(isolate, items)) return nullptr;
  const auto* list = items.as<JSArray>(isolate);
  if (list->type() != Type::Array || !is_fast_or_frozen(list->elements_kind())) return nullptr;
  const uint32_t count = list->fast_length();
  const bool is_table = count > max_fields;
  JSObject* object =
      create_plain_object(isolate, is_table ? 0 : std::max(count, Realm::default_object_capacity));
  if (is_table) object->normalize_properties("Object.fromEntries got many entries");
  for (uint32_t index = 0; index < count; ++index) {
    TRY(check_stop(isolate));
    const auto* pair = list->fast_element(index).try_as<JSArray>(isolate);
    if (pair == nullptr || !is_fast_or_frozen(pair->elements_kind())) return nullptr;
    const Value label = pair->fast_element(0);
    const Value value = pair->fast_element(1);
    if (label.is_hole() || value.is_hole() || label.is<JSObject>(isolate)) return nullptr;
    const PropertyKey key = TRY(to_property_key(isolate, label));
    if (is_table || key.is_index()) {
      TRY(create_data_property(isolate, object, key, value));
    } else {
      put_field(object, key.name(), value);
    }
  }
  return object;
}

Completion<Value> object_from_entries(Isolate& isolate, const Arguments& arguments) {
  if (arguments[0].is_nullish()) return throw_type_error(isolate, messages::not_iterable, arguments[0]);
  if (const JSObject* object = TRY(from_array_of_pairs(isolate, arguments[0]))) return object;
  JSObject* object = create_plain_object(isolate);
  TRY(iterate(isolate, TRY(get_iterator(isolate, arguments[0])), [&](Value item) -> Completion<void> {
    auto* entry = item.try_as<JSObject>(isolate);
    if (entry == nullptr) return throw_type_error(isolate, "Iterator value {} is not an entry object", item);
    const Value key = TRY(get_index(isolate, entry, 0));
    const Value value = TRY(get_index(isolate, entry, 1));
    TRY(create_data_property(isolate, object, TRY(to_property_key(isolate, key)), value));
    return {};
  }));
  return object;
}

Completion<Value> object_group_by(Isolate& isolate, const Arguments& arguments) {
  JSObject* groups = create_object_with_prototype(isolate, nullptr);
  TRY(group_by(isolate, arguments, "Object.groupBy", [&](Value label) -> Completion<JSArray*> {
    const PropertyKey key = TRY(to_property_key(isolate, label));
    if (auto* group = TRY(get(isolate, groups, key)).try_as<JSArray>(isolate)) return group;
    JSArray* group = create_array(isolate);
    TRY(create_data_property(isolate, groups, key, group));
    return group;
  }));
  return groups;
}

Completion<Value> object_get_own_property_descriptor(Isolate& isolate, const Arguments& arguments) {
  JSObject* object = TRY(to_object(isolate, arguments[0]));
  return get_own_descriptor_object(isolate, object, TRY(to_property_key(isolate, arguments[1])));
}

Completion<Value> object_get_own_property_descriptors(Isolate& isolate, const Arguments& arguments) {
  JSObject* object = TRY(to_object(isolate, arguments[0]));
  ValueList keys(isolate);
  TRY(own_keys(isolate, object, keys));
  JSObject* descriptors = create_plain_object(isolate);
  for (const Value compact : keys) {
    TRY(isolate.check_stack());
    const PropertyKey key = PropertyKey::from_compact(isolate, compact);
    const Value descriptor = TRY(get_own_descriptor_object(isolate, object, key));
    if (!descriptor.is_undefined()) TRY(create_data_property(isolate, descriptors, key, descriptor));
  }
  return descriptors;
}

template <KeyFilter Filter>
Completion<Value> get_own_property_keys(Isolate& isolate, const Arguments& arguments) {
  return own_keys_as_array(isolate, TRY(to_object(isolate, arguments[0])), Filter);
}

Completion<Value> object_get_prototype_of(Isolate& isolate, const Arguments& arguments) {
  return object_or_null(TRY(get_prototype_of(isolate, TRY(to_object(isolate, arguments[0])))));
}

Completion<Value> object_set_prototype_of(Isolate& isolate, const Arguments& arguments) {
  if (arguments[0].is_nullish())
    return throw_type_error(isolate, messages::called_on_nullish, "Object.setPrototypeOf");
  JSObject* prototype = TRY(to_prototype(isolate, arguments[1]));
  if (auto* object = arguments[0].try_as<JSObject>(isolate))
    TRY(set_prototype_of(isolate, object, prototype, OnFailure::Throw));
  return arguments[0];
}

Completion<Value> object_has_own(Isolate& isolate, const Arguments& arguments) {
  JSObject* object = TRY(to_object(isolate, arguments[0]));
  return Value::boolean(TRY(has_own_property(isolate, object, TRY(to_property_key(isolate, arguments[1])))));
}

Completion<Value> object_is(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(same_value(isolate, arguments[0], arguments[1]));
}

Completion<Value> object_is_extensible(Isolate& isolate, const Arguments& arguments) {
  auto* object = arguments[0].try_as<JSObject>(isolate);
  return Value::boolean(object != nullptr && TRY(is_extensible(isolate, object)));
}

Completion<Value> object_prevent_extensions(Isolate& isolate, const Arguments& arguments) {
  if (auto* object = arguments[0].try_as<JSObject>(isolate))
    TRY(prevent_extensions(isolate, object, OnFailure::Throw));
  return arguments[0];
}

// SetIntegrityLevel, with Transition::Seal or Transition::Freeze.
template <Transition Level>
Completion<Value> set_integrity_level(Isolate& isolate, const Arguments& arguments) {
  auto* object = arguments[0].try_as<JSObject>(isolate);
  if (object == nullptr) return arguments[0];
  if (!is_exotic(object->type()) || object->type() == Type::Array) {
    create_lazy_properties(object);
    TRY(object->try_restricting(Level));
    return object;
  }
  TRY(prevent_extensions(isolate, object, OnFailure::Throw));
  ValueList keys(isolate);
  TRY(own_keys(isolate, object, keys));
  for (const Value compact : keys) {
    TRY(isolate.check_stack());
    const PropertyKey key = PropertyKey::from_compact(isolate, compact);
    PropertyDescriptor change{.configurable = false};
    if constexpr (Level == Transition::Freeze) {
      if (object->type() == Type::TypedArray && key.is_index())
        return throw_type_error(isolate, "Cannot freeze array buffer views with elements");
      const PropertyDescriptor current = TRY(get_own_property(isolate, object, key));
      if (!current.exists()) continue;
      if (current.is_data()) change.writable = false;
    }
    TRY(define_own_property(isolate, object, key, change));
  }
  return object;
}

// TestIntegrityLevel
template <Transition Level>
Completion<Value> test_integrity_level(Isolate& isolate, const Arguments& arguments) {
  auto* object = arguments[0].try_as<JSObject>(isolate);
  if (object == nullptr) return Value::boolean(true);
  if (object->type() <= Type::Array && object->map()->transition == Transition::Freeze)
    return Value::boolean(true);
  if (object->type() != Type::Proxy && object->is_extensible()) return Value::boolean(false);
  if (TRY(is_extensible(isolate, object))) return Value::boolean(false);
  ValueList keys(isolate);
  TRY(own_keys(isolate, object, keys));
  for (const Value compact : keys) {
    TRY(isolate.check_stack());
    const PropertyDescriptor current =
        TRY(get_own_property(isolate, object, PropertyKey::from_compact(isolate, compact)));
    if (current.is_configurable() || (Level == Transition::Freeze && current.is_writable()))
      return Value::boolean(false);
  }
  return Value::boolean(true);
}

constexpr BuiltinProperty constructor_properties[] = {
    method("assign", object_assign, 2),
    method(names::get_own_property_descriptor, object_get_own_property_descriptor, 2),
    method("getOwnPropertyDescriptors", object_get_own_property_descriptors, 1),
    method("getOwnPropertyNames", get_own_property_keys<KeyFilter::Strings>, 1),
    method("getOwnPropertySymbols", get_own_property_keys<KeyFilter::Symbols>, 1),
    method("hasOwn", object_has_own, 2, Builtin::ObjectHasOwn),
    method("is", object_is, 2, Builtin::ObjectIs),
    method(names::prevent_extensions, object_prevent_extensions, 1),
    method("seal", set_integrity_level<Transition::Seal>, 1),
    method("create", object_create, 2),
    method("defineProperties", object_define_properties, 2),
    method(names::define_property, object_define_property, 3),
    method("freeze", set_integrity_level<Transition::Freeze>, 1),
    method(names::get_prototype_of, object_get_prototype_of, 1, Builtin::ObjectGetPrototypeOf),
    method(names::set_prototype_of, object_set_prototype_of, 2),
    method(names::is_extensible, object_is_extensible, 1),
    method("isFrozen", test_integrity_level<Transition::Freeze>, 1),
    method("isSealed", test_integrity_level<Transition::Seal>, 1),
    method(names::keys, object_keys, 1),
    method(names::entries, object_entries, 1),
    method("fromEntries", object_from_entries, 1),
    method(names::values, object_values, 1),
    method("groupBy", object_group_by, 2),
};

}  // namespace

const IntrinsicSpec object_constructor_spec{.function = object_constructor,
                                            .name = "Object",
                                            .length = 1,
                                            .prototype = Intrinsic::ObjectPrototype,
                                            .identity = Builtin::ObjectConstructor,
                                            .properties = constructor_properties};

}  // namespace i6::internal
