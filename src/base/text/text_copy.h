// Copying for hot paths, where most runs are so short that a call would cost more than the copy.
#pragma once

#include <cstring>

#include "base/check.h"
#include "base/text/text.h"

namespace i6::internal {

// Two moves that may overlap cover any size up to twice theirs.
template <size_t Size>
I6_INLINE void move_both_ends(std::byte* to, const std::byte* from, size_t size) {
  std::byte first[Size];
  std::byte last[Size];
  std::memcpy(first, from, Size);
  std::memcpy(last, from + size - Size, Size);
  std::memcpy(to, first, Size);
  std::memcpy(to + size - Size, last, Size);
}

// As memmove.
I6_INLINE void move_bytes(void* target, const void* source, size_t size) {
  auto* to = static_cast<std::byte*>(target);
  const auto* from = static_cast<const std::byte*>(source);
  if (size > 16) {
    if (size > 32) {
      std::memmove(to, from, size);
    } else {
      move_both_ends<16>(to, from, size);
    }
  } else if (size >= 8) {
    move_both_ends<8>(to, from, size);
  } else if (size >= 4) {
    move_both_ends<4>(to, from, size);
  } else if (size > 0) {
    const std::byte middle = from[size / 2];
    move_both_ends<1>(to, from, size);
    to[size / 2] = middle;
  }
}

// As `Text::copy_to`. Returns the end of the copy.
template <typename Unit>
I6_INLINE Unit* copy_text(Text text, Unit* destination) {
  if (I6_LIKELY(text.is_latin1() == (sizeof(Unit) == 1))) {
    move_bytes(destination, text.data(), size_t{text.length()} * sizeof(Unit));
  } else {
    text.copy_to(destination);
  }
  return destination + text.length();
}

}  // namespace i6::internal
