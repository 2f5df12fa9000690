// Inline caches.
//
// One function (analysis.cpp) looks at a property access and describes it as an access case: guards, and an
// action. The case is data. The interpreter executes it (execution.h), the baseline tier runs a stub
// generated from its shape (codegen/), and the optimizer translates it to IR. So the rules for when an access
// may be cached are written once. To add a kind of fast access, add an Action, return it from the analysis,
// and execute it; the other two tiers treat an action that they do not know as Action::General.
//
// A site (inline_cache.cpp) starts uninitialized, is monomorphic with one case and polymorphic with up to
// four, and then megamorphic: it keeps its cases in a table that all such sites share. Stubs read their maps
// and offsets from the case, so no change of state patches code.
#pragma once

#include "bytecode/feedback.h"
#include "objects/typed_array.h"
#include "runtime/isolate.h"

namespace i6::internal {

enum class Action : uint8_t {
  General,  // No shortcut: run the specification's algorithm.
  Load,
  CallGetter,
  LoadUndefined,
  ArrayLength,
  StringLength,
  TypedArrayLength,
  Present,  // For `in`.
  Absent,
  Store,
  CallSetter,
  AddField,  // Then the object gets the map `target`.
  LoadElement,
  HasElement,
  LoadCharacter,
  StoreElement,  // If there is a `target`, the object first changes to its elements kind.
};
inline constexpr Action last_action = Action::StoreElement;

// Where a named property's value or AccessorPair is.
enum class Location : uint8_t {
  InObject,     // At the byte offset in `data`.
  OutOfObject,  // The same, in the `properties` array.
  Cell,         // In the PropertyCell in `data`.
  Dictionary,   // Under the key, if at all, in the receiver's dictionary.
};

// Everything about a case that decides its code. Fits in a Smi.
struct AccessShape {
  Action action : 4;
  Location location : 2;
  bool may_own_box : 1;  // The cell is a global variable's.
  bool checks_validity : 1;
  Representation representation : 3;
  ElementsKind elements_kind : 5;
  bool is_array : 1;
  // A load of a missing element gives undefined. A store may add one, or for a typed array do nothing.
  bool allows_missing : 1;
  uint16_t spare_bits : 12;
  uint16_t beyond_smi : 2;  // Zero.

  uint32_t bits() const { return std::bit_cast<uint32_t>(*this); }
  static AccessShape from_bits(uint32_t bits) { return std::bit_cast<AccessShape>(bits); }

  // Whether what it loads may be a MutableBox, and so must be copied.
  bool may_load_box() const { return may_own_box || is_boxed(representation); }
  // Whether it gives a named property's value in a way that the data cache can express.
  bool loads_data() const {
    if (action == Action::Load) return !may_own_box;
    return action >= Action::LoadUndefined && action <= Action::StringLength;
  }
};
static_assert(sizeof(AccessShape) == sizeof(uint32_t), "Take a new field out of the spare bits");
static_assert(AccessShape{.action = last_action}.action == last_action);
static_assert(AccessShape{.location = Location::Dictionary}.location == Location::Dictionary);
static_assert(AccessShape{.representation = Representation::Any}.representation == Representation::Any);
static_assert(AccessShape{.elements_kind = last_elements_kind}.elements_kind == last_elements_kind);

// The `name` of a case for elements, and of one for any name in a dictionary.
inline constexpr Value any_index = Value::oddball(Oddball::AnyIndex);
inline constexpr Value any_name = Value::oddball(Oddball::AnyName);

// Old. It refers weakly to all that could keep its map alive.
struct AccessCase : CellOf<StaticMap::AccessCase> {
  // The guards.
  Field<Value> receiver_map;  // Weak. See `cache_map_of`.
  Field<Value> name;
  Field<PropertyCell> validity;

  Field<Value> shape_word;
  Field<Value> data;    // A Smi, or weak.
  Field<Value> target;  // Zero, or a weak map.

  Field<AccessCase> next;
  Field<Code> stub;
  Field<Value> entry;  // Of the stub, from the cage's base. Being even, it passes for a Smi.

  AccessShape shape() const { return AccessShape::from_bits(shape_word->to_smi()); }
  Map* guarded_map() const {
    I6_ASSERT(receiver_map->is_live_weak());
    return receiver_map->strong().as<Map>(heap());
  }
  Map* target_map() const { return target->is_live_weak() ? target->strong().as<Map>(heap()) : nullptr; }
  PropertyCell* cell() const {
    I6_ASSERT(data->is_live_weak());
    return data->strong().as<PropertyCell>(heap());
  }

  // Whether it can never apply again. A watched object's map, which is its own, can outlive it and its cells.
  bool is_obsolete() const {
    return receiver_map->is_cleared() || guarded_map()->is(Map::IsDeprecated) || !validity->is_valid() ||
           data->is_cleared() || target->is_cleared() ||
           (target_map() != nullptr && target_map()->is(Map::IsDeprecated));
  }

  // The entry of a case without a stub: it goes back to C++.
  static constexpr int32_t no_stub_entry = cage::code_offset + 256;
};
static_assert(sizeof(AccessCase) == statics::access_case_size);

// To a cache, all numbers have one map, and so do all strings.
I6_INLINE Value cache_map_of(const Heap& heap, Value receiver) {
  if (receiver.is_smi()) return HeapNumber::own_map;
  const auto* cell = receiver.as<HeapObject>(heap);
  return String::matches(cell) ? static_map(StaticMap::InternedLatin1) : cell->map_word;
}

// What the analysis finds: a case, before it is put in the heap.
struct AccessPlan {
  AccessShape shape{};
  Value name;
  Value data;
  const Map* target = nullptr;
  PropertyCell* validity = nullptr;
};

struct Access {
  PropertySite::State site;
  Value receiver;  // Neither null nor undefined.
  PropertyKey key;
  Value value;  // To be stored.
};

// Runs no script and changes nothing that a script can see, but may change the receiver's map.
AccessPlan analyse_access(Isolate& isolate, const Access& access);

// For a name that the receiver's dictionary, if it has one, lacks. This leaves a deprecated map as it is.
AccessPlan analyse_load_past_dictionary(Isolate& isolate, Value receiver, PropertyKey key);

const char* name_of(Action action);

}  // namespace i6::internal
