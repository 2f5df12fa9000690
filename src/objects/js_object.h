// Objects: a map, named properties, elements, then internal slots and in-object fields.
//
// The methods here are plain storage. They check no attributes and know no exotic behaviour; that is
// runtime/properties/object_operations.h.
#pragma once

#include "heap/forbidding_scopes.h"
#include "objects/dictionary.h"
#include "objects/map.h"

namespace i6::internal {

// Where an own named property is. Valid until the object changes.
struct Slot {
  Field<Value>* location = nullptr;  // A field, or the value of a dictionary entry.
  uint32_t field_index = Map::not_found;
  Details details{};

  bool exists() const { return location != nullptr; }
  bool is_field() const { return field_index != Map::not_found; }
};

// A value, or an AccessorPair, with its attributes. The value is the hole if there is no such property.
struct StoredProperty {
  Value value = Value::hole();
  Attributes attributes = Attributes::None;

  bool exists() const { return !value.is_hole(); }
};

// An object that gets computed keys is likely a hash table, and goes to dictionary mode sooner.
enum class KeyOrigin : uint8_t { Literal, Computed };

struct JSObject : HeapObject {
  static constexpr uint32_t raw_bytes = 0;
  static constexpr Type own_type = Type::Object;
  static constexpr ElementsKind initial_elements_kind = ElementsKind::Holey;
  // The most that fast elements hold. An array may be longer, in dictionary mode.
  static constexpr uint32_t max_fast_capacity = 1U << 27;

  Field<FixedArray> properties;  // Empty, or the identity hash and then fields; or a Dictionary.
  Field<Sized> elements;  // Empty, or as the elements kind says: a FixedArray, DoubleArray or Dictionary.

  static bool matches(const HeapObject* cell) { return !cell->has_map_up_to(StaticMap::Count); }

  I6_INLINE static JSObject* create(Heap& heap, const Map* map, Generation generation = Generation::Young) {
    return create_sized(heap, map, map->instance_size(), generation);
  }

  // Where the size is a constant, the next allocation need not wait for the map to load.
  I6_INLINE static JSObject* create_sized(Heap& heap, const Map* map, uint32_t size,
                                          Generation generation = Generation::Young) {
    I6_ASSERT(map->is_object());
    I6_ASSERT(size == map->instance_size());
    auto* object = heap.allocate<JSObject>(map, size, generation);
    object->properties.initialize(empty_array);
    object->elements.initialize(empty_array);
    return object;
  }

  Type type() const { return map()->type; }
  JSObject* prototype() const { return map()->prototype; }
  ElementsKind elements_kind() const { return map()->elements_kind; }
  // The part of the capacity of fast elements that can hold any.
  uint32_t fast_extent() const;
  bool has_fast_properties() const { return !map()->is(Map::IsDictionary); }
  bool is_watched() const { return map()->is(Map::IsWatched); }
  bool is_plain_dictionary() const { return !has_fast_properties() && !is_watched(); }
  bool is_extensible() const { return !map()->is(Map::IsNotExtensible); }
  Dictionary* dictionary() const {
    I6_ASSERT(!has_fast_properties());
    return reinterpret_cast<Dictionary*>(properties.operator->());
  }

  // Zero if the object has none yet.
  uint32_t existing_identity_hash() const {
    return properties->length() == 0 ? 0 : properties->get(0).to_count();
  }
  uint32_t identity_hash();

  // Named properties.
  I6_INLINE Field<Value>& field_at(const Map* layout, uint32_t index) const {
    I6_ASSERT(index < layout->field_count);
    const Cell* holder =
        layout->is_in_object(index) ? static_cast<const Cell*>(this) : properties.operator->();
    return holder->at_byte(layout->field_offset(index));
  }
  I6_INLINE Slot find_named(Value name) const {
    I6_ASSERT(is_unique_name(heap(), name));
    const Map* own_map = map();
    if (own_map->is(Map::IsDictionary)) {
      Dictionary::Entry entry = dictionary()->find_name(name);
      if (entry == nullptr) return {};
      return {.location = &entry[Dictionary::value_word],
              .details = Details::from_smi(entry[Dictionary::details_word])};
    }
    const uint32_t index = own_map->find_field(name);
    return index == Map::not_found ? Slot{} : slot_of_field(index);
  }
  I6_INLINE Slot slot_of_field(uint32_t index) const {
    return {&field_at(map(), index), index, map()->details_at(index)};
  }
  I6_INLINE Value read(const Slot& slot) const {
    I6_ASSERT(slot.exists());
    const Value stored = *slot.location;
    if (!slot.is_field()) return is_watched() ? stored.as<PropertyCell>(heap())->read() : stored;
    return is_boxed(slot.details.representation) ? copy_if_box(heap(), stored) : stored;
  }
  // The same without allocating, so a number may be a MutableBox.
  Value peek(const Slot& slot) const {
    return is_watched() ? slot.location->get().as<PropertyCell>(heap())->value.get() : slot.location->get();
  }
  // Field number `index` of an object in fast mode.
  I6_INLINE Value read_field(uint32_t index) const { return copy_if_box(heap(), field_at(map(), index)); }
  void write(const Slot& slot, Value value);
  // The property must be absent. `add_named` is for an object that is known to have few properties, such as a
  // new one, or after `reserve_named`.
  void add_named(Value name, Value value, Attributes attributes = Attributes::All,
                 KeyOrigin origin = KeyOrigin::Literal);
  Completion<void> try_add_named(Value name, Value value, Attributes attributes = Attributes::All,
                                 KeyOrigin origin = KeyOrigin::Literal);
  // Grows a dictionary so that it takes this many more properties. An object in fast mode has only few.
  Completion<void> reserve_named(uint32_t count);
  // The property must be present.
  void redefine_named(Value name, Value value, Attributes attributes);
  void remove_named(Value name);
  // Makes the field mutable and able to hold `value`. The object may migrate.
  void prepare_field(uint32_t index, Value value);
  // The map that `add_named` would give an object in fast mode, or null for dictionary mode.
  Map* map_after_adding(Value name, Value value, Attributes attributes, KeyOrigin origin);
  // Adds all the fields of `source`, given the map that results. Returns false if a value does not fit it.
  bool append_fields_of(const JSObject* source, Map* united);
  // Stores a value that fits the field's representation.
  I6_INLINE static void store_in_field(Field<Value>& field, Representation representation, Value value) {
    I6_ASSERT(!value.is<MutableBox>(heap_of(&field)));
    if (I6_LIKELY(value.is_smi() || !is_boxed(representation))) {
      field = value;
    } else {
      store_in_box(field, representation, value.as<HeapNumber>(heap_of(&field))->value);
    }
  }
  // Fills in a field of a new object that was created with its final map.
  void initialize_field(uint32_t index, Value value);
  // Makes room for all the fields of `target` that do not fit in the object.
  void reserve_fields(const Map* target);

  // Calls `function(name, details)` in order of creation. It must not change the object.
  template <typename Function>
  void for_each_named(Function&& function) const {
    if (has_fast_properties()) {
      for (uint32_t index = 0; index < map()->field_count; ++index)
        function(map()->key_at(index), map()->details_at(index));
    } else {
      dictionary()->for_each([&](Dictionary::Entry entry) {
        function(entry[0].get(), Details::from_smi(entry[Dictionary::details_word]));
      });
    }
  }

  // Elements, of the fast kinds and in dictionary mode.
  FixedArray* tagged_elements() const {
    I6_ASSERT(FixedArray::matches(elements.get()));
    return static_cast<FixedArray*>(elements.operator->());
  }
  DoubleArray* double_elements() const {
    I6_ASSERT(DoubleArray::matches(elements.get()) || elements->length() == 0);
    return static_cast<DoubleArray*>(elements.operator->());
  }
  // Null if there are none.
  Dictionary* element_dictionary() const {
    const bool exists = elements_kind() == ElementsKind::Dictionary && elements->length() != 0;
    return !exists ? nullptr : static_cast<Dictionary*>(elements.operator->());
  }
  // For a fast kind, or Frozen. The hole if there is none.
  I6_INLINE Value fast_element(uint32_t index) const {
    I6_ASSERT(is_fast_or_frozen(elements_kind()));
    if (index >= elements->length()) return Value::hole();
    if (!holds_doubles(elements_kind())) return tagged_elements()->get(index);
    return double_elements()->is_hole(index) ? Value::hole()
                                             : make_number(heap(), double_elements()->get(index));
  }
  StoredProperty find_element(uint32_t index) const;
  // Adds or replaces an element, and lengthens an array to cover it. Changes the kind as needed.
  Completion<void> put_element(uint32_t index, Value value, Attributes attributes = Attributes::All);
  void remove_element(uint32_t index);
  bool has_any_element() const { return elements->length() != 0 && count_elements() != 0; }
  uint32_t count_elements() const;
  // Whether adding this element to fast ones would make them a dictionary.
  bool would_be_sparse(uint32_t index) const;
  // Appends the indexes in ascending order, as numbers.
  Completion<void> collect_indexes(ValueList& indexes, Attributes required = Attributes::None) const;
  // From a fast kind to a more general one, or to Frozen or Dictionary.
  Completion<void> try_change_elements_kind(ElementsKind kind);
  // The same where nothing is copied: there are no elements, or the kind only becomes holey.
  void change_elements_kind(ElementsKind kind);
  // For a fast kind. New room is filled with holes.
  Completion<void> reserve_elements(uint32_t capacity);
  // The same for an index beyond the capacity, with room to spare.
  Completion<void> make_room_for(uint32_t index);

  // The object as a whole.
  I6_INLINE void set_map(Map* new_map) {
    map()->mark_unstable();
    store_map(new_map);
  }
  I6_INLINE void store_map(const Map* new_map) { at_byte(0) = new_map; }
  Completion<void> set_prototype(JSObject* new_prototype);
  // Transition::PreventExtensions, Seal or Freeze.
  Completion<void> try_restricting(Transition level);
  // The same where nothing is copied: there are no elements, or a packed array of references is frozen.
  void restrict(Transition level) {
    const bool has_failed = try_restricting(level).threw();
    I6_ASSERT(!has_failed);
  }
  void normalize_properties(const char* reason);
  // The elements of a watched object are a dictionary, so `become_watched` is for one that has no fast ones.
  I6_INLINE void become_watched() {
    if (!is_watched()) become_watched_slowly();
  }
  I6_INLINE Completion<void> try_become_watched() {
    return is_watched() ? Completion<void>() : try_become_watched_slowly();
  }
  // For a transition that changes nothing in the object itself.
  void follow_transition(Transition simple_transition);
  // Of a watched object: see Map::prototype_validity.
  PropertyCell* own_validity() { return map()->own_validity_of(this); }
  I6_INLINE void migrate_if_deprecated() {
    if (I6_UNLIKELY(map()->is(Map::IsDeprecated))) migrate_to(map()->updated());
  }

  // The same for an object whose map is deprecated, unless that would change a map, and so invalidate code.
  void migrate_if_ready() {
    I6_ASSERT(map()->is(Map::IsDeprecated));
    const NoInvalidationScope no_invalidation(heap());
    if (Map* target = map()->find_replacement()) migrate_to(target);
  }

 private:
  static void store_in_box(Field<Value>& field, Representation representation, double number);
  void migrate_to(Map* target);
  void clear_fields();
  void move_fields_to_dictionary(Map* target);
  // Returns false, with the object in dictionary mode, if the property cannot be a field.
  bool add_field(Value name, Value value, Attributes attributes, KeyOrigin origin);
  void add_to_dictionary(Value name, Value value, Attributes attributes);
  void become_watched_slowly();
  Completion<void> try_become_watched_slowly();
  Completion<void> put_in_dictionary(uint32_t index, Value value, Attributes attributes);
};

static_assert(Value::fits_smi(JSObject::max_fast_capacity));

inline PropertyCell* Map::prototype_validity() const {
  return prototype == nullptr ? valid_cell.as<PropertyCell>(heap()) : prototype->own_validity();
}

inline bool Map::prototypes_have_no_elements() const { return prototype_validity()->value->is_true(); }

// The base of an object type with internal slots: Fields, then `raw_bytes` of anything else.
template <Type Which, typename Base = JSObject>
struct ObjectOf : Base {
  static constexpr Type own_type = Which;
  static bool matches(const HeapObject* cell) { return cell->map()->type == Which; }
};

template <typename T>
constexpr InstanceSpec instance_spec(uint8_t in_object_capacity = 0) {
  return {.type = T::own_type,
          .size = sizeof(T),
          .raw_bytes = T::raw_bytes,
          .in_object_capacity = in_object_capacity,
          .elements_kind = T::initial_elements_kind};
}

// With a fast kind, the length is a Smi and at most the capacity, and the room beyond it holds holes.
struct JSArray : ObjectOf<Type::Array> {
  static constexpr ElementsKind initial_elements_kind = ElementsKind::PackedSmi;

  Field<Value> length_value;

  uint32_t length() const { return static_cast<uint32_t>(number_value(heap(), length_value)); }
  uint32_t fast_length() const { return length_value->to_count(); }

  // Drops elements from the end down to `length`, or as far as the last one that is not configurable.
  // Returns whether it got there.
  Completion<bool> set_length(uint32_t length);
  // For an array that is extensible, and shorter than 2^32 - 1.
  I6_INLINE Completion<void> push(Value value) {
    I6_ASSERT(is_extensible());
    const ElementsKind kind = elements_kind();
    const uint32_t index = fast_length();
    const bool is_suitable =
        holds_smis(kind) ? value.is_smi() : kind == ElementsKind::Packed || kind == ElementsKind::Holey;
    if (!is_suitable || index >= elements->length()) return put_element(length(), value);
    tagged_elements()->set(index, value);
    length_value.initialize(Value::smi(index + 1));
    return {};
  }
};

inline uint32_t JSObject::fast_extent() const {
  return type() == Type::Array ? static_cast<const JSArray*>(this)->fast_length() : elements->length();
}

// The least general packed kind that can hold `value`; a holey one for the hole.
I6_INLINE ElementsKind elements_kind_for(const Heap& heap, Value value) {
  if (value.is_smi()) return ElementsKind::PackedSmi;
  if (value.is_hole()) return ElementsKind::HoleySmi;
  return value.is<HeapNumber>(heap) ? ElementsKind::PackedDouble : ElementsKind::Packed;
}

// Whether elements of this fast kind can hold `value`, which may be the hole.
inline bool can_hold(const Heap& heap, ElementsKind kind, Value value) {
  return unite(kind, elements_kind_for(heap, value)) == kind;
}

// Storage for `capacity` elements of a fast kind, all holes.
Completion<Sized*> create_elements(Heap& heap, ElementsKind kind, size_t capacity);

// A Boolean, Number, Symbol or BigInt object.
struct JSPrimitiveWrapper : ObjectOf<Type::PrimitiveWrapper> {
  Field<Value> value;
};

struct JSStringWrapper : ObjectOf<Type::StringWrapper> {
  static constexpr ElementsKind initial_elements_kind = ElementsKind::Dictionary;

  Field<String> value;  // Not a rope.
};

// The `arguments` of a sloppy function with simple parameters, whose elements alias those parameters.
struct JSMappedArguments : ObjectOf<Type::MappedArguments> {
  Field<Context> context;
  Field<FixedArray>
      slots;  // For each parameter that was passed, its context slot; or the hole once unmapped.
};

}  // namespace i6::internal
