// Where the values of data properties are, by map and name, for loads that have seen too many maps to list.
//
// Unlike the table of access cases (megamorphic_cache.h), an entry holds all that a load needs, and a load
// through it runs no script. So optimized code probes it in line, and keeps its registers and all that it
// knows. It lies outside the heap and is no root: it names only old cells, and a major collection empties it.
#pragma once

#include "ic/access_case.h"

namespace i6::internal::data_cache {

enum class Kind : uint8_t {
  InObject,  // At the byte offset `place`, and ready for use.
  Field,     // The same, but `guard` has the bits below that say how it differs.
  Cell,      // In the PropertyCell `place`, or undefined if that is zero, while the cell `guard` is valid.
  CellBehindDictionary,  // The same, unless the receiver's dictionary has the name.
};

inline constexpr Value is_outside = Value::smi(1);  // In the `properties` array.
inline constexpr Value may_be_boxed = Value::smi(2);

struct Entry {
  Value map;     // The receiver's own, even for a string.
  uint32_t tag;  // The bits of the name, exclusive-or the Kind.
  uint32_t place;
  Value guard;
};

inline constexpr int32_t table_offset = cage::caches_offset + (cage::megabyte / 2);
inline constexpr uint32_t table_size = 1U << 17;
inline constexpr uint32_t position_mask = table_size - sizeof(Entry);
inline constexpr uint32_t multiplier = 0x9e3779b1;
inline constexpr uint32_t shift = 15;

static_assert(static_cast<uint32_t>(Kind::CellBehindDictionary) <= Value::tag_mask,
              "A kind goes in a name's tag bits");
static_assert(std::has_single_bit(sizeof(Entry)) &&
              table_offset + static_cast<int32_t>(table_size) <= cage::cards_offset);

// The offsets of maps are well spread as they are, so only names are hashed, which a compiler can do in
// advance.
constexpr uint32_t hash(Value name) { return (name.bits() * multiplier) >> shift; }

// A newcomer goes here, and moves what it finds to the other entry of the pair.
constexpr uint32_t position_of(Value map, Value name) { return (map.bits() + hash(name)) & position_mask; }

inline Entry& entry_at(const Heap& heap, uint32_t position) {
  I6_ASSERT((position & ~position_mask) == 0);
  return *heap.at<Entry>(table_offset + static_cast<int32_t>(position));
}

inline Value map_of(const Heap& heap, Value receiver) {
  return receiver.is_smi() ? HeapNumber::own_map : receiver.as<Cell>(heap)->map_word;
}

// Records the plan for a named load from this receiver, if it is one that an entry can express.
void remember(Isolate& isolate, Value receiver, const AccessPlan& plan);

// The value of a named data property, or undefined. Where getting it would throw, run script or change a map,
// this returns the hole instead.
Value load(Isolate& isolate, Value receiver, Value key);

// The same for a name, with a look at the table first. It suits a name that is mostly inherited or absent.
I6_INLINE Value load_quickly(Isolate& isolate, Value receiver, Value name) {
  I6_ASSERT(is_unique_name(isolate, name));
  const Value map = map_of(isolate, receiver);
  const Entry& entry = entry_at(isolate, position_of(map, name));
  const bool applies = entry.map == map && entry.tag == (name.bits() ^ static_cast<uint32_t>(Kind::Cell)) &&
                       entry.guard.as<PropertyCell>(isolate)->is_valid();
  if (I6_UNLIKELY(!applies)) return load(isolate, receiver, name);
  return entry.place == 0 ? Value::undefined()
                          : Value::from_bits(entry.place).as<PropertyCell>(isolate)->value.get();
}

inline void clear(Heap& heap) { cage::discard(heap.at<std::byte>(table_offset), table_size); }

}  // namespace i6::internal::data_cache
