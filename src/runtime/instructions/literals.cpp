// The parts of literals, and of operations on properties, that have no instruction.
#include <algorithm>
#include <array>

#include "objects/long_work.h"
#include "runtime/errors/errors.h"
#include "runtime/instructions/runtime_functions.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/iteration.h"
#include "runtime/properties/object_operations.h"
#include "runtime/properties/plain_copy.h"
#include "runtime/realms/factory.h"

namespace i6::internal::runtime_functions {
namespace {

OnFailure on_failure_for(Value is_strict) {
  return is_strict.is_true() ? OnFailure::Throw : OnFailure::ReturnFalse;
}

Completion<void> append(Isolate& isolate, JSArray* array, Value value) {
  if (array->length() >= JSObject::max_fast_capacity)
    return throw_range_error(isolate, messages::invalid_array_length);
  return array->push(value);
}

// `kind` can hold all the values, among which may be holes.
Completion<void> append_all(Isolate& isolate, JSArray* array, std::span<const Value> values,
                            ElementsKind kind) {
  const uint32_t start = array->length();
  if (!is_fast(array->elements_kind()) || start + values.size() > JSObject::max_fast_capacity) {
    for (const Value value : values) {
      if (value.is_hole()) {
        TRY(array->set_length(array->length() + 1));
      } else {
        TRY(append(isolate, array, value));
      }
    }
    return {};
  }
  const auto end = static_cast<uint32_t>(start + values.size());
  kind = unite(kind, array->elements_kind());
  TRY(array->try_change_elements_kind(kind));
  if (start == 0 && !holds_doubles(kind)) {
    array->elements = TRY(FixedArray::try_of(isolate, values));
  } else {
    // A literal of many parts must not be copied for each.
    if (end > array->elements->length())
      TRY(array->reserve_elements(std::min(end + (start / 2), JSObject::max_fast_capacity)));
    if (holds_doubles(kind)) {
      const DoubleArray* elements = array->double_elements();
      for (uint32_t index = start; index < end; ++index) elements->set_value(index, values[index - start]);
    } else {
      array->tagged_elements()->copy_from(start, values);
    }
  }
  array->length_value.initialize(Value::smi(end));
  return {};
}

Completion<void> define_each(Isolate& isolate, JSObject* object, const FixedArray* description) {
  for (uint32_t index = constant_properties_header; index < description->length(); index += 2) {
    TRY(check_stop(isolate));
    const PropertyKey key = TRY(to_property_key(isolate, description->get(index)));
    TRY(create_data_property(isolate, object, key, description->get(index + 1)));
  }
  return {};
}

Completion<Value> define_accessor(Isolate& isolate, RuntimeArguments arguments,
                                  PropertyDescriptor descriptor) {
  descriptor.enumerable = arguments[3].is_true();
  descriptor.configurable = true;
  TRY(define_own_property(isolate, arguments[0].as<JSObject>(isolate),
                          TRY(to_property_key(isolate, arguments[1])), descriptor));
  return Value::undefined();
}

// Every other item of a TemplateDescription, from `first` on.
Completion<JSArray*> template_strings(Isolate& isolate, const FixedArray* description, uint32_t first) {
  ValueList strings(isolate);
  for (uint32_t index = first; index < description->length(); index += 2)
    strings.push_back(description->get(index));
  return create_array_from_list(isolate, strings);
}

}  // namespace

Completion<Value> append_element(Isolate& isolate, RuntimeArguments arguments) {
  TRY(append(isolate, arguments[0].as<JSArray>(isolate), arguments[1]));
  return Value::undefined();
}

Completion<Value> get_element(Isolate& isolate, RuntimeArguments arguments) {
  auto* object = arguments[0].as<JSObject>(isolate);
  const PropertyKey key = PropertyKey::from_index(arguments[1].to_count());
  return arguments[2].is_true() && !TRY(has_property(isolate, object, key)) ? Value::hole()
                                                                            : get(isolate, object, key);
}

Completion<Value> put_element(Isolate& isolate, RuntimeArguments arguments) {
  TRY(arguments[0].as<JSArray>(isolate)->put_element(arguments[1].to_count(), arguments[2]));
  return Value::undefined();
}

Completion<Value> set_length(Isolate& isolate, RuntimeArguments arguments) {
  TRY(arguments[0].as<JSArray>(isolate)->set_length(arguments[1].to_count()));
  return Value::undefined();
}

Completion<Value> append_elements(Isolate& isolate, RuntimeArguments arguments) {
  const std::span<const Value> values = arguments.subspan(1);
  ElementsKind kind = ElementsKind::PackedSmi;
  for (const Value value : values) kind = unite(kind, elements_kind_for(isolate, value));
  TRY(append_all(isolate, arguments[0].as<JSArray>(isolate), values, kind));
  return Value::undefined();
}

Completion<Value> append_constants(Isolate& isolate, RuntimeArguments arguments) {
  TRY(check_stop(isolate));
  TRY(append_all(isolate, arguments[0].as<JSArray>(isolate), arguments[1].as<FixedArray>(isolate)->values(),
                 static_cast<ElementsKind>(arguments[2].to_smi())));
  return Value::undefined();
}

Completion<Value> define_constants(Isolate& isolate, RuntimeArguments arguments) {
  TRY(check_stop(isolate));
  auto* object = arguments[0].as<JSObject>(isolate);
  const auto* description = arguments[1].as<FixedArray>(isolate);
  Field<Value>& boilerplate = description->at(0);
  if (boilerplate->is_undefined()) {
    // Most large literals run once, and a boilerplate would double their memory.
    boilerplate = Value::boolean(true);
  } else if (boilerplate->is_true()) {
    JSObject* model = JSObject::create(isolate, object->map());
    TRY(define_each(isolate, model, description));
    boilerplate = model;
  }
  if (auto* model = boilerplate->try_as<JSObject>(isolate)) {
    model->migrate_if_deprecated();
    if (TRY(copy_plain_properties(object, model, CopyBy::Defining))) return Value::undefined();
  }
  TRY(define_each(isolate, object, description));
  return Value::undefined();
}

Completion<Value> append_iterable(Isolate& isolate, RuntimeArguments arguments) {
  auto* array = arguments[0].as<JSArray>(isolate);
  if (!is_plainly_iterable_array(isolate, arguments[1])) {
    if (TRY(append_plain_set(isolate, array, arguments[1]))) return Value::undefined();
    const IteratorRecord iterator = TRY(get_iterator(isolate, arguments[1]));
    if (!TRY(append_collection(isolate, array, iterator)))
      TRY(iterate(isolate, iterator, [&](Value value) { return append(isolate, array, value); }));
    return Value::undefined();
  }
  auto* source = arguments[1].as<JSArray>(isolate);
  if (TRY(append_packed_elements(array, source))) return Value::undefined();
  for (uint32_t index = 0; index < source->length(); ++index) {
    TRY(isolate.check_stack());
    TRY(append(isolate, array, TRY(get_index(isolate, source, index))));
  }
  return Value::undefined();
}

Completion<Value> copy_other_properties(Isolate& isolate, RuntimeArguments arguments) {
  ValueList excluded(isolate);
  for (const Value key : arguments.subspan(2))
    excluded.push_back(TRY(to_property_key(isolate, key)).to_compact(isolate));
  TRY(copy_data_properties(isolate, arguments[0].as<JSObject>(isolate), arguments[1], excluded));
  return Value::undefined();
}

Completion<Value> set_literal_prototype(Isolate& isolate, RuntimeArguments arguments) {
  auto* prototype = arguments[1].try_as<JSObject>(isolate);
  if (prototype != nullptr || arguments[1].is_null())
    TRY(arguments[0].as<JSObject>(isolate)->set_prototype(prototype));
  return Value::undefined();
}

Completion<Value> define_getter(Isolate& isolate, RuntimeArguments arguments) {
  return define_accessor(isolate, arguments, {.getter = arguments[2]});
}

Completion<Value> define_setter(Isolate& isolate, RuntimeArguments arguments) {
  return define_accessor(isolate, arguments, {.setter = arguments[2]});
}

Completion<Value> set_function_name(Isolate& isolate, RuntimeArguments arguments) {
  constexpr std::array prefixes{"", "get ", "set "};
  const PropertyKey key = TRY(to_property_key(isolate, arguments[1]));
  const String* name = TRY(function_name_for_key(isolate, key, prefixes[arguments[2].to_count()]));
  TRY(define_own_property(isolate, arguments[0].as<JSObject>(isolate), names::name, {.value = name}));
  return Value::undefined();
}

Completion<Value> get_template_object(Isolate& isolate, RuntimeArguments arguments) {
  const auto* description = arguments[0].as<FixedArray>(isolate);
  if (!description->get(0).is_undefined()) return description->get(0);
  JSArray* cooked = TRY(template_strings(isolate, description, template_description_header));
  JSArray* raw = TRY(template_strings(isolate, description, template_description_header + 1));
  raw->restrict(Transition::Freeze);
  cooked->add_named(names::raw, raw, Attributes::None);
  cooked->restrict(Transition::Freeze);
  description->set(0, cooked);
  return cooked;
}

Completion<Value> delete_property(Isolate& isolate, RuntimeArguments arguments) {
  JSObject* object = TRY(internal::to_object(isolate, arguments[0]));
  const PropertyKey key = TRY(to_property_key(isolate, arguments[1]));
  return Value::boolean(TRY(internal::delete_property(isolate, object, key, on_failure_for(arguments[2]))));
}

Completion<Value> set_super(Isolate& isolate, RuntimeArguments arguments) {
  auto* start = arguments[0].try_as<JSObject>(isolate);
  if (start == nullptr)
    return throw_type_error(isolate, messages::cannot_write_to_nullish, arguments[0], arguments[1]);
  const PropertyKey key = TRY(to_property_key(isolate, arguments[1]));
  TRY(set(isolate, start, key, arguments[2], arguments[3], on_failure_for(arguments[4])));
  return Value::undefined();
}

}  // namespace i6::internal::runtime_functions
