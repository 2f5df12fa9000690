// Tagged 32-bit values.
//
//                |----- 32 bits -----|
//   Smi          |____int31_value___0|
//   reference    |_____offset______w1|    w = 1: weak
//
// A reference is an offset from the base of the isolate's cage, so turning one into a pointer takes the heap.
// The other way is a truncation, because a cage is aligned to 4 GiB.
#pragma once

#include <cstdint>
#include <memory>

#include "base/check.h"

namespace i6::internal {

class Heap;
struct Cell;

inline constexpr uint32_t word_size = 4;

// Cells that exist in every heap at the same offset, from here on, in this order. Tests against them are
// compares with an immediate.
inline constexpr uint32_t static_area_start = 0x1000;
// Just below them is room for the one object that acts as undefined does (Annex B's [[IsHTMLDDA]]), so that
// "is loosely null" and "is a false oddball" are each one range check.
inline constexpr uint32_t undetectable_offset = static_area_start - 32;
enum class Oddball : uint8_t {
  // The falsy ones come first, and the nullish ones first of those.
  Undefined,
  Null,
  False,
  True,

  // Sentinels, which no script ever sees. For a new meaning, add one rather than borrow another.
  Hole,             // No value: a missing element, an uninitialized binding, the end of an iteration.
  Exception,        // Returned in place of a value to say that an exception is pending.
  KeepRunning,      // No higher tier has taken a frame over.
  FrameHasMovedOn,  // A higher tier has run part of a frame, and hands the rest back.
  NoShortcut,       // An iterator cannot be stepped without calling its `next`.
  NothingYielded,   // A generator has suspended without a value of its own.
  NotHandled,       // An access case does not cover this access after all.
  AnyIndex,         // The name of an access case for elements.
  AnyName,          // The name of an access case for whatever a dictionary holds.
  Megamorphic,      // A property site has seen too many maps to list.
  AnyCallee,        // A call site has seen callees of several functions.
  AnySource,        // The site of an object spread has seen more than plain records of one map.
  UnboxedResult,    // Returned in place of a double that has been left in Isolate::unboxed_result.
  Count,
};
static_assert(Oddball::Undefined == Oddball{0} && Oddball::Null == Oddball{1} && Oddball::False == Oddball{2},
              "Tests for nullish and falsy values are range checks");
inline constexpr uint32_t oddball_count = static_cast<uint32_t>(Oddball::Count);
inline constexpr uint32_t oddball_size = 8;

// Hides from the compiler how an address was computed. It could otherwise keep only the untagged lower half
// across a call, and the collector would not know that for a reference.
I6_INLINE uintptr_t whole_address(uintptr_t address) {
  asm("" : "+r"(address));
  return address;
}

class Value {
 public:
  static constexpr int32_t smi_min = -(1 << 30);
  static constexpr int32_t smi_max = (1 << 30) - 1;
  static constexpr int smi_count_bits = 30;  // What can be packed in a Smi that is not negative.
  static constexpr uint32_t reference_tag = 1;
  static constexpr uint32_t weak_bit = 2;
  static constexpr uint32_t tag_mask = 3;

  // The Smi zero, which is also what fresh memory holds.
  constexpr Value() = default;
  I6_INLINE Value(const Cell* cell)
      : bits_(static_cast<uint32_t>(whole_address(reinterpret_cast<uintptr_t>(cell) + reference_tag))) {}

  static constexpr Value from_bits(uint32_t bits) {
    Value value;
    value.bits_ = bits;
    return value;
  }
  static constexpr Value at_offset(uint32_t offset) { return from_bits(offset + reference_tag); }
  static constexpr bool fits_smi(int64_t number) { return number >= smi_min && number <= smi_max; }
  static constexpr Value smi(int64_t number) {
    I6_ASSERT(fits_smi(number));
    return from_bits(static_cast<uint32_t>(number) << 1);
  }
  static constexpr Value oddball(Oddball which) {
    return at_offset(static_area_start + (static_cast<uint32_t>(which) * oddball_size));
  }
  static constexpr Value undefined() { return oddball(Oddball::Undefined); }
  static constexpr Value null() { return oddball(Oddball::Null); }
  static constexpr Value hole() { return oddball(Oddball::Hole); }
  static constexpr Value exception() { return oddball(Oddball::Exception); }
  static constexpr Value boolean(bool truth) { return oddball(truth ? Oddball::True : Oddball::False); }
  // What a weak reference becomes when its target dies.
  static constexpr Value cleared() { return from_bits(tag_mask); }

  constexpr uint32_t bits() const { return bits_; }
  constexpr bool operator==(const Value&) const = default;

  constexpr bool is_smi() const { return (bits_ & reference_tag) == 0; }
  constexpr bool is_reference() const { return !is_smi(); }
  constexpr bool is_zero() const { return bits_ == 0; }
  constexpr bool is_undefined() const { return *this == undefined(); }
  constexpr bool is_null() const { return *this == null(); }
  constexpr bool is_nullish() const { return is_undefined() || is_null(); }
  constexpr bool is_undetectable() const { return *this == at_offset(undetectable_offset); }
  constexpr bool is_loosely_null() const { return is_reference() && bits_ <= null().bits_; }
  constexpr bool is_true() const { return *this == boolean(true); }
  constexpr bool is_false() const { return *this == boolean(false); }
  constexpr bool is_boolean() const { return is_true() || is_false(); }
  constexpr bool is_hole() const { return *this == hole(); }
  constexpr bool is_exception() const { return *this == exception(); }

  constexpr int32_t to_smi() const {
    I6_ASSERT(is_smi());
    return static_cast<int32_t>(bits_) >> 1;
  }
  // For a Smi that counts something.
  constexpr uint32_t to_count() const { return bits_ >> 1; }
  constexpr uint32_t offset() const { return bits_ & ~tag_mask; }

  constexpr bool is_weak() const { return (bits_ & tag_mask) == tag_mask; }
  constexpr bool is_cleared() const { return *this == cleared(); }
  constexpr bool is_live_weak() const { return is_weak() && !is_cleared(); }
  constexpr Value weak() const {
    I6_ASSERT(is_reference());
    return from_bits(bits_ | weak_bit);
  }
  constexpr Value strong() const { return from_bits(bits_ & ~weak_bit); }

  // Casts for strong values. A cell type says which cells are its own with a static `matches`.
  template <typename T>
  I6_INLINE T* as(const Heap& heap) const {
    I6_ASSERT((bits_ & tag_mask) == reference_tag);
    return reinterpret_cast<T*>(whole_address(reinterpret_cast<uintptr_t>(&heap) + bits_) - reference_tag);
  }
  template <typename T>
  I6_INLINE bool is(const Heap& heap) const {
    // This pointer is not kept, so the compiler may fold its sum into the load.
    return is_reference() &&
           T::matches(reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(&heap) + bits_ - reference_tag));
  }
  template <typename T>
  I6_INLINE T* try_as(const Heap& heap) const {
    if (!is<T>(heap)) return nullptr;
    T* cell = as<T>(heap);
    if (cell == nullptr) __builtin_unreachable();
    return cell;
  }

 private:
  uint32_t bits_ = 0;
};

}  // namespace i6::internal

// The collector cannot see a value in malloc memory. Use ValueList or Persistent instead of a container.
template <>
class std::allocator<i6::internal::Value>;
