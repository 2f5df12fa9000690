#include "base/text/text.h"

#include <algorithm>
#include <cstring>

#include "base/unicode/unicode.h"
#include "base/unicode/utf8_encoding.h"

namespace i6::internal {

namespace {

template <typename Left, typename Right>
uint32_t common_prefix_length(const Left* left, const Right* right, uint32_t length) {
  constexpr uint32_t block = 64;
  uint32_t same = 0;
  // A block has no early exit, so that it vectorizes.
  for (; length - same >= block; same += block) {
    char16_t differences = 0;
    for (size_t i = 0; i < block; ++i) differences |= left[same + i] ^ right[same + i];
    if (differences != 0) break;
  }
  while (same < length && left[same] == right[same]) ++same;
  return same;
}

}  // namespace

bool Text::fits_latin1() const {
  if (is_latin1_) return true;
  constexpr uint32_t block = 64;
  // A block has no early exit, so that it vectorizes.
  for (uint32_t begin = 0; begin < length_; begin += block) {
    char16_t bits = 0;
    for (const char16_t unit : utf16().subspan(begin, std::min(block, length_ - begin))) bits |= unit;
    if (bits > max_latin1) return false;
  }
  return true;
}

void Text::copy_to(uint8_t* destination) const {
  visit([&](auto units) { std::copy_n(units.data(), units.size(), destination); });
}

void Text::copy_to(char16_t* destination) const {
  visit([&](auto units) { std::copy_n(units.data(), units.size(), destination); });
}

std::string Text::abridged() const {
  return length_ <= max_quoted_length ? to_utf8() : slice(0, max_quoted_length).to_utf8() + "...";
}

int Text::compare(Text other) const {
  constexpr uint32_t short_length = 16;  // Compared in less time than a call takes.
  const uint32_t common = std::min(length_, other.length_);
  if (common != 0 && (*this)[0] != other[0]) return (*this)[0] - other[0];
  if (is_latin1_ && other.is_latin1_ && common > short_length) {
    if (const int order = std::memcmp(data_, other.data_, common); order != 0) return order;
  } else if (is_latin1_ && other.is_latin1_) {
    for (uint32_t index = 1; index < common; ++index) {
      if (latin1()[index] != other.latin1()[index]) return latin1()[index] - other.latin1()[index];
    }
  } else {
    const uint32_t same = visit([&](auto left) {
      return other.visit([&](auto right) { return common_prefix_length(left.data(), right.data(), common); });
    });
    if (same < common) return (*this)[same] - other[same];
  }
  return static_cast<int>(length_) - static_cast<int>(other.length_);
}

bool Text::operator==(Text other) const {
  if (length_ != other.length_) return false;
  if (is_latin1_ != other.is_latin1_) return compare(other) == 0;
  const size_t size = is_latin1_ ? length_ : size_t{length_} * 2;
  const auto is_same = [&](size_t at, size_t count) {
    return std::memcmp(static_cast<const std::byte*>(data_) + at,
                       static_cast<const std::byte*>(other.data_) + at, count) == 0;
  };
  // A constant size needs no call.
  if (size >= 8 && size <= 16) return is_same(0, 8) && is_same(size - 8, 8);
  if (size >= 4 && size < 8) return is_same(0, 4) && is_same(size - 4, 4);
  return size == 0 || is_same(0, size);
}

}  // namespace i6::internal
