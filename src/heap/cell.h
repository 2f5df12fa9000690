// What the collector knows about a cell: its first word refers to a map, and a map starts with a Layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "heap/cage.h"
#include "heap/value.h"

namespace i6::internal {

enum class Items : uint8_t {
  Raw,
  Tagged,
  Ephemerons,  // Pairs of a weak key and a value that lives only as long as the key does.
};

// A fixed part with one run of tagged words, then optionally a run of items. The second word of a cell with
// items is their number, as a Smi.
struct Layout {
  uint16_t fixed_size;
  uint16_t tagged_end;
  uint8_t tagged_begin = word_size;
  uint8_t item_size = 0;
  Items items = Items::Raw;
  // Whether C++ may loop over the items across an allocation, and so hold the cell by nothing but its end.
  bool may_be_iterated = true;

  constexpr size_t size_for(size_t count) const {
    return (fixed_size + (count * item_size) + word_size - 1) & ~size_t{word_size - 1};
  }
};

// The one write barrier, for the scavenger and the marker alike. Only a store of a Smi or a static cell, or
// into a young cell, may go without. Here it is cheaper to dirty the card always than to ask. Optimized code
// also skips it for a value that is old: see Heap::first_kind_for_barrier.
I6_INLINE void record_write(const void* field) { *cage::card_of(field) = 1; }

inline void record_writes(const void* first, size_t bytes) {
  if (bytes == 0) return;
  const uint8_t* last = cage::card_of(static_cast<const std::byte*>(first) + bytes - 1);
  for (uint8_t* card = cage::card_of(first); card <= last; ++card) *card = 1;
}

I6_INLINE Heap& heap_of(const void* address) { return *reinterpret_cast<Heap*>(cage::base_of(address)); }

// For assertions: whether storing `value` in this word of a cell can go without the barrier.
bool may_skip_barrier(const void* field, Value value);

// A tagged word inside a cell. A Field<T> points to a T, or is null; a Field<Value> holds anything.
template <typename T>
class Field;

template <>
class Field<Value> {
 public:
  Field() = default;
  Field(const Field&) = delete;
  ~Field() = default;

  I6_INLINE Value get() const { return value_; }
  I6_INLINE operator Value() const { return value_; }
  I6_INLINE const Value* operator->() const { return &value_; }

  I6_INLINE Field& operator=(Value value) {
    value_ = value;
    if (value.is_reference()) record_write(this);
    return *this;
  }
  Field& operator=(const Field& other) { return *this = other.get(); }  // NOLINT(*-self-assignment)

  // A store without the barrier: for a Smi, a static cell, or a young cell that nothing has been allocated
  // after.
  I6_INLINE void initialize(Value value) {
    I6_ASSERT(value.is_smi() || may_skip_barrier(this, value));
    value_ = value;
  }

 private:
  Value value_;
};

template <typename T>
class Field {
 public:
  I6_INLINE T* get() const { return word_->is_zero() ? nullptr : operator->(); }
  I6_INLINE operator T*() const { return get(); }
  I6_INLINE T* operator->() const { return word_->template as<T>(heap_of(this)); }
  I6_INLINE Value value() const { return word_; }

  I6_INLINE Field& operator=(T* cell) {
    word_ = cell == nullptr ? Value() : Value(reinterpret_cast<const Cell*>(cell));
    return *this;
  }
  I6_INLINE void initialize(Value value) { word_.initialize(value); }

 private:
  Field<Value> word_;
};

struct Cell {
  // While a scavenge runs, the offset of the copy (which reads as a Smi) once the cell has moved.
  Value map_word;

  Cell() = delete;
  Cell(const Cell&) = delete;
  Cell& operator=(const Cell&) = delete;
  ~Cell() = default;

  Heap& heap() const { return heap_of(this); }
  uint32_t offset() const { return cage::offset_of(this); }

  const Layout& layout() const { return *reinterpret_cast<const Layout*>(map_word.as<Cell>(heap()) + 1); }
  uint32_t item_count() const { return reinterpret_cast<const Value*>(this)[1].to_count(); }
  I6_INLINE uint32_t size() const {
    const Layout& shape = layout();
    return shape.item_size == 0 ? shape.fixed_size : static_cast<uint32_t>(shape.size_for(item_count()));
  }

  template <typename T = Field<Value>>
  I6_INLINE T& at_byte(size_t byte_offset) const {
    return *reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(this) + byte_offset);
  }

  // Calls `visit(Value&)` for the tagged words, other than the map, whose byte offsets are in [from, to).
  template <typename Visitor>
  I6_INLINE void for_each_slot(uint32_t from, uint32_t to, Visitor&& visit) {
    const Layout shape = layout();
    const auto visit_run = [&](uint32_t begin, uint32_t end) __attribute__((always_inline)) {
      end = end < to ? end : to;
      for (uint32_t at = begin > from ? begin : from; at < end; at += word_size) visit(at_byte<Value>(at));
    };
    visit_run(shape.tagged_begin, shape.tagged_end);
    if (shape.items != Items::Raw) visit_run(shape.fixed_size, shape.fixed_size + (item_count() * word_size));
  }
  template <typename Visitor>
  I6_INLINE void for_each_slot(Visitor&& visit) {
    for_each_slot(0, UINT32_MAX, visit);
  }
};

// Keeps `cell` on the stack, and so alive and in place, up to this point. Needed where the code before uses
// only something derived from the cell, such as a buffer's data.
I6_INLINE void keep_alive(const Cell* cell) { asm volatile("" : : "g"(cell) : "memory"); }

}  // namespace i6::internal
