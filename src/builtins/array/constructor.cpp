// The Array constructor and its functions (ECMA-262, 23.1.1 and 23.1.2).
#include "builtins/array/constructor.h"

#include "builtins/array/methods.h"
#include "runtime/operations/iteration.h"

namespace i6::internal {
namespace {

Completion<JSArray*> create_from_arguments(Isolate& isolate, const Arguments& arguments) {
  if (arguments.size() != 1 || !is_number(isolate, arguments[0]))
    return create_array_from_list(isolate, arguments.rest());
  const double length = number_value(isolate, arguments[0]);
  if (length != static_cast<uint32_t>(double_to_int32(length)))
    return throw_range_error(isolate, messages::invalid_array_length);
  return create_array_with_length(isolate, static_cast<uint32_t>(length));
}

Completion<Value> array_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct() || arguments.new_target == arguments.function)
    return create_from_arguments(isolate, arguments);
  const Map* map = TRY(map_from_constructor(isolate, arguments.new_target, Intrinsic::ArrayPrototype,
                                            instance_spec<JSArray>()));
  JSArray* contents = TRY(create_from_arguments(isolate, arguments));
  auto* array = static_cast<JSArray*>(JSObject::create(isolate, map));
  array->change_elements_kind(contents->elements_kind());
  array->elements = contents->elements.get();
  array->length_value = contents->length_value;
  // Elements have one owner, even among dead arrays.
  contents->elements.initialize(empty_array);
  return array;
}

Completion<Value> array_is_array(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(TRY(is_array(isolate, arguments[0])));
}

Completion<Value> array_of(Isolate& isolate, const Arguments& arguments) {
  JSObject* result =
      TRY(create_with_species(isolate, species_of_receiver(isolate, arguments), arguments.size()));
  for (uint32_t index = 0; index < arguments.size(); ++index)
    TRY(create_element(isolate, result, index, arguments[index]));
  TRY(set_length_property(isolate, result, arguments.size()));
  return result;
}

Completion<Value> array_from(Isolate& isolate, const Arguments& arguments) {
  const Value items = arguments[0];
  const Value species = species_of_receiver(isolate, arguments);
  const Mapper mapper = TRY(Mapper::from(isolate, arguments));
  if (species.is_undefined() && mapper.is_identity() && is_plainly_iterable_array(isolate, items)) {
    const auto* array = items.as<JSArray>(isolate);
    if (array->type() == Type::Array && is_fast(array->elements_kind()) && !is_holey(array->elements_kind()))
      return slice_fast_array(isolate, array, 0, array->fast_length());
  }

  JSObject* result = nullptr;
  uint64_t index = 0;
  const auto append = [&](Value value) -> Completion<void> {
    TRY(isolate.check_stack());
    TRY(create_element(isolate, result, index, TRY(mapper(isolate, value, index))));
    ++index;
    return {};
  };
  const Value iterator_method = TRY(get_iterator_method(isolate, items));
  if (!iterator_method.is_undefined()) {
    result = TRY(create_empty_of_species(isolate, species));
    const IteratorRecord iterator = TRY(get_iterator_from_method(isolate, items, iterator_method));
    if (species.is_undefined() && mapper.is_identity() &&
        TRY(append_collection(isolate, static_cast<JSArray*>(result), iterator)))
      return result;
    TRY(iterate(isolate, iterator, append));
  } else {
    JSObject* source = TRY(to_object(isolate, items));
    const uint64_t length = TRY(length_of_array_like(isolate, source));
    result = TRY(create_with_species(isolate, species, length));
    while (index < length) {
      // As in `Array.from({ length }, callback)`.
      const bool is_absent = source->type() == Type::Object && source->elements->length() == 0 &&
                             index <= PropertyKey::max_index && source->map()->prototypes_have_no_elements();
      TRY(append(is_absent ? Value::undefined() : TRY(get_index(isolate, source, index))));
    }
  }
  TRY(set_length_property(isolate, result, index));
  return result;
}

constexpr BuiltinProperty constructor_properties[] = {
    method("isArray", array_is_array, 1, Builtin::ArrayIsArray),
    method("from", array_from, 1),
    method("fromAsync", array_from_async, 1),
    method("of", array_of, 0),
    accessor(symbols::species, return_receiver),
};

}  // namespace

const IntrinsicSpec array_constructor_spec{.function = array_constructor,
                                           .name = "Array",
                                           .length = 1,
                                           .prototype = Intrinsic::ArrayPrototype,
                                           .identity = Builtin::ArrayConstructor,
                                           .properties = constructor_properties};

}  // namespace i6::internal
