// A cache for property keys that are joined from two lasting strings, as in `visitor['visit' + node.type]`.
//
// Such a key would be allocated, hashed and looked up among the interned strings at each use. Instead, each
// short join leaves a note of its parts. If its result is interned before the next join, the parts and the
// interned string enter a table, and joining the same parts gives that string from then on.
//
// A filter of a few bits keeps other joins from looking at the table. Each major collection starts by
// dropping both, and the note.
#pragma once

#include "objects/string.h"

namespace i6::internal::joined_keys {

struct Entry {
  Field<String> left;
  Field<String> right;
  Field<String> key;
};

inline constexpr uint32_t table_bits = 12;
inline constexpr uint32_t multiplier = 0x9e3779b1;

// One bit of a Smi. It stands for the part that is most likely a literal.
I6_INLINE uint32_t filter_bit(const String* left, const String* right) {
  const uint32_t offset = (left->is_interned() ? left : right)->offset();
  return Value::smi(1).bits() << ((offset * multiplier) >> 28);
}

// The table must exist. An entry whose parts have moved is merely lost.
I6_INLINE Entry& entry_for(Heap& heap, const String* left, const String* right) {
  const uint32_t index = (((left->offset() * 31) + right->offset()) * multiplier) >> (32 - table_bits);
  const auto* table = root(heap, Root::JoinedKeys).as<FixedArray>(heap);
  return table->at_byte<Entry>(FixedArray::header_size + (index * sizeof(Entry)));
}

// The interned string that the two make, or null.
I6_INLINE String* find(Heap& heap, const String* left, const String* right) {
  if (I6_LIKELY((root(heap, Root::JoinedKeyFilter).bits() & filter_bit(left, right)) == 0)) return nullptr;
  const Entry& entry = entry_for(heap, left, right);
  return entry.left.value() == Value(left) && entry.right.value() == Value(right) ? entry.key.get() : nullptr;
}

I6_INLINE void note_join(Heap& heap, const String* left, const String* right, const String* result) {
  root(heap, Root::LastJoinLeft) = left;
  root(heap, Root::LastJoinRight) = right;
  root(heap, Root::LastJoinResult) = result;
}

// `key` is the interned form of the last join's result.
void remember_last_join(Heap& heap, String* key);
// Allocates nothing.
void clear(Heap& heap);

}  // namespace i6::internal::joined_keys
