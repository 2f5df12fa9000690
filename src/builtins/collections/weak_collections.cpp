// WeakMap and WeakSet (ECMA-262, 24.3 and 24.4).
#include "builtins/collections/collection.h"
#include "objects/weak_table.h"

namespace i6::internal {
namespace {

Completion<Value> require_weak_map_key(Isolate& isolate, Value key) {
  if (can_be_held_weakly(isolate, key)) return key;
  return throw_type_error(isolate, "Invalid value used as weak map key");
}

Completion<Value> weak_map_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct()) return throw_type_error(isolate, messages::requires_new, "WeakMap");
  auto* map =
      TRY(create_from_constructor<JSWeakMap>(isolate, arguments.new_target, Intrinsic::WeakMapPrototype));
  if (!arguments[0].is_nullish())
    TRY(add_entries_from_iterable(isolate, map, arguments[0], TRY(get_adder(isolate, map, names::set))));
  return map;
}

Completion<Value> weak_map_delete(Isolate& isolate, const Arguments& arguments) {
  auto* map = TRY(receiver_as<JSWeakMap>(isolate, arguments, "WeakMap.prototype.delete"));
  return Value::boolean(map->table.remove(arguments[0]));
}

Completion<Value> weak_map_get(Isolate& isolate, const Arguments& arguments) {
  const auto* map = TRY(receiver_as<JSWeakMap>(isolate, arguments, "WeakMap.prototype.get"));
  const Value value = map->table.get(arguments[0]);
  return value.is_hole() ? Value::undefined() : value;
}

Completion<Value> weak_map_set(Isolate& isolate, const Arguments& arguments) {
  auto* map = TRY(receiver_as<JSWeakMap>(isolate, arguments, "WeakMap.prototype.set"));
  const Value key = TRY(require_weak_map_key(isolate, arguments[0]));
  TRY(map->table.set(key, arguments[1]));
  return map;
}

Completion<Value> weak_map_has(Isolate& isolate, const Arguments& arguments) {
  const auto* map = TRY(receiver_as<JSWeakMap>(isolate, arguments, "WeakMap.prototype.has"));
  return Value::boolean(!map->table.get(arguments[0]).is_hole());
}

Completion<Value> weak_map_get_or_insert(Isolate& isolate, const Arguments& arguments) {
  auto* map = TRY(receiver_as<JSWeakMap>(isolate, arguments, "WeakMap.prototype.getOrInsert"));
  const Value key = TRY(require_weak_map_key(isolate, arguments[0]));
  if (const Value found = map->table.get(key); !found.is_hole()) return found;
  TRY(map->table.set(key, arguments[1]));
  return arguments[1];
}

Completion<Value> weak_map_get_or_insert_computed(Isolate& isolate, const Arguments& arguments) {
  auto* map = TRY(receiver_as<JSWeakMap>(isolate, arguments, "WeakMap.prototype.getOrInsertComputed"));
  const Value key = TRY(require_weak_map_key(isolate, arguments[0]));
  const JSCallable* callback = TRY(require_callable(isolate, arguments[1]));
  if (const Value found = map->table.get(key); !found.is_hole()) return found;
  const Value value = TRY(call(isolate, callback, Value::undefined(), key));
  TRY(map->table.set(key, value));
  return value;
}

Completion<Value> weak_set_constructor(Isolate& isolate, const Arguments& arguments) {
  if (!arguments.is_construct()) return throw_type_error(isolate, messages::requires_new, "WeakSet");
  auto* set =
      TRY(create_from_constructor<JSWeakSet>(isolate, arguments.new_target, Intrinsic::WeakSetPrototype));
  if (!arguments[0].is_nullish())
    TRY(add_values_from_iterable(isolate, set, arguments[0], TRY(get_adder(isolate, set, names::add))));
  return set;
}

Completion<Value> weak_set_delete(Isolate& isolate, const Arguments& arguments) {
  auto* set = TRY(receiver_as<JSWeakSet>(isolate, arguments, "WeakSet.prototype.delete"));
  return Value::boolean(set->table.remove(arguments[0]));
}

Completion<Value> weak_set_has(Isolate& isolate, const Arguments& arguments) {
  const auto* set = TRY(receiver_as<JSWeakSet>(isolate, arguments, "WeakSet.prototype.has"));
  return Value::boolean(!set->table.get(arguments[0]).is_hole());
}

Completion<Value> weak_set_add(Isolate& isolate, const Arguments& arguments) {
  auto* set = TRY(receiver_as<JSWeakSet>(isolate, arguments, "WeakSet.prototype.add"));
  if (!can_be_held_weakly(isolate, arguments[0]))
    return throw_type_error(isolate, "Invalid value used in weak set");
  TRY(set->table.set(arguments[0], Value()));
  return set;
}

constexpr BuiltinProperty weak_map_properties[] = {
    link_to(names::constructor, Intrinsic::WeakMapConstructor),
    method("delete", weak_map_delete, 1),
    method(names::get, weak_map_get, 1),
    method(names::set, weak_map_set, 2),
    method(names::has, weak_map_has, 1),
    method("getOrInsert", weak_map_get_or_insert, 2),
    method("getOrInsertComputed", weak_map_get_or_insert_computed, 2),
    to_string_tag("WeakMap"),
};

constexpr BuiltinProperty weak_set_properties[] = {
    link_to(names::constructor, Intrinsic::WeakSetConstructor),
    method("delete", weak_set_delete, 1),
    method(names::has, weak_set_has, 1),
    method(names::add, weak_set_add, 1),
    to_string_tag("WeakSet"),
};

}  // namespace

const IntrinsicSpec weak_map_constructor_spec{
    .function = weak_map_constructor, .name = "WeakMap", .prototype = Intrinsic::WeakMapPrototype};
const IntrinsicSpec weak_map_prototype_spec{.properties = weak_map_properties};
const IntrinsicSpec weak_set_constructor_spec{
    .function = weak_set_constructor, .name = "WeakSet", .prototype = Intrinsic::WeakSetPrototype};
const IntrinsicSpec weak_set_prototype_spec{.properties = weak_set_properties};

}  // namespace i6::internal
