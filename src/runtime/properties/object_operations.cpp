// Operations on objects (ECMA-262, 7.3) that are built on the internal methods.
#include "runtime/properties/object_operations.h"

#include <algorithm>

#include "objects/long_work.h"
#include "runtime/calls/bound_call.h"
#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/realms/builtin_identities.h"

namespace i6::internal {
namespace {

// Whether each property is data with all attributes, under a string. Setting a symbol would have to come
// last.
I6_INLINE bool is_plain_record(const JSObject* object) {
  Map* map = object->map();
  if (map->type != Type::Object || map->is(Map::IsDictionary)) return false;
  map->cached_enumerable_keys();
  return map->is(Map::ListsAllFields);
}

bool can_take_fields(const JSObject* target, const Map* source, CopyBy method) {
  const Map* map = target->map();
  if (map->type != Type::Object || map->is(Map::IsDictionary) || map->is(Map::IsNotExtensible)) return false;
  for (uint32_t index = 0; index < map->field_count; ++index) {
    if (map->details_at(index).attributes != Attributes::All) return false;
  }
  for (const JSObject* above = method == CopyBy::Setting ? target->prototype() : nullptr; above != nullptr;
       above = above->prototype()) {
    if (above->type() != Type::Object) return false;
    for (uint32_t index = 0; index < source->field_count; ++index) {
      const Dictionary::Entry entry = above->dictionary()->find_name(source->key_at(index));
      if (entry != nullptr && !Details::from_smi(entry[Dictionary::details_word]).is_writable()) return false;
    }
  }
  return true;
}

// As when options replace defaults. Returns false, having done nothing, unless the target has a plain field
// for each of the source's.
bool overwrite_fields(JSObject* target, const JSObject* source) {
  constexpr uint32_t max_count = 16;
  const Map* from = source->map();
  const Map* to = target->map();
  if (from->field_count > std::min<uint32_t>(max_count, to->field_count) || to->type != Type::Object)
    return false;
  uint32_t places[max_count];
  for (uint32_t index = 0; index < from->field_count; ++index) {
    places[index] = to->find_field(from->key_at(index));
    if (places[index] == Map::not_found || to->details_at(places[index]).attributes != Attributes::All)
      return false;
  }
  for (uint32_t index = 0; index < from->field_count; ++index) {
    const Value value = source->read_field(index);
    target->write(target->slot_of_field(places[index]), value);
  }
  return true;
}

// A transition for the name also shows that the target lacks it.
I6_INLINE void put_field(JSObject* target, Value name, Value value) {
  const Map* map = target->map();
  const uint32_t index = map->field_count;
  Map* next = map->is(Map::IsDeprecated) ? nullptr : map->find_property_transition(name, Attributes::All);
  if (next != nullptr && fits(map->heap(), value, next->field_type(index))) {
    if (!next->is_in_object(index)) target->reserve_fields(next);
    target->set_map(next);
    JSObject::store_in_field(target->field_at(next, index), next->details_at(index).representation, value);
  } else if (const Slot slot = target->find_named(name); slot.exists()) {
    target->write(slot, value);
  } else {
    target->add_named(name, value);
  }
}

}  // namespace

bool copy_plain_fields(JSObject* target, const JSObject* source, CopyBy method,
                       std::span<const Value> excluded) {
  target->migrate_if_deprecated();
  const Map* map = source->map();
  const Map* before = target->map();
  if (source == target || source->elements->length() != 0) return false;
  const Value guard = method == CopyBy::Setting ? Value(before->prototype_validity()) : Value();
  Map* united = excluded.empty() ? before->find_union(map, guard) : nullptr;
  if (united != nullptr && target->append_fields_of(source, united)) return true;

  if (!is_plain_record(source)) return false;
  if (excluded.empty() && overwrite_fields(target, source)) return true;
  if (!can_take_fields(target, map, method)) return false;
  for (uint32_t index = 0; index < map->field_count; ++index) {
    const Value name = map->key_at(index);
    if (std::ranges::find(excluded, name) == excluded.end())
      put_field(target, name, source->read_field(index));
  }
  if (target->has_fast_properties() && target->map()->field_count == before->field_count + map->field_count)
    before->remember_union(map, guard, target->map());
  return true;
}

Completion<Value> get_value(Isolate& isolate, Value base, PropertyKey key) {
  if (auto* object = base.try_as<JSObject>(isolate)) return get(isolate, object, key, base);
  if (base.is_nullish()) return throw_type_error(isolate, messages::cannot_read_from_nullish, base, key);
  if (auto* string = base.try_as<String>(isolate)) {
    if (key == names::length) return string->length_word;
    if (key.is_index() && key.index() < string->length())
      return String::from_unit(isolate, TRY(string->flatten())[key.index()]);
  }
  return get(isolate, prototype_for_primitive(isolate, base), key, base);
}

Completion<bool> set_value(Isolate& isolate, Value base, PropertyKey key, Value value, OnFailure on_failure) {
  if (base.is_nullish()) return throw_type_error(isolate, messages::cannot_write_to_nullish, base, key);
  return set(isolate, TRY(to_object(isolate, base)), key, value, base, on_failure);
}

Completion<Value> get_method(Isolate& isolate, Value base, PropertyKey key) {
  const Value method = TRY(get_value(isolate, base, key));
  if (method.is_nullish()) return Value::undefined();
  if (!is_callable(isolate, method)) return throw_type_error(isolate, messages::not_a_function, method);
  return method;
}

Completion<uint64_t> length_of_array_like(Isolate& isolate, JSObject* object) {
  if (object->type() == Type::Array) return uint64_t{static_cast<JSArray*>(object)->length()};
  // An arguments object starts with its length.
  const bool has_own_length =
      (object->type() == Type::Arguments || object->type() == Type::MappedArguments) &&
      object->has_fast_properties();
  const Value length = has_own_length ? object->read_field(0) : TRY(get(isolate, object, names::length));
  return length.is_smi() && length.to_smi() >= 0 ? uint64_t{length.to_count()} : to_length(isolate, length);
}

Completion<void> copy_data_properties(Isolate& isolate, JSObject* target, Value source,
                                      std::span<const Value> excluded) {
  if (source.is_nullish()) return {};
  TRY(check_stop(isolate));
  JSObject* from = TRY(to_object(isolate, source));
  if (copy_plain_fields(target, from, CopyBy::Defining, excluded)) return {};
  ValueList keys(isolate);
  TRY(own_keys(isolate, from, keys));
  for (const Value& compact : keys) {
    TRY(isolate.check_stack());
    const PropertyKey key = PropertyKey::from_compact(isolate, compact);
    if (std::ranges::any_of(excluded,
                            [&](Value other) { return PropertyKey::from_compact(isolate, other) == key; }))
      continue;
    if (TRY(get_own_property(isolate, from, key)).is_enumerable())
      TRY(create_data_property(isolate, target, key, TRY(get(isolate, from, key))));
  }
  return {};
}

Completion<bool> has_in_prototype_chain(Isolate& isolate, Value value, const JSObject* prototype) {
  JSObject* object = value.try_as<JSObject>(isolate);
  for (uint32_t links = 1; object != nullptr; ++links) {
    if (I6_UNLIKELY(object->type() == Type::Proxy)) {
      TRY(isolate.check_stack());
      object = TRY(get_prototype_of(isolate, object));
    } else {
      if (I6_UNLIKELY(links > trivial_chain_length)) TRY(check_stop(isolate));
      object = object->prototype();
    }
    if (object == prototype) return true;
  }
  return false;
}

Completion<bool> is_instance_by_prototype(Isolate& isolate, Value value, Value prototype) {
  if (!value.is<JSObject>(isolate)) return false;
  if (!prototype.is<JSObject>(isolate))
    return throw_type_error(isolate, "Function has non-object prototype '{}' in instanceof check", prototype);
  return has_in_prototype_chain(isolate, value, prototype.as<JSObject>(isolate));
}

Completion<bool> ordinary_has_instance(Isolate& isolate, Value constructor, Value value) {
  if (!is_callable(isolate, constructor)) return false;
  if (builtin_of(isolate, constructor) == Builtin::BoundFunction) {
    TRY(isolate.check_stack());
    return instance_of(isolate, value,
                       constructor.as<JSFunction>(isolate)->context->as<BoundCall>(isolate)->target.value());
  }
  if (!value.is<JSObject>(isolate)) return false;
  return is_instance_by_prototype(isolate, value,
                                  TRY(get(isolate, constructor.as<JSObject>(isolate), names::prototype)));
}

Completion<bool> instance_of(Isolate& isolate, Value value, Value constructor) {
  if (!constructor.is<JSObject>(isolate))
    return throw_type_error(isolate, "Right-hand side of 'instanceof' is not an object");
  const Value method = TRY(get_method(isolate, constructor, symbols::has_instance));
  if (!method.is_undefined()) return to_boolean(isolate, TRY(call(isolate, method, constructor, value)));
  if (!is_callable(isolate, constructor))
    return throw_type_error(isolate, "Right-hand side of 'instanceof' is not callable");
  return ordinary_has_instance(isolate, constructor, value);
}

Completion<Value> species_constructor(Isolate& isolate, JSObject* object, Intrinsic default_constructor) {
  const Value constructor = TRY(get(isolate, object, names::constructor));
  if (constructor.is_undefined()) return isolate.intrinsic(default_constructor);
  if (!constructor.is<JSObject>(isolate))
    return throw_type_error(isolate, "The .constructor property is not an object");
  const Value species = TRY(get(isolate, constructor.as<JSObject>(isolate), symbols::species));
  if (species.is_nullish()) return isolate.intrinsic(default_constructor);
  if (!is_constructor(isolate, species))
    return throw_type_error(isolate, "object.constructor[Symbol.species] is not a constructor");
  return species;
}

}  // namespace i6::internal
