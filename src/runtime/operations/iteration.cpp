#include "runtime/operations/iteration.h"

#include "objects/collections.h"
#include "objects/long_work.h"
#include "runtime/calls/calls.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"
#include "runtime/properties/object_operations.h"
#include "runtime/realms/factory.h"
#include "runtime/scripts/scripts.h"

namespace i6::internal {

namespace {

// Appends up to a chunk of values to an array of Smis or of anything, which has room for them.
template <typename Collection>
void append_suited_values(JSArray* array, CollectionCursor<Collection>& cursor, uint32_t word) {
  const bool takes_any = !holds_smis(array->elements_kind());
  Value* const first = &array->elements->at_byte<Value>(FixedArray::offset_of(array->fast_length()));
  const uint32_t end = std::min<uint32_t>(cursor.table->used(), cursor.index + chunk_length);
  if (cursor.index == end) return;
  const Field<Value>* entry = cursor.table->entry_at(cursor.index);
  Value* next = first;
  uint32_t index = cursor.index;
  for (; index < end; ++index, entry += Collection::Table::entry_words) {
    if (entry[0]->is_hole()) continue;
    if (!takes_any && entry[word]->is_reference()) break;
    *next++ = entry[word];
  }
  cursor.index = index;
  record_writes(first, (next - first) * sizeof(Value));
  array->length_value.initialize(Value::smi(array->fast_length() + (next - first)));
}

template <typename Collection>
Completion<bool> append_column(Isolate& isolate, JSArray* array, CollectionCursor<Collection> cursor,
                               uint32_t word) {
  if (!is_fast(array->elements_kind())) return false;
  const uint32_t length = array->fast_length() + cursor.table->size();
  if (length > JSObject::max_fast_capacity) return false;
  if (cursor.table->size() == 0) return true;
  // Room is made once the first value has shown the kind, and the values that suit it go straight in.
  while (const Field<Value>* entry = cursor.next()) {
    const Value value = entry[word];
    const ElementsKind wanted = unite(array->elements_kind(), elements_kind_for(isolate, value));
    if (wanted != array->elements_kind()) TRY(array->try_change_elements_kind(wanted));
    TRY(array->reserve_elements(length));
    TRY(array->push(value));
    if (!holds_doubles(wanted)) append_suited_values(array, cursor, word);
    TRY(isolate.check_stack());
  }
  return true;
}

template <typename Iterator>
Completion<bool> append_from_table(Isolate& isolate, JSArray* array, Iterator* iterator,
                                   uint32_t value_word) {
  // A table that has been replaced no longer tells how much room the values need.
  if (iterator == nullptr || iterator->table == nullptr || iterator->table->extra->is_reference() ||
      iterator->iteration_kind() == IterationKind::Entries)
    return false;
  const uint32_t word = iterator->iteration_kind() == IterationKind::Keys ? 0 : value_word;
  if (!TRY(append_column(isolate, array, iterator->cursor(), word))) return false;
  iterator->table = nullptr;
  return true;
}

}  // namespace

Completion<bool> append_packed_elements(JSArray* array, const JSArray* source) {
  const ElementsKind kind = thawed(source->elements_kind());
  if (!is_fast(kind) || is_holey(kind) || !is_fast(array->elements_kind())) return false;
  const ElementsKind united = unite(kind, array->elements_kind());
  const uint32_t start = array->fast_length();
  const uint32_t end = start + source->fast_length();
  if (holds_doubles(kind) != holds_doubles(united) || end > JSObject::max_fast_capacity) return false;
  if (end == start) return true;
  TRY(check_stop(array->heap()));
  if (united != array->elements_kind()) TRY(array->try_change_elements_kind(united));
  // A literal with many spreads must not be copied for each, and one more element often follows.
  constexpr uint32_t small_room = 8;
  if (end > array->elements->length())
    TRY(array->reserve_elements(
        std::min(end + (start == 0 ? 1 : std::max(start / 2, std::min(end, small_room))),
                 JSObject::max_fast_capacity)));
  if (holds_doubles(kind)) {
    std::copy_n(source->double_elements()->bits(), end - start, array->double_elements()->bits() + start);
  } else {
    array->tagged_elements()->copy_from(start, source->tagged_elements()->values().first(end - start));
  }
  array->length_value.initialize(Value::smi(end));
  return true;
}

Completion<bool> append_plain_set(Isolate& isolate, JSArray* array, Value iterable) {
  const auto* set = iterable.try_as<JSSet>(isolate);
  Realm* realm = isolate.realm();
  if (set == nullptr || set->map() != realm->instance_map(Intrinsic::SetPrototype, instance_spec<JSSet>()) ||
      !realm->is_intact(Protector::SetIterator) || !realm->is_intact(Protector::SetIteratorNext))
    return false;
  return append_column(isolate, array, CollectionCursor<JSSet>{set->table, 0}, 0);
}

Completion<bool> append_collection(Isolate& isolate, JSArray* array, IteratorRecord record) {
  const Builtin next = builtin_of(isolate, record.next);
  if (next == Builtin::MapIteratorNext)
    return append_from_table(isolate, array, record.iterator.try_as<JSMapIterator>(isolate), 1);
  if (next != Builtin::SetIteratorNext) return false;
  return append_from_table(isolate, array, record.iterator.try_as<JSSetIterator>(isolate), 0);
}

JSArrayIterator* create_array_iterator(Isolate& isolate, JSObject* object, IterationKind kind) {
  auto* iterator = create_object<JSArrayIterator>(isolate, Intrinsic::ArrayIteratorPrototype);
  iterator->object = object;
  iterator->kind = Value::smi(static_cast<int>(kind));
  return iterator;
}

Completion<IteratorRecord> get_iterator_direct(Isolate& isolate, JSObject* iterator) {
  return IteratorRecord{iterator, TRY(get(isolate, iterator, names::next))};
}

Completion<IteratorRecord> get_iterator_from_method(Isolate& isolate, Value iterable, Value method) {
  auto* iterator = TRY(call(isolate, method, iterable)).try_as<JSObject>(isolate);
  if (iterator == nullptr)
    return throw_type_error(isolate, "Result of the Symbol.iterator method is not an object");
  return get_iterator_direct(isolate, iterator);
}

Completion<IteratorRecord> get_iterator(Isolate& isolate, Value iterable) {
  const Value method =
      iterable.is_nullish() ? Value::undefined() : TRY(get_value(isolate, iterable, symbols::iterator));
  if (!is_callable(isolate, method)) {
    const char* message = describe_culprit(isolate).has_value()
                              ? messages::not_iterable
                              : "{} is not iterable (cannot read property Symbol(Symbol.iterator))";
    return throw_type_error(isolate, message, describe_operand(isolate, iterable));
  }
  return get_iterator_from_method(isolate, iterable, method);
}

Completion<Value> try_step_builtin_iterator(Isolate& isolate, IteratorRecord record) {
  const Builtin next = builtin_of(isolate, record.next);
  return next == Builtin::None ? no_shortcut
                               : isolate.upper.step_builtin_iterator(isolate, next, record.iterator);
}

Completion<Value> iterator_step_value(Isolate& isolate, IteratorRecord record) {
  TRY(isolate.check_stack());
  if (const Value value = TRY(try_step_builtin_iterator(isolate, record)); value != no_shortcut) return value;
  const Value result = TRY(call(isolate, record.next, record.iterator));
  auto* object = result.try_as<JSObject>(isolate);
  if (object == nullptr) return throw_type_error(isolate, messages::iterator_result_not_an_object, result);
  return to_boolean(isolate, TRY(get(isolate, object, names::done))) ? Value::hole()
                                                                     : get(isolate, object, names::value);
}

Completion<void> iterator_close(Isolate& isolate, Value iterator) {
  const Value method = TRY(get_method(isolate, iterator, names::return_));
  if (method.is_undefined()) return {};
  const Value result = TRY(call(isolate, method, iterator));
  if (!result.is<JSObject>(isolate))
    return throw_type_error(isolate, messages::iterator_result_not_an_object, result);
  return {};
}

Thrown iterator_close_on_throw(Isolate& isolate, Value iterator) {
  const Value exception = TRY(isolate.catch_exception());
  if (iterator_close(isolate, iterator).threw()) TRY(isolate.catch_exception());
  return isolate.rethrow(exception);
}

PropertyCell* array_iterators_lack_return(Realm* realm) {
  Field<Value>& known = realm->slot(RealmSlot::ArrayIteratorValidity);
  if (I6_UNLIKELY(known->is_zero() || !known->as<PropertyCell>(realm->heap())->is_valid())) {
    JSObject* prototype = realm->intrinsic(Intrinsic::ArrayIteratorPrototype);
    known = prototype->own_validity();
    for (const JSObject* object = prototype; object != nullptr; object = object->prototype()) {
      if (is_exotic(object->type()) || object->find_named(names::return_).exists()) known = invalid_cell;
    }
  }
  return known->as<PropertyCell>(realm->heap());
}

bool is_plainly_iterable_array(Isolate& isolate, Value value) {
  const auto* array = value.try_as<JSArray>(isolate);
  if (array == nullptr) return false;
  Realm* realm = isolate.realm();
  const Map* map = array->map();
  const bool may_have_own = map->field_count != 0 || map->is(Map::IsDictionary);
  return realm->is_intrinsic(map->prototype.value(), Intrinsic::ArrayPrototype) &&
         !(may_have_own && array->find_named(symbols::iterator).exists()) &&
         realm->is_intact(Protector::ArrayIterator) && realm->is_intact(Protector::ArrayIteratorNext) &&
         array_iterators_lack_return(realm)->is_valid();
}

Completion<void> append_iterable(Isolate& isolate, Value iterable, ValueList& list) {
  const auto append = [&](Value value) -> Completion<void> {
    if (list.size() >= JSObject::max_fast_capacity)
      return throw_range_error(isolate, messages::invalid_array_length);
    TRY(reserve_more(list, 1));
    list.push_back(value);
    return {};
  };
  if (!is_plainly_iterable_array(isolate, iterable))
    return iterate(isolate, TRY(get_iterator(isolate, iterable)), append);
  auto* array = iterable.as<JSArray>(isolate);
  for (uint32_t index = 0; index < array->length(); ++index) {
    TRY(isolate.check_stack());
    TRY(append(TRY(get_index(isolate, array, index))));
  }
  return {};
}

}  // namespace i6::internal
