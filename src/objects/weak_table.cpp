#include "objects/weak_table.h"

namespace i6::internal {
namespace {

constexpr uint32_t min_capacity = 4;

// Of an object or a symbol. Zero for an object that has none yet.
uint32_t existing_hash(const Heap& heap, Value key) {
  return key.is<JSObject>(heap) ? key.as<JSObject>(heap)->existing_identity_hash() : hash_of_name(heap, key);
}

// The key must be absent, and the table must have room.
void add(EphemeronTable* table, uint32_t hash, Value key, Value value) {
  I6_ASSERT(table->used < table->capacity() && hash != 0);
  const uint32_t mask = table->capacity() - 1;
  uint32_t index = hash & mask;
  while (table->key_at(index)->is_live_weak()) index = (index + 1) & mask;
  if (table->key_at(index)->is_zero()) ++table->used;
  table->key_at(index) = key.weak();
  table->value_at(index) = value;
}

}  // namespace

Field<Value>* WeakTable::find(Value key) const {
  const EphemeronTable* table = table_;
  if (table == nullptr || !can_be_held_weakly(table->heap(), key)) return nullptr;
  const uint32_t mask = table->capacity() - 1;
  for (uint32_t index = existing_hash(table->heap(), key) & mask;; index = (index + 1) & mask) {
    Field<Value>& stored = table->key_at(index);
    if (stored.get() == key.weak()) return &stored;
    if (stored->is_zero()) return nullptr;
  }
}

Value WeakTable::get(Value key) const {
  const Field<Value>* entry = find(key);
  return entry == nullptr ? Value::hole() : entry[1].get();
}

Completion<void> WeakTable::set(Value key, Value value) {
  I6_ASSERT(can_be_held_weakly(heap_of(this), key));
  if (Field<Value>* entry = find(key); entry != nullptr) {
    entry[1] = value;
    return {};
  }
  const Heap& heap = heap_of(this);
  const uint32_t hash =
      key.is<JSObject>(heap) ? key.as<JSObject>(heap)->identity_hash() : hash_of_name(heap, key);
  if (table_ == nullptr || table_->used >= table_->capacity() / 4 * 3) TRY(rebuild());
  add(table_, hash, key, value);
  return {};
}

bool WeakTable::remove(Value key) {
  Field<Value>* entry = find(key);
  if (entry == nullptr) return false;
  entry[0].initialize(Value::cleared());
  entry[1].initialize(Value());
  return true;
}

Completion<void> WeakTable::rebuild() {
  Heap& heap = heap_of(this);
  const EphemeronTable* old = table_;
  const uint32_t old_capacity = old == nullptr ? 0 : old->capacity();
  uint32_t size = 0;
  for (uint32_t index = 0; index < old_capacity; ++index) size += old->key_at(index)->is_live_weak() ? 1 : 0;

  const size_t capacity = size * 2 < min_capacity ? min_capacity : std::bit_ceil(size * 2);
  EphemeronTable* table = TRY(EphemeronTable::try_create(heap, capacity * 2));
  for (uint32_t index = 0; index < old_capacity; ++index) {
    const Value key = old->key_at(index);
    if (key.is_live_weak()) add(table, existing_hash(heap, key.strong()), key, old->value_at(index));
  }
  table_ = table;
  return {};
}

}  // namespace i6::internal
