// `Text::copy_to` for hot paths, where most texts are so short that the call would cost more than the copy.
#pragma once

#include <cstring>

#include "base/check.h"
#include "base/text.h"

namespace i6::internal {

// Returns the end of the copy. Short texts take two moves that may overlap.
template <typename Unit>
I6_INLINE Unit* copy_text(Text text, Unit* destination) {
  const size_t size = size_t{text.length()} * sizeof(Unit);
  const auto* from = static_cast<const std::byte*>(text.data());
  auto* to = reinterpret_cast<std::byte*>(destination);
  if (I6_UNLIKELY(text.is_latin1() != (sizeof(Unit) == 1))) {
    text.copy_to(destination);
  } else if (size > 16) {
    std::memcpy(to, from, size);
  } else if (size >= 8) {
    std::memcpy(to, from, 8);
    std::memcpy(to + size - 8, from + size - 8, 8);
  } else if (size >= 4) {
    std::memcpy(to, from, 4);
    std::memcpy(to + size - 4, from + size - 4, 4);
  } else if (size > 0) {
    to[0] = from[0];
    to[size / 2] = from[size / 2];
    to[size - 1] = from[size - 1];
  }
  return destination + text.length();
}

}  // namespace i6::internal
