// A set of small integers, of a size fixed at construction.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace i6::internal {

class BitSet {
 public:
  BitSet() = default;
  explicit BitSet(size_t size) : words_((size + 63) / 64) {}

  bool contains(size_t index) const { return ((words_[index / 64] >> (index % 64)) & 1) != 0; }
  void add(size_t index) { words_[index / 64] |= uint64_t{1} << (index % 64); }
  void remove(size_t index) { words_[index / 64] &= ~(uint64_t{1} << (index % 64)); }

  // Returns whether anything was new.
  bool add_all(const BitSet& other) {
    uint64_t added = 0;
    for (size_t i = 0; i < other.words_.size(); ++i) {
      added |= other.words_[i] & ~words_[i];
      words_[i] |= other.words_[i];
    }
    return added != 0;
  }

  template <typename Function>
  void for_each(Function&& function) const {
    for (size_t i = 0; i < words_.size(); ++i) {
      for (uint64_t word = words_[i]; word != 0; word &= word - 1) {
        function(static_cast<uint32_t>((i * 64) + std::countr_zero(word)));
      }
    }
  }

 private:
  std::vector<uint64_t> words_;
};

}  // namespace i6::internal
