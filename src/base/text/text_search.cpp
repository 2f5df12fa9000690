#include "base/text/text_search.h"

#include <bit>
#include <cstring>

namespace i6::internal {
namespace {

constexpr size_t vector_size = 16;

// The C library's search takes linear time whatever the text, but is slower to start and knows only bytes.
template <typename Unit>
const Unit* find_in_linear_time(const Unit* from, const Unit* end, std::span<const Unit> pattern) {
  for (;; ++from) {
    const void* found = memmem(from, (end - from) * sizeof(Unit), pattern.data(), pattern.size_bytes());
    if (found == nullptr) return nullptr;
    const size_t distance = static_cast<const std::byte*>(found) - reinterpret_cast<const std::byte*>(from);
    from += distance / sizeof(Unit);
    if (distance % sizeof(Unit) == 0) return from;
  }
}

// Compares the pattern's first and last units with a vector of positions at a time.
template <typename Unit>
const Unit* find_units(const Unit* from, const Unit* end, std::span<const Unit> pattern) {
  using Lane = std::conditional_t<sizeof(Unit) == 1, uint8_t, uint16_t>;
  using Vector [[gnu::vector_size(vector_size)]] = Lane;
  constexpr ptrdiff_t lanes = vector_size / sizeof(Unit);
  constexpr int lane_bits = 8 * sizeof(Unit);
  const size_t last = pattern.size() - 1;
  const Unit* const start = from;
  const Unit* const stop = end - last;
  const auto has_middle = [&](const Unit* at) {
    return last < 2 || (at[1] == pattern[1] && std::memcmp(at, pattern.data(), last * sizeof(Unit)) == 0);
  };

  size_t compared = 0;
  for (; std::endian::native == std::endian::little && stop - from >= lanes; from += lanes) {
    Vector firsts;
    Vector lasts;
    std::memcpy(&firsts, from, vector_size);
    std::memcpy(&lasts, from + last, vector_size);
    const auto hits = (firsts == static_cast<Lane>(pattern[0])) & (lasts == static_cast<Lane>(pattern[last]));
    uint64_t halves[2];
    std::memcpy(halves, &hits, vector_size);
    if ((halves[0] | halves[1]) == 0) continue;
    for (int half = 0; half < 2; ++half) {
      // One bit for each lane.
      for (uint64_t bits = halves[half] & (UINT64_MAX / static_cast<Lane>(-1)); bits != 0; bits &= bits - 1) {
        const Unit* candidate = from + (half * lanes / 2) + (std::countr_zero(bits) / lane_bits);
        if (has_middle(candidate)) return candidate;
        compared += last;
      }
    }
    constexpr size_t allowance = 1024;
    if (compared > allowance + (vector_size * (from - start))) return find_in_linear_time(from, end, pattern);
  }
  for (; from < stop; ++from) {
    if (from[0] == pattern[0] && from[last] == pattern[last] && has_middle(from)) return from;
  }
  return nullptr;
}

template <typename Unit>
int32_t index_of(std::span<const Unit> text, std::span<const Unit> pattern, uint32_t from) {
  const Unit* found = nullptr;
  if (sizeof(Unit) == 1 && pattern.size() == 1) {
    found = static_cast<const Unit*>(std::memchr(text.data() + from, pattern[0], text.size() - from));
  } else {
    found = find_units(text.data() + from, text.data() + text.size(), pattern);
  }
  return found == nullptr ? TextSearch::not_found : static_cast<int32_t>(found - text.data());
}

}  // namespace

void TextSearch::convert_pattern() {
  const uint32_t length = pattern_.length();
  if (length > text_.length() || !pattern_.fits_latin1()) return;
  storage_.resize(length);
  if (text_.is_latin1()) {
    auto* bytes = reinterpret_cast<uint8_t*>(storage_.data());
    pattern_.copy_to(bytes);
    pattern_ = {bytes, length};
  } else {
    pattern_.copy_to(storage_.data());
    pattern_ = {storage_.data(), length};
  }
}

int32_t TextSearch::find(uint32_t from) const {
  if (uint64_t{from} + pattern_.length() > text_.length()) return not_found;
  if (pattern_.empty()) return static_cast<int32_t>(from);
  if (text_.is_latin1() != pattern_.is_latin1()) return not_found;
  return text_.is_latin1() ? index_of(text_.latin1(), pattern_.latin1(), from)
                           : index_of(text_.utf16(), pattern_.utf16(), from);
}

}  // namespace i6::internal
