// The fast path of collation. Accents and case only break ties, so most pairs of texts are decided by their
// first different letter. A table of the order of the Latin letters, learned from ICU, is enough for that.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <climits>

#include "builtins/intl/icu_calls.h"

namespace i6::internal::intl {

class LetterRanks {
 public:
  static constexpr int undecided = 2;

  // Until then, nothing is decided.
  void learn(const UCollator* collator);

  // -1, 1 or `undecided`.
  I6_INLINE int compare(Text first, Text second) const {
    if (first.is_latin1() && second.is_latin1())
      return compare_units(first.latin1(), second.latin1(), skip_same_start(first.latin1(), second.latin1()));
    return first.visit(
        [&](auto left) { return second.visit([&](auto right) { return compare_units(left, right, 0); }); });
  }

 private:
  static constexpr char16_t end_of_latin = 0x180;
  static constexpr size_t max_steps = 1024;
  static constexpr int unknown = 0;
  static constexpr int end_of_text = 1;

  I6_INLINE int rank_at(auto text, size_t index) const {
    if (index >= text.size()) return end_of_text;
    const char16_t unit = text[index];
    return unit < end_of_latin ? ranks_[unit] : unknown;
  }

  // Whether this character and the next could be one letter, as the Czech "ch" is.
  I6_INLINE bool may_contract(auto text, size_t index) const {
    return has_contractions_ && rank_at(text, index + 1) == unknown;
  }

  // A word at a time, which spares a branch that cannot be predicted. What is skipped need not have ranks.
  I6_INLINE static size_t skip_same_start(std::span<const uint8_t> first, std::span<const uint8_t> second) {
    static_assert(std::endian::native == std::endian::little);
    const size_t common = std::min(first.size(), second.size());
    size_t index = 0;
    for (; index + sizeof(uint64_t) <= common; index += sizeof(uint64_t)) {
      uint64_t left = 0;
      uint64_t right = 0;
      std::memcpy(&left, &first[index], sizeof(left));
      std::memcpy(&right, &second[index], sizeof(right));
      if (left != right) return index + (std::countr_zero(left ^ right) / CHAR_BIT);
    }
    return index;
  }

  I6_INLINE int compare_units(auto first, auto second, size_t index) const {
    for (; index < max_steps; ++index) {
      const int left = rank_at(first, index);
      const int right = rank_at(second, index);
      if (left == right && left > end_of_text) continue;
      if (left == right || left == unknown || right == unknown) break;
      if (may_contract(first, index) || may_contract(second, index)) break;
      return left < right ? -1 : 1;
    }
    return undecided;
  }

  bool has_contractions_ = false;
  std::array<uint16_t, end_of_latin> ranks_{};
};

}  // namespace i6::internal::intl
