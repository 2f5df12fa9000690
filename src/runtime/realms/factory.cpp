#include "runtime/realms/factory.h"

#include <algorithm>

#include "objects/map_log.h"
#include "objects/observer.h"
#include "objects/ordered_table.h"
#include "objects/string_builder.h"
#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/properties/object_operations.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal {
namespace {

// A constructor's first instances get this many more fields than its source suggests, and decide the final
// size.
constexpr uint32_t initial_slack = 8;
constexpr uint8_t instances_before_shrinking = 7;

Completion<Map*> create_initial_map(JSFunction* constructor, JSObject* prototype) {
  Isolate& isolate = Isolate::of(constructor);
  Heap& heap = isolate;
  uint32_t capacity = initial_slack;
  for (const JSObject* level = constructor; level != nullptr && level->type() == Type::Function;
       level = level->prototype()) {
    SharedFunction* shared = static_cast<const JSFunction*>(level)->shared;
    // Compiling a constructor counts its fields, and it is about to run anyway.
    if (!shared->is(SharedFunction::IsNative) && shared->bytecode == nullptr)
      TRY(compile_function(isolate, shared));
    capacity += shared->expected_fields;
  }
  InstanceSpec instances =
      instance_spec<JSObject>(static_cast<uint8_t>(std::min(capacity, Map::max_in_object_capacity)));
  instances.flags = Map::IsTrackingSlack;
  Map* map = Map::create_root(heap, prototype, instances);
  map->slack_countdown = instances_before_shrinking;
  if (heap.flags.log_maps) log_root(map, constructor->shared->name->as<String>(heap)->to_utf8());
  return map;
}

// A change to such a property always passes through the code that retires the initial map.
bool has_stable_prototype_property(JSFunction* function) {
  const Slot slot = find_own_slot(function, names::prototype);
  return slot.exists() && !slot.details.is_accessor() && !slot.details.is_configurable();
}

struct NativeTable : OrderedTable<NativeTable, 1> {
  // No script chooses the keys, and functions are aligned.
  static uint32_t hash_of(const Heap& /*heap*/, Value key) { return key.bits() >> 5; }
};

Completion<Value> return_null(Isolate& /*isolate*/, const Arguments& /*arguments*/) { return Value::null(); }

}  // namespace

JSObject* create_object_with_prototype(Isolate& isolate, JSObject* prototype) {
  I6_ASSERT(prototype == nullptr || prototype->is_watched() || !prototype->has_any_element());
  return JSObject::create(
      isolate,
      Map::for_instances(isolate, prototype, instance_spec<JSObject>(Realm::default_object_capacity)));
}

Completion<Map*> map_from_constructor(Isolate& isolate, Value new_target, Intrinsic default_prototype,
                                      const InstanceSpec& instances) {
  auto* function = new_target.try_as<JSFunction>(isolate);
  Map* map = function != nullptr ? function->initial_map.get() : nullptr;
  if (map == nullptr || map->type != instances.type || map->elements_kind != instances.elements_kind) {
    auto* prototype =
        TRY(get(isolate, new_target.as<JSObject>(isolate), names::prototype)).try_as<JSObject>(isolate);
    const bool is_cacheable = prototype != nullptr && map == nullptr && function != nullptr &&
                              has_stable_prototype_property(function);
    if (prototype == nullptr)
      prototype =
          TRY(get_function_realm(isolate, new_target.as<JSObject>(isolate)))->intrinsic(default_prototype);
    TRY(prototype->try_become_watched());
    map = is_cacheable && instances.type == Type::Object ? TRY(create_initial_map(function, prototype))
                                                         : Map::for_instances(isolate, prototype, instances);
    if (is_cacheable) function->initial_map = map;
  }
  if (I6_UNLIKELY(map->is(Map::IsTrackingSlack))) map->count_instance();
  return map;
}

Completion<JSObject*> create_receiver(Isolate& isolate, Value new_target) {
  const Map* map =
      new_target.is<JSFunction>(isolate) ? new_target.as<JSFunction>(isolate)->initial_map.get() : nullptr;
  if (I6_UNLIKELY(map == nullptr || map->type != Type::Object || map->is(Map::IsTrackingSlack))) {
    map = TRY(map_from_constructor(isolate, new_target, Intrinsic::ObjectPrototype,
                                   instance_spec<JSObject>(Realm::default_object_capacity)));
  }
  return JSObject::create(isolate, map);
}

Completion<JSArray*> create_array_with_length(Isolate& isolate, uint64_t length) {
  if (length > UINT32_MAX) return throw_range_error(isolate, messages::invalid_array_length);
  constexpr uint64_t short_length = 1024;
  if (length != 0 && length <= short_length) {
    Sized* holes = TRY(create_elements(isolate, ElementsKind::HoleySmi, length));
    return create_array_with_elements(isolate, ElementsKind::HoleySmi, holes, static_cast<uint32_t>(length));
  }
  JSArray* array = create_array(isolate, length == 0 ? ElementsKind::PackedSmi : ElementsKind::HoleySmi);
  TRY(array->set_length(static_cast<uint32_t>(length)));
  return array;
}

Completion<JSArray*> create_array_from_list(Isolate& isolate, std::span<const Value> values,
                                            ElementsKind kind) {
  if (values.empty()) return create_array(isolate, kind);
  for (const Value value : values) {
    if (value.is_reference()) kind = unite(kind, elements_kind_for(isolate, value));
  }
  const auto length = static_cast<uint32_t>(values.size());
  if (!holds_doubles(kind)) {
    FixedArray* elements = TRY(FixedArray::try_create(isolate, values.size()));
    for (uint32_t index = 0; index < length; ++index) elements->at(index).initialize(values[index]);
    return create_array_with_elements(isolate, kind, elements, length);
  }
  DoubleArray* elements = TRY(DoubleArray::try_create(isolate, values.size()));
  for (uint32_t index = 0; index < length; ++index) elements->set_value(index, values[index]);
  return create_array_with_elements(isolate, kind, elements, length);
}

JSObject* create_iterator_result(Isolate& isolate, Value value, bool done) {
  JSObject* result = JSObject::create_sized(isolate, isolate.realm()->map(RealmMap::IteratorResult),
                                            sizeof(JSObject) + (2 * word_size));
  result->at_byte(sizeof(JSObject)).initialize(value);
  result->at_byte(sizeof(JSObject) + word_size).initialize(Value::boolean(done));
  return result;
}

JSFunction* create_closure_slowly(SharedFunction* shared, Value context) {
  if (shared->closure_map == nullptr) {
    RealmMap map = shared->is(SharedFunction::IsConstructor) ? RealmMap::Constructor : RealmMap::Function;
    if (shared->is(SharedFunction::IsAsync)) map = RealmMap::AsyncFunction;
    if (shared->is(SharedFunction::IsGenerator)) {
      map = shared->is(SharedFunction::IsAsync) ? RealmMap::AsyncGeneratorFunction
                                                : RealmMap::GeneratorFunction;
    }
    shared->closure_map = realm_of(shared)->map(map);
  }
  if (shared->closure_count < 2) ++shared->closure_count;
  return JSFunction::create(shared->heap(), shared, context);
}

SharedFunction* create_native_shared(Realm* realm, const NativeSpec& spec) {
  const uint16_t flags =
      spec.flags | SharedFunction::IsNative | SharedFunction::IsStrict | SharedFunction::CreatesOwnReceiver;
  SharedFunction* shared = SharedFunction::create(realm->heap(), realm, flags);
  shared->native = to_anchored(spec.function);
  shared->length = spec.length;
  shared->builtin = spec.identity;
  if (realm->heap().observer != nullptr) realm->heap().observer->native_created(shared);
  return shared;
}

JSFunction* create_native_function(Realm* realm, const NativeSpec& spec, Value name, Value captured) {
  SharedFunction* shared = create_native_shared(realm, spec);
  shared->name = name;
  return create_closure_slowly(shared, captured);
}

SharedFunction* shared_for_native(Realm* realm, const NativeSpec& spec) {
  Heap& heap = realm->heap();
  if (realm->native_closures->is_zero()) realm->native_closures = NativeTable::create(heap);
  auto* table = realm->native_closures->as<NativeTable>(heap);
  const bool is_constructor = (spec.flags & SharedFunction::IsConstructor) != 0;
  // Functions are more than two bytes apart.
  const Value key = Value::smi(to_anchored(spec.function) + (is_constructor ? 1 : 0));
  const uint32_t hash = NativeTable::hash_of(heap, key);
  if (NativeTable::Entry entry = table->find(hash, [&](Value other) { return other == key; }))
    return entry[1]->as<SharedFunction>(heap);
  SharedFunction* shared = create_native_shared(realm, spec);
  shared->closure_map = realm->map(is_constructor ? RealmMap::Constructor : RealmMap::Function);
  if (table->is_full()) table = table->rebuilt();
  table->append(hash, key)[1] = shared;
  realm->native_closures = table;
  return shared;
}

JSObject* create_undetectable_object(Isolate& isolate) {
  auto* object = Value::at_offset(undetectable_offset).as<JSFunction>(isolate);
  if (object->map_word.is_zero()) {
    const JSFunction* model = create_native_closure(isolate, {.function = return_null}, Value::undefined());
    std::memcpy(static_cast<void*>(object), static_cast<const void*>(model), sizeof(JSFunction));
  }
  return object;
}

Completion<String*> function_name_for_key(Isolate& isolate, PropertyKey key, const char* prefix) {
  const Value name = key.to_value(isolate);
  const auto* symbol = name.try_as<Symbol>(isolate);
  if (symbol == nullptr && *prefix == '\0') return name.as<String>(isolate);
  StringBuilder builder(isolate);
  builder.append(Text(prefix));
  if (const auto* text = (symbol == nullptr ? name : symbol->description.get()).try_as<String>(isolate)) {
    const bool has_brackets = symbol != nullptr && !symbol->is_private();
    if (has_brackets) builder.append('[');
    builder.append(text);
    if (has_brackets) builder.append(']');
  }
  return builder.finish();
}

}  // namespace i6::internal
