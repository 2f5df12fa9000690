// Array iterators (ECMA-262, 23.1.5), which also serve typed arrays.
#include "builtins/builtin.h"
#include "builtins/iterator_steps.h"
#include "runtime/buffers/buffers.h"
#include "runtime/operations/iteration.h"

namespace i6::internal {
namespace {

using Kind = IterationKind;

Kind kind_of(const JSArrayIterator* iterator) { return static_cast<Kind>(iterator->kind->to_smi()); }

// The hole if it does not apply.
I6_INLINE Value step_over_fast_array(const Heap& heap, JSArrayIterator* iterator) {
  const auto* array = iterator->object->try_as<JSArray>(heap);
  if (array == nullptr || !is_fast(array->elements_kind()) || kind_of(iterator) != Kind::Values ||
      !iterator->index->is_smi())
    return Value::hole();
  const uint32_t index = iterator->index->to_count();
  const Value value = array->fast_element(index);
  if (!value.is_hole()) iterator->index.initialize(Value::smi(index + 1));
  return value;
}

Completion<Value> step_over_array_like(Isolate& isolate, JSArrayIterator* iterator) {
  auto* object = iterator->object->try_as<JSObject>(isolate);
  if (object == nullptr) return Value::hole();
  const auto* typed = JSTypedArray::matches(object) ? static_cast<JSTypedArray*>(object) : nullptr;
  const Value key = iterator->index;
  const auto index = static_cast<uint64_t>(number_value(isolate, key));
  const uint64_t length =
      TRY(typed != nullptr ? validated_length(isolate, typed, "Array Iterator.prototype.next")
                           : length_of_array_like(isolate, object));
  if (index >= length) {
    iterator->object = Value::undefined();
    return Value::hole();
  }
  iterator->index = make_integer(isolate, static_cast<int64_t>(index + 1));
  if (kind_of(iterator) == Kind::Keys) return key;
  const Value value =
      typed != nullptr ? get_typed_element(typed, index) : TRY(get_index(isolate, object, index));
  if (kind_of(iterator) == Kind::Values) return value;
  return create_pair(isolate, key, value);
}

Completion<Value> array_iterator_next(Isolate& isolate, const Arguments& arguments) {
  auto* iterator = TRY(receiver_as<JSArrayIterator>(isolate, arguments, "Array Iterator.prototype.next"));
  return result_of_step(isolate, TRY(step_array_iterator(isolate, iterator)));
}

constexpr BuiltinProperty prototype_properties[] = {
    method(names::next, array_iterator_next, 0, Builtin::ArrayIteratorNext),
    to_string_tag("Array Iterator"),
};

}  // namespace

Completion<Value> step_array_iterator(Isolate& isolate, JSObject* iterator) {
  auto* state = static_cast<JSArrayIterator*>(iterator);
  const Value value = step_over_fast_array(isolate, state);
  return I6_LIKELY(!value.is_hole()) ? value : step_over_array_like(isolate, state);
}

const IntrinsicSpec array_iterator_prototype_spec{.parent = Intrinsic::IteratorPrototype,
                                                  .properties = prototype_properties};

}  // namespace i6::internal
