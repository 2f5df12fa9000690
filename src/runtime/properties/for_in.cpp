#include "runtime/properties/for_in.h"

#include "heap/forbidding_scopes.h"
#include "objects/dictionary.h"
#include "objects/long_work.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal {
// A watched map remembers a yes in `enumerable_keys` for as long as its validity cell lasts.
bool has_nothing_to_enumerate(JSObject* prototype) {
  if (prototype == nullptr) return true;
  if (!prototype->own_validity()->value->is_true()) return false;
  if (prototype->map()->enumerable_keys != nullptr) return true;
  bool has_enumerable = false;
  for (const JSObject* object = prototype; object != nullptr; object = object->prototype()) {
    object->for_each_named([&](Value name, Details details) {
      has_enumerable = has_enumerable || (details.is_enumerable() && name.is<String>(object->heap()));
    });
  }
  if (!has_enumerable) prototype->map()->enumerable_keys = empty_array.as<FixedArray>(prototype->heap());
  return !has_enumerable;
}

namespace {

Completion<FixedArray*> to_strings(Isolate& isolate, const ValueList& keys) {
  FixedArray* strings = TRY(FixedArray::try_of(isolate, keys));
  for (uint32_t index = 0; index < strings->length(); ++index) {
    TRY(check_stop(isolate));
    const Value key = strings->get(index);
    if (is_number(isolate, key)) strings->set(index, number_to_string(isolate, number_value(isolate, key)));
  }
  return strings;
}

Completion<FixedArray*> own_enumerable_keys(Isolate& isolate, JSObject* object) {
  if (object->has_fast_properties() && object->elements->length() == 0)
    return object->map()->cached_enumerable_keys();
  ValueList keys(isolate);
  TRY(object->collect_indexes(keys, Attributes::Enumerable));
  object->for_each_named([&](Value name, Details details) {
    if (details.is_enumerable() && name.is<String>(isolate)) keys.push_back(name);
  });
  return to_strings(isolate, keys);
}

}  // namespace

Value cached_for_in_keys(Isolate& isolate, Value value) {
  const NoScriptScope no_script(isolate);
  const auto* object = value.try_as<JSObject>(isolate);
  const bool is_simple = object != nullptr && object->type() <= Type::Array &&
                         object->has_fast_properties() && object->elements->length() == 0 &&
                         has_nothing_to_enumerate(object->prototype());
  return is_simple ? Value(object->map()->cached_enumerable_keys()) : Value::hole();
}

Completion<FixedArray*> enumerate_keys(Isolate& isolate, JSObject* object) {
  if (object->type() <= Type::Array && has_nothing_to_enumerate(object->prototype()))
    return own_enumerable_keys(isolate, object);
  ValueList found(isolate);
  // A dictionary holds either names or indexes.
  Dictionary* seen_names = Dictionary::create(isolate);
  Dictionary* seen_indexes = Dictionary::create(isolate);
  for (; object != nullptr; object = TRY(get_prototype_of(isolate, object))) {
    if (object->is_watched() && has_nothing_to_enumerate(object)) break;
    ValueList keys(isolate);
    TRY(own_keys(isolate, object, keys));
    for (const Value& compact : keys) {
      TRY(isolate.check_stack());
      const PropertyKey key = PropertyKey::from_compact(isolate, compact);
      Dictionary*& seen = key.is_index() ? seen_indexes : seen_names;
      if (key.is_symbol(isolate) ||
          (key.is_index() ? seen->find_index(key.index()) : seen->find_name(key.name())) != nullptr)
        continue;
      const PropertyDescriptor descriptor = TRY(get_own_property(isolate, object, key));
      if (!descriptor.exists()) continue;
      seen = TRY(seen->try_add(compact, Value(), {}));
      if (descriptor.is_enumerable()) found.push_back(compact);
    }
    TRY(isolate.check_stack());
  }
  return to_strings(isolate, found);
}

Completion<Value> for_in_key_remains(Isolate& isolate, Value object, Value key) {
  if (object.is<JSProxy>(isolate)) return Value::boolean(true);
  return Value::boolean(
      TRY(has_property(isolate, object.as<JSObject>(isolate), TRY(to_property_key(isolate, key)))));
}

}  // namespace i6::internal
