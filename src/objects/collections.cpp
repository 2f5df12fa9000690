#include "objects/collections.h"

namespace i6::internal {
namespace {

uint32_t hash_bigint(const Heap& heap, const BigInt* bigint) {
  uint32_t hash = bigint->is_negative;
  for (uint32_t i = 0; i < bigint->length(); ++i)
    hash = hash_integer(heap, bigint->limbs()[i].get() + hash_integer(heap, hash));
  return hash;
}

bool are_equal(const BigInt* first, const BigInt* second) {
  return first->length() == second->length() && first->is_negative == second->is_negative &&
         std::memcmp(first->limbs(), second->limbs(), first->length() * sizeof(uint64_t)) == 0;
}

}  // namespace

CollectionKey CollectionKey::of_other_primitive(const Heap& heap, Value value) {
  if (const auto* boxed = value.try_as<HeapNumber>(heap)) {
    const double number = boxed->value;
    if (number == 0) return of(heap, Value::smi(0));
    return {value, hash_integer(heap, std::isnan(number) ? 0 : std::bit_cast<uint64_t>(number)), false,
            false};
  }
  if (const auto* bigint = value.try_as<BigInt>(heap))
    return {value, hash_bigint(heap, bigint), false, false};
  if (value.is<Symbol>(heap)) return {value, hash_of_name(heap, value), true, false};
  // An oddball, whose offset is the same in every heap.
  return {value, hash_integer(heap, value.bits()), true, false};
}

bool CollectionKey::has_same_contents(const Heap& heap, Value value, Value stored) {
  if (auto* string = value.try_as<String>(heap)) {
    auto* other = stored.try_as<String>(heap);
    return other != nullptr && hash_of_string(string) == hash_of_string(other) &&
           String::equals(string, other);
  }
  if (const auto* boxed = value.try_as<HeapNumber>(heap)) {
    if (!stored.is<HeapNumber>(heap)) return false;
    const double first = boxed->value;
    const double second = stored.as<HeapNumber>(heap)->value;
    return first == second || (std::isnan(first) && std::isnan(second));
  }
  return stored.is<BigInt>(heap) && are_equal(value.as<BigInt>(heap), stored.as<BigInt>(heap));
}

template <Type Which, uint32_t Payload>
bool JSCollection<Which, Payload>::remove(const Heap& heap, Value key) {
  Entry entry = find(heap, key);
  if (entry == nullptr) return false;
  table->remove(entry);
  shrink_if_sparse();
  return true;
}

template <Type Which, uint32_t Payload>
void JSCollection<Which, Payload>::clear() {
  if (table->used() == 0) return;
  // With nothing but holes behind them, iterators go back to the start.
  if (!table->extra->is_zero()) table->for_each([&](Entry entry) { table->remove(entry); });
  replace_table(Table::create(this->heap()));
}

template <Type Which, uint32_t Payload>
void JSCollection<Which, Payload>::shrink() {
  if (Table* smaller = table->shrunk()) replace_table(smaller);
}

template <Type Which, uint32_t Payload>
Completion<void> JSCollection<Which, Payload>::rebuild() {
  replace_table(TRY(table->try_rebuilt()));
  return {};
}

template <Type Which, uint32_t Payload>
Completion<void> JSCollection<Which, Payload>::copy_from(const JSCollection* other) {
  I6_ASSERT(table == nullptr || is_untouched());
  const auto* words = reinterpret_cast<const FixedArray*>(other->table.get());
  table = reinterpret_cast<Table*>(TRY(FixedArray::try_of(this->heap(), words->values())));
  table->extra.initialize(Value());
  return {};
}

template <Type Which, uint32_t Payload>
void JSCollection<Which, Payload>::replace_table(Table* replacement) {
  replacement->extra.initialize(Value());
  if (!table->extra->is_zero()) {
    // An iterator that sleeps through the next replacement too must be able to follow.
    replacement->extra.initialize(Table::iterated);
    table->extra = replacement;
  }
  table = replacement;
}

template <typename Collection>
CollectionCursor<Collection> CollectionCursor<Collection>::in_latest_table() const {
  CollectionCursor cursor = *this;
  while (cursor.table->extra->is_reference()) {
    uint32_t passed = 0;
    for (uint32_t i = 0; i < cursor.index; ++i) passed += cursor.table->entry_at(i)[0]->is_hole() ? 0 : 1;
    cursor = {cursor.table->extra->template as<Table>(table->heap()), passed};
  }
  return cursor;
}

template struct JSCollection<Type::Map, 1>;
template struct JSCollection<Type::Set, 0>;
template struct CollectionCursor<JSMap>;
template struct CollectionCursor<JSSet>;

}  // namespace i6::internal
