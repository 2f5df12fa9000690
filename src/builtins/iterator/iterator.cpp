// The Iterator constructor, Iterator.from, and the methods of Iterator.prototype that consume an iterator.
#include "builtins/iterator/iterator.h"

namespace i6::internal {
namespace {

Completion<Value> iterator_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct()) return throw_type_error(isolate, messages::requires_new, "Iterator");
  if (arguments.new_target == arguments.function)
    return throw_type_error(isolate, "Abstract class Iterator not directly constructable");
  const InstanceSpec instances = instance_spec<JSObject>(Realm::default_object_capacity);
  return JSObject::create(isolate, TRY(map_from_constructor(isolate, arguments.new_target,
                                                            Intrinsic::IteratorPrototype, instances)));
}

struct JSIteratorWrapper : ObjectOf<Type::IteratorWrapper> {
  StoredIterator wrapped;
};

Completion<Value> iterator_from(Isolate& isolate, const Arguments& arguments) {
  const IteratorRecord record =
      TRY(get_iterator_flattenable(isolate, arguments[0], Strings::Iterate, "Iterator.from"));
  if (TRY(has_in_prototype_chain(isolate, record.iterator, isolate.intrinsic(Intrinsic::IteratorPrototype))))
    return record.iterator;
  auto* wrapper = create_object<JSIteratorWrapper>(isolate, Intrinsic::WrapForValidIteratorPrototype);
  wrapper->wrapped.set(record);
  return wrapper;
}

Completion<Value> wrapper_next(Isolate& isolate, const Arguments& arguments) {
  const auto* wrapper =
      TRY(receiver_as<JSIteratorWrapper>(isolate, arguments, "%WrapForValidIteratorPrototype%.next"));
  return call(isolate, wrapper->wrapped.next, wrapper->wrapped.iterator);
}

Completion<Value> wrapper_return(Isolate& isolate, const Arguments& arguments) {
  const auto* wrapper =
      TRY(receiver_as<JSIteratorWrapper>(isolate, arguments, "%WrapForValidIteratorPrototype%.return"));
  const Value method = TRY(get_method(isolate, wrapper->wrapped.iterator, names::return_));
  if (method.is_undefined()) return create_iterator_result(isolate, Value::undefined(), true);
  return call(isolate, method, wrapper->wrapped.iterator);
}

// Closes the iterator at the first value for which `is_match(value, index)` is true, and returns that; or
// else the hole.
template <typename Predicate>
Completion<Value> search(Isolate& isolate, IteratorRecord record, const Predicate& is_match) {
  for (int64_t index = 0;; ++index) {
    const Value value = TRY(iterator_step_value(isolate, record));
    if (value.is_hole()) return value;
    const Completion<bool> matches = is_match(value, index);
    if (matches.threw()) return iterator_close_on_throw(isolate, record.iterator);
    if (matches.value()) {
      TRY(iterator_close(isolate, record.iterator));
      return value;
    }
  }
}

// Searches for the first value for which the callback answers `wanted`.
Completion<Value> search_with_callback(Isolate& isolate, const Arguments& arguments, const char* method_name,
                                       std::optional<bool> wanted) {
  const IteratorRecord record = TRY(open_for_callback(isolate, arguments, method_name));
  return search(isolate, record, [&](Value value, int64_t index) -> Completion<bool> {
    const Value answer =
        TRY(call(isolate, arguments[0], Value::undefined(), value, make_integer(isolate, index)));
    return wanted == to_boolean(isolate, answer);
  });
}

Completion<Value> iterator_for_each(Isolate& isolate, const Arguments& arguments) {
  TRY(search_with_callback(isolate, arguments, "forEach", std::nullopt));
  return Value::undefined();
}

Completion<Value> iterator_some(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(!TRY(search_with_callback(isolate, arguments, "some", true)).is_hole());
}

Completion<Value> iterator_every(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(TRY(search_with_callback(isolate, arguments, "every", false)).is_hole());
}

Completion<Value> iterator_find(Isolate& isolate, const Arguments& arguments) {
  const Value found = TRY(search_with_callback(isolate, arguments, "find", true));
  return found.is_hole() ? Value::undefined() : found;
}

Completion<double> require_skip_count(Isolate& isolate, Value value) {
  if (value.is_undefined()) return 0;
  const double count = is_number(isolate, value) ? number_value(isolate, value) : double{NAN};
  if (count != std::trunc(count)) return throw_type_error(isolate, "{} is not an integer", value);
  return require_count_in_range(isolate, count, value);
}

Completion<Value> iterator_includes(Isolate& isolate, const Arguments& arguments) {
  JSObject* iterator = TRY(this_iterator(isolate, arguments, "includes"));
  const Completion<double> skipped = require_skip_count(isolate, arguments[1]);
  if (skipped.threw()) return iterator_close_on_throw(isolate, iterator);
  const auto is_match = [&](Value value, int64_t index) -> Completion<bool> {
    return static_cast<double>(index) >= skipped.value() && same_value_zero(isolate, value, arguments[0]);
  };
  return Value::boolean(
      !TRY(search(isolate, TRY(get_iterator_direct(isolate, iterator)), is_match)).is_hole());
}

Completion<Value> iterator_reduce(Isolate& isolate, const Arguments& arguments) {
  const IteratorRecord record = TRY(open_for_callback(isolate, arguments, "reduce"));
  Value accumulator = arguments.size() < 2 ? Value::hole() : arguments[1];
  int64_t index = 0;
  TRY(iterate(isolate, record, [&](Value value) -> Completion<void> {
    const Value position = make_integer(isolate, index++);
    accumulator = accumulator.is_hole()
                      ? value
                      : TRY(call(isolate, arguments[0], Value::undefined(), accumulator, value, position));
    return {};
  }));
  if (accumulator.is_hole())
    return throw_type_error(isolate, "Reduce of a done iterator with no initial value");
  return accumulator;
}

Completion<Value> iterator_to_array(Isolate& isolate, const Arguments& arguments) {
  const IteratorRecord record =
      TRY(get_iterator_direct(isolate, TRY(this_iterator(isolate, arguments, "toArray"))));
  JSArray* array = create_array(isolate);
  TRY(iterate(isolate, record, [&](Value value) { return array->push(value); }));
  return array;
}

Completion<Value> iterator_dispose(Isolate& isolate, const Arguments& arguments) {
  const Value method = TRY(get_method(isolate, arguments.receiver(), names::return_));
  if (!method.is_undefined()) TRY(call(isolate, method, arguments.receiver()));
  return Value::undefined();
}

Completion<Value> get_constructor(Isolate& isolate, const Arguments& /*arguments*/) {
  return isolate.intrinsic(Intrinsic::IteratorConstructor);
}

Completion<Value> get_to_string_tag(Isolate& isolate, const Arguments& /*arguments*/) {
  return String::intern(isolate, Text("Iterator"));
}

// SetterThatIgnoresPrototypeProperties
template <const StaticName& Key>
Completion<Value> set_on_receiver(Isolate& isolate, const Arguments& arguments) {
  auto* object = arguments.receiver().try_as<JSObject>(isolate);
  if (object == nullptr) return throw_type_error(isolate, messages::not_an_object, arguments.receiver());
  if (object == isolate.intrinsic(Intrinsic::IteratorPrototype))
    return throw_type_error(isolate, messages::read_only_property, Key, "object", object);
  TRY(TRY(has_own_property(isolate, object, Key)) ? set(isolate, object, Key, arguments[0])
                                                  : create_data_property(isolate, object, Key, arguments[0]));
  return Value::undefined();
}

constexpr BuiltinProperty constructor_properties[] = {
    method("from", iterator_from, 1),
    method("concat", iterator_concat, 0),
    method("zip", iterator_zip, 1),
    method("zipKeyed", iterator_zip_keyed, 1),
};

constexpr BuiltinProperty prototype_properties[] = {
    accessor(names::constructor, get_constructor, set_on_receiver<names::constructor>),
    method("reduce", iterator_reduce, 1),
    method("toArray", iterator_to_array, 0),
    method("forEach", iterator_for_each, 1),
    method("some", iterator_some, 1),
    method("every", iterator_every, 1),
    method("find", iterator_find, 1),
    method("map", iterator_map, 1),
    method("filter", iterator_filter, 1),
    method("take", iterator_take, 1),
    method("drop", iterator_drop, 1),
    method("flatMap", iterator_flat_map, 1),
    method("includes", iterator_includes, 1),
    method("chunks", iterator_chunks, 1),
    method("windows", iterator_windows, 1),
    method(symbols::iterator, return_receiver, 0, Builtin::IteratorItself),
    accessor(symbols::to_string_tag, get_to_string_tag, set_on_receiver<symbols::to_string_tag>),
    method(symbols::dispose, iterator_dispose, 0),
};

constexpr BuiltinProperty wrapper_properties[] = {
    method(names::next, wrapper_next, 0),
    method(names::return_, wrapper_return, 0),
};

}  // namespace

const IntrinsicSpec iterator_constructor_spec{.function = iterator_constructor,
                                              .name = "Iterator",
                                              .prototype = Intrinsic::IteratorPrototype,
                                              .properties = constructor_properties};
const IntrinsicSpec iterator_prototype_spec{.properties = prototype_properties};
const IntrinsicSpec wrap_for_valid_iterator_prototype_spec{.parent = Intrinsic::IteratorPrototype,
                                                           .properties = wrapper_properties};

}  // namespace i6::internal
