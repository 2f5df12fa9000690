#include "builtins/typed_array/typed_array.h"

#include <algorithm>

namespace i6::internal {
namespace {

// For an array of Smis or doubles, where neither reading nor converting can run script.
Completion<void> copy_from_number_array(JSTypedArray* target, uint64_t offset, const JSArray* source) {
  constexpr uint32_t batch_size = 256;
  double numbers[batch_size];
  for (uint32_t start = 0; start < source->fast_length(); start += batch_size) {
    const uint32_t size = std::min(batch_size, source->fast_length() - start);
    if (holds_doubles(source->elements_kind())) {
      const DoubleArray* elements = source->double_elements();
      for (uint32_t i = 0; i < size; ++i)
        numbers[i] = elements->is_hole(start + i) ? NAN : elements->get(start + i);
    } else {
      const Value* values = source->tagged_elements()->data() + start;
      for (uint32_t i = 0; i < size; ++i) numbers[i] = values[i].is_smi() ? values[i].to_smi() : double{NAN};
    }
    store_numbers(target->elements_kind(), element_address(target, offset + start), {numbers, size});
    TRY(check_stop(target->heap()));
  }
  return {};
}

}  // namespace

Completion<TypedSubject> validate_typed_array(Isolate& isolate, const Arguments& arguments, Value value) {
  auto* array = value.try_as<JSTypedArray>(isolate);
  if (array == nullptr) return throw_type_error(isolate, "this is not a typed array.");
  const uint64_t length = view_length(array);
  if (I6_LIKELY(length != 0) || !is_out_of_bounds(array)) return TypedSubject{array, length};
  return throw_type_error(isolate, unusable_view,
                          qualified_method_name(isolate, arguments, "%TypedArray%.prototype"));
}

Completion<JSTypedArray*> construct_with_length(Isolate& isolate, const Arguments& arguments,
                                                Value constructor, uint64_t length) {
  const JSObject* created =
      TRY(construct(isolate, constructor, make_integer(isolate, static_cast<int64_t>(length))));
  const TypedSubject result = TRY(validate_typed_array(isolate, arguments, created));
  if (result.length < length)
    return throw_type_error(isolate, "Derived TypedArray constructor created an array which was too small");
  return result.array;
}

Completion<void> check_same_content(Isolate& isolate, ElementsKind first, ElementsKind second) {
  if (holds_bigints(first) != holds_bigints(second)) return throw_type_error(isolate, messages::mixed_bigint);
  return {};
}

Completion<void> copy_from_array_like(Isolate& isolate, JSTypedArray* target, uint64_t offset,
                                      Subject source) {
  const JSArray* array = as_fast_array(source.object, source.length);
  if (array != nullptr && array->elements_kind() < ElementsKind::Packed &&
      !holds_bigints(target->elements_kind()) && offset + source.length <= view_length(target))
    return copy_from_number_array(target, offset, array);
  for (uint64_t index = 0; index < source.length; ++index) {
    TRY(isolate.check_stack());
    TRY(set_typed_element(isolate, target, offset + index, TRY(get_index(isolate, source.object, index))));
  }
  return {};
}

}  // namespace i6::internal
