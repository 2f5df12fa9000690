// The methods that change an array in place.
#include "builtins/array/methods.h"
#include "builtins/array/shared_methods.h"

namespace i6::internal {
namespace {

Completion<void> move_elements(Isolate& isolate, JSObject* object, Move move, Direction direction) {
  for (uint64_t step = 0; step < move.count; ++step) {
    const uint64_t offset = index_at(direction, step, move.count);
    const Value value = TRY(get_if_present(isolate, object, move.from + offset));
    TRY(set_or_delete(isolate, object, move.to + offset, value));
  }
  return {};
}

Completion<void> splice_array_like(Isolate& isolate, Subject subject, const Splice& splice) {
  const uint64_t new_length = splice.length_after(subject.length);
  const uint64_t tail = splice.start + splice.count;
  if (new_length != subject.length) {
    TRY(move_elements(isolate, subject.object,
                      {splice.start + splice.items.size(), tail, subject.length - tail},
                      new_length < subject.length ? Direction::Forward : Direction::Backward));
  }
  for (uint64_t end = subject.length; end > new_length; --end)
    TRY(set_or_delete(isolate, subject.object, end - 1, Value::hole()));
  uint64_t index = splice.start;
  for (const Value item : splice.items) TRY(set_or_delete(isolate, subject.object, index++, item));
  return set_length_property(isolate, subject.object, new_length);
}

// push, pop, shift and unshift are all special cases of splice, down to the order of their steps.
I6_INLINE Completion<void> apply_splice(Isolate& isolate, Subject subject, const Splice& splice) {
  JSArray* array = as_fast_array(subject.object, subject.length);
  if (array == nullptr || splice.length_after(subject.length) > JSObject::max_fast_capacity)
    return splice_array_like(isolate, subject, splice);
  return splice_fast_array(array, static_cast<uint32_t>(splice.start), static_cast<uint32_t>(splice.count),
                           splice.items);
}

// Returns the new length.
Completion<Value> insert(Isolate& isolate, Subject subject, uint64_t position, std::span<const Value> items) {
  const uint64_t new_length = subject.length + items.size();
  TRY(check_safe_length(isolate, new_length));
  TRY(apply_splice(isolate, subject, {position, 0, items}));
  return make_integer(isolate, static_cast<int64_t>(new_length));
}

// Removes the element at which a walk in this direction starts, and returns it.
Completion<Value> remove_first(Isolate& isolate, const Arguments& arguments, Direction direction) {
  const Subject subject = TRY(open_array_like(isolate, arguments));
  if (subject.length == 0) {
    TRY(set_length_property(isolate, subject.object, 0));
    return Value::undefined();
  }
  const uint64_t index = index_at(direction, 0, subject.length);
  const Value value = TRY(get_index(isolate, subject.object, index));
  TRY(apply_splice(isolate, subject, {.start = index, .count = 1}));
  return value;
}

// The hole if it does not apply. An array that is mostly empty takes the long way, which shrinks it.
I6_INLINE Value pop_fast_element(JSArray* array) {
  constexpr uint32_t small_capacity = 1024;
  if (!is_fast(array->elements_kind()) || array->fast_length() == 0) return Value::hole();
  const uint32_t last = array->fast_length() - 1;
  const uint32_t capacity = array->elements->length();
  if (capacity > small_capacity && last < capacity / 4) return Value::hole();
  const Value value = array->fast_element(last);
  if (value.is_hole()) return value;
  store_fast_element(array, last, Value::hole());
  array->length_value.initialize(Value::smi(last));
  return value;
}

// The hole if it does not apply. Small arrays move their elements, and large ones only their header.
I6_INLINE Value shift_fast_element(JSArray* array) {
  if (!is_fast_array(array) || array->fast_length() == 0) return Value::hole();
  const uint32_t remaining = array->fast_length() - 1;
  const Value value = array->fast_element(0);
  if (Cell* shortened = array->heap().drop_first_item(array->elements)) {
    array->elements = remaining == 0 ? empty_array.as<Sized>(array->heap()) : static_cast<Sized*>(shortened);
  } else {
    static_cast<void>(copy_fast_elements(array, 0, array, 1, remaining));  // One chunk cannot fail.
    store_fast_element(array, remaining, Value::hole());
  }
  array->length_value.initialize(Value::smi(remaining));
  return value.is_hole() ? Value::undefined() : value;
}

}  // namespace

Completion<Value> array_push(Isolate& isolate, const Arguments& arguments) {
  constexpr uint32_t few_items = 8;
  auto* array = arguments.receiver().try_as<JSArray>(isolate);
  if (I6_LIKELY(array != nullptr && arguments.size() <= few_items && is_fast_array(array))) {
    for (const Value item : arguments.rest()) TRY(array->push(item));
    return array->length_value.get();
  }
  const Subject subject = TRY(open_array_like(isolate, arguments));
  return insert(isolate, subject, subject.length, arguments.rest());
}

Completion<Value> array_unshift(Isolate& isolate, const Arguments& arguments) {
  return insert(isolate, TRY(open_array_like(isolate, arguments)), 0, arguments.rest());
}

Completion<Value> array_pop(Isolate& isolate, const Arguments& arguments) {
  if (auto* array = arguments.receiver().try_as<JSArray>(isolate)) {
    if (const Value value = pop_fast_element(array); I6_LIKELY(!value.is_hole())) return value;
  }
  return remove_first(isolate, arguments, Direction::Backward);
}

Completion<Value> array_shift(Isolate& isolate, const Arguments& arguments) {
  if (auto* array = arguments.receiver().try_as<JSArray>(isolate)) {
    if (const Value value = shift_fast_element(array); I6_LIKELY(!value.is_hole())) return value;
  }
  return remove_first(isolate, arguments, Direction::Forward);
}

Completion<Value> array_splice(Isolate& isolate, const Arguments& arguments) {
  const Subject subject = TRY(open_array_like(isolate, arguments));
  const Splice splice = TRY(parse_splice(isolate, arguments, subject.length));
  const JSObject* removed = TRY(slice_array_like(isolate, subject.object, splice.start, splice.count));
  TRY(apply_splice(isolate, subject, splice));
  return removed;
}

Completion<Value> array_reverse(Isolate& isolate, const Arguments& arguments) {
  const auto [object, length] = TRY(open_array_like(isolate, arguments));
  if (const JSArray* array = as_fast_array(object, length)) {
    TRY(reverse_fast_array(array));
    return array;
  }
  for (uint64_t lower = 0; lower < length / 2; ++lower) {
    const uint64_t upper = length - 1 - lower;
    const Value lower_value = TRY(get_if_present(isolate, object, lower));
    const Value upper_value = TRY(get_if_present(isolate, object, upper));
    if (lower_value.is_hole() && upper_value.is_hole()) continue;
    TRY(set_or_delete(isolate, object, lower, upper_value));
    TRY(set_or_delete(isolate, object, upper, lower_value));
  }
  return object;
}

Completion<Value> array_fill(Isolate& isolate, const Arguments& arguments) {
  const auto [object, length] = TRY(open_array_like(isolate, arguments));
  const IndexRange range = TRY(to_index_range(isolate, arguments[1], arguments[2], length));
  if (JSArray* array = as_fast_array(object, length)) {
    TRY(fill_fast_array(array, static_cast<uint32_t>(range.begin), static_cast<uint32_t>(range.end),
                        arguments[0]));
    return array;
  }
  for (uint64_t index = range.begin; index < range.end; ++index)
    TRY(set_or_delete(isolate, object, index, arguments[0]));
  return object;
}

Completion<Value> array_copy_within(Isolate& isolate, const Arguments& arguments) {
  const auto [object, length] = TRY(open_array_like(isolate, arguments));
  const Move move = TRY(parse_move(isolate, arguments, length));
  if (const JSArray* array = as_fast_array(object, length)) {
    TRY(copy_fast_elements(array, static_cast<uint32_t>(move.to), array, static_cast<uint32_t>(move.from),
                           static_cast<uint32_t>(move.count)));
    return array;
  }
  const bool overlaps_ahead = move.from < move.to && move.to < move.from + move.count;
  TRY(move_elements(isolate, object, move, overlaps_ahead ? Direction::Backward : Direction::Forward));
  return object;
}

}  // namespace i6::internal
