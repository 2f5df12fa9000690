// Executes access cases in C++. The caller has checked the map and the name. Each function returns
// `not_handled`, having done nothing that a script can see, if the case does not cover this access after all.
#pragma once

#include "ic/access_case.h"
#include "runtime/calls/calls.h"
#include "runtime/numbers/bigint.h"
#include "runtime/operations/conversions.h"

namespace i6::internal {

inline constexpr Value not_handled = Value::oddball(Oddball::NotHandled);

I6_INLINE Field<Value>& locate(const AccessCase* access, Location location, JSObject* object) {
  I6_ASSERT(location != Location::Dictionary);
  if (location == Location::Cell) return access->cell()->value;
  const Cell* holder =
      location == Location::InObject ? static_cast<Cell*>(object) : object->properties.operator->();
  return holder->at_byte(access->data->to_count());
}

I6_INLINE Value load_typed_element(Heap& heap, const JSTypedArray* array, ElementsKind kind, uint32_t index) {
  I6_ASSERT(kind == array->elements_kind() && index < array->fast_length);
  I6_ASSERT(kind != ElementsKind::Float16);
  const uint8_t* data = array->data;
  const auto load = [&]<typename T>(T /*type*/) { return reinterpret_cast<const T*>(data)[index]; };
  switch (kind) {
    case ElementsKind::Int8: return Value::smi(load(int8_t{}));
    case ElementsKind::Int16: return Value::smi(load(int16_t{}));
    case ElementsKind::Uint16: return Value::smi(load(uint16_t{}));
    case ElementsKind::Int32: return make_integer(heap, load(int32_t{}));
    case ElementsKind::Uint32: return make_integer(heap, load(uint32_t{}));
    case ElementsKind::Float32: return make_number(heap, load(float{}));
    case ElementsKind::Float64: return make_number(heap, load(double{}));
    case ElementsKind::BigInt64: return bigint_from_int64(heap, load(int64_t{}));
    case ElementsKind::BigUint64: return bigint_from_uint64(heap, load(uint64_t{}));
    default: return Value::smi(load(uint8_t{}));
  }
}

I6_INLINE void store_typed_element(const JSTypedArray* array, ElementsKind kind, uint32_t index,
                                   Value number) {
  I6_ASSERT(kind == array->elements_kind() && index < array->fast_length);
  I6_ASSERT(kind != ElementsKind::Float16);
  uint8_t* data = array->data;
  const auto exact = [&] { return number_value(array->heap(), number); };
  const auto integer = [&] { return number.is_smi() ? number.to_smi() : double_to_int32(exact()); };
  const auto store = [&]<typename T>(T element) { reinterpret_cast<T*>(data)[index] = element; };
  switch (kind) {
    case ElementsKind::Int8:
    case ElementsKind::Uint8: store(static_cast<uint8_t>(integer())); break;
    case ElementsKind::Uint8Clamped: store(clamp_to_uint8(exact())); break;
    case ElementsKind::Int16:
    case ElementsKind::Uint16: store(static_cast<uint16_t>(integer())); break;
    case ElementsKind::Float32: store(static_cast<float>(exact())); break;
    case ElementsKind::Float64: store(exact()); break;
    case ElementsKind::BigInt64:
    case ElementsKind::BigUint64: store(bigint_to_uint64(number.as<BigInt>(array->heap()))); break;
    default: store(integer());
  }
}

// JSObject::fast_extent, without a look at the map.
I6_INLINE uint32_t fast_bound(AccessShape shape, const JSObject* object) {
  I6_ASSERT(shape.is_array == (object->type() == Type::Array));
  return shape.is_array ? static_cast<const JSArray*>(object)->fast_length() : object->elements->length();
}

// A view with no fast length may still have elements.
I6_INLINE Value beyond_typed_array(AccessShape shape, const JSTypedArray* array) {
  return shape.allows_missing && array->fast_length != 0 ? Value::undefined() : not_handled;
}

I6_INLINE Value execute_element_load(Heap& heap, AccessShape shape, const JSObject* object, uint32_t index) {
  if (is_typed(shape.elements_kind)) {
    const auto* array = static_cast<const JSTypedArray*>(object);
    return index < array->fast_length ? load_typed_element(heap, array, shape.elements_kind, index)
                                      : beyond_typed_array(shape, array);
  }
  if (index < fast_bound(shape, object)) {
    if (!holds_doubles(shape.elements_kind)) {
      if (const Value element = object->tagged_elements()->get(index); !element.is_hole()) return element;
    } else if (!object->double_elements()->is_hole(index)) {
      return make_number(heap, object->double_elements()->get(index));
    }
  }
  return shape.allows_missing ? Value::undefined() : not_handled;
}

// `start` is where the property is looked for. Except for `super`, it is also the receiver.
I6_INLINE Completion<Value> execute_load(Isolate& isolate, const AccessCase* access, Value start, Value key,
                                         Value receiver) {
  I6_ASSERT(access->receiver_map.get() == cache_map_of(isolate, start).weak());
  const AccessShape shape = access->shape();
  if (shape.checks_validity && !access->validity->is_valid()) return not_handled;
  auto* object = isolate.at<JSObject>(start.bits() - Value::reference_tag);  // Used only if it is one.
  switch (shape.action) {
    case Action::Load: {
      if (shape.location == Location::Dictionary) {
        Dictionary::Entry entry = object->dictionary()->find_name(key);
        const bool is_data =
            entry != nullptr && !Details::from_smi(entry[Dictionary::details_word]).is_accessor();
        return is_data ? entry[Dictionary::value_word].get() : not_handled;
      }
      const Value stored = locate(access, shape.location, object);
      return shape.may_load_box() ? copy_if_box(isolate, stored) : stored;
    }
    case Action::TypedArrayLength:
      if (const uint32_t length = static_cast<JSTypedArray*>(object)->fast_length;
          length != 0 && start == receiver)
        return make_integer(isolate, length);
      [[fallthrough]];
    case Action::CallGetter: {
      const Value getter = locate(access, shape.location, object)->as<AccessorPair>(isolate)->getter;
      return getter.is_undefined() ? getter : call(isolate, getter, receiver);
    }
    case Action::LoadUndefined: return Value::undefined();
    case Action::ArrayLength: return static_cast<JSArray*>(object)->length_value.get();
    case Action::StringLength: return start.as<String>(isolate)->length_word;
    case Action::Present:
      return shape.location != Location::Dictionary || object->dictionary()->find_name(key) != nullptr
                 ? Value::boolean(true)
                 : not_handled;
    case Action::HasElement:
      return Value::boolean(key.to_count() < fast_bound(shape, object) &&
                            !object->fast_element(key.to_count()).is_hole());
    case Action::Absent: return Value::boolean(false);
    case Action::LoadElement: return execute_element_load(isolate, shape, object, key.to_count());
    case Action::LoadCharacter: {
      auto* string = start.as<String>(isolate);
      if (key.to_count() >= string->length()) return shape.allows_missing ? Value::undefined() : not_handled;
      return String::from_unit(isolate, TRY(string->flatten())[key.to_count()]);
    }
    default: return not_handled;
  }
}

I6_INLINE Completion<Value> execute_element_store(Heap& heap, const AccessCase* access, JSObject* object,
                                                  uint32_t index, Value value) {
  const AccessShape shape = access->shape();
  const ElementsKind kind = shape.elements_kind;
  if (is_typed(kind)) {
    const auto* array = static_cast<JSTypedArray*>(object);
    const bool needs_no_conversion = holds_bigints(kind) ? value.is<BigInt>(heap) : is_number(heap, value);
    if (!needs_no_conversion) return not_handled;
    if (index >= array->fast_length) return beyond_typed_array(shape, array);
    store_typed_element(array, kind, index, value);
    return value;
  }
  if (value.is_reference() && (holds_smis(kind) || (holds_doubles(kind) && !value.is<HeapNumber>(heap))))
    return not_handled;
  const uint32_t bound = fast_bound(shape, object);
  if (I6_UNLIKELY(index >= bound) &&
      (!shape.allows_missing || (index > bound && !is_holey(kind)) || object->would_be_sparse(index)))
    return not_handled;
  if (I6_UNLIKELY(!access->target->is_zero())) TRY(object->try_change_elements_kind(kind));
  if (I6_UNLIKELY(index >= bound)) {
    TRY(object->put_element(index, value));
  } else if (holds_doubles(kind)) {
    object->double_elements()->set(index, number_value(heap, value));
  } else {
    object->tagged_elements()->set(index, value);
  }
  return value;
}

I6_INLINE Completion<Value> execute_store(Isolate& isolate, const AccessCase* access, Value receiver,
                                          Value key, Value value) {
  I6_ASSERT(access->receiver_map.get() == cache_map_of(isolate, receiver).weak());
  const AccessShape shape = access->shape();
  if (shape.checks_validity && !access->validity->is_valid()) return not_handled;
  auto* object = isolate.at<JSObject>(receiver.bits() - Value::reference_tag);  // Used only if it is one.
  switch (shape.action) {
    case Action::Store:
      if (shape.location == Location::Dictionary) {
        Dictionary::Entry entry = object->dictionary()->find_name(key);
        if (entry == nullptr || !Details::from_smi(entry[Dictionary::details_word]).is_writable())
          return not_handled;
        entry[Dictionary::value_word] = value;
      } else if (shape.location == Location::Cell) {
        access->cell()->write(value);
      } else {
        if (!fits(isolate, value, shape.representation)) return not_handled;
        JSObject::store_in_field(locate(access, shape.location, object), shape.representation, value);
      }
      return value;
    case Action::AddField: {
      const Map* target = access->target_map();
      if (target == nullptr || target->is(Map::IsDeprecated) ||
          !fits(isolate, value, {shape.representation, target->value_class}))
        return not_handled;
      I6_ASSERT(target->parent == object->map() && object->map()->is(Map::IsUnstable));
      if (shape.location == Location::OutOfObject) object->reserve_fields(target);
      object->store_map(target);
      JSObject::store_in_field(locate(access, shape.location, object), shape.representation, value);
      return value;
    }
    case Action::CallSetter: {
      const Value setter = locate(access, shape.location, object)->as<AccessorPair>(isolate)->setter;
      return setter.is_undefined() ? not_handled : call(isolate, setter, receiver, value);
    }
    case Action::StoreElement: return execute_element_store(isolate, access, object, key.to_count(), value);
    default: return not_handled;
  }
}

}  // namespace i6::internal
