// A realm's maps and protectors. Its built-in objects are in builtin_table.cpp.
#include "runtime/realms/realm.h"

#include "objects/map_log.h"
#include "runtime/properties/object_operations.h"

namespace i6::internal {
namespace {

Map* function_map(JSObject* prototype, uint16_t flags) {
  InstanceSpec instances = instance_spec<JSFunction>();
  instances.flags = Map::IsCallable | Map::HasLazyProperties | flags;
  return Map::for_instances(prototype->heap(), prototype, instances);
}

Map* arguments_map(JSObject* prototype, InstanceSpec instances, Attributes callee_attributes) {
  instances.in_object_capacity = 3;
  return Map::create_root(prototype->heap(), prototype, instances)
      ->with_property(names::length, Attributes::NonEnumerable, Representation::Any)
      ->with_property(names::callee, callee_attributes, Representation::Any)
      ->with_property(symbols::iterator, Attributes::NonEnumerable, Representation::Any);
}

// While there is one realm, the caches that all code shares may say what a primitive inherits.
void note_sibling(Realm* first) {
  root(first->heap(), Root::SoleRealm) = Value();
  for (const Intrinsic which : {Intrinsic::StringPrototype, Intrinsic::NumberPrototype,
                                Intrinsic::SymbolPrototype, Intrinsic::BigIntPrototype}) {
    if (const JSObject* prototype = first->intrinsics[static_cast<size_t>(which)])
      prototype->map()->invalidate_validity();
  }
}

}  // namespace

Realm* Realm::create(Isolate& isolate) {
  const MapLogPause pause(isolate);
  auto* realm = Record::create<Realm>(isolate, Generation::Old);
  if (root(isolate, Root::DefaultRealm).is_zero()) {
    root(isolate, Root::DefaultRealm) = root(isolate, Root::SoleRealm) = realm;
  } else if (!root(isolate, Root::SoleRealm).is_zero()) {
    note_sibling(root(isolate, Root::DefaultRealm).as<Realm>(isolate));
  }
  realm->object_maps = empty_array.as<FixedArray>(isolate);
  realm->global_lexicals =
      JSObject::create(isolate, Map::create_root(isolate, nullptr, instance_spec<JSObject>()));
  realm->global_lexicals->become_watched();
  realm->global_object = realm->intrinsic(Intrinsic::Global);
  realm->global_object->add_named(String::intern(isolate, "globalThis"), realm->global_object.value(),
                                  Attributes::NonEnumerable);
  return realm;
}

Map* Realm::object_map(uint32_t capacity) {
  capacity = std::min(capacity, Map::max_in_object_capacity);
  if (I6_LIKELY(capacity < object_maps->length() && !object_maps->get(capacity).is_zero()))
    return object_maps->get(capacity).as<Map>(heap());
  if (capacity >= object_maps->length()) object_maps = object_maps->grown_to(capacity + 4, Generation::Old);
  Map* map = Map::for_instances(heap(), intrinsic(Intrinsic::ObjectPrototype),
                                instance_spec<JSObject>(static_cast<uint8_t>(capacity)));
  object_maps->set(capacity, map);
  return map;
}

Map* Realm::create_array_map(ElementsKind kind) {
  const MapLogPause pause(heap());
  Map* map = instance_map(Intrinsic::ArrayPrototype, instance_spec<JSArray>())->with_elements_kind(kind);
  array_maps[static_cast<size_t>(kind)] = map;
  return map;
}

Map* Realm::create_map(RealmMap which) {
  const MapLogPause pause(heap());
  JSObject* object_prototype = intrinsic(Intrinsic::ObjectPrototype);
  Map* map = nullptr;
  switch (which) {
    case RealmMap::Function: map = function_map(intrinsic(Intrinsic::FunctionPrototype), 0); break;
    case RealmMap::Constructor:
      map = function_map(intrinsic(Intrinsic::FunctionPrototype), Map::IsConstructor);
      break;
    case RealmMap::GeneratorFunction:
      map = function_map(intrinsic(Intrinsic::GeneratorFunctionPrototype), 0);
      break;
    case RealmMap::AsyncFunction: map = function_map(intrinsic(Intrinsic::AsyncFunctionPrototype), 0); break;
    case RealmMap::AsyncGeneratorFunction:
      map = function_map(intrinsic(Intrinsic::AsyncGeneratorFunctionPrototype), 0);
      break;
    case RealmMap::IteratorResult:
      // A field of any representation is never deprecated.
      map = Map::create_root(heap(), object_prototype, instance_spec<JSObject>(2))
                ->with_property(names::value, Attributes::All, Representation::Any)
                ->with_property(names::done, Attributes::All, Representation::Any);
      break;
    case RealmMap::StrictArguments:
      map = arguments_map(object_prototype, instance_spec<JSObject>().as(Type::Arguments),
                          Attributes::Accessor);
      break;
    case RealmMap::SloppyArguments:
      map = arguments_map(object_prototype, instance_spec<JSObject>().as(Type::Arguments),
                          Attributes::NonEnumerable);
      break;
    case RealmMap::MappedArguments:
      map = arguments_map(object_prototype, instance_spec<JSMappedArguments>(), Attributes::NonEnumerable);
      break;
    case RealmMap::Count: I6_UNREACHABLE();
  }
  maps[static_cast<size_t>(which)] = map;
  return map;
}

PropertyCell* Realm::protector_cell(Protector which) {
  struct Watched {
    Intrinsic holder;
    Value key;
  };
  static constexpr Watched table[] = {
#define I6_ENTRY(name, holder, key) {Intrinsic::holder, key},
      I6_PROTECTORS(I6_ENTRY)
#undef I6_ENTRY
  };
  const Watched& watched = table[static_cast<size_t>(which)];
  const Slot slot = find_own_slot(intrinsic(watched.holder), watched.key);
  auto* cell = (slot.exists() ? slot.location->get() : invalid_cell).as<PropertyCell>(heap());
  protectors[static_cast<size_t>(which)] = cell;
  return cell;
}

}  // namespace i6::internal
