// Storage: the cells that JavaScript's values and objects are made of. Nothing in this folder runs script,
// and the only failure is a lack of memory.
//
// What allocates a variable amount comes in two forms. The plain one (`create`, `add`, `intern`) cannot fail,
// and is only for a caller that knows the cell to be at most Heap::max_bounded_size. The one whose name
// starts with `try_` takes any size, and changes nothing if it fails. Code that cannot throw either has its
// caller make room first, or uses without_throwing.h.
//
// A cell type is a struct that overlays heap memory and is never constructed. To add one:
//   - If all of it is tagged and it needs no type test, derive it from Record (arrays.h).
//   - For an object with internal slots, derive it from JSObject (js_object.h) and give it a Type.
#pragma once

#include <bit>
#include <cmath>
#include <cstring>

#include "heap/heap.h"
#include "objects/completion.h"
#include "objects/static_cells.h"
#include "objects/types.h"

namespace i6::internal {

struct Map;

// Cells are aligned to four bytes only.
template <typename T>
class Unaligned {
 public:
  I6_INLINE T get() const {
    T value;
    std::memcpy(static_cast<void*>(&value), words_, sizeof(T));
    return value;
  }
  I6_INLINE operator T() const { return get(); }
  I6_INLINE Unaligned& operator=(T value) {
    std::memcpy(words_, static_cast<const void*>(&value), sizeof(T));
    return *this;
  }

 private:
  uint32_t words_[(sizeof(T) + word_size - 1) / word_size];
};

struct HeapObject : Cell {
  static bool matches(const HeapObject* /*unused*/) { return true; }

  I6_INLINE Map* map() const { return map_word.as<Map>(heap()); }
  bool has_map(StaticMap which) const { return map_word == static_map(which); }
  bool has_map_up_to(StaticMap last) const { return map_word.bits() <= static_map(last).bits(); }
};

// The base of a cell type with a static map of its own.
template <StaticMap Which, typename Base = HeapObject>
struct CellOf : Base {
  static constexpr Value own_map = static_map(Which);
  static bool matches(const HeapObject* cell) { return cell->map_word == own_map; }
};

inline Value& root(Heap& heap, Root which) { return heap.roots[static_cast<size_t>(which)]; }

// A number that cannot be a Smi. Everything relies on that: two numbers are equal only if both are boxed or
// neither.
struct HeapNumber : CellOf<StaticMap::Number> {
  static constexpr Layout cell_layout{.fixed_size = statics::number_size, .tagged_end = word_size};

  Unaligned<double> value;

  I6_INLINE static HeapNumber* create(Heap& heap, double number, Generation generation = Generation::Young) {
    auto* cell = heap.allocate<HeapNumber>(own_map, sizeof(HeapNumber), generation);
    cell->value = number;
    return cell;
  }
};

// A box that one field or variable owns and overwrites. It is copied when read, so a script never holds one.
struct MutableBox : HeapObject {
  static bool matches(const HeapObject* cell) {
    return cell->has_map(StaticMap::MutableDouble) || cell->has_map(StaticMap::MutableInteger);
  }
};

struct MutableDouble : CellOf<StaticMap::MutableDouble, MutableBox> {
  Unaligned<double> value;
};

struct MutableInteger : CellOf<StaticMap::MutableInteger, MutableBox> {
  int32_t value;
};

I6_INLINE bool is_number(const Heap& heap, Value value) {
  return value.is_smi() || value.is<HeapNumber>(heap);
}

I6_INLINE double number_value(const Heap& heap, Value number) {
  I6_ASSERT(is_number(heap, number));
  return number.is_smi() ? number.to_smi() : number.as<HeapNumber>(heap)->value.get();
}

// Whether `number` is exactly an int32. Negative zero is not.
I6_INLINE bool is_int32(double number) {
  return number >= INT32_MIN && number <= INT32_MAX && static_cast<int32_t>(number) == number &&
         (number != 0 || !std::signbit(number));
}

I6_INLINE Value make_integer(Heap& heap, int64_t integer) {
  return I6_LIKELY(Value::fits_smi(integer)) ? Value::smi(integer)
                                             : HeapNumber::create(heap, static_cast<double>(integer));
}

// A Smi wherever the number is one.
I6_INLINE Value make_number(Heap& heap, double number, Generation generation = Generation::Young) {
  if (std::fabs(number) <= -double{Value::smi_min}) {
    // Equal bits rule out both a fraction and negative zero.
    const auto integer = static_cast<int32_t>(number);
    if (std::bit_cast<uint64_t>(static_cast<double>(integer)) == std::bit_cast<uint64_t>(number) &&
        integer <= Value::smi_max)
      return Value::smi(integer);
  }
  return HeapNumber::create(heap, number, generation);
}

// What a script sees of a field or variable that may own a box.
I6_INLINE Value copy_if_box(Heap& heap, Value stored) {
  if (I6_LIKELY(!stored.is<MutableBox>(heap))) return stored;
  if (const auto* integer = stored.try_as<MutableInteger>(heap)) return make_integer(heap, integer->value);
  return make_number(heap, stored.as<MutableDouble>(heap)->value);
}

// Sign and magnitude, least significant limb first, without leading zero limbs. Zero has no limbs.
struct BigInt : CellOf<StaticMap::BigInt> {
  static constexpr Layout cell_layout{
      .fixed_size = 12, .tagged_end = word_size, .item_size = sizeof(uint64_t)};

  Value length_word;
  uint32_t is_negative;

  uint32_t length() const { return length_word.to_count(); }
  Unaligned<uint64_t>* limbs() const { return &at_byte<Unaligned<uint64_t>>(sizeof(BigInt)); }
  bool is_zero() const { return length() == 0; }

  static Completion<BigInt*> allocate(Heap& heap, size_t length, Generation generation = Generation::Young) {
    auto* cell = heap.allocate_items<BigInt>(own_map, cell_layout, length, generation, Sizing::ByScript);
    if (cell == nullptr) return Thrown{};
    return cell;
  }
};

inline constexpr uint64_t integer_hash_multiplier = 0x9e3779b97f4a7c15;
inline constexpr int32_t integer_hash_shift = 34;

// Spreads the bits of an integer over a hash that fits a Smi.
inline uint32_t hash_integer(const Heap& heap, uint64_t integer) {
  // With the high half folded in, every bit of the integer and the seed bears on every bit of the hash.
  const auto product = static_cast<unsigned __int128>(integer ^ heap.hash_seed) * integer_hash_multiplier;
  const uint64_t folded = static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
  return static_cast<uint32_t>((folded * integer_hash_multiplier) >> integer_hash_shift);
}

// A new random hash for an object or symbol: a positive Smi.
uint32_t next_identity_hash(Heap& heap);

}  // namespace i6::internal
