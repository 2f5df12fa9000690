// Hidden classes.
//
// A map describes the objects that point to it: their type, size, prototype and kind of elements and, in fast
// mode, their properties. Property number i is field number i, in the object while there is room and then in
// its `properties` array. Maps form trees: adding a property follows a transition, made on first use and held
// weakly, so objects that were built the same way share a map, and a cache can stand for a lookup with one
// compare.
//
// A map records what each field has held. Where a more general representation needs no change to any object,
// the maps are updated in place. Where it does (to or from a kind of owned box), the subtree is deprecated, and each
// object moves to its replacement when it next misses a cache.
//
// Objects that are used as hash tables go to dictionary mode, and share a map that says nothing about their
// keys.
//
// Prototypes and the global object are *watched*: each has a map of its own and keeps each value in a
// PropertyCell. The map's validity cell stands for the set of keys of the object and of all its prototypes,
// so a cache for an inherited property checks one map and one cell, and then reads another cell, at any
// depth.
#pragma once

#include <limits>

#include "objects/property.h"
#include "objects/weak_hash_set.h"

namespace i6::internal {

struct JSObject;

// The keys and Details of a chain of maps. Each map uses a prefix, and the last one may append.
struct Descriptors : Sized {
  Value used_word;

  uint32_t used() const { return used_word.to_count(); }
  uint32_t capacity() const { return length() / 2; }
  Field<Value>& key_at(uint32_t index) const {
    I6_ASSERT(index < capacity());
    return at_byte(sizeof(Descriptors) + (size_t{index} * 2 * word_size));
  }
  Field<Value>& details_at(uint32_t index) const { return (&key_at(index))[1]; }
};

// Why a map differs from its parent.
enum class Transition : uint8_t {
  None,
  Instance,  // From a prototype's map to the root map of one type of its instances.
  Property,
  Prototype,
  Elements,
  Dictionary,
  LazyProperties,
  ReadOnlyLength,
  PreventExtensions,
  Seal,
  Freeze,
};

// The attributes that a property keeps under Transition::PreventExtensions, Seal or Freeze.
constexpr Attributes restricted(Attributes attributes, Transition level) {
  I6_ASSERT(level == Transition::PreventExtensions || level == Transition::Seal ||
            level == Transition::Freeze);
  if (level == Transition::PreventExtensions) return attributes;
  return without(attributes, level == Transition::Seal ? Attributes::Configurable
                                                       : Attributes::Configurable | Attributes::Writable);
}

// What a root map says about its objects.
struct InstanceSpec {
  Type type = Type::Object;
  uint16_t size;           // Without in-object fields.
  uint16_t raw_bytes = 0;  // At the end. An object with any has no in-object fields.
  uint8_t in_object_capacity = 0;
  ElementsKind elements_kind = ElementsKind::Holey;
  uint16_t flags = 0;

  constexpr InstanceSpec as(Type other) const {
    InstanceSpec copy = *this;
    copy.type = other;
    return copy;
  }
};

struct Map : CellOf<StaticMap::Map> {
  enum Flag : uint16_t {
    IsDictionary = 1 << 0,
    IsWatched = 1 << 1,
    IsNotExtensible = 1 << 2,
    IsDeprecated = 1 << 3,
    IsUnstable = 1 << 4,  // Some object has left this map.
    IsCallable = 1 << 5,
    IsConstructor = 1 << 6,
    HasLazyProperties = 1 << 7,  // A function whose `length`, `name` and `prototype` do not exist yet.
    HasReadOnlyLength = 1 << 8,  // An array.
    HasImmutablePrototype = 1 << 9,
    IsTrackingSlack = 1 << 10,  // The in-object capacity may still shrink.
    ListsAllFields = 1 << 11,   // `enumerable_keys` is there and names every field, and none is an accessor.
    IsMigrationTarget = 1 << 12,  // Some object has come here from a deprecated map.
  };

  static constexpr uint32_t max_fields = 1020;
  static constexpr uint32_t max_in_object_capacity = 200;
  static constexpr uint32_t not_found = UINT32_MAX;
  static constexpr Layout cell_layout{
      .fixed_size = statics::map_size, .tagged_end = statics::map_size, .tagged_begin = 28};

  Layout instance_layout;
  Type type;
  ElementsKind elements_kind;
  uint16_t flags;
  uint16_t field_count;
  uint8_t in_object_capacity;
  uint8_t slack_countdown;  // On a root map: instances to go before the unused capacity is given up.
  Transition transition;
  Attributes transition_attributes;
  uint32_t log_id;  // Zero until a log mentions the map.

  Field<JSObject> prototype;
  Field<Descriptors> descriptors;
  Field<Map> parent;
  Field<Value> transition_key;  // The property's name, the prototype, or a Smi. A watched built-in's realm.
  Field<Value> transitions;     // Zero, one weak map, or a hash table of them.
  union {
    Field<Value> validity;     // Of a watched map: zero or a PropertyCell.
    Field<Value> value_class;  // Of the field that the map added: see FieldType.
  };
  Field<Value> dependents;      // Code that relies on this map staying stable, or on the field that it added.
  Field<FixedArray> enumerable_keys;  // Cached: the enumerable string keys.

  bool is(Flag flag) const { return (flags & flag) != 0; }
  bool is_object() const { return type >= Type::Object; }
  uint32_t instance_size() const { return instance_layout.fixed_size; }

  // Fields.
  Value key_at(uint32_t index) const {
    I6_ASSERT(index < field_count);
    return descriptors->key_at(index);
  }
  Details details_at(uint32_t index) const {
    I6_ASSERT(index < field_count);
    return Details::from_smi(descriptors->details_at(index));
  }
  I6_INLINE uint32_t find_field(Value name) const {
    if (field_count > 8) return find_field_cached(name);
    return search_fields(name);
  }
  bool is_in_object(uint32_t index) const { return index < in_object_capacity; }
  // From the start of the object, or of its `properties` array, whose first item is the identity hash.
  uint32_t field_offset(uint32_t index) const {
    return is_in_object(index) ? instance_size() - ((in_object_capacity - index) * word_size)
                               : FixedArray::offset_of(index - in_object_capacity + 1);
  }
  // The ancestor that added the field.
  Map* field_owner(uint32_t index) const;
  I6_INLINE FieldType field_type(uint32_t index) const {
    const Representation representation = details_at(index).representation;
    if (I6_LIKELY(representation != Representation::Instance)) return representation;
    return {representation, field_owner(index)->value_class};
  }
  // What a field that is added with this value starts as.
  FieldType type_for_new_field(Value value) const;

  // Root maps. `create_root` starts a new tree; `for_instances` shares one for each prototype and spec.
  // Here and in `with_prototype`, a prototype that a script chose must be watched already.
  static Map* create_root(Heap& heap, JSObject* prototype, const InstanceSpec& instances);
  static Map* for_instances(Heap& heap, JSObject* prototype, const InstanceSpec& instances);
  Map* root();

  // Transitions. `with_property` returns null if the object should go to dictionary mode instead.
  Map* with_property(Value name, Attributes attributes, FieldType field);
  // The same, however many transitions there are already.
  Map* with_field(Value name, Attributes attributes, FieldType field);
  Map* find_property_transition(Value name, Attributes attributes) const;
  Map* with_elements_kind(ElementsKind kind);
  Map* with_prototype(JSObject* new_prototype);
  Map* follow(Transition simple_transition);
  // Makes the transition's change to this map itself: for a new map, or a watched one.
  void apply(Transition simple_transition);
  // The map that adding all the fields of `source` is known to lead to, for as long as `guard` is the same;
  // or null.
  Map* find_union(const Map* source, Value guard) const;
  void remember_union(const Map* source, Value guard, const Map* united) const;
  // A map for one watched object alone.
  Map* watched_copy();

  // Makes a field able to hold the values of `other` too. Returns this map, or its replacement.
  Map* generalize_field(uint32_t index, FieldType other);
  void mark_field_mutable(uint32_t index);
  // This map or, if it is deprecated, its replacement.
  Map* updated();
  // The replacement, if it is there already and only properties lead to it; or null.
  Map* find_replacement() const;
  // Called when an object leaves this map.
  I6_INLINE void mark_unstable() {
    if (!is(IsUnstable)) become_unstable();
  }
  // Counts an instance of a root map that is tracking slack.
  void count_instance();

  // Cells that turn invalid when a key is added to, removed from or redefined on a prototype. Their value is
  // true if no prototype has, or could pretend to have, an element.
  inline PropertyCell* prototype_validity() const;
  // The same for a watched map's own object together with its prototypes.
  I6_INLINE PropertyCell* own_validity_of(JSObject* owner) {
    I6_ASSERT(is(IsWatched));
    return I6_LIKELY(has_validity()) ? validity->as<PropertyCell>(heap()) : renew_validity(owner);
  }
  void invalidate_validity();
  inline bool prototypes_have_no_elements() const;

  FixedArray* cached_enumerable_keys() {
    return enumerable_keys != nullptr ? enumerable_keys.get() : list_enumerable_keys();
  }
  uint32_t id();

  template <typename Function>
  void for_each_transition(Function&& function) const {
    if (transitions->is_live_weak()) function(transitions->strong().as<Map>(heap()));
    if (transitions->is_smi() || transitions->is_weak()) return;
    transitions->as<WeakHashSet>(heap())->for_each<Map>(function);
  }

 private:
  I6_INLINE uint32_t search_fields(Value name) const {
    for (uint32_t index = 0; index < field_count; ++index) {
      if (key_at(index) == name) return index;
    }
    return not_found;
  }
  uint32_t find_field_cached(Value name) const;
  void become_unstable();
  FixedArray* list_enumerable_keys();
  bool has_validity() const { return !validity->is_zero() && validity->as<PropertyCell>(heap())->is_valid(); }
  PropertyCell* renew_validity(JSObject* owner);
};
static_assert(sizeof(Map) == statics::map_size && offsetof(Map, prototype) == Map::cell_layout.tagged_begin);
static_assert(sizeof(Map::Flag) == sizeof(Map::flags) && sizeof(Map::Flag) == sizeof(InstanceSpec::flags));
static_assert(Map::max_fields <= std::numeric_limits<decltype(Map::field_count)>::max());
static_assert(Map::max_in_object_capacity <= std::numeric_limits<decltype(Map::in_object_capacity)>::max());

// Forgets recent lookups of fields, because maps and names may have died.
void clear_field_cache(Heap& heap);
inline constexpr int32_t field_cache_size = 1 << 14;

}  // namespace i6::internal
