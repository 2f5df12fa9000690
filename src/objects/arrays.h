// Cells that are a run of items.
#pragma once

#include <bit>
#include <span>

#include "objects/heap_object.h"

namespace i6::internal {

struct Sized : HeapObject {
  Value length_word;

  uint32_t length() const { return length_word.to_count(); }
};

// The factories that the array types share. `create` is for lengths that are known to be bounded;
// `try_create` is for those that a script or its source chooses. The items start as zero.
template <typename T, StaticMap Which>
struct ArrayOf : CellOf<Which, Sized> {
  // The most that `create` takes.
  static constexpr size_t max_bounded_length() {
    return (Heap::max_bounded_size - T::cell_layout.fixed_size) / T::cell_layout.item_size;
  }

  I6_INLINE static T* create(Heap& heap, size_t length, Generation generation = Generation::Young) {
    return heap.allocate_items<T>(static_map(Which), T::cell_layout, length, generation, Sizing::Bounded);
  }
  I6_INLINE static Completion<T*> try_create(Heap& heap, size_t length,
                                             Generation generation = Generation::Young) {
    T* array =
        heap.allocate_items<T>(static_map(Which), T::cell_layout, length, generation, Sizing::ByScript);
    if (array == nullptr) return Thrown{};
    return array;
  }
};

struct FixedArray : ArrayOf<FixedArray, StaticMap::FixedArray> {
  static constexpr Layout cell_layout{
      .fixed_size = 8, .tagged_end = word_size, .item_size = word_size, .items = Items::Tagged};
  static constexpr uint32_t header_size = 8;

  static constexpr uint32_t offset_of(uint32_t index) { return header_size + (index * word_size); }

  I6_INLINE Field<Value>& at(size_t index) const {
    I6_ASSERT(index < length());
    return at_byte(header_size + (index * word_size));
  }
  I6_INLINE Value get(size_t index) const { return at(index); }
  I6_INLINE void set(size_t index, Value value) const { at(index) = value; }
  // For reading only: a store must go through the barrier.
  const Value* data() const { return &at_byte<Value>(header_size); }
  std::span<const Value> values() const { return {data(), length()}; }

  void fill(uint32_t begin, uint32_t end, Value value);
  // `source` may overlap this array.
  void copy_from(uint32_t index, std::span<const Value> source);

  static FixedArray* of(Heap& heap, std::span<const Value> values, Generation generation = Generation::Young);
  static Completion<FixedArray*> try_of(Heap& heap, std::span<const Value> values,
                                        Generation generation = Generation::Young);
  // A longer copy, with zeros at the end.
  FixedArray* grown_to(uint32_t new_length, Generation generation = Generation::Young) const;
  Completion<FixedArray*> try_grown_to(size_t new_length) const;
};

// The base of an internal struct whose members are all Fields. They start as zero, or null.
struct Record : Sized {
  template <typename T>
  static T* create(Heap& heap, Generation generation = Generation::Young) {
    return reinterpret_cast<T*>(
        FixedArray::create(heap, (sizeof(T) - sizeof(Record)) / word_size, generation));
  }
};

struct DoubleArray : ArrayOf<DoubleArray, StaticMap::DoubleArray> {
  static constexpr Layout cell_layout{.fixed_size = 8, .tagged_end = word_size, .item_size = sizeof(double)};
  // A signalling NaN, which arithmetic never produces. `set` keeps other sources of NaNs from storing it.
  static constexpr uint64_t hole_bits = 0xfff7fffffff7ffff;

  Unaligned<uint64_t>* bits() const { return &at_byte<Unaligned<uint64_t>>(sizeof(DoubleArray)); }
  bool is_hole(size_t index) const {
    I6_ASSERT(index < length());
    return bits()[index] == hole_bits;
  }
  double get(size_t index) const {
    I6_ASSERT(index < length());
    return std::bit_cast<double>(bits()[index].get());
  }
  void set(size_t index, double number) const {
    I6_ASSERT(index < length());
    bits()[index] = std::bit_cast<uint64_t>(std::isnan(number) ? double{NAN} : number);
  }
  void set_hole(size_t index) const {
    I6_ASSERT(index < length());
    bits()[index] = hole_bits;
  }
  // A number or the hole.
  void set_value(size_t index, Value value) const {
    if (value.is_hole()) {
      set_hole(index);
    } else {
      set(index, number_value(heap(), value));
    }
  }
};

struct ByteArray : ArrayOf<ByteArray, StaticMap::ByteArray> {
  static constexpr Layout cell_layout{.fixed_size = 8, .tagged_end = word_size, .item_size = 1};

  uint8_t* data() const { return &at_byte<uint8_t>(sizeof(ByteArray)); }

  // The bytes as an array of plain structs, aligned to at most four bytes.
  template <typename T>
  std::span<T> view() const {
    return {reinterpret_cast<T*>(data()), length() / sizeof(T)};
  }
  template <typename T>
  static Completion<ByteArray*> try_of(Heap& heap, std::span<T> items) {
    ByteArray* array = TRY(try_create(heap, items.size_bytes(), Generation::Old));
    if (!items.empty()) std::memcpy(array->data(), items.data(), items.size_bytes());
    return array;
  }
};

// Pairs of a weak key and a value. The collector turns a dead key into Value::cleared() and its value into
// zero.
struct EphemeronTable : ArrayOf<EphemeronTable, StaticMap::EphemeronTable> {
  static constexpr Layout cell_layout{
      .fixed_size = 12, .tagged_end = word_size, .item_size = word_size, .items = Items::Ephemerons};

  uint32_t used;  // Pairs whose key is not zero.

  uint32_t capacity() const { return length() / 2; }
  Field<Value>& key_at(size_t index) const {
    I6_ASSERT(index < capacity());
    return at_byte(sizeof(EphemeronTable) + (index * 2 * word_size));
  }
  Field<Value>& value_at(size_t index) const { return (&key_at(index))[1]; }
};

// The variables that closures capture from one scope. Their names are known only to the compiler. The slot
// of one that is assigned may own a MutableBox: see LoadAssignedSlot in bytecode/instructions.h.
struct Context : ArrayOf<Context, StaticMap::Context> {
  static constexpr Layout cell_layout{.fixed_size = 12,
                                      .tagged_end = 12,
                                      .item_size = word_size,
                                      .items = Items::Tagged,
                                      .may_be_iterated = false};

  Field<Value> parent;

  static constexpr uint32_t offset_of(uint32_t slot) { return cell_layout.fixed_size + (slot * word_size); }
  I6_INLINE Field<Value>& at(uint32_t slot) const {
    I6_ASSERT(slot < length());
    return at_byte(offset_of(slot));
  }
};

// A list in the heap that grows by being replaced. The Smi zero stands for an empty one.
struct GrowingList : Sized {
  Value size_word;

  uint32_t size() const { return size_word.to_count(); }
  Field<Value>& at(size_t index) const {
    I6_ASSERT(index + 1 < length());
    return at_byte(sizeof(GrowingList) + (index * word_size));
  }

  static std::span<const Value> values(const Heap& heap, Value list);
  // These return the list to keep from now on. Cleared weak references are dropped to make room.
  [[nodiscard]] static Value append(Heap& heap, Value list, Value item);
  static Completion<GrowingList*> try_append(Heap& heap, Value list, Value item);
};

}  // namespace i6::internal
