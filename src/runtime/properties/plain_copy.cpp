#include "runtime/properties/plain_copy.h"

#include <algorithm>

#include "objects/long_work.h"

namespace i6::internal {
namespace {

// Whether each property is data with all attributes, under a string. Setting a symbol would have to come
// last.
I6_INLINE bool is_plain_record(const JSObject* object) {
  Map* map = object->map();
  if (map->type != Type::Object || map->is(Map::IsDictionary)) return false;
  map->cached_enumerable_keys();
  return map->is(Map::ListsAllFields);
}

// Whether nothing that the object inherits has a say in setting this name.
bool is_free_to_set(const JSObject* object, Value name) {
  for (const JSObject* above = object->prototype(); above != nullptr; above = above->prototype()) {
    if (above->type() != Type::Object) return false;
    const Dictionary::Entry entry = above->dictionary()->find_name(name);
    if (entry != nullptr && !Details::from_smi(entry[Dictionary::details_word]).is_writable()) return false;
  }
  return true;
}

bool can_take_fields(const JSObject* target, const Map* source, CopyBy method) {
  const Map* map = target->map();
  if (map->type != Type::Object || map->is(Map::IsDictionary) || map->is(Map::IsNotExtensible)) return false;
  for (uint32_t index = 0; index < map->field_count; ++index) {
    if (map->details_at(index).attributes != Attributes::All) return false;
  }
  for (uint32_t index = 0; method == CopyBy::Setting && index < source->field_count; ++index) {
    if (!is_free_to_set(target, source->key_at(index))) return false;
  }
  return true;
}

// As when options replace defaults. Returns false, having done nothing, unless the target has a plain field
// for each of the source's.
bool overwrite_fields(JSObject* target, const JSObject* source) {
  constexpr uint32_t max_count = 16;
  const Map* from = source->map();
  const Map* to = target->map();
  if (from->field_count > std::min<uint32_t>(max_count, to->field_count) || to->type != Type::Object)
    return false;
  uint32_t places[max_count];
  for (uint32_t index = 0; index < from->field_count; ++index) {
    places[index] = to->find_field(from->key_at(index));
    if (places[index] == Map::not_found || to->details_at(places[index]).attributes != Attributes::All)
      return false;
  }
  for (uint32_t index = 0; index < from->field_count; ++index) {
    const Value value = source->read_field(index);
    target->write(target->slot_of_field(places[index]), value);
  }
  return true;
}

// For a target without fields, which is to get the source's own map.
void clone_fields(JSObject* target, const JSObject* source) {
  Map* map = source->map();
  Heap& heap = map->heap();
  I6_ASSERT(target->map()->field_count == 0 && map->field_count > map->in_object_capacity);
  FixedArray* outside = FixedArray::of(heap, source->properties->values());
  outside->set(0, Value::smi(target->existing_identity_hash()));
  target->properties = outside;
  target->set_map(map);
  for (uint32_t index = 0; index < map->in_object_capacity; ++index)
    target->field_at(map, index) = source->field_at(map, index);
  // A box has one owner.
  for (uint32_t index = 0; index < map->field_count; ++index) {
    Field<Value>& field = target->field_at(map, index);
    if (I6_LIKELY(!field->is<MutableBox>(heap))) continue;
    field = Value::smi(0);
    JSObject::store_in_field(field, map->details_at(index).representation, source->read_field(index));
  }
}

// Ignores the source's elements.
I6_INLINE bool copy_fields(JSObject* target, const JSObject* source, CopyBy method,
                           std::span<const Value> excluded) {
  target->migrate_if_deprecated();
  const Map* map = source->map();
  const Map* before = target->map();
  const Value guard = method == CopyBy::Setting ? Value(before->prototype_validity()) : Value();
  Map* united = excluded.empty() ? before->find_union(map, guard) : nullptr;
  if (united == map && map->field_count > map->in_object_capacity) {
    clone_fields(target, source);
    return true;
  }
  if (united != nullptr && target->append_fields_of(source, united)) return true;

  if (!is_plain_record(source)) return false;
  if (excluded.empty() && overwrite_fields(target, source)) return true;
  if (!can_take_fields(target, map, method)) return false;
  for (uint32_t index = 0; index < map->field_count; ++index) {
    const Value name = map->key_at(index);
    if (std::ranges::find(excluded, name) == excluded.end())
      put_field(target, name, source->read_field(index));
  }
  if (target->has_fast_properties() && target->map()->field_count == before->field_count + map->field_count)
    before->remember_union(map, guard, target->map());
  return true;
}

// Whether each entry is data with all attributes, and its key satisfies `may_copy`.
template <typename Predicate>
Completion<bool> has_only_plain_entries(const Dictionary* table, Predicate may_copy) {
  const auto is_obstacle = [&](size_t index) {
    const Dictionary::Entry entry = table->entry_at(static_cast<uint32_t>(index));
    if (entry[0]->is_hole()) return false;
    return Details::from_smi(entry[Dictionary::details_word]).attributes != Attributes::All ||
           !may_copy(entry[0]);
  };
  return TRY(find_in_chunks(table->heap(), 0, table->used(), is_obstacle)) == table->used();
}

Completion<Dictionary*> copy_of(const Dictionary* table) {
  const auto* words = reinterpret_cast<const FixedArray*>(table);
  return reinterpret_cast<Dictionary*>(TRY(FixedArray::try_of(table->heap(), words->values())));
}

// Gives a target without named properties a copy of the source's whole table. The copy of a small dictionary
// is better off with fields.
Completion<bool> copy_dictionary(JSObject* target, const JSObject* source, CopyBy method) {
  constexpr uint32_t min_size = 128;
  const Dictionary* table = source->dictionary();
  if (table->size() < min_size || !target->has_fast_properties() || target->map()->field_count != 0)
    return false;
  const auto may_copy = [&](Value name) {
    return !is_hidden_symbol(target->heap(), name) &&
           (method == CopyBy::Defining || is_free_to_set(target, name));
  };
  if (!TRY(has_only_plain_entries(table, may_copy))) return false;
  Dictionary* copy = TRY(copy_of(table));
  target->normalize_properties("a large dictionary was copied");
  copy->extra = target->dictionary()->extra;
  target->properties = reinterpret_cast<FixedArray*>(copy);
  return true;
}

Completion<bool> can_take_elements(const JSObject* target, const JSObject* source, CopyBy method) {
  if (target->elements_kind() != ElementsKind::Holey) return false;
  if (method == CopyBy::Setting && !target->map()->prototypes_have_no_elements()) return false;
  if (is_fast_or_frozen(source->elements_kind())) return true;
  // Those of a watched object are a dictionary without being sparse.
  if (target->elements->length() != 0 || source->is_watched()) return false;
  return has_only_plain_entries(source->element_dictionary(), [](Value /*index*/) { return true; });
}

Completion<void> copy_elements(JSObject* target, const JSObject* source) {
  Heap& heap = target->heap();
  if (const Dictionary* table = source->element_dictionary()) {
    Dictionary* copy = TRY(copy_of(table));
    target->change_elements_kind(ElementsKind::Dictionary);
    target->elements = copy;
    return {};
  }
  uint32_t count = source->fast_extent();
  // Without the room that it has to spare, or the holes that deleting has left.
  while (count > 0 && source->fast_element(count - 1).is_hole()) --count;
  if (target->elements->length() == 0 && !holds_doubles(source->elements_kind())) {
    target->elements = TRY(FixedArray::try_of(heap, source->tagged_elements()->values().first(count)));
    return {};
  }
  TRY(target->reserve_elements(count));
  return in_chunks(heap, count, [&](size_t begin, size_t end) {
    for (auto index = static_cast<uint32_t>(begin); index < end; ++index) {
      if (const Value value = source->fast_element(index); !value.is_hole())
        target->tagged_elements()->set(index, value);
    }
  });
}

Completion<bool> copy_named_properties(JSObject* target, const JSObject* source, CopyBy method) {
  if (source->type() == Type::Array) return source->has_fast_properties() && source->map()->field_count == 0;
  if (source->is_plain_dictionary()) return copy_dictionary(target, source, method);
  return copy_fields(target, source, method, {});
}

}  // namespace

bool copy_plain_fields(JSObject* target, const JSObject* source, CopyBy method,
                       std::span<const Value> excluded) {
  return source != target && source->elements->length() == 0 && copy_fields(target, source, method, excluded);
}

Completion<bool> copy_plain_properties(JSObject* target, const JSObject* source, CopyBy method) {
  const NoScriptScope no_script(target->heap());
  if (source == target || target->type() != Type::Object || !target->is_extensible()) return false;
  if (source->type() != Type::Object && source->type() != Type::Array) return false;
  const bool has_elements = source->elements->length() != 0;
  if (has_elements && !TRY(can_take_elements(target, source, method))) return false;
  if (!TRY(copy_named_properties(target, source, method))) return false;
  if (has_elements) TRY(copy_elements(target, source));
  return true;
}

}  // namespace i6::internal
