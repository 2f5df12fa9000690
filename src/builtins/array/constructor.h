// What Array.from, Array.fromAsync and %TypedArray%.from have in common.
#pragma once

#include "builtins/array/array_like.h"

namespace i6::internal {

// The second and third arguments: an optional function to map each value with, and its `this`.
struct Mapper {
  Value function;
  Value receiver;

  static Completion<Mapper> from(Isolate& isolate, const Arguments& arguments) {
    if (!arguments[1].is_undefined()) TRY(require_callable(isolate, arguments[1]));
    return Mapper{arguments[1], arguments[2]};
  }

  bool is_identity() const { return function.is_undefined(); }
  I6_INLINE Completion<Value> operator()(Isolate& isolate, Value value, uint64_t index) const {
    if (is_identity()) return value;
    return call(isolate, function, receiver, value, make_integer(isolate, static_cast<int64_t>(index)));
  }
};

// Undefined if the value is to be read as an array-like object.
inline Completion<Value> get_iterator_method(Isolate& isolate, Value items) {
  if (items.is_nullish())
    return throw_type_error(isolate, "{} is not iterable (cannot read property Symbol(Symbol.iterator))",
                            items);
  return get_method(isolate, items, symbols::iterator);
}

// The constructor that a static method makes its result with: `this`, or undefined for a plain array.
inline Value species_of_receiver(Isolate& isolate, const Arguments& arguments) {
  const Value receiver = arguments.receiver();
  const bool is_plain = !is_constructor(isolate, receiver) ||
                        isolate.realm()->is_intrinsic(receiver, Intrinsic::ArrayConstructor);
  return is_plain ? Value::undefined() : receiver;
}

// For a result whose length is not known yet, the constructor gets no argument.
inline Completion<JSObject*> create_empty_of_species(Isolate& isolate, Value species) {
  if (species.is_undefined()) return create_array(isolate);
  return construct(isolate, species);
}

}  // namespace i6::internal
