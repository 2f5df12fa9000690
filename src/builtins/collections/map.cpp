// Map (ECMA-262, 24.1).
#include "builtins/collections/collection.h"
#include "builtins/group_by.h"
#include "heap/forbidding_scopes.h"

namespace i6::internal {
namespace {

I6_INLINE Completion<void> put(Isolate& isolate, JSMap* map, Value key, Value value) {
  TRY(insert_entry(isolate, map, key))[1] = value;
  return {};
}

// Whether the value is an array of arrays, all of which can be read without running script.
bool is_plain_array_of_pairs(Isolate& isolate, Value value) {
  const NoScriptScope no_script(isolate);
  if (!is_plainly_iterable_array(isolate, value)) return false;
  const auto* array = value.as<JSArray>(isolate);
  if (array->elements_kind() < ElementsKind::Packed || !is_fast(array->elements_kind())) return false;
  for (const Value item : array->tagged_elements()->values().first(array->fast_length())) {
    if (!item.is<JSObject>(isolate) || !is_fast_array(item.as<JSObject>(isolate))) return false;
  }
  return true;
}

Completion<void> fill_from_pairs(Isolate& isolate, JSMap* map, const JSArray* pairs) {
  for (uint32_t index = 0; index < pairs->fast_length(); ++index) {
    TRY(isolate.check_stack());
    auto* pair = pairs->tagged_elements()->get(index).as<JSObject>(isolate);
    const Value key = TRY(get_index(isolate, pair, 0));
    TRY(put(isolate, map, key, TRY(get_index(isolate, pair, 1))));
  }
  return {};
}

Completion<Value> map_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct()) return throw_type_error(isolate, messages::requires_new, "Map");
  auto* map = TRY(create_from_constructor<JSMap>(isolate, arguments.new_target, Intrinsic::MapPrototype));
  map->table = JSMap::Table::create(isolate);
  const Value iterable = arguments[0];
  if (iterable.is_nullish()) return map;

  const Value adder = TRY(get_adder(isolate, map, names::set));
  // A getter for `set` has seen the map, and may have filled or iterated it.
  const bool is_direct = builtin_of(isolate, adder) == Builtin::MapSet && map->is_untouched();
  if (is_direct && is_plainly_iterable<JSMap>(isolate, iterable)) {
    TRY(map->copy_from(iterable.as<JSMap>(isolate)));
  } else if (is_direct && is_plain_array_of_pairs(isolate, iterable)) {
    TRY(fill_from_pairs(isolate, map, iterable.as<JSArray>(isolate)));
  } else {
    TRY(add_entries_from_iterable(isolate, map, iterable, adder));
  }
  return map;
}

Completion<Value> map_group_by(Isolate& isolate, const Arguments& arguments) {
  auto* groups = create_collection<JSMap>(isolate);
  TRY(group_by(isolate, arguments, "Map.groupBy", [&](Value label) -> Completion<JSArray*> {
    const JSMap::Entry entry = TRY(insert_entry(isolate, groups, label));
    if (entry[1]->is_zero()) entry[1] = create_array(isolate);
    return entry[1]->as<JSArray>(isolate);
  }));
  return groups;
}

Completion<Value> map_get(Isolate& isolate, const Arguments& arguments) {
  const auto* map = TRY(this_collection<JSMap>(isolate, arguments, "get"));
  const Field<Value>* entry = TRY(find_entry(isolate, map, arguments[0]));
  return entry == nullptr ? Value::undefined() : entry[1].get();
}

Completion<Value> map_set(Isolate& isolate, const Arguments& arguments) {
  auto* map = TRY(this_collection<JSMap>(isolate, arguments, "set"));
  TRY(put(isolate, map, arguments[0], arguments[1]));
  return map;
}

Completion<Value> map_get_or_insert(Isolate& isolate, const Arguments& arguments) {
  auto* map = TRY(this_collection<JSMap>(isolate, arguments, "getOrInsert"));
  const uint32_t size = map->size();
  const JSMap::Entry entry = TRY(insert_entry(isolate, map, arguments[0]));
  if (map->size() != size) entry[1] = arguments[1];
  return entry[1];
}

Completion<Value> map_get_or_insert_computed(Isolate& isolate, const Arguments& arguments) {
  auto* map = TRY(this_collection<JSMap>(isolate, arguments, "getOrInsertComputed"));
  const JSCallable* callback = TRY(require_callable(isolate, arguments[1]));
  if (const Field<Value>* entry = TRY(find_entry(isolate, map, arguments[0]))) return entry[1];
  const Value key = CollectionKey::of(isolate, arguments[0]).value;
  const Value value = TRY(call(isolate, callback, Value::undefined(), key));
  TRY(put(isolate, map, key, value));
  return value;
}

constexpr BuiltinProperty constructor_properties[] = {
    method("groupBy", map_group_by, 2),
    accessor(symbols::species, return_receiver),
};

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::MapConstructor),
    method(names::get, map_get, 1, Builtin::MapGet),
    method(names::set, map_set, 2, Builtin::MapSet),
    method(names::has, collection_has<JSMap>, 1, Builtin::MapHas),
    method("delete", collection_delete<JSMap>, 1),
    method("clear", collection_clear<JSMap>, 0),
    link_to(names::entries, Intrinsic::MapEntries),
    method("forEach", collection_for_each<JSMap>, 1),
    method(names::keys, collection_iterator<JSMap, IterationKind::Keys>, 0),
    accessor(names::size, collection_size<JSMap>, nullptr, Builtin::MapSize),
    method(names::values, collection_iterator<JSMap, IterationKind::Values>, 0),
    method("getOrInsert", map_get_or_insert, 2),
    method("getOrInsertComputed", map_get_or_insert_computed, 2),
    to_string_tag("Map"),
    link_to(symbols::iterator, Intrinsic::MapEntries),
};

}  // namespace

const IntrinsicSpec map_constructor_spec{.function = map_constructor,
                                         .name = "Map",
                                         .prototype = Intrinsic::MapPrototype,
                                         .properties = constructor_properties};
const IntrinsicSpec map_prototype_spec{.properties = prototype_properties};
const IntrinsicSpec map_entries_spec{.function = collection_iterator<JSMap, IterationKind::Entries>,
                                     .name = "entries"};

}  // namespace i6::internal
