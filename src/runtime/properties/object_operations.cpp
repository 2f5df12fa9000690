// Operations on objects (ECMA-262, 7.3) that are built on the internal methods.
#include "runtime/properties/object_operations.h"

#include <algorithm>

#include "objects/long_work.h"
#include "runtime/calls/bound_call.h"
#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/plain_copy.h"
#include "runtime/realms/builtin_identities.h"

namespace i6::internal {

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
  if (excluded.empty() && TRY(copy_plain_properties(target, from, CopyBy::Defining))) return {};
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
