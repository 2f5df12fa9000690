// The methods that Array.prototype and %TypedArray%.prototype have in common. A `Family` says how they
// differ:
//
//   Completion<Subject> open(isolate, arguments)               checks `this` and reads its length
//   Completion<Value> element(isolate, object, index)          Get
//   Completion<Value> element_if_present(isolate, object, i)   the hole for an element to skip
//   Completion<int64_t> search(isolate, object, search)
#pragma once

#include "builtins/array/array_like.h"

namespace i6::internal {

// A method's loop counts toward optimizing its caller, which can then inline both the loop and the callback.
I6_INLINE void charge_caller(Isolate& isolate, const Arguments& arguments, const JSObject* object) {
  constexpr uint32_t cost_of_element = 30;
  constexpr uint32_t most_charged = 10000;
  const Frame* caller = arguments.previous();
  if (caller == nullptr || caller->is_optimized() || object->type() != Type::Array) return;
  SharedFunction* function = caller->function.as<JSCallable>(isolate)->shared;
  if (function->is(SharedFunction::IsNative) || function->budget <= 0) return;
  function->budget -= static_cast<int32_t>(
      std::min(static_cast<const JSArray*>(object)->length(), most_charged) * cost_of_element);
}

// Calls the method's first argument as `callback.call(thisArg, value, index, object)`.
class ElementCallback {
 public:
  ElementCallback() = default;

  I6_INLINE static Completion<ElementCallback> from(Isolate& isolate, const Arguments& arguments,
                                                    const JSObject* object) {
    ElementCallback callback;
    callback.function_ = TRY(require_callable(isolate, arguments[0]));
    callback.receiver_ = arguments[1];
    callback.object_ = object;
    charge_caller(isolate, arguments, object);
    return callback;
  }

  I6_INLINE Completion<Value> operator()(Isolate& isolate, Value value, uint64_t index) const {
    const Value values[] = {receiver_, value, make_integer(isolate, static_cast<int64_t>(index)), object_};
    return invoke_callable(isolate, function_, values, 3);
  }

 private:
  JSCallable* function_ = nullptr;
  Value receiver_;
  Value object_;
};

// Calls the callback for each element that is present, and then `consume(index, value, result)`, which
// returns a Completion<void>.
template <typename Family, typename Consumer>
I6_INLINE Completion<void> for_each_result(Isolate& isolate, Subject subject, ElementCallback callback,
                                           Consumer&& consume) {
  for (uint64_t index = 0; index < subject.length; ++index) {
    const Value value = TRY(Family::element_if_present(isolate, subject.object, index));
    if (!value.is_hole()) TRY(consume(index, value, TRY(callback(isolate, value, index))));
  }
  return {};
}

template <typename Family>
Completion<Value> for_each(Isolate& isolate, const Arguments& arguments) {
  const Subject subject = TRY(Family::open(isolate, arguments));
  const ElementCallback callback = TRY(ElementCallback::from(isolate, arguments, subject.object));
  TRY(for_each_result<Family>(isolate, subject, callback,
                              [](uint64_t, Value, Value) { return Completion<void>(); }));
  return Value::undefined();
}

enum class Quantifier : uint8_t { Every, Some };

template <typename Family, Quantifier Which>
Completion<Value> test_elements(Isolate& isolate, const Arguments& arguments) {
  constexpr bool decisive = Which == Quantifier::Some;
  const Subject subject = TRY(Family::open(isolate, arguments));
  const ElementCallback callback = TRY(ElementCallback::from(isolate, arguments, subject.object));
  for (uint64_t index = 0; index < subject.length; ++index) {
    const Value value = TRY(Family::element_if_present(isolate, subject.object, index));
    if (!value.is_hole() && to_boolean(isolate, TRY(callback(isolate, value, index))) == decisive)
      return Value::boolean(decisive);
  }
  return Value::boolean(!decisive);
}

enum class Finding : uint8_t { Element, Index };

// FindViaPredicate: find, findIndex, findLast and findLastIndex.
template <typename Family, Direction Way, Finding Wanted>
Completion<Value> find_via_predicate(Isolate& isolate, const Arguments& arguments) {
  const Subject subject = TRY(Family::open(isolate, arguments));
  const ElementCallback callback = TRY(ElementCallback::from(isolate, arguments, subject.object));
  for (uint64_t step = 0; step < subject.length; ++step) {
    const uint64_t index = index_at(Way, step, subject.length);
    const Value value = TRY(Family::element(isolate, subject.object, index));
    if (to_boolean(isolate, TRY(callback(isolate, value, index))))
      return Wanted == Finding::Element ? value : make_integer(isolate, static_cast<int64_t>(index));
  }
  return Wanted == Finding::Element ? Value::undefined() : Value::smi(Search::not_found);
}

template <typename Family, Direction Way>
Completion<Value> reduce(Isolate& isolate, const Arguments& arguments) {
  const Subject subject = TRY(Family::open(isolate, arguments));
  JSCallable* callback = TRY(require_callable(isolate, arguments[0]));
  charge_caller(isolate, arguments, subject.object);
  Value accumulator = arguments.size() > 1 ? arguments[1] : Value::hole();
  for (uint64_t step = 0; step < subject.length; ++step) {
    const uint64_t index = index_at(Way, step, subject.length);
    const Value value = TRY(Family::element_if_present(isolate, subject.object, index));
    if (value.is_hole()) continue;
    const Value values[] = {Value::undefined(), accumulator, value,
                            make_integer(isolate, static_cast<int64_t>(index)), subject.object};
    accumulator = accumulator.is_hole() ? value : TRY(invoke_callable(isolate, callback, values, 4));
  }
  if (accumulator.is_hole()) return throw_type_error(isolate, "Reduce of empty array with no initial value");
  return accumulator;
}

template <typename Family>
Completion<Value> element_at(Isolate& isolate, const Arguments& arguments) {
  const Subject subject = TRY(Family::open(isolate, arguments));
  const double position = TRY(to_position(isolate, arguments[0], subject.length));
  if (position < 0 || position >= static_cast<double>(subject.length)) return Value::undefined();
  return Family::element(isolate, subject.object, static_cast<uint64_t>(position));
}

template <typename Family>
I6_INLINE Completion<int64_t> search_forward(Isolate& isolate, const Arguments& arguments,
                                             Search::Equality equality) {
  const Subject subject = TRY(Family::open(isolate, arguments));
  if (subject.length == 0) return Search::not_found;
  const uint64_t begin =
      arguments.size() < 2 ? 0 : TRY(to_relative_index(isolate, arguments[1], subject.length, 0));
  return Family::search(isolate, subject.object,
                        {arguments[0], begin, subject.length, Direction::Forward, equality});
}

template <typename Family>
Completion<Value> index_of(Isolate& isolate, const Arguments& arguments) {
  return make_integer(isolate, TRY(search_forward<Family>(isolate, arguments, Search::Equality::Strict)));
}

template <typename Family>
Completion<Value> includes(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(TRY(search_forward<Family>(isolate, arguments, Search::Equality::SameValueZero)) !=
                        Search::not_found);
}

template <typename Family>
Completion<Value> last_index_of(Isolate& isolate, const Arguments& arguments) {
  const Subject subject = TRY(Family::open(isolate, arguments));
  uint64_t end = subject.length;
  if (end != 0 && arguments.size() > 1) {
    const double last = TRY(to_position(isolate, arguments[1], subject.length));
    end = static_cast<uint64_t>(std::fmin(std::fmax(last + 1, 0), static_cast<double>(end)));
  }
  const Search search{arguments[0], 0, end, Direction::Backward, Search::Equality::Strict};
  return make_integer(isolate, TRY(Family::search(isolate, subject.object, search)));
}

template <typename Family>
Completion<Value> join(Isolate& isolate, const Arguments& arguments) {
  return join_elements(isolate, TRY(Family::open(isolate, arguments)), arguments[0]);
}

template <typename Family>
Completion<Value> to_locale_string(Isolate& isolate, const Arguments& arguments) {
  return join_locale_strings(isolate, TRY(Family::open(isolate, arguments)), arguments[0], arguments[1]);
}

// What copyWithin is asked to do.
struct Move {
  uint64_t to = 0;
  uint64_t from = 0;
  uint64_t count = 0;

  // As much of it as lies within `length` elements.
  Move limited_to(uint64_t length) const {
    const uint64_t later = to > from ? to : from;
    const uint64_t room = later < length ? length - later : 0;
    return {to, from, count < room ? count : room};
  }
};

// A `start` and an `end` argument, as slice and fill have.
struct IndexRange {
  uint64_t begin = 0;
  uint64_t end = 0;  // Not below `begin`.

  uint64_t size() const { return end - begin; }
};

inline Completion<IndexRange> to_index_range(Isolate& isolate, Value start, Value end, uint64_t length) {
  const uint64_t first = TRY(to_relative_index(isolate, start, length, 0));
  const uint64_t last = TRY(to_relative_index(isolate, end, length, length));
  return IndexRange{first, last > first ? last : first};
}

inline Completion<Move> parse_move(Isolate& isolate, const Arguments& arguments, uint64_t length) {
  const uint64_t to = TRY(to_relative_index(isolate, arguments[0], length, 0));
  const IndexRange source = TRY(to_index_range(isolate, arguments[1], arguments[2], length));
  return Move{to, source.begin, source.size()}.limited_to(length);
}

// The family of Array.prototype.
struct ArrayLike {
  I6_INLINE static Completion<Subject> open(Isolate& isolate, const Arguments& arguments) {
    return open_array_like(isolate, arguments);
  }
  I6_INLINE static Completion<Value> element(Isolate& isolate, JSObject* object, uint64_t index) {
    return get_index(isolate, object, index);
  }
  I6_INLINE static Completion<Value> element_if_present(Isolate& isolate, JSObject* object, uint64_t index) {
    return get_if_present(isolate, object, index);
  }
  static Completion<int64_t> search(Isolate& isolate, JSObject* object, const Search& search) {
    return search_array_like(isolate, object, search);
  }
};

}  // namespace i6::internal
