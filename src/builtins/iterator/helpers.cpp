// The lazy methods of Iterator.prototype, and Iterator.concat.
#include "builtins/iterator/iterator.h"

namespace i6::internal {
namespace {

// Returns the counter as it was.
I6_INLINE Value count(Isolate& isolate, JSIteratorHelper* helper) {
  const Value before = helper->counter;
  helper->counter = make_integer(isolate, static_cast<int64_t>(number_value(isolate, before)) + 1);
  return before;
}

bool is_below_limit(const Heap& heap, const JSIteratorHelper* helper) {
  return number_value(heap, helper->counter) < number_value(heap, helper->argument);
}

I6_INLINE Completion<Value> pull(Isolate& isolate, const JSIteratorHelper* helper) {
  return iterator_step_value(isolate, helper->source.get());
}

I6_INLINE Completion<Value> apply_callback(Isolate& isolate, JSIteratorHelper* helper, Value value) {
  const Value index = count(isolate, helper);
  const Completion<Value> result = call(isolate, helper->argument, Value::undefined(), value, index);
  if (I6_UNLIKELY(result.threw())) return iterator_close_on_throw(isolate, helper->source.iterator);
  return result;
}

Completion<Value> step_map(Isolate& isolate, JSIteratorHelper* helper) {
  const Value value = TRY(pull(isolate, helper));
  return value.is_hole() ? value : apply_callback(isolate, helper, value);
}

Completion<Value> step_filter(Isolate& isolate, JSIteratorHelper* helper) {
  while (true) {
    const Value value = TRY(pull(isolate, helper));
    if (value.is_hole() || to_boolean(isolate, TRY(apply_callback(isolate, helper, value)))) return value;
  }
}

// The next value of `inner`, or the hole if there is none, or no `inner`.
Completion<Value> step_inner(Isolate& isolate, JSIteratorHelper* helper) {
  if (!helper->inner.exists()) return Value::hole();
  const Value value = TRY(iterator_step_value(isolate, helper->inner.get()));
  if (value.is_hole()) helper->inner.set({});
  return value;
}

Completion<Value> step_flat_map(Isolate& isolate, JSIteratorHelper* helper) {
  while (true) {
    const Completion<Value> value = step_inner(isolate, helper);
    if (value.threw()) break;
    if (!value.value().is_hole()) return value;
    const Value mapped = TRY(step_map(isolate, helper));
    if (mapped.is_hole()) return mapped;
    const Completion<IteratorRecord> inner =
        get_iterator_flattenable(isolate, mapped, Strings::Reject, "Iterator.prototype.flatMap");
    if (inner.threw()) break;
    helper->inner.set(inner.value());
  }
  return iterator_close_on_throw(isolate, helper->source.iterator);
}

Completion<Value> step_take(Isolate& isolate, JSIteratorHelper* helper) {
  if (!is_below_limit(isolate, helper)) {
    TRY(iterator_close(isolate, helper->source.iterator));
    return Value::hole();
  }
  count(isolate, helper);
  return pull(isolate, helper);
}

Completion<Value> step_drop(Isolate& isolate, JSIteratorHelper* helper) {
  for (; is_below_limit(isolate, helper); count(isolate, helper)) {
    if (!TRY(iterator_skip(isolate, helper->source.get()))) return Value::hole();
  }
  return pull(isolate, helper);
}

// Pulls values into the array until it has the size in `argument`, and returns whether it has. If the source
// ends first, the helper forgets it, because it must be neither stepped nor closed again.
Completion<bool> fill_group(Isolate& isolate, JSIteratorHelper* helper, JSArray* group) {
  while (helper->source.exists() && group->length() < number_value(isolate, helper->argument)) {
    const Value value = TRY(pull(isolate, helper));
    if (value.is_hole()) {
      helper->source.set({});
    } else {
      TRY(group->push(value));
    }
  }
  return helper->source.exists();
}

Completion<Value> step_chunks(Isolate& isolate, JSIteratorHelper* helper) {
  JSArray* chunk = create_array(isolate);
  TRY(fill_group(isolate, helper, chunk));
  return chunk->length() == 0 ? Value::hole() : chunk;
}

Completion<JSArray*> copy_array(Isolate& isolate, JSArray* array, uint32_t first) {
  JSArray* copy =
      create_array(isolate, is_fast(array->elements_kind()) ? array->elements_kind() : ElementsKind::Packed);
  TRY(copy->reserve_elements(array->length()));
  for (uint32_t index = first; index < array->length(); ++index)
    TRY(copy->push(TRY(get_index(isolate, array, index))));
  return copy;
}

enum class Undersized : uint8_t { OnlyFull, AllowPartial };

// `variable` is all of the last window but its first value, where the script cannot change it.
template <Undersized Mode>
Completion<Value> step_windows(Isolate& isolate, JSIteratorHelper* helper) {
  const bool is_first = helper->variable->is_zero();
  JSArray* window = is_first ? create_array(isolate) : helper->variable->as<JSArray>(isolate);
  const bool is_full = TRY(fill_group(isolate, helper, window));
  if (!is_full && (Mode == Undersized::OnlyFull || !is_first || window->length() == 0)) return Value::hole();
  helper->variable = TRY(copy_array(isolate, window, 1));
  return window;
}

// `argument` holds each iterable and then its @@iterator.
Completion<Value> step_concat(Isolate& isolate, JSIteratorHelper* helper) {
  const auto* iterables = helper->argument->as<FixedArray>(isolate);
  while (true) {
    const Value value = TRY(step_inner(isolate, helper));
    if (!value.is_hole() || helper->counter->to_count() == iterables->length() / 2) return value;
    const size_t index = size_t{count(isolate, helper).to_count()} * 2;
    helper->inner.set(
        TRY(get_iterator_from_method(isolate, iterables->get(index), iterables->get(index + 1))));
  }
}

constexpr HelperKind map_kind{step_map};
constexpr HelperKind filter_kind{step_filter};
constexpr HelperKind flat_map_kind{step_flat_map};
constexpr HelperKind take_kind{step_take};
constexpr HelperKind drop_kind{step_drop};
constexpr HelperKind chunks_kind{step_chunks};
constexpr HelperKind full_windows_kind{step_windows<Undersized::OnlyFull>};
constexpr HelperKind partial_windows_kind{step_windows<Undersized::AllowPartial>};
constexpr HelperKind concat_kind{step_concat};

Completion<Value> create_with_callback(Isolate& isolate, const Arguments& arguments, const HelperKind& kind,
                                       const char* method_name) {
  return create_helper(isolate, kind, arguments[0], TRY(open_for_callback(isolate, arguments, method_name)));
}

Completion<Value> to_limit(Isolate& isolate, Value value) {
  const double limit = std::trunc(TRY(to_number(isolate, value)));
  return make_number(isolate, TRY(require_count_in_range(isolate, limit, value)));
}

Completion<Value> require_group_size(Isolate& isolate, Value value) {
  const double size = is_number(isolate, value) ? number_value(isolate, value) : double{NAN};
  if (!std::isfinite(size) || size != std::trunc(size))
    return throw_type_error(isolate, "{} is not an integer", value);
  if (size < 1 || size > UINT32_MAX) return throw_range_error(isolate, "'{}' is an invalid size", value);
  return value;
}

Completion<const HelperKind*> choose_windows_kind(Isolate& isolate, Value undersized) {
  if (undersized.is_undefined() || is_text(isolate, undersized, "only-full")) return &full_windows_kind;
  if (is_text(isolate, undersized, "allow-partial")) return &partial_windows_kind;
  return throw_type_error(isolate, "{} is neither 'only-full' nor 'allow-partial'", undersized);
}

// Closes the iterator if the number has failed its check.
Completion<Value> create_with_number(Isolate& isolate, JSObject* iterator, const HelperKind& kind,
                                     Completion<Value> number) {
  if (number.threw()) return iterator_close_on_throw(isolate, iterator);
  return create_helper(isolate, kind, number.value(), TRY(get_iterator_direct(isolate, iterator)));
}

}  // namespace

Completion<Value> iterator_map(Isolate& isolate, const Arguments& arguments) {
  return create_with_callback(isolate, arguments, map_kind, "map");
}

Completion<Value> iterator_filter(Isolate& isolate, const Arguments& arguments) {
  return create_with_callback(isolate, arguments, filter_kind, "filter");
}

Completion<Value> iterator_flat_map(Isolate& isolate, const Arguments& arguments) {
  return create_with_callback(isolate, arguments, flat_map_kind, "flatMap");
}

Completion<Value> iterator_take(Isolate& isolate, const Arguments& arguments) {
  JSObject* iterator = TRY(this_iterator(isolate, arguments, "take"));
  return create_with_number(isolate, iterator, take_kind, to_limit(isolate, arguments[0]));
}

Completion<Value> iterator_drop(Isolate& isolate, const Arguments& arguments) {
  JSObject* iterator = TRY(this_iterator(isolate, arguments, "drop"));
  return create_with_number(isolate, iterator, drop_kind, to_limit(isolate, arguments[0]));
}

Completion<Value> iterator_chunks(Isolate& isolate, const Arguments& arguments) {
  JSObject* iterator = TRY(this_iterator(isolate, arguments, "chunks"));
  return create_with_number(isolate, iterator, chunks_kind, require_group_size(isolate, arguments[0]));
}

Completion<Value> iterator_windows(Isolate& isolate, const Arguments& arguments) {
  JSObject* iterator = TRY(this_iterator(isolate, arguments, "windows"));
  if (require_group_size(isolate, arguments[0]).threw()) return iterator_close_on_throw(isolate, iterator);
  const Completion<const HelperKind*> kind = choose_windows_kind(isolate, arguments[1]);
  if (kind.threw()) return iterator_close_on_throw(isolate, iterator);
  return create_with_number(isolate, iterator, *kind.value(), arguments[0]);
}

Completion<Value> iterator_concat(Isolate& isolate, const Arguments& arguments) {
  ValueList iterables(isolate);
  for (const Value iterable : arguments.rest()) {
    if (!iterable.is<JSObject>(isolate))
      return throw_type_error(isolate, messages::called_on_non_object, "Iterator.concat");
    const Value method = TRY(get_method(isolate, iterable, symbols::iterator));
    if (method.is_undefined()) return throw_type_error(isolate, messages::not_iterable, iterable);
    iterables.push_back(iterable);
    iterables.push_back(method);
  }
  return create_helper(isolate, concat_kind, TRY(FixedArray::try_of(isolate, iterables)));
}

}  // namespace i6::internal
