// Indexed properties: how an object's elements grow and change kind.
#include <algorithm>
#include <vector>

#include "objects/js_object.h"
#include "objects/long_work.h"
#include "objects/observer.h"
#include "objects/without_throwing.h"

namespace i6::internal {
namespace {

// A store this far past the end makes the elements a dictionary.
constexpr uint32_t max_gap = 1024;
// Setting a length beyond this does too.
constexpr uint32_t max_preallocated_length = 32U << 20;
// A dictionary entry is about this many times as large as a fast element.
constexpr uint32_t dictionary_overhead = 8;

I6_INLINE void fill_with_holes(Sized* elements, ElementsKind kind, uint32_t begin, uint32_t end) {
  I6_ASSERT(is_fast(kind) && begin <= end && end <= elements->length());
  if (holds_doubles(kind)) {
    for (uint32_t index = begin; index < end; ++index) static_cast<DoubleArray*>(elements)->set_hole(index);
  } else {
    std::fill_n(&elements->at_byte<Value>(FixedArray::offset_of(begin)), end - begin, Value::hole());
  }
}

I6_INLINE Completion<Sized*> allocate_elements(Heap& heap, ElementsKind kind, size_t capacity) {
  if (capacity == 0) return empty_array.as<Sized>(heap);
  if (capacity > JSObject::max_fast_capacity) capacity = SIZE_MAX / 16;
  if (holds_doubles(kind)) return DoubleArray::try_create(heap, capacity);
  return FixedArray::try_create(heap, capacity);
}

bool has_fast_element(const JSObject* object, uint32_t index) {
  return holds_doubles(object->elements_kind()) ? !object->double_elements()->is_hole(index)
                                                : !object->tagged_elements()->get(index).is_hole();
}

uint32_t count_fast_elements(const JSObject* object) {
  const uint32_t extent = object->fast_extent();
  if (!is_holey(object->elements_kind())) return extent;
  uint32_t count = 0;
  for (uint32_t index = 0; index < extent; ++index) count += has_fast_element(object, index) ? 1 : 0;
  return count;
}

Completion<void> resize_elements(JSObject* object, uint32_t capacity) {
  I6_ASSERT(is_fast(object->elements_kind()));
  const ElementsKind kind = object->elements_kind();
  Sized* resized = TRY(allocate_elements(object->heap(), kind, capacity));
  const uint32_t kept = std::min(capacity, object->elements->length());
  // The copy is young, so it needs no barrier.
  TRY(move_in_chunks(object->heap(), resized + 1, object->elements.get() + 1,
                     size_t{kept} * element_size(kind)));
  TRY(in_chunks(object->heap(), capacity - kept,
                [&](size_t begin, size_t end) { fill_with_holes(resized, kind, kept + begin, kept + end); }));
  object->elements = resized;
  return {};
}

void shrink_elements(JSObject* object, uint32_t capacity) {
  const size_t bytes = size_t{capacity} * element_size(object->elements_kind());
  if_affordable(object->heap(), bytes, [&] { return resize_elements(object, capacity); });
}

// The next three leave the object as it is, and so can stop anywhere.
Completion<Sized*> copy_to_dictionary(const JSObject* object) {
  Heap& heap = object->heap();
  const uint32_t count = count_fast_elements(object);
  if (count == 0) return empty_array.as<Sized>(heap);
  Dictionary* table = TRY(Dictionary::try_create(heap, count + 1));
  TRY(in_chunks(heap, object->fast_extent(), [&](size_t begin, size_t end) {
    for (auto index = static_cast<uint32_t>(begin); index < end; ++index) {
      if (has_fast_element(object, index))
        table = table->add(Value::smi(index), object->fast_element(index),
                           Details{.attributes = Attributes::All});
    }
  }));
  return table;
}

Completion<Sized*> copy_unboxed(const JSObject* object) {
  Heap& heap = object->heap();
  const uint32_t capacity = object->elements->length();
  DoubleArray* doubles = TRY(DoubleArray::try_create(heap, capacity));
  TRY(in_chunks(heap, capacity, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index)
      doubles->set_value(index, object->tagged_elements()->get(index));
  }));
  return doubles;
}

Completion<Sized*> copy_boxed(const JSObject* object) {
  Heap& heap = object->heap();
  const uint32_t capacity = object->elements->length();
  FixedArray* boxed = TRY(FixedArray::try_create(heap, capacity));
  TRY(in_chunks(heap, capacity, [&](size_t begin, size_t end) {
    for (auto index = static_cast<uint32_t>(begin); index < end; ++index)
      boxed->set(index, object->fast_element(index));
  }));
  return boxed;
}

uint32_t index_of(const Heap& heap, Dictionary::Entry entry) {
  return static_cast<uint32_t>(number_value(heap, entry[0]));
}

// An array that is filled from the end starts out sparse, and should not stay so.
void leave_dictionary_mode_if_dense(JSObject* object) {
  Heap& heap = object->heap();
  const Map* map = object->map();
  if (map->transition != Transition::Elements) return;
  const Dictionary* table = object->element_dictionary();
  uint32_t extent = map->type == Type::Array ? static_cast<JSArray*>(object)->length() : 0;
  bool is_plain = true;
  ElementsKind kind = map->type == Type::Array ? ElementsKind::HoleySmi : ElementsKind::Holey;
  table->for_each([&](Dictionary::Entry entry) {
    extent = std::max(extent, index_of(heap, entry) + 1);
    kind = unite(kind, elements_kind_for(heap, entry[Dictionary::value_word]));
    is_plain = is_plain && Details::from_smi(entry[Dictionary::details_word]).attributes == Attributes::All;
  });
  if (!is_plain || extent > JSObject::max_fast_capacity || extent / dictionary_overhead > table->size())
    return;
  Map* target = map->parent;
  while (target->elements_kind > kind && target->transition == Transition::Elements) target = target->parent;
  target = target->with_elements_kind(to_holey(target->elements_kind));
  const size_t bytes = size_t{extent} * element_size(target->elements_kind);
  Sized* dense =
      if_affordable(heap, bytes, [&] { return create_elements(heap, target->elements_kind, extent); });
  if (dense == nullptr) return;
  table->for_each([&](Dictionary::Entry entry) {
    if (holds_doubles(target->elements_kind)) {
      static_cast<DoubleArray*>(dense)->set(index_of(heap, entry),
                                            number_value(heap, entry[Dictionary::value_word]));
    } else {
      static_cast<FixedArray*>(dense)->set(index_of(heap, entry), entry[Dictionary::value_word]);
    }
  });
  object->elements = dense;
  object->set_map(target);
}

// Returns the length that it could shorten to.
uint32_t truncate_dictionary(JSArray* array, uint32_t length) {
  Dictionary* table = array->element_dictionary();
  if (table == nullptr) return length;
  const auto is_permanent = [](Dictionary::Entry entry) {
    return !Details::from_smi(entry[Dictionary::details_word]).is_configurable();
  };
  if (array->length() - length < table->size()) {
    for (uint32_t end = array->length(); end > length; --end) {
      Dictionary::Entry entry = table->find_index(end - 1);
      if (entry == nullptr) continue;
      if (is_permanent(entry)) return end;
      table->remove(entry);
    }
    return length;
  }
  table->for_each([&](Dictionary::Entry entry) {
    if (is_permanent(entry)) length = std::max(length, index_of(array->heap(), entry) + 1);
  });
  table->for_each([&](Dictionary::Entry entry) {
    if (index_of(array->heap(), entry) >= length) table->remove(entry);
  });
  return length;
}

}  // namespace

Completion<Sized*> create_elements(Heap& heap, ElementsKind kind, size_t capacity) {
  Sized* elements = TRY(allocate_elements(heap, kind, capacity));
  fill_with_holes(elements, kind, 0, elements->length());
  return elements;
}

Completion<void> JSObject::reserve_elements(uint32_t capacity) {
  return capacity > elements->length() ? resize_elements(this, capacity) : Completion<void>();
}

bool JSObject::would_be_sparse(uint32_t index) const {
  const uint32_t capacity = elements->length();
  if (index <= capacity) return false;
  if (index - capacity >= max_gap) return true;
  return index > 8 * max_gap && count_fast_elements(this) < index / (dictionary_overhead * 4);
}

Completion<void> JSObject::make_room_for(uint32_t index) {
  I6_ASSERT(is_fast(elements_kind()) && index >= elements->length());
  constexpr uint32_t first_capacity = 4;
  if (elements->length() == 0 && index < first_capacity && !holds_doubles(elements_kind())) {
    FixedArray* room = FixedArray::create(heap(), first_capacity);
    for (uint32_t at = 0; at < first_capacity; ++at) room->at(at).initialize(Value::hole());
    elements = room;
    return {};
  }
  const uint32_t roomy = index < first_capacity ? first_capacity : index + (index / 2) + 16;
  return resize_elements(this, std::max(index + 1, std::min(roomy, max_fast_capacity)));
}

StoredProperty JSObject::find_element(uint32_t index) const {
  if (is_fast(elements_kind())) return {fast_element(index), Attributes::All};
  if (elements_kind() == ElementsKind::Frozen) return {fast_element(index), Attributes::Enumerable};
  const Dictionary* table = element_dictionary();
  Dictionary::Entry entry = table == nullptr ? nullptr : table->find_index(index);
  if (entry == nullptr) return {};
  return {entry[Dictionary::value_word], Details::from_smi(entry[Dictionary::details_word]).attributes};
}

Completion<void> JSObject::try_change_elements_kind(ElementsKind kind) {
  const ElementsKind from = elements_kind();
  if (kind == from || from == ElementsKind::Frozen) return {};
  migrate_if_deprecated();
  I6_ASSERT(is_fast(from) && kind > from && !is_typed(kind));
  if (heap().observer != nullptr) heap().observer->elements_changed(this, kind);
  Map* target = map()->with_elements_kind(kind);
  if (kind == ElementsKind::Dictionary) {
    elements = TRY(copy_to_dictionary(this));
  } else if (elements->length() != 0 && holds_doubles(kind) != holds_doubles(from)) {
    elements = TRY(holds_doubles(kind) ? copy_unboxed(this) : copy_boxed(this));
  }
  set_map(target);
  return {};
}

void JSObject::change_elements_kind(ElementsKind kind) {
  I6_ASSERT(kind == to_holey(elements_kind()) || !has_any_element());
  I6_CHECK(!try_change_elements_kind(kind).threw());
}

Completion<void> JSObject::put_in_dictionary(uint32_t index, Value value, Attributes attributes) {
  I6_ASSERT(elements_kind() == ElementsKind::Dictionary);
  Dictionary* table = element_dictionary();
  if (is_watched() && !has_any_element()) map()->invalidate_validity();
  if (table == nullptr) table = Dictionary::create(heap());
  if (Dictionary::Entry entry = table->find_index(index)) {
    entry[Dictionary::value_word] = value;
    entry[Dictionary::details_word] = Details{.attributes = attributes}.to_smi();
  } else {
    elements = TRY(table->try_add(make_integer(heap(), index), value, Details{.attributes = attributes}));
  }
  return {};
}

Completion<void> JSObject::put_element(uint32_t index, Value value, Attributes attributes) {
  I6_ASSERT(index <= PropertyKey::max_index && !is_typed(elements_kind()));
  if (elements_kind() == ElementsKind::Frozen) return {};  // It can only be defined anew with the same value.
  auto* array = type() == Type::Array ? static_cast<JSArray*>(this) : nullptr;
  if (is_fast(elements_kind()) && (attributes != Attributes::All || would_be_sparse(index))) {
    TRY(try_change_elements_kind(ElementsKind::Dictionary));
  }
  if (!is_fast(elements_kind())) {
    TRY(put_in_dictionary(index, value, attributes));
    if (array != nullptr && index >= array->length())
      array->length_value = make_integer(heap(), int64_t{index} + 1);
    migrate_if_deprecated();
    if (element_dictionary()->is_full()) leave_dictionary_mode_if_dense(this);
    return {};
  }
  ElementsKind kind = unite(elements_kind(), elements_kind_for(heap(), value));
  if (array != nullptr && index > array->fast_length()) kind = to_holey(kind);
  if (kind != elements_kind()) TRY(try_change_elements_kind(kind));
  if (index >= elements->length()) TRY(make_room_for(index));
  if (!holds_doubles(kind)) {
    tagged_elements()->set(index, value);
  } else {
    double_elements()->set_value(index, value);
  }
  if (array != nullptr && index >= array->fast_length()) array->length_value = Value::smi(index + 1);
  return {};
}

void JSObject::remove_element(uint32_t index) {
  I6_ASSERT(elements_kind() != ElementsKind::Frozen || index >= fast_extent());
  if (is_fast(elements_kind())) {
    if (index >= fast_extent()) return;
    change_elements_kind(to_holey(elements_kind()));
    fill_with_holes(elements, elements_kind(), index, index + 1);
    return;
  }
  Dictionary* table = element_dictionary();
  Dictionary::Entry entry = table == nullptr ? nullptr : table->find_index(index);
  if (entry == nullptr) return;
  table->remove(entry);
  if (table->is_sparse()) {
    if (Dictionary* smaller = table->shrunk()) elements = smaller;
  }
  if (is_watched() && !has_any_element()) map()->invalidate_validity();
}

uint32_t JSObject::count_elements() const {
  if (elements->length() == 0) return 0;
  return is_fast_or_frozen(elements_kind()) ? count_fast_elements(this) : element_dictionary()->size();
}

Completion<void> JSObject::collect_indexes(ValueList& indexes, Attributes required) const {
  if (elements->length() == 0) return {};
  // With a few to spare, so that the names that follow do not double the list.
  constexpr size_t spare = 8;
  TRY(reserve_more(indexes, count_elements() + spare));
  if (is_fast_or_frozen(elements_kind())) {
    return in_chunks(heap(), fast_extent(), [&](size_t begin, size_t end) {
      for (auto index = static_cast<uint32_t>(begin); index < end; ++index) {
        if (has_fast_element(this, index)) indexes.push_back(Value::smi(index));
      }
    });
  }
  const size_t first = indexes.size();
  element_dictionary()->for_each([&](Dictionary::Entry entry) {
    if (without(required, Details::from_smi(entry[Dictionary::details_word]).attributes) == Attributes::None)
      indexes.push_back(entry[0]);
  });
  // Sorted runs are merged in pairs, since one sort of them all could not stop.
  const auto is_less = [&](Value left, Value right) {
    return number_value(heap(), left) < number_value(heap(), right);
  };
  Value* numbers = indexes.begin() + first;
  const size_t count = indexes.size() - first;
  TRY(in_chunks(heap(), count,
                [&](size_t begin, size_t end) { std::sort(numbers + begin, numbers + end, is_less); }));
  if (count <= chunk_length) return {};
  ScratchArray<Value> room(heap());
  Value* merged = TRY(room.allocate(count));
  for (size_t run = chunk_length; run < count; run *= 2) {
    for (size_t begin = 0; begin + run < count; begin += 2 * run) {
      TRY(check_stop(heap()));
      Value* middle = numbers + begin + run;
      Value* merged_end = std::merge(numbers + begin, middle, middle,
                                     numbers + std::min(count, begin + (2 * run)), merged, is_less);
      std::copy(merged, merged_end, numbers + begin);
    }
  }
  return {};
}

Completion<bool> JSArray::set_length(uint32_t new_length) {
  if (is_fast(elements_kind()) && new_length > std::max(max_preallocated_length, elements->length())) {
    TRY(try_change_elements_kind(ElementsKind::Dictionary));
  }
  if (!is_fast(elements_kind())) {
    const uint32_t reached = new_length < length() ? truncate_dictionary(this, new_length) : new_length;
    if (is_watched()) map()->invalidate_validity();
    length_value = make_integer(heap(), reached);
    return reached == new_length;
  }
  const uint32_t capacity = elements->length();
  if (new_length > fast_length()) {
    change_elements_kind(to_holey(elements_kind()));
    // Growing by steps must not copy each time.
    if (new_length > capacity)
      TRY(resize_elements(this,
                          std::max(new_length, std::min(capacity + (capacity / 2), max_fast_capacity))));
  } else {
    fill_with_holes(elements, elements_kind(), new_length, fast_length());
    if (capacity > max_gap && new_length < capacity / 4) shrink_elements(this, new_length * 2);
  }
  length_value = Value::smi(new_length);
  return true;
}

}  // namespace i6::internal
