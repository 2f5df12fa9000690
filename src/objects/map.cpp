// The transition tree.
#include "objects/map.h"

#include <algorithm>
#include <vector>

#include "heap/forbidding_scopes.h"
#include "objects/js_object.h"
#include "objects/map_log.h"
#include "objects/observer.h"

namespace i6::internal {
namespace {

// Beyond this many, the keys are data rather than structure.
constexpr uint32_t max_transitions = 1536;

struct TransitionLabel {
  Transition transition;
  Value key;
  Attributes attributes = Attributes::None;

  static TransitionLabel of(const Map* map) {
    return {map->transition, map->transition_key, map->transition_attributes};
  }
  bool operator==(const TransitionLabel&) const = default;

  uint32_t hash(const Heap& heap) const {
    if (transition == Transition::Property) return hash_of_name(heap, key);
    return key.is<JSObject>(heap) ? key.as<JSObject>(heap)->existing_identity_hash()
                                  : hash_integer(heap, key.bits());
  }
};

I6_INLINE Map* find_child(const Map* map, TransitionLabel label) {
  const Heap& heap = map->heap();
  const Value transitions = map->transitions;
  const auto is_match = [&](const Map* child) {
    return TransitionLabel::of(child) == label && !child->is(Map::IsDeprecated);
  };
  if (transitions.is_zero() || transitions.is_cleared()) return nullptr;
  if (!transitions.is_weak()) return transitions.as<WeakHashSet>(heap)->find<Map>(label.hash(heap), is_match);
  Map* only = transitions.strong().as<Map>(heap);
  return is_match(only) ? only : nullptr;
}

void attach_child(Map* map, Map* child, TransitionLabel label) {
  Heap& heap = map->heap();
  child->transition = label.transition;
  child->transition_key = label.key;
  child->transition_attributes = label.attributes;
  const auto hash_of = [&](const Map* entry) { return TransitionLabel::of(entry).hash(heap); };
  Value transitions = map->transitions;
  if (transitions.is_zero() || transitions.is_cleared()) {
    map->transitions = Value(child).weak();
  } else {
    if (transitions.is_weak())
      transitions = WeakHashSet::create(heap, 4)->add(transitions.strong().as<Map>(heap), hash_of);
    map->transitions = transitions.as<WeakHashSet>(heap)->add(child, hash_of);
  }
  if (heap.flags.log_maps && label.transition != Transition::Instance) log_transition(child);
  if (heap.observer != nullptr) heap.observer->class_created(child);
}

Map* allocate_map(Heap& heap) { return heap.allocate<Map>(Map::own_map, sizeof(Map), Generation::Old); }

// A map like `source`, in no tree yet.
Map* copy_of(const Map* source) {
  Map* map = allocate_map(source->heap());
  map->instance_layout = source->instance_layout;
  map->type = source->type;
  map->elements_kind = source->elements_kind;
  map->flags =
      source->flags & ~(Map::IsUnstable | Map::IsDeprecated | Map::ListsAllFields | Map::IsMigrationTarget);
  map->field_count = source->field_count;
  map->in_object_capacity = source->in_object_capacity;
  map->prototype = source->prototype;
  map->descriptors = source->descriptors;
  return map;
}

Descriptors* copy_descriptors(const Map* map, uint32_t capacity) {
  I6_ASSERT(capacity >= map->field_count);
  auto* copy = reinterpret_cast<Descriptors*>(
      FixedArray::create(map->heap(), 1 + (size_t{capacity} * 2), Generation::Old));
  for (uint32_t index = 0; index < map->field_count; ++index) {
    copy->key_at(index) = map->key_at(index);
    copy->details_at(index) = map->details_at(index).to_smi();
  }
  copy->used_word = Value::smi(map->field_count);
  return copy;
}

template <typename Change>
Map* find_or_add_child(Map* map, TransitionLabel label, Change&& change) {
  I6_ASSERT(!map->is(Map::IsDeprecated) && !map->is(Map::IsWatched));
  if (Map* child = find_child(map, label)) return child;
  Map* child = copy_of(map);
  child->parent = map;
  change(child);
  attach_child(map, child, label);
  return child;
}

Map* follow_property(Map* map, Value name, Attributes attributes, FieldType field) {
  I6_ASSERT(is_unique_name(map->heap(), name));
  I6_ASSERT(!map->is(Map::IsDictionary) && map->field_count < Map::max_fields);
  const uint32_t index = map->field_count;
  Map* target = find_or_add_child(map, {Transition::Property, name, attributes}, [&](Map* child) {
    const Descriptors* shared = map->descriptors;
    if (shared == nullptr || shared->used() != index || shared->capacity() == index) {
      child->descriptors = copy_descriptors(map, index + (index / 2) + 2);
    }
    child->descriptors->key_at(index) = name;
    child->descriptors->details_at(index) =
        Details{.attributes = attributes, .representation = field.representation}.to_smi();
    child->value_class = field.value_class;
    child->descriptors->used_word = Value::smi(++child->field_count);
  });
  return target->generalize_field(index, field);
}

// Visits a map and its descendants. `function` must not allocate.
template <typename Function>
void for_each_in_subtree(Map* top, Function&& function) {
  const NoCollectionScope no_collection(top->heap());
  std::vector<Map*> pending{top};
  while (!pending.empty()) {
    Map* map = pending.back();
    pending.pop_back();
    function(map);
    map->for_each_transition([&](Map* child) {
      if (!child->is(Map::IsDeprecated)) pending.push_back(child);
    });
  }
}

template <typename Change>
void change_details(Map* owner, uint32_t index, Change&& change) {
  for_each_in_subtree(owner, [&](Map* map) {
    if (index >= map->field_count) return;
    Details details = map->details_at(index);
    change(details);
    map->descriptors->details_at(index) = details.to_smi();
  });
  invalidate_dependents(owner->dependents);
}

void restrict_descriptors(Map* map, Transition level) {
  map->descriptors = copy_descriptors(map, map->field_count);
  for (uint32_t index = 0; index < map->field_count; ++index) {
    Details details = map->details_at(index);
    if (!is_hidden_symbol(map->heap(), map->key_at(index)))
      details.attributes = restricted(details.attributes, level);
    map->descriptors->details_at(index) = details.to_smi();
  }
}

// What tells apart the root maps of one prototype, as a Smi.
I6_INLINE Value summary_of(const InstanceSpec& instances) {
  constexpr int kind_shift = 6;
  constexpr int capacity_shift = kind_shift + 5;
  constexpr int flags_shift = capacity_shift + 8;
  static_assert(static_cast<int>(last_type) < 1 << kind_shift);
  static_assert(static_cast<int>(last_elements_kind) < 1 << (capacity_shift - kind_shift));
  static_assert(Map::max_in_object_capacity < 1 << (flags_shift - capacity_shift));
  // A root map starts with none of the flags above this one.
  static_assert(Map::IsTrackingSlack < 1 << (Value::smi_count_bits - flags_shift));
  return Value::smi(static_cast<uint32_t>(instances.type) |
                    (static_cast<uint32_t>(instances.elements_kind) << kind_shift) |
                    (uint32_t{instances.in_object_capacity} << capacity_shift) |
                    (uint32_t{instances.flags} << flags_shift));
}

struct FieldCacheEntry {
  Value map;
  Value name;
  uint32_t index;
  Value guard;
};

FieldCacheEntry* field_cache(const Heap& heap) { return heap.at<FieldCacheEntry>(cage::caches_offset); }

// Under a Smi in place of a name, an entry has the offset of the map for an elements kind; under a map, of a
// union.
FieldCacheEntry& cache_entry(const Map* map, Value name) {
  return field_cache(
      map->heap())[((map->offset() ^ name.bits()) >> 2) % (field_cache_size / sizeof(FieldCacheEntry))];
}

}  // namespace

void clear_field_cache(Heap& heap) {
  cage::discard(reinterpret_cast<std::byte*>(field_cache(heap)), field_cache_size);
}

uint32_t Map::find_field_cached(Value name) const {
  FieldCacheEntry& entry = cache_entry(this, name);
  if (entry.map != Value(this) || entry.name != name) entry = {this, name, search_fields(name)};
  return entry.index;
}

Map* Map::find_union(const Map* source, Value guard) const {
  const FieldCacheEntry& entry = cache_entry(this, source);
  if (entry.map != Value(this) || entry.name != Value(source) || entry.guard != guard) return nullptr;
  Map* united = heap().at<Map>(entry.index);
  return united->is(IsDeprecated) ? nullptr : united;
}

void Map::remember_union(const Map* source, Value guard, const Map* united) const {
  cache_entry(this, source) = {this, source, united->offset(), guard};
}

Map* Map::field_owner(uint32_t index) const {
  I6_ASSERT(index < field_count);
  auto* owner = const_cast<Map*>(this);
  while (owner->parent->field_count > index) owner = owner->parent;
  return owner;
}

// The maps of plain records are shared by unrelated parts of a program, which would keep discarding each
// other's code. So only the instances of a class have fields that remember one.
FieldType Map::type_for_new_field(Value value) const {
  const auto* object = value.try_as<JSObject>(heap());
  const bool is_of_class = prototype != nullptr && prototype->prototype() != nullptr;
  if (object == nullptr || !is_of_class || (object->map()->flags & (IsUnstable | IsCallable | IsWatched)) != 0)
    return representation_of(heap(), value);
  return {Representation::Instance, object->map_word.weak()};
}

Map* Map::root() {
  Map* top = this;
  while (top->parent != nullptr) top = top->parent;
  return top;
}

Map* Map::create_root(Heap& heap, JSObject* prototype, const InstanceSpec& instances) {
  I6_ASSERT(instances.in_object_capacity <= max_in_object_capacity);
  I6_ASSERT(instances.raw_bytes == 0 || instances.in_object_capacity == 0);
  if (prototype != nullptr) prototype->become_watched();
  Map* map = allocate_map(heap);
  const auto size = static_cast<uint16_t>(instances.size + (instances.in_object_capacity * word_size));
  map->instance_layout = {.fixed_size = size,
                          .tagged_end = static_cast<uint16_t>(size - instances.raw_bytes)};
  map->type = instances.type;
  map->elements_kind = instances.elements_kind;
  map->flags = instances.flags;
  map->in_object_capacity = instances.in_object_capacity;
  map->prototype = prototype;
  return map;
}

Map* Map::for_instances(Heap& heap, JSObject* prototype, const InstanceSpec& instances) {
  Value& without_prototype = internal::root(heap, Root::NullPrototypeMaps);
  if (prototype != nullptr) {
    prototype->become_watched();
  } else if (without_prototype.is_zero()) {
    without_prototype = allocate_map(heap);
  }
  Map* holder = prototype != nullptr ? prototype->map() : without_prototype.as<Map>(heap);
  const TransitionLabel label{Transition::Instance, summary_of(instances)};
  if (Map* found = find_child(holder, label)) return found;
  Map* map = create_root(heap, prototype, instances);
  attach_child(holder, map, label);
  return map;
}

Map* Map::find_property_transition(Value name, Attributes attributes) const {
  return find_child(this, {Transition::Property, name, attributes});
}

Map* Map::with_property(Value name, Attributes attributes, FieldType field) {
  if (Map* child = find_property_transition(name, attributes))
    return child->generalize_field(field_count, field);
  const bool has_table = transitions->is_reference() && !transitions->is_weak();
  if (field_count >= max_fields ||
      (has_table && transitions->as<WeakHashSet>(heap())->used() >= max_transitions))
    return nullptr;
  return follow_property(this, name, attributes, field);
}

Map* Map::with_field(Value name, Attributes attributes, FieldType field) {
  return follow_property(this, name, attributes, field);
}

// The kinds form one chain, so that every way to a kind ends at the same map.
Map* Map::with_elements_kind(ElementsKind kind) {
  I6_ASSERT(kind >= elements_kind && !is_typed(kind));
  const Value key = Value::smi(static_cast<int>(kind) * 2);
  FieldCacheEntry& cached = cache_entry(this, key);
  if (cached.map == Value(this) && cached.name == key && !heap().at<Map>(cached.index)->is(IsDeprecated))
    return heap().at<Map>(cached.index);
  Map* map = this;
  while (map->elements_kind < kind) {
    const auto next = static_cast<ElementsKind>(static_cast<uint8_t>(map->elements_kind) + 1);
    map = find_or_add_child(map, {Transition::Elements}, [&](Map* child) { child->elements_kind = next; });
  }
  cached = {this, key, map->offset()};
  return map;
}

Map* Map::with_prototype(JSObject* new_prototype) {
  if (new_prototype != nullptr) {
    new_prototype->become_watched();
    new_prototype->identity_hash();
  }
  const TransitionLabel label{Transition::Prototype,
                              new_prototype == nullptr ? Value::null() : Value(new_prototype)};
  return find_or_add_child(this, label, [&](Map* child) { child->prototype = new_prototype; });
}

void Map::apply(Transition simple_transition) {
  I6_ASSERT(simple_transition >= Transition::Dictionary);
  switch (simple_transition) {
    case Transition::Dictionary:
      flags |= IsDictionary;
      field_count = 0;
      descriptors = nullptr;
      break;
    case Transition::LazyProperties: flags &= ~HasLazyProperties; break;
    case Transition::ReadOnlyLength: flags |= HasReadOnlyLength; break;
    default:
      flags |= IsNotExtensible;
      if (simple_transition == Transition::Freeze && type == Type::Array) flags |= HasReadOnlyLength;
      if (simple_transition != Transition::PreventExtensions && field_count != 0)
        restrict_descriptors(this, simple_transition);
  }
}

Map* Map::follow(Transition simple_transition) {
  if (transition == simple_transition) return this;
  Map* from = this;
  while (simple_transition == Transition::Dictionary && from->transition == Transition::Property)
    from = from->parent;
  return find_or_add_child(from, {simple_transition}, [&](Map* child) { child->apply(simple_transition); });
}

Map* Map::watched_copy() {
  Map* map = copy_of(this);
  map->apply(Transition::Dictionary);
  map->flags = (map->flags | IsWatched) & ~IsTrackingSlack;
  return map;
}

Map* Map::generalize_field(uint32_t index, FieldType other) {
  I6_ASSERT(!is(IsDeprecated));
  const FieldType old = field_type(index);
  const Representation from = old.representation;
  const Representation to = unite(old, other).representation;
  if (I6_LIKELY(to == from)) return this;
  Map* owner = field_owner(index);
  const bool is_in_place = !is_boxed(from) && !is_boxed(to);
  if (is_in_place) {
    change_details(owner, index, [&](Details& details) { details.representation = to; });
  } else {
    for_each_in_subtree(owner, [](Map* map) {
      map->flags |= IsDeprecated | IsUnstable;
      invalidate_dependents(map->dependents);
    });
  }
  if (heap().flags.log_maps) log_generalization(owner, from, to);
  if (is_in_place) return this;
  const Map* replacement =
      follow_property(owner->parent, owner->transition_key, owner->transition_attributes, to);
  Map* result = updated();
  keep_alive(replacement);
  return result;
}

void Map::mark_field_mutable(uint32_t index) {
  if (details_at(index).is_mutable) return;
  change_details(field_owner(index), index, [](Details& details) {
    details.is_mutable = true;
    if (details.representation == Representation::Instance) details.representation = Representation::Reference;
  });
}

Map* Map::updated() {
  std::vector<const Map*> path;
  Map* map = this;
  for (; map->is(IsDeprecated); map = map->parent) path.push_back(map);
  for (; !path.empty(); path.pop_back()) {
    const Map* step = path.back();
    if (step->transition == Transition::Property) {
      const Details details = step->details_at(map->field_count);
      map = follow_property(map, step->transition_key, step->transition_attributes, step->field_type(map->field_count));
      if (details.is_mutable) map->mark_field_mutable(map->field_count - 1U);
    } else if (step->transition == Transition::Prototype) {
      map = map->with_prototype(step->prototype);
    } else {
      map = step->transition == Transition::Elements ? map->with_elements_kind(step->elements_kind)
                                                     : map->follow(step->transition);
    }
  }
  keep_alive(this);
  return map;
}

Map* Map::find_replacement() const {
  const Map* step = this;
  for (; step->is(IsDeprecated); step = step->parent) {
    if (step->transition != Transition::Property) return nullptr;
  }
  auto* map = const_cast<Map*>(step);
  for (uint32_t index = step->field_count; index < field_count; ++index) {
    const Details old = details_at(index);
    map = map->find_property_transition(key_at(index), old.attributes);
    if (map == nullptr) return nullptr;
    const FieldType now = map->field_type(index);
    if (unite(field_type(index), now) != now || (old.is_mutable && !map->details_at(index).is_mutable))
      return nullptr;
  }
  return map;
}

void Map::become_unstable() {
  flags |= IsUnstable;
  invalidate_dependents(dependents);
}

// The unused fields are zero, and so become a gap after each object.
void Map::count_instance() {
  I6_ASSERT(is(IsTrackingSlack) && slack_countdown != 0 && parent == nullptr);
  if (--slack_countdown != 0) return;
  uint32_t used = 0;
  for_each_in_subtree(this, [&](Map* map) { used = std::max<uint32_t>(used, map->field_count); });
  const uint32_t slack = in_object_capacity - std::min<uint32_t>(used, in_object_capacity);
  for_each_in_subtree(this, [&](Map* map) {
    map->flags &= ~IsTrackingSlack;
    map->in_object_capacity -= slack;
    map->instance_layout.fixed_size -= slack * word_size;
    map->instance_layout.tagged_end -= slack * word_size;
  });
}

PropertyCell* Map::renew_validity(JSObject* owner) {
  I6_ASSERT(owner->map() == this);
  // Top down and without recursion, since a chain can be very long.
  ValueList chain(heap());
  for (JSObject* object = owner; object != nullptr && !object->map()->has_validity();
       object = object->prototype())
    chain.push_back(object);
  while (!chain.empty()) {
    auto* object = chain.pop_back().as<JSObject>(heap());
    PropertyCell* above = object->map()->prototype_validity();
    const bool has_no_elements =
        above->value->is_true() && object->type() <= Type::Array && !object->has_any_element();
    PropertyCell* cell =
        PropertyCell::create(heap(), Value::boolean(has_no_elements), PropertyCell::State::Constant);
    object->map()->validity = cell;
    object->map()->enumerable_keys = nullptr;
    add_dependent(above->dependents, cell);
  }
  return validity->as<PropertyCell>(heap());
}

void Map::invalidate_validity() {
  I6_ASSERT(is(IsWatched));
  if (validity->is_zero()) return;
  validity->as<PropertyCell>(heap())->invalidate();
  validity = Value();
}

FixedArray* Map::list_enumerable_keys() {
  I6_ASSERT(!is(IsDictionary));
  ValueList keys(heap());
  bool has_accessor = false;
  for (uint32_t index = 0; index < field_count; ++index) {
    if (details_at(index).is_enumerable() && key_at(index).is<String>(heap())) keys.push_back(key_at(index));
    has_accessor = has_accessor || details_at(index).is_accessor();
  }
  enumerable_keys = FixedArray::of(heap(), keys, Generation::Old);
  if (keys.size() == field_count && !has_accessor) flags |= ListsAllFields;
  return enumerable_keys;
}

}  // namespace i6::internal
