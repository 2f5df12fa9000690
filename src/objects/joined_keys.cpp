#include "objects/joined_keys.h"

namespace i6::internal::joined_keys {
namespace {

// Until there have been so many, the table's root counts them, and a program with few pays for no table.
constexpr uint32_t keys_before_table = 256;
constexpr size_t table_length = (size_t{1} << table_bits) * sizeof(Entry) / word_size;

}  // namespace

void remember_last_join(Heap& heap, String* key) {
  auto* left = root(heap, Root::LastJoinLeft).as<String>(heap);
  auto* right = root(heap, Root::LastJoinRight).as<String>(heap);
  if (heap.is_young(left) || heap.is_young(right)) return;
  if (const Value count = root(heap, Root::JoinedKeys); count.is_smi()) {
    if (count.to_count() < keys_before_table) {
      root(heap, Root::JoinedKeys) = Value::smi(count.to_count() + 1);
      return;
    }
    const FixedArray* table = if_affordable(heap, table_length * word_size, [&] {
      return FixedArray::try_create(heap, table_length, Generation::Old);
    });
    root(heap, Root::JoinedKeys) = table == nullptr ? Value() : Value(table);
    if (table == nullptr) return;
  }
  Entry& entry = entry_for(heap, left, right);
  entry.left = left;
  entry.right = right;
  entry.key = key;
  Value& filter = root(heap, Root::JoinedKeyFilter);
  filter = Value::from_bits(filter.bits() | filter_bit(left, right));
}

void clear(Heap& heap) {
  for (const Root which : {Root::JoinedKeys, Root::JoinedKeyFilter, Root::LastJoinLeft, Root::LastJoinRight,
                           Root::LastJoinResult})
    root(heap, which) = Value();
}

}  // namespace i6::internal::joined_keys
