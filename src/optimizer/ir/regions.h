// Alias analysis. Memory is divided into regions that cannot overlap. A node reads at most one, and writes a
// set.
//
// Each name of a field, number of a context's slot and global cell is a region of its own. They are numbered
// as a compilation meets them, so the same script always gets the same code.
#pragma once

#include <bit>
#include <cstdint>

#include "optimizer/ir/pool.h"

namespace i6::internal::ir {

enum class Region : uint8_t {
  None,  // It reads nothing that changes.
  ArrayMap,
  ObjectMap,
  AnyMap,
  Properties,
  Elements,
  Length,
  TaggedItems,
  DoubleItems,
  TypedItems,
  Other,
  FirstNumbered,
};

class Regions {
 public:
  static constexpr uint32_t capacity = 128;

  constexpr Regions() = default;
  constexpr Regions(std::initializer_list<Region> regions) {
    for (const Region region : regions) add(region);
  }
  // But for Region::None.
  static constexpr Regions all() {
    Regions regions;
    regions.words_[0] = ~uint64_t{1};
    regions.words_[1] = ~uint64_t{0};
    return regions;
  }

  constexpr bool operator==(const Regions&) const = default;
  constexpr bool is_empty() const { return *this == Regions(); }
  constexpr bool contains(Region region) const {
    return ((words_[static_cast<size_t>(region) / 64] >> (static_cast<size_t>(region) % 64)) & 1) != 0;
  }
  constexpr void add(Region region) {
    words_[static_cast<size_t>(region) / 64] |= uint64_t{1} << (static_cast<size_t>(region) % 64);
  }
  constexpr void operator|=(Regions other) {
    words_[0] |= other.words_[0];
    words_[1] |= other.words_[1];
  }

  // Calls `function(number)` for each region below `count`.
  template <typename Function>
  void for_each_below(uint32_t count, Function&& function) const {
    for (uint32_t first = 0; first < count; first += 64) {
      for (uint64_t word = words_[first / 64]; word != 0; word &= word - 1) {
        const uint32_t number = first + std::countr_zero(word);
        if (number >= count) return;
        function(number);
      }
    }
  }

 private:
  uint64_t words_[capacity / 64] = {};
};

class RegionNumbers {
 public:
  // `name` is the bits of a symbol or an interned string.
  Region of_field(uint32_t name) { return number(Kind::Field, name); }
  Region of_slot(uint32_t slot) { return number(Kind::Slot, slot); }
  Region of_cell(uint32_t offset) { return number(Kind::Cell, offset); }

  uint32_t count() const {
    return std::min(first + static_cast<uint32_t>(regions_.size()), Regions::capacity);
  }

 private:
  enum class Kind : uint8_t { Field, Slot, Cell };
  static constexpr auto first = static_cast<uint32_t>(Region::FirstNumbered);

  // Once the numbers run out, they are shared. That only makes stores look more harmful than they are.
  Region number(Kind kind, uint32_t key) {
    const auto next = static_cast<Region>(first + (regions_.size() % (Regions::capacity - first)));
    return regions_.try_emplace((static_cast<uint64_t>(kind) << 32) | key, next).first->second;
  }

  HashMap<uint64_t, Region> regions_;
};

}  // namespace i6::internal::ir
