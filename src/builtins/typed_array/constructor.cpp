// %TypedArray% and the constructors that derive from it (ECMA-262, 23.2.1, 23.2.2 and 23.2.5 to 23.3).
#include "builtins/array/constructor.h"

#include "builtins/typed_array/typed_array.h"
#include "runtime/operations/iteration.h"

namespace i6::internal {
namespace {

constexpr const char* misaligned = "{} of {} should be a multiple of {}";

// Whether iterating the array yields just its elements, and converting those cannot change it.
bool is_array_of_numbers(Isolate& isolate, Value value) {
  const auto* array = value.try_as<JSArray>(isolate);
  return array != nullptr && array->elements_kind() < ElementsKind::Packed &&
         is_plainly_iterable_array(isolate, value);
}

// The values of an iterable in a new array, or else the array-like object itself.
Completion<Subject> open_source(Isolate& isolate, Value items) {
  const Value method = TRY(get_iterator_method(isolate, items));
  JSObject* source = TRY(to_object(isolate, items));
  if (!method.is_undefined()) {
    JSArray* list = create_array(isolate);
    TRY(iterate(isolate, TRY(get_iterator_from_method(isolate, items, method)),
                [&](Value value) -> Completion<void> {
                  TRY(isolate.check_stack());
                  return list->push(value);
                }));
    source = list;
  }
  return Subject{source, TRY(length_of_array_like(isolate, source))};
}

Completion<Subject> open_source_without_copying(Isolate& isolate, Value items) {
  if (!is_array_of_numbers(isolate, items)) return open_source(isolate, items);
  return Subject{items.as<JSArray>(isolate), items.as<JSArray>(isolate)->length()};
}

Completion<void> initialize_from_typed_array(Isolate& isolate, JSTypedArray* array,
                                             const JSTypedArray* source) {
  const uint64_t length = TRY(validated_length(isolate, source, "Construct"));
  TRY(attach_new_buffer(isolate, array, length));
  TRY(check_same_content(isolate, array->elements_kind(), source->elements_kind()));
  TRY(convert_elements(isolate, array->elements_kind(), array->data, source->elements_kind(), source->data,
                       length));
  return {};
}

Completion<void> initialize_from_buffer(Isolate& isolate, JSTypedArray* array, JSArrayBuffer* buffer,
                                        const Arguments& arguments) {
  constexpr const char* invalid_start = "Start offset {} is outside the bounds of the buffer";
  const uint32_t size = element_size_of(array);
  const char* name = typed_array_name(array->elements_kind());
  const uint64_t offset = TRY(to_index(isolate, arguments[1], invalid_start));
  if (offset % size != 0) return throw_range_error(isolate, misaligned, "start offset", name, size);
  std::optional<uint64_t> length;
  if (!arguments[2].is_undefined()) length = TRY(to_index(isolate, arguments[2], invalid_typed_array_length));
  if (buffer->is_detached) return throw_type_error(isolate, messages::detached_buffer, "Construct");

  const uint64_t byte_length = byte_length_of(buffer);
  if (length.has_value()) {
    if (offset + (*length * size) > byte_length)
      return throw_range_error(isolate, invalid_typed_array_length, *length);
  } else {
    if (!buffer->is_resizable && byte_length % size != 0)
      return throw_range_error(isolate, misaligned, "byte length", name, size);
    if (offset > byte_length) return throw_range_error(isolate, invalid_start, offset);
    if (!buffer->is_resizable) length = (byte_length - offset) / size;
  }
  attach_view(array, buffer, offset, length);
  return {};
}

Completion<Value> construct_typed_array(Isolate& isolate, const Arguments& arguments, ElementsKind kind) {
  if (!arguments.is_construct())
    return throw_type_error(isolate, messages::requires_new, typed_array_name(kind));
  const Value source = arguments[0];
  const uint64_t length =
      source.is<JSObject>(isolate) ? 0 : TRY(to_index(isolate, source, invalid_typed_array_length));
  const bool is_subclass = arguments.new_target != arguments.function;
  JSTypedArray* array =
      TRY(allocate_typed_array(isolate, kind, is_subclass ? arguments.new_target : Value::undefined()));
  if (!source.is<JSObject>(isolate)) {
    TRY(attach_new_buffer(isolate, array, length));
  } else if (const auto* other = source.try_as<JSTypedArray>(isolate)) {
    TRY(initialize_from_typed_array(isolate, array, other));
  } else if (auto* buffer = source.try_as<JSArrayBuffer>(isolate)) {
    TRY(initialize_from_buffer(isolate, array, buffer, arguments));
  } else {
    const Subject values = TRY(open_source_without_copying(isolate, source));
    TRY(attach_new_buffer(isolate, array, values.length));
    TRY(copy_from_array_like(isolate, array, 0, values));
  }
  return array;
}

template <ElementsKind Kind>
Completion<Value> concrete_constructor(Isolate& isolate, const Arguments& arguments) {
  return construct_typed_array(isolate, arguments, Kind);
}

Completion<Value> abstract_constructor(Isolate& isolate, const Arguments& /*arguments*/) {
  return throw_type_error(isolate, "Abstract class TypedArray not directly constructable");
}

bool is_concrete_constructor(Isolate& isolate, Value value) {
  const auto* function = value.try_as<JSFunction>(isolate);
  return function != nullptr && function->shared->is(SharedFunction::IsNative) &&
         builtin_of(isolate, value) != Builtin::BoundFunction &&
         isolate.realm()->is_intrinsic(function->map()->prototype.value(), Intrinsic::TypedArrayConstructor);
}

Completion<Value> typed_array_from(Isolate& isolate, const Arguments& arguments) {
  const Value constructor = arguments.receiver();
  if (!is_constructor(isolate, constructor)) return throw_not_constructor(isolate, constructor);
  const Mapper mapper = TRY(Mapper::from(isolate, arguments));
  const bool runs_no_script = mapper.is_identity() && is_concrete_constructor(isolate, constructor);
  const Subject source =
      TRY((runs_no_script ? open_source_without_copying : open_source)(isolate, arguments[0]));
  JSTypedArray* result = TRY(construct_with_length(isolate, arguments, constructor, source.length));
  if (mapper.is_identity()) {
    TRY(copy_from_array_like(isolate, result, 0, source));
    return result;
  }
  for (uint64_t index = 0; index < source.length; ++index) {
    const Value value = TRY(get_index(isolate, source.object, index));
    TRY(set_typed_element(isolate, result, index, TRY(mapper(isolate, value, index))));
  }
  return result;
}

Completion<Value> typed_array_of(Isolate& isolate, const Arguments& arguments) {
  JSTypedArray* result =
      TRY(construct_with_length(isolate, arguments, arguments.receiver(), arguments.size()));
  for (uint32_t index = 0; index < arguments.size(); ++index)
    TRY(set_typed_element(isolate, result, index, arguments[index]));
  return result;
}

constexpr BuiltinProperty abstract_constructor_properties[] = {
    method("of", typed_array_of, 0),
    method("from", typed_array_from, 1),
    accessor(symbols::species, return_receiver),
};

constexpr BuiltinProperty bytes_per_element(ElementsKind kind) {
  return constant("BYTES_PER_ELEMENT", element_size(kind));
}

// NOLINTBEGIN(google-readability-casting): it takes a variable template's argument for a cast.
template <ElementsKind Kind>
constexpr std::array constructor_properties{bytes_per_element(Kind)};
template <ElementsKind Kind>
constexpr std::array prototype_properties{link_to(names::constructor, typed_array_constructor(Kind)),
                                          bytes_per_element(Kind)};

constexpr std::array uint8_constructor_properties{
    bytes_per_element(ElementsKind::Uint8),
    method("fromBase64", uint8_array_from_base64, 1),
    method("fromHex", uint8_array_from_hex, 1),
};
constexpr std::array uint8_prototype_properties{
    link_to(names::constructor, Intrinsic::Uint8ArrayConstructor),
    bytes_per_element(ElementsKind::Uint8),
    method("toBase64", uint8_array_to_base64, 0),
    method("setFromBase64", uint8_array_set_from_base64, 1),
    method("toHex", uint8_array_to_hex, 0),
    method("setFromHex", uint8_array_set_from_hex, 1),
};

using Properties = std::span<const BuiltinProperty>;

template <ElementsKind Kind>
constexpr IntrinsicSpec constructor_spec{.parent = Intrinsic::TypedArrayConstructor,
                                         .function = concrete_constructor<Kind>,
                                         .name = typed_array_name(Kind),
                                         .length = 3,
                                         .prototype = typed_array_prototype(Kind),
                                         .properties = Kind == ElementsKind::Uint8
                                                           ? Properties(uint8_constructor_properties)
                                                           : constructor_properties<Kind>};

template <ElementsKind Kind>
constexpr IntrinsicSpec prototype_spec{.parent = Intrinsic::TypedArrayPrototype,
                                       .properties = Kind == ElementsKind::Uint8
                                                         ? Properties(uint8_prototype_properties)
                                                         : prototype_properties<Kind>};
// NOLINTEND(google-readability-casting)

}  // namespace

const IntrinsicSpec typed_array_constructor_spec{.function = abstract_constructor,
                                                 .name = "TypedArray",
                                                 .prototype = Intrinsic::TypedArrayPrototype,
                                                 .properties = abstract_constructor_properties};

const IntrinsicSpec int8_array_constructor_spec = constructor_spec<ElementsKind::Int8>;
const IntrinsicSpec int8_array_prototype_spec = prototype_spec<ElementsKind::Int8>;
const IntrinsicSpec uint8_array_constructor_spec = constructor_spec<ElementsKind::Uint8>;
const IntrinsicSpec uint8_array_prototype_spec = prototype_spec<ElementsKind::Uint8>;
const IntrinsicSpec uint8_clamped_array_constructor_spec = constructor_spec<ElementsKind::Uint8Clamped>;
const IntrinsicSpec uint8_clamped_array_prototype_spec = prototype_spec<ElementsKind::Uint8Clamped>;
const IntrinsicSpec int16_array_constructor_spec = constructor_spec<ElementsKind::Int16>;
const IntrinsicSpec int16_array_prototype_spec = prototype_spec<ElementsKind::Int16>;
const IntrinsicSpec uint16_array_constructor_spec = constructor_spec<ElementsKind::Uint16>;
const IntrinsicSpec uint16_array_prototype_spec = prototype_spec<ElementsKind::Uint16>;
const IntrinsicSpec int32_array_constructor_spec = constructor_spec<ElementsKind::Int32>;
const IntrinsicSpec int32_array_prototype_spec = prototype_spec<ElementsKind::Int32>;
const IntrinsicSpec uint32_array_constructor_spec = constructor_spec<ElementsKind::Uint32>;
const IntrinsicSpec uint32_array_prototype_spec = prototype_spec<ElementsKind::Uint32>;
const IntrinsicSpec float32_array_constructor_spec = constructor_spec<ElementsKind::Float32>;
const IntrinsicSpec float32_array_prototype_spec = prototype_spec<ElementsKind::Float32>;
const IntrinsicSpec float64_array_constructor_spec = constructor_spec<ElementsKind::Float64>;
const IntrinsicSpec float64_array_prototype_spec = prototype_spec<ElementsKind::Float64>;
const IntrinsicSpec float16_array_constructor_spec = constructor_spec<ElementsKind::Float16>;
const IntrinsicSpec float16_array_prototype_spec = prototype_spec<ElementsKind::Float16>;
const IntrinsicSpec big_int64_array_constructor_spec = constructor_spec<ElementsKind::BigInt64>;
const IntrinsicSpec big_int64_array_prototype_spec = prototype_spec<ElementsKind::BigInt64>;
const IntrinsicSpec big_uint64_array_constructor_spec = constructor_spec<ElementsKind::BigUint64>;
const IntrinsicSpec big_uint64_array_prototype_spec = prototype_spec<ElementsKind::BigUint64>;

}  // namespace i6::internal
