#include "objects/joined_keys.h"

namespace i6::internal {
namespace {

struct Entry {
  Field<String> left;
  Field<String> right;
  Field<String> key;
};

constexpr uint32_t table_bits = 12;
constexpr size_t table_length = (size_t{1} << table_bits) * sizeof(Entry) / word_size;
constexpr uint32_t max_key_length = 128;

// An entry whose parts have moved is merely lost.
Entry& entry_for(const FixedArray* table, const String* left, const String* right) {
  constexpr uint32_t multiplier = 0x9e3779b1;
  const uint32_t index = (((left->offset() * 31) + right->offset()) * multiplier) >> (32 - table_bits);
  return table->at_byte<Entry>(FixedArray::header_size + (index * sizeof(Entry)));
}

// Null if there is no memory for it.
const FixedArray* ensure_table(Heap& heap) {
  if (const Value table = root(heap, Root::JoinedKeys); !table.is_zero()) return table.as<FixedArray>(heap);
  const FixedArray* table = if_affordable(heap, table_length * word_size, [&] {
    return FixedArray::try_create(heap, table_length, Generation::Old);
  });
  if (table != nullptr) root(heap, Root::JoinedKeys) = table;
  return table;
}

I6_NOINLINE Completion<String*> join_and_remember(Heap& heap, String* left, String* right) {
  String* joined = TRY(String::concat(heap, left, right));
  if (heap.is_young(left) || heap.is_young(right) || joined->length() > max_key_length) return joined;
  TRY(joined->flatten());
  String* key = joined->intern();
  if (const FixedArray* table = ensure_table(heap)) {
    Entry& entry = entry_for(table, left, right);
    entry.left = left;
    entry.right = right;
    entry.key = key;
  }
  return key;
}

}  // namespace

Completion<String*> join_key(Heap& heap, String* left, String* right) {
  if (const Value table = root(heap, Root::JoinedKeys); !table.is_zero()) {
    const Entry& entry = entry_for(table.as<FixedArray>(heap), left, right);
    if (entry.left.value() == Value(left) && entry.right.value() == Value(right)) return entry.key.get();
  }
  return join_and_remember(heap, left, right);
}

}  // namespace i6::internal
