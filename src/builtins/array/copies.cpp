// The methods that make a new array.
#include "builtins/array/methods.h"
#include "builtins/array/shared_methods.h"
#include "ic/data_cache.h"

namespace i6::internal {
namespace {

// Holes stay holes.
Completion<void> copy_present_elements(Isolate& isolate, JSObject* target, JSObject* source, Move move) {
  if (target->type() == Type::Array && target != source) {  // Then adding to it leaves the source alone.
    return for_each_present(isolate, source, move.from, move.from + move.count,
                            [&](uint64_t index, Value value) {
                              return create_element(isolate, target, move.to + (index - move.from), value);
                            });
  }
  for (uint64_t offset = 0; offset < move.count; ++offset) {
    const Value value = TRY(get_if_present(isolate, source, move.from + offset));
    if (!value.is_hole()) TRY(create_element(isolate, target, move.to + offset, value));
  }
  return {};
}

// Holes become undefined.
Completion<void> append_elements(Isolate& isolate, JSArray* target, JSObject* source, IndexRange range,
                                 Direction direction = Direction::Forward) {
  for (uint64_t step = 0; step < range.size(); ++step) {
    TRY(isolate.check_stack());
    TRY(target->push(TRY(get_index(isolate, source, range.begin + index_at(direction, step, range.size())))));
  }
  return {};
}

JSArray* as_packed_array(Subject subject) {
  JSArray* array = as_fast_array(subject.object, subject.length);
  return array != nullptr && !is_holey(array->elements_kind()) ? array : nullptr;
}

Completion<bool> is_concat_spreadable(Isolate& isolate, Value value) {
  auto* object = value.try_as<JSObject>(isolate);
  if (object == nullptr) return false;
  const Value spreadable = TRY(get(isolate, object, symbols::is_concat_spreadable));
  return spreadable.is_undefined() ? is_array(isolate, object) : to_boolean(isolate, spreadable);
}

bool may_have_spreadable_property(Isolate& isolate, Value item) {
  return item.is<JSObject>(isolate) &&
         !data_cache::load_quickly(isolate, item, symbols::is_concat_spreadable).is_undefined();
}

// Null unless every item is a fast array, or plainly no array at all.
Completion<JSArray*> concat_fast_arrays(Isolate& isolate, std::span<const Value> items) {
  ElementsKind kind = ElementsKind::PackedSmi;
  uint64_t length = 0;
  for (const Value item : items) {
    if (may_have_spreadable_property(isolate, item)) return nullptr;
    const auto* array = item.try_as<JSArray>(isolate);
    if (array != nullptr && !is_flat_array(array)) return nullptr;
    if (array != nullptr && array->fast_length() == 0) continue;
    kind = unite(kind, array != nullptr ? thawed(array->elements_kind()) : elements_kind_for(isolate, item));
    length += array != nullptr ? array->fast_length() : 1;
  }
  if (length > JSObject::max_fast_capacity) return nullptr;
  JSArray* result = TRY(allocate_fast_array(isolate, kind, length));
  uint32_t next = 0;
  for (const Value item : items) {
    if (const auto* array = item.try_as<JSArray>(isolate)) {
      TRY(copy_fast_elements(result, next, array, 0, array->fast_length()));
      next += array->fast_length();
    } else {
      store_fast_element(result, next++, item);
    }
  }
  return result;
}

// FlattenIntoArray
class Flattener {
 public:
  Flattener(Isolate& isolate, JSObject* target) : isolate_(isolate), target_(target) {}

  Completion<void> add_all(Subject source, double depth) {
    TRY(isolate_.check_stack());
    for (uint64_t index = 0; index < source.length; ++index) {
      TRY(check_stop(isolate_));
      const Value value = TRY(get_if_present(isolate_, source.object, index));
      if (!value.is_hole()) TRY(add(value, depth));
    }
    return {};
  }

  Completion<void> add(Value value, double depth) {
    if (depth > 0 && value.is<JSObject>(isolate_) && TRY(is_array(isolate_, value))) {
      auto* inner = value.as<JSObject>(isolate_);
      return add_all({inner, TRY(length_of_array_like(isolate_, inner))}, depth - 1);
    }
    return create_element(isolate_, target_, next_++, value);
  }

 private:
  Isolate& isolate_;
  JSObject* target_;
  uint64_t next_ = 0;
};

Completion<JSObject*> create_empty_with_species(Isolate& isolate, JSObject* original) {
  return create_with_species(isolate, TRY(array_species(isolate, original)), 0);
}

// toSpliced and with.
Completion<Value> spliced_copy(Isolate& isolate, Subject subject, const Splice& splice) {
  const uint64_t new_length = splice.length_after(subject.length);
  const uint64_t tail = splice.start + splice.count;
  if (const JSArray* array = as_packed_array(subject)) {
    const ElementsKind kind = kind_with(isolate, array->elements_kind(), splice.items);
    const JSArray* result = TRY(allocate_fast_array(isolate, kind, new_length));
    auto next = static_cast<uint32_t>(splice.start);
    TRY(copy_fast_elements(result, 0, array, 0, next));
    for (const Value item : splice.items) store_fast_element(result, next++, item);
    TRY(copy_fast_elements(result, next, array, static_cast<uint32_t>(tail),
                           static_cast<uint32_t>(subject.length - tail)));
    return result;
  }
  JSArray* result = TRY(create_array_for_appending(isolate, new_length));
  TRY(append_elements(isolate, result, subject.object, {0, splice.start}));
  for (const Value item : splice.items) TRY(result->push(item));
  TRY(append_elements(isolate, result, subject.object, {tail, subject.length}));
  return result;
}

}  // namespace

Completion<JSObject*> slice_array_like(Isolate& isolate, JSObject* object, uint64_t start, uint64_t count) {
  const Value species = TRY(array_species(isolate, object));
  const auto* array = static_cast<JSArray*>(object);
  if (species.is_undefined() && is_flat_array(object) && start + count <= array->fast_length())
    return slice_fast_array(isolate, array, static_cast<uint32_t>(start), static_cast<uint32_t>(count));
  JSObject* result = TRY(create_with_species(isolate, species, count));
  TRY(copy_present_elements(isolate, result, object, {0, start, count}));
  TRY(set_length_property(isolate, result, count));
  return result;
}

Completion<Value> array_slice(Isolate& isolate, const Arguments& arguments) {
  const auto [object, length] = TRY(open_array_like(isolate, arguments));
  const IndexRange range = TRY(to_index_range(isolate, arguments[0], arguments[1], length));
  return slice_array_like(isolate, object, range.begin, range.size());
}

Completion<Value> array_concat(Isolate& isolate, const Arguments& arguments) {
  if (arguments.receiver().is_nullish())
    return throw_type_error(isolate, messages::called_on_nullish, "Array.prototype.concat");
  JSObject* object = TRY(to_object(isolate, arguments.receiver()));
  const Value species = TRY(array_species(isolate, object));
  if (species.is_undefined() && arguments.receiver().is<JSObject>(isolate)) {
    if (const JSArray* result = TRY(concat_fast_arrays(isolate, {arguments.values, arguments.size() + 1})))
      return result;
  }
  JSObject* result = TRY(create_with_species(isolate, species, 0));
  uint64_t next = 0;
  for (uint32_t position = 0; position <= arguments.size(); ++position) {
    const Value item = position == 0 ? object : arguments[position - 1];
    if (TRY(is_concat_spreadable(isolate, item))) {
      const uint64_t count = TRY(length_of_array_like(isolate, item.as<JSObject>(isolate)));
      TRY(check_safe_length(isolate, next + count));
      TRY(copy_present_elements(isolate, result, item.as<JSObject>(isolate), {next, 0, count}));
      next += count;
    } else {
      TRY(check_safe_length(isolate, next + 1));
      TRY(create_element(isolate, result, next++, item));
    }
  }
  TRY(set_length_property(isolate, result, next));
  return result;
}

Completion<Value> array_map(Isolate& isolate, const Arguments& arguments) {
  const Subject subject = TRY(open_array_like(isolate, arguments));
  const ElementCallback callback = TRY(ElementCallback::from(isolate, arguments, subject.object));
  const Value species = TRY(array_species(isolate, subject.object));
  JSObject* result = TRY(create_with_species(isolate, species, subject.length));
  TRY(for_each_result<ArrayLike>(isolate, subject, callback,
                                 [&](uint64_t index, Value /*value*/, Value mapped) {
                                   return create_element(isolate, result, index, mapped);
                                 }));
  if (species.is_undefined()) TRY(set_length_property(isolate, result, subject.length));
  return result;
}

Completion<Value> array_filter(Isolate& isolate, const Arguments& arguments) {
  const Subject subject = TRY(open_array_like(isolate, arguments));
  const ElementCallback callback = TRY(ElementCallback::from(isolate, arguments, subject.object));
  JSObject* result = TRY(create_empty_with_species(isolate, subject.object));
  uint64_t next = 0;
  TRY(for_each_result<ArrayLike>(
      isolate, subject, callback, [&](uint64_t /*index*/, Value value, Value verdict) {
        return to_boolean(isolate, verdict) ? create_element(isolate, result, next++, value)
                                            : Completion<void>();
      }));
  return result;
}

Completion<Value> array_flat(Isolate& isolate, const Arguments& arguments) {
  const Subject subject = TRY(open_array_like(isolate, arguments));
  const double depth = arguments[0].is_undefined() ? 1 : TRY(to_integer_or_infinity(isolate, arguments[0]));
  JSObject* result = TRY(create_empty_with_species(isolate, subject.object));
  TRY(Flattener(isolate, result).add_all(subject, depth));
  return result;
}

Completion<Value> array_flat_map(Isolate& isolate, const Arguments& arguments) {
  const Subject subject = TRY(open_array_like(isolate, arguments));
  const ElementCallback callback = TRY(ElementCallback::from(isolate, arguments, subject.object));
  JSObject* result = TRY(create_empty_with_species(isolate, subject.object));
  Flattener flattener(isolate, result);
  TRY(for_each_result<ArrayLike>(
      isolate, subject, callback,
      [&](uint64_t /*index*/, Value /*value*/, Value mapped) { return flattener.add(mapped, 1); }));
  return result;
}

Completion<Value> array_to_reversed(Isolate& isolate, const Arguments& arguments) {
  const Subject subject = TRY(open_array_like(isolate, arguments));
  if (const JSArray* array = as_packed_array(subject)) {
    const JSArray* result = TRY(slice_fast_array(isolate, array, 0, array->fast_length()));
    TRY(reverse_fast_array(result));
    return result;
  }
  JSArray* result = TRY(create_array_for_appending(isolate, subject.length));
  TRY(append_elements(isolate, result, subject.object, {0, subject.length}, Direction::Backward));
  return result;
}

Completion<Value> array_to_spliced(Isolate& isolate, const Arguments& arguments) {
  const Subject subject = TRY(open_array_like(isolate, arguments));
  return spliced_copy(isolate, subject, TRY(parse_splice(isolate, arguments, subject.length)));
}

Completion<Value> array_with(Isolate& isolate, const Arguments& arguments) {
  const Subject subject = TRY(open_array_like(isolate, arguments));
  const double position = TRY(to_position(isolate, arguments[0], subject.length));
  if (position < 0 || position >= static_cast<double>(subject.length))
    return throw_range_error(isolate, "Invalid index : {}", arguments[0]);
  const Value item = arguments[1];
  return spliced_copy(isolate, subject, {static_cast<uint64_t>(position), 1, {&item, 1}});
}

}  // namespace i6::internal
