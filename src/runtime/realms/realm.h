// A global object and its built-ins.
#pragma once

#include "objects/function.h"
#include "runtime/realms/intrinsics.h"

namespace i6::internal {

class Isolate;

// Maps that the engine creates objects with directly. Each is built on first use.
enum class RealmMap : uint8_t {
  Function,  // Not a constructor.
  Constructor,
  GeneratorFunction,
  AsyncFunction,
  AsyncGeneratorFunction,
  IteratorResult,   // {value, done}
  StrictArguments,  // {length, callee, @@iterator}
  SloppyArguments,
  MappedArguments,
  Count,
};

// Per-realm state of other modules. Each starts as zero.
enum class RealmSlot : uint8_t {
  RegExpLastMatch,
  RegExpMap,
  RegExpResultMap,
  RegExpValidity,
  ArrayIteratorValidity,  // Valid while array iterators are known to have no `return` method.
  CalleeThrower,
  Modules,
  IsPreparingStack,  // True while Error.prepareStackTrace runs.
  Intl,
  SecondOfPair,   // See step_to_pair.
  BuiltinTags,    // What Object.prototype.toString gives, interned.
  BoundFunction,  // See BoundCall::shared_slot_for.
  BoundConstructor,
  Host,  // The constructors of bound classes: see BoundClasses.
  Count,
};

// Old, so generated code may embed it.
struct Realm : Record {
  static constexpr uint32_t default_object_capacity = 4;

  Field<JSObject> global_object;
  Field<JSObject> global_lexicals;  // A watched object with the scripts' `let`, `const` and classes.
  Field<Map> array_maps[fast_elements_kind_count];
  Field<JSObject> intrinsics[intrinsic_count];
  Field<Map> instance_maps[intrinsic_count];  // By prototype.
  Field<Map> maps[static_cast<size_t>(RealmMap::Count)];
  Field<PropertyCell> protectors[static_cast<size_t>(Protector::Count)];
  Field<Value> slots[static_cast<size_t>(RealmSlot::Count)];
  Field<FixedArray> object_maps;  // By in-object capacity.
  Field<Value> native_closures;   // SharedFunctions, by their C++ function.

  static Realm* create(Isolate& isolate);

  I6_INLINE JSObject* intrinsic(Intrinsic which) {
    JSObject* object = intrinsics[static_cast<size_t>(which)];
    return I6_LIKELY(object != nullptr) ? object : create_intrinsic(which);
  }
  // Whether `object` is the intrinsic, without creating that.
  bool is_intrinsic(Value object, Intrinsic which) const {
    return object.is_reference() && intrinsics[static_cast<size_t>(which)].value() == object;
  }

  I6_INLINE Map* map(RealmMap which) {
    Map* found = maps[static_cast<size_t>(which)];
    return I6_LIKELY(found != nullptr) ? found : create_map(which);
  }
  I6_INLINE Map* array_map(ElementsKind kind) {
    I6_ASSERT(is_fast(kind));
    Map* found = array_maps[static_cast<size_t>(kind)];
    return I6_LIKELY(found != nullptr) ? found : create_array_map(kind);
  }
  // The root map of plain objects with room for `capacity` properties.
  Map* object_map(uint32_t capacity = default_object_capacity);
  // The root map of objects with this prototype. Always ask for the same spec.
  I6_INLINE Map* instance_map(Intrinsic prototype, const InstanceSpec& instances) {
    Field<Map>& cached = instance_maps[static_cast<size_t>(prototype)];
    if (I6_UNLIKELY(cached == nullptr)) cached = Map::for_instances(heap(), intrinsic(prototype), instances);
    I6_ASSERT(cached->type == instances.type);
    I6_ASSERT(cached->elements_kind == instances.elements_kind);
    return cached;
  }

  // Whether the property is still the one that the realm started with.
  I6_INLINE bool is_intact(Protector which) {
    const PropertyCell* cell = protectors[static_cast<size_t>(which)];
    if (I6_UNLIKELY(cell == nullptr || !cell->is_valid())) cell = protector_cell(which);
    return cell->state() == PropertyCell::State::Pristine;
  }
  PropertyCell* protector_cell(Protector which);

  Field<Value>& slot(RealmSlot which) { return slots[static_cast<size_t>(which)]; }

 private:
  JSObject* create_intrinsic(Intrinsic which);
  Map* create_map(RealmMap which);
  Map* create_array_map(ElementsKind kind);
};

inline Realm* realm_of(const SharedFunction* function) {
  return function->realm->as<Realm>(function->heap());
}

}  // namespace i6::internal
