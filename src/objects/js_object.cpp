// Named properties, and changes to an object as a whole.
#include "objects/js_object.h"

#include "base/text/text_copy.h"
#include "objects/long_work.h"
#include "objects/map_log.h"
#include "objects/observer.h"

namespace i6::internal {
namespace {

// Out-of-object fields that computed keys may add before the object counts as a hash table.
constexpr uint32_t max_computed_fields = 12;
// Unless many objects get the same keys in the same order, and no more than so many.
constexpr uint32_t max_fields_of_computed_record = 64;

PropertyCell* cell_for(Heap& heap, Value value) {
  const bool is_blank = value.is_undefined() || value.is_hole();
  return PropertyCell::create(heap, value,
                              is_blank ? PropertyCell::State::Uninitialized : PropertyCell::State::Constant);
}

void retire_cell(Dictionary::Entry entry) {
  if (auto* cell = entry[Dictionary::value_word]->try_as<PropertyCell>(heap_of(entry))) cell->invalidate();
}

// Caches hold a cell on the strength of its attributes, so new attributes need a new cell.
void replace_cell(Dictionary::Entry entry, Value value) {
  Heap& heap = heap_of(entry);
  const auto* old = entry[Dictionary::value_word]->try_as<PropertyCell>(heap);
  const bool is_pristine =
      old != nullptr && old->state() == PropertyCell::State::Pristine && old->value.get() == value;
  PropertyCell* cell =
      is_pristine ? PropertyCell::create(heap, value, PropertyCell::State::Pristine) : cell_for(heap, value);
  retire_cell(entry);
  entry[Dictionary::value_word] = cell;
}

void restrict_entries(Dictionary* dictionary, Transition level) {
  Heap& heap = dictionary->heap();
  dictionary->for_each([&](Dictionary::Entry entry) {
    Details details = Details::from_smi(entry[Dictionary::details_word]);
    if (is_hidden_symbol(heap, entry[0]) || details.attributes == restricted(details.attributes, level))
      return;
    details.attributes = restricted(details.attributes, level);
    entry[Dictionary::details_word] = details.to_smi();
    if (const auto* cell = entry[Dictionary::value_word]->try_as<PropertyCell>(heap))
      replace_cell(entry, cell->read());
  });
}

}  // namespace

uint32_t JSObject::identity_hash() {
  if (const uint32_t hash = existing_identity_hash(); hash != 0) return hash;
  if (properties->length() == 0) properties = FixedArray::create(heap(), 1);
  properties->set(0, Value::smi(next_identity_hash(heap())));
  return existing_identity_hash();
}

void JSObject::reserve_fields(const Map* target) {
  I6_ASSERT(has_fast_properties());
  if (target->field_count <= target->in_object_capacity) return;
  const uint32_t needed = target->field_count - target->in_object_capacity + 1U;
  if (needed > properties->length()) properties = properties->grown_to(needed + (needed / 2) + 1);
}

void JSObject::store_in_box(Field<Value>& field, Representation representation, double number) {
  Heap& heap = heap_of(&field);
  if (representation == Representation::Int32) {
    I6_ASSERT(is_int32(number));
    if (!field->is<MutableInteger>(heap)) field = heap.allocate<MutableInteger>(MutableInteger::own_map);
    field->as<MutableInteger>(heap)->value = static_cast<int32_t>(number);
  } else {
    if (!field->is<MutableDouble>(heap)) field = heap.allocate<MutableDouble>(MutableDouble::own_map);
    field->as<MutableDouble>(heap)->value = number;
  }
}

void JSObject::initialize_field(uint32_t index, Value value) {
  I6_ASSERT(fits(heap(), value, map()->field_type(index)));
  store_in_field(field_at(map(), index), map()->details_at(index).representation, value);
}

bool JSObject::append_fields_of(const JSObject* source, Map* united) {
  I6_ASSERT(united->field_count == map()->field_count + source->map()->field_count);
  const Map* from = source->map();
  const uint32_t count = from->field_count;
  const uint32_t first = united->field_count - count;
  const auto representation = [](const Descriptors* descriptors, uint32_t index) {
    return Details::from_smi(descriptors->details_at(index)).representation;
  };
  const Descriptors* had = from->descriptors;
  const Descriptors* wanted = united->descriptors;
  bool has_boxes = false;
  for (uint32_t index = 0; index < count; ++index) {
    const Representation to = representation(wanted, first + index);
    has_boxes = has_boxes || is_boxed(to) || is_boxed(representation(had, index));
    const bool is_same_type = to == representation(had, index) && to != Representation::Instance;
    if (!is_same_type && !fits(heap(), source->read_field(index), united->field_type(first + index)))
      return false;
  }
  if (united->field_count > united->in_object_capacity) reserve_fields(united);
  set_map(united);
  const bool is_one_run =
      count <= from->in_object_capacity && united->field_count <= united->in_object_capacity;
  if (is_one_run && !has_boxes) {
    Field<Value>* fields = &at_byte(united->field_offset(first));
    move_bytes(fields, &source->at_byte(from->field_offset(0)), size_t{count} * word_size);
    record_writes(fields, size_t{count} * word_size);
    return true;
  }
  for (uint32_t index = 0; index < count; ++index) {
    const Value value = source->read_field(index);
    store_in_field(field_at(united, first + index), representation(wanted, first + index), value);
  }
  return true;
}

void JSObject::prepare_field(uint32_t index, Value value) {
  migrate_if_deprecated();
  if (!fits(heap(), value, map()->field_type(index)))
    map()->generalize_field(index, representation_of(heap(), value));
  migrate_if_deprecated();
  map()->mark_field_mutable(index);
}

Map* JSObject::map_after_adding(Value name, Value value, Attributes attributes, KeyOrigin origin) {
  I6_ASSERT(has_fast_properties());
  Map* old = map();
  const bool looks_like_table =
      origin == KeyOrigin::Computed && old->field_count >= old->in_object_capacity + max_computed_fields &&
      old->find_property_transition(name, attributes) == nullptr && !name.is<Symbol>(heap());
  return looks_like_table ? nullptr : old->with_property(name, attributes, old->type_for_new_field(value));
}

void JSObject::write(const Slot& slot, Value value) {
  I6_ASSERT(slot.exists());
  if (!slot.is_field()) {
    if (is_watched()) {
      slot.location->get().as<PropertyCell>(heap())->write(value);
    } else {
      *slot.location = value;
    }
    return;
  }
  if (!slot.details.is_mutable || !fits(heap(), value, slot.details.representation))
    prepare_field(slot.field_index, value);
  initialize_field(slot.field_index, value);
}

I6_INLINE bool JSObject::add_field(Value name, Value value, Attributes attributes, KeyOrigin origin) {
  I6_ASSERT(!find_named(name).exists() && !map()->is(Map::HasLazyProperties));
  migrate_if_deprecated();
  if (!has_fast_properties()) return false;
  Map* target = map_after_adding(name, value, attributes, origin);
  if (target == nullptr) {
    // The next object with these keys follows this transition, and so gets one field further.
    if (origin == KeyOrigin::Computed && map()->field_count < max_fields_of_computed_record)
      map()->with_property(name, attributes, map()->type_for_new_field(value));
    normalize_properties("too many properties");
    return false;
  }
  reserve_fields(target);
  set_map(target);
  initialize_field(target->field_count - 1U, value);
  return true;
}

I6_INLINE void JSObject::add_to_dictionary(Value name, Value value, Attributes attributes) {
  if (is_watched()) {
    value = cell_for(heap(), value);
    map()->invalidate_validity();
  }
  properties =
      reinterpret_cast<FixedArray*>(dictionary()->add(name, value, Details{.attributes = attributes}));
}

void JSObject::add_named(Value name, Value value, Attributes attributes, KeyOrigin origin) {
  if (!add_field(name, value, attributes, origin)) add_to_dictionary(name, value, attributes);
}

Completion<void> JSObject::try_add_named(Value name, Value value, Attributes attributes, KeyOrigin origin) {
  if (add_field(name, value, attributes, origin)) return {};
  if (I6_UNLIKELY(dictionary()->is_full())) TRY(reserve_named(1));
  add_to_dictionary(name, value, attributes);
  return {};
}

Completion<void> JSObject::reserve_named(uint32_t count) {
  if (has_fast_properties() || count <= dictionary()->capacity() - dictionary()->used()) return {};
  properties = reinterpret_cast<FixedArray*>(TRY(dictionary()->try_rebuilt(count - 1)));
  return {};
}

void JSObject::redefine_named(Value name, Value value, Attributes attributes) {
  I6_ASSERT(find_named(name).exists());
  normalize_properties("a property was redefined");
  Dictionary::Entry entry = dictionary()->find_name(name);
  entry[Dictionary::details_word] = Details{.attributes = attributes}.to_smi();
  if (is_watched()) {
    replace_cell(entry, value);
    map()->invalidate_validity();
  } else {
    entry[Dictionary::value_word] = value;
  }
}

void JSObject::remove_named(Value name) {
  I6_ASSERT(find_named(name).exists());
  normalize_properties("a property was deleted");
  Dictionary::Entry entry = dictionary()->find_name(name);
  if (is_watched()) {
    retire_cell(entry);
    map()->invalidate_validity();
  }
  dictionary()->remove(entry);
  if (!dictionary()->is_sparse()) return;
  if (Dictionary* smaller = dictionary()->shrunk()) properties = reinterpret_cast<FixedArray*>(smaller);
}

void JSObject::clear_fields() {
  const Map* layout = map();
  for (uint32_t index = 0; index < layout->field_count; ++index) field_at(layout, index) = Value();
}

void JSObject::move_fields_to_dictionary(Map* target) {
  I6_ASSERT(has_fast_properties() && target->is(Map::IsDictionary));
  Dictionary* table = Dictionary::create(heap(), map()->field_count + 2U);
  table->extra = Value::smi(existing_identity_hash());
  for (uint32_t index = 0; index < map()->field_count; ++index) {
    table = table->add(map()->key_at(index), read_field(index),
                       Details{.attributes = map()->details_at(index).attributes});
  }
  clear_fields();
  properties = reinterpret_cast<FixedArray*>(table);
  set_map(target);
}

void JSObject::normalize_properties(const char* reason) {
  migrate_if_deprecated();
  if (!has_fast_properties()) return;
  if (heap().flags.log_maps) log_normalization(map(), reason);
  Map* target = map()->follow(Transition::Dictionary);
  if (heap().observer != nullptr) heap().observer->object_normalized(this, target, reason);
  move_fields_to_dictionary(target);
}

void JSObject::become_watched_slowly() {
  const MapLogPause pause(heap());
  if (is_fast(elements_kind())) change_elements_kind(ElementsKind::Dictionary);
  Map* target = map()->watched_copy();
  if (has_fast_properties()) move_fields_to_dictionary(target);
  set_map(target);
  dictionary()->for_each([&](Dictionary::Entry entry) {
    entry[Dictionary::value_word] = cell_for(heap(), entry[Dictionary::value_word]);
  });
}

Completion<void> JSObject::try_become_watched_slowly() {
  const MapLogPause pause(heap());
  if (!has_fast_properties()) TRY(require_room(heap(), size_t{dictionary()->size()} * sizeof(PropertyCell)));
  if (is_fast(elements_kind())) TRY(try_change_elements_kind(ElementsKind::Dictionary));
  become_watched_slowly();
  return {};
}

void JSObject::migrate_to(Map* target) {
  I6_ASSERT(!target->is(Map::IsDeprecated) && target->field_count == map()->field_count);
  // A deprecated map has left its tree, and keeps its slack. The cleared fields beyond the end become a gap.
  I6_ASSERT(target->instance_size() <= map()->instance_size());
  ValueList values(heap());
  for (uint32_t index = 0; index < map()->field_count; ++index) values.push_back(read_field(index));
  reserve_fields(target);
  clear_fields();
  set_map(target);
  target->flags |= Map::IsMigrationTarget;
  for (uint32_t index = 0; index < values.size(); ++index) initialize_field(index, values[index]);
}

void JSObject::follow_transition(Transition simple_transition) {
  migrate_if_deprecated();
  if (is_watched()) {
    map()->apply(simple_transition);
    map()->invalidate_validity();
  } else {
    set_map(map()->follow(simple_transition));
  }
}

Completion<void> JSObject::set_prototype(JSObject* new_prototype) {
  if (new_prototype != nullptr) TRY(new_prototype->try_become_watched());
  migrate_if_deprecated();
  if (!is_watched()) {
    set_map(map()->with_prototype(new_prototype));
    return {};
  }
  map()->prototype = new_prototype;
  map()->invalidate_validity();
  return {};
}

Completion<void> JSObject::try_restricting(Transition level) {
  I6_ASSERT(!map()->is(Map::HasLazyProperties));
  if (is_fast(elements_kind())) {
    const bool stays_packed = level == Transition::Freeze && type() == Type::Array &&
                              count_elements() == static_cast<JSArray*>(this)->fast_length();
    TRY(try_change_elements_kind(stays_packed ? ElementsKind::Frozen : ElementsKind::Dictionary));
  }
  if (!has_fast_properties()) restrict_entries(dictionary(), level);
  if (Dictionary* table = element_dictionary()) restrict_entries(table, level);
  follow_transition(level);
  return {};
}

}  // namespace i6::internal
