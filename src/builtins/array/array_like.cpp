#include "builtins/array/array_like.h"

#include <algorithm>

#include "heap/forbidding_scopes.h"

namespace i6::internal {
namespace {

// An object may claim any length, so room beyond this is made only as elements arrive.
constexpr uint64_t max_reserved_length = 1U << 24;

// Whether looking up the array's species would find this realm's Array, and run no script.
bool has_default_species(Isolate& isolate, const JSObject* array) {
  const NoScriptScope no_script(isolate);
  Realm* realm = isolate.realm();
  return realm->is_intrinsic(array->map()->prototype.value(), Intrinsic::ArrayPrototype) &&
         !array->find_named(names::constructor).exists() && realm->is_intact(Protector::ArrayConstructor) &&
         realm->is_intact(Protector::ArraySpecies);
}

}  // namespace

Completion<Subject> open_array_like_slowly(Isolate& isolate, const Arguments& arguments) {
  if (arguments.receiver().is_nullish()) {
    return throw_type_error(isolate, "Array.prototype.{} called on null or undefined",
                            running_method_name(isolate, arguments));
  }
  JSObject* object = TRY(to_object(isolate, arguments.receiver()));
  return Subject{object, TRY(length_of_array_like(isolate, object))};
}

Completion<Value> get_if_present_slowly(Isolate& isolate, JSObject* object, uint64_t index) {
  TRY(isolate.check_stack());
  const PropertyKey key = PropertyKey::from_integer(isolate, index);
  if (key.is_index() && (object->type() == Type::Array || !is_exotic(object->type()))) {
    const StoredProperty stored = object->find_element(key.index());
    const bool is_final = stored.exists() ? !has(stored.attributes, Attributes::Accessor)
                                          : object->map()->prototypes_have_no_elements();
    if (is_final) return stored.value;
  }
  return TRY(has_property(isolate, object, key)) ? get(isolate, object, key) : Value::hole();
}

Completion<bool> list_sparse_indexes(const JSObject* object, uint64_t begin, uint64_t end,
                                     ValueList& indexes) {
  constexpr uint64_t min_average_gap = 64;
  if (object->type() != Type::Array || object->elements_kind() != ElementsKind::Dictionary ||
      !object->map()->prototypes_have_no_elements())
    return false;
  const Dictionary* table = object->element_dictionary();
  if (table == nullptr) return true;
  if ((end - begin) / min_average_gap < table->size()) return false;
  bool has_accessor = false;
  table->for_each([&](Dictionary::Entry entry) {
    has_accessor |= Details::from_smi(entry[Dictionary::details_word]).is_accessor();
  });
  if (has_accessor) return false;
  TRY(object->collect_indexes(indexes));
  const Value* kept_end = std::remove_if(indexes.begin(), indexes.end(), [&](Value number) {
    const auto index = static_cast<uint64_t>(number_value(object->heap(), number));
    return index < begin || index >= end;
  });
  indexes.resize(static_cast<size_t>(kept_end - indexes.begin()));
  return true;
}

Completion<void> set_or_delete(Isolate& isolate, JSObject* object, uint64_t index, Value value) {
  TRY(isolate.check_stack());
  const PropertyKey key = PropertyKey::from_integer(isolate, index);
  TRY(value.is_hole() ? delete_property(isolate, object, key) : set(isolate, object, key, value));
  return {};
}

Completion<void> set_length_property(Isolate& isolate, JSObject* object, uint64_t length) {
  if (as_fast_array(object, length) == nullptr)
    TRY(set(isolate, object, names::length, make_integer(isolate, static_cast<int64_t>(length))));
  return {};
}

Completion<Value> array_species(Isolate& isolate, JSObject* original) {
  if (original->type() == Type::Array && has_default_species(isolate, original)) return Value::undefined();
  if (!TRY(is_array(isolate, original))) return Value::undefined();
  Value constructor = TRY(get(isolate, original, names::constructor));
  if (is_constructor(isolate, constructor)) {
    const Realm* realm = TRY(get_function_realm(isolate, constructor.as<JSObject>(isolate)));
    if (realm != isolate.realm() && realm->is_intrinsic(constructor, Intrinsic::ArrayConstructor))
      return Value::undefined();
  }
  if (auto* object = constructor.try_as<JSObject>(isolate)) {
    constructor = TRY(get(isolate, object, symbols::species));
    if (constructor.is_null() || isolate.realm()->is_intrinsic(constructor, Intrinsic::ArrayConstructor))
      return Value::undefined();
  }
  if (constructor.is_undefined() || is_constructor(isolate, constructor)) return constructor;
  return throw_type_error(isolate, "object.constructor[Symbol.species] is not a constructor");
}

Completion<JSObject*> create_with_species(Isolate& isolate, Value species, uint64_t length) {
  if (species.is_undefined()) return create_array_for_appending(isolate, length);
  return construct(isolate, species, make_integer(isolate, static_cast<int64_t>(length)));
}

Completion<JSArray*> create_array_for_appending(Isolate& isolate, uint64_t expected_length) {
  if (expected_length > UINT32_MAX) return throw_range_error(isolate, messages::invalid_array_length);
  JSArray* array = create_array(isolate);
  if (expected_length <= max_reserved_length)
    TRY(array->reserve_elements(static_cast<uint32_t>(expected_length)));
  return array;
}

Completion<void> check_safe_length(Isolate& isolate, uint64_t length) {
  if (length > max_safe_integer) return throw_type_error(isolate, messages::invalid_array_length);
  return {};
}

Completion<Splice> parse_splice(Isolate& isolate, const Arguments& arguments, uint64_t length) {
  Splice splice{.start = TRY(to_relative_index(isolate, arguments[0], length, 0)),
                .items = arguments.rest(2)};
  if (arguments.size() == 1) splice.count = length - splice.start;
  if (arguments.size() > 1)
    splice.count = std::min(TRY(to_length(isolate, arguments[1])), length - splice.start);
  TRY(check_safe_length(isolate, splice.length_after(length)));
  return splice;
}

}  // namespace i6::internal
