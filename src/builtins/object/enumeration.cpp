#include "builtins/object/enumeration.h"

namespace i6::internal {
namespace {

// `keep(key)` returns a Completion<bool>.
template <typename Predicate>
Completion<JSArray*> select_keys(Isolate& isolate, const ValueList& keys, Predicate&& keep) {
  FixedArray* selected = TRY(FixedArray::try_create(isolate, keys.size()));
  uint32_t count = 0;
  for (const Value compact : keys) {
    TRY(isolate.check_stack());
    const PropertyKey key = PropertyKey::from_compact(isolate, compact);
    if (TRY(keep(key))) selected->set(count++, key.to_value(isolate));
  }
  selected->fill(count, selected->length(), Value::hole());
  return create_array_with_elements(isolate, ElementsKind::Packed, selected, count);
}

bool has_only_enumerable_names(const JSObject* object) {
  Map* map = object->map();
  return keys_are_in_map(object) && !map->is(Map::HasLazyProperties) &&
         map->cached_enumerable_keys()->length() == map->field_count;
}

// An ordinary object's storage has the attributes at hand, so no key need be looked up again.
Completion<JSArray*> enumerable_keys_from_storage(Isolate& isolate, const JSObject* object) {
  ValueList keys(isolate);
  TRY(object->collect_indexes(keys, Attributes::Enumerable));
  object->for_each_named([&](Value name, Details details) {
    if (details.is_enumerable() && !name.is<Symbol>(isolate)) keys.push_back(name);
  });
  return select_keys(isolate, keys, [](PropertyKey) -> Completion<bool> { return true; });
}

}  // namespace

Completion<JSArray*> own_keys_as_array(Isolate& isolate, JSObject* object, KeyFilter filter) {
  if (has_only_enumerable_names(object))
    return filter == KeyFilter::Symbols ? create_array(isolate) : enumerable_keys_as_array(isolate, object);
  if (filter == KeyFilter::Symbols && object->type() == Type::Array && object->has_fast_properties() &&
      object->map()->field_count == 0)
    return create_array(isolate);
  ValueList keys(isolate);
  TRY(own_keys(isolate, object, keys));
  return select_keys(isolate, keys,
                     [&](PropertyKey key) -> Completion<bool> { return passes(isolate, filter, key); });
}

Completion<JSArray*> enumerable_keys_as_array(Isolate& isolate, JSObject* object) {
  if (keys_are_in_map(object)) {
    FixedArray* keys = FixedArray::of(isolate, object->map()->cached_enumerable_keys()->values());
    return create_array_with_elements(isolate, ElementsKind::Packed, keys, keys->length());
  }
  if (!is_exotic(object->type()) || object->type() == Type::Array)
    return enumerable_keys_from_storage(isolate, object);
  ValueList keys(isolate);
  TRY(own_keys(isolate, object, keys));
  return select_keys(isolate, keys, [&](PropertyKey key) -> Completion<bool> {
    return !key.is_symbol(isolate) && TRY(get_own_property(isolate, object, key)).is_enumerable();
  });
}

Completion<Value> get_if_enumerable(Isolate& isolate, JSObject* object, PropertyKey key) {
  const PropertyDescriptor descriptor = TRY(get_own_property(isolate, object, key));
  if (!descriptor.is_enumerable()) return Value::hole();
  if (descriptor.is_data() && object->type() != Type::Proxy) return descriptor.value;
  return get(isolate, object, key);
}

}  // namespace i6::internal
