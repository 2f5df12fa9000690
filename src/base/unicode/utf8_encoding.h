// Writing one character as UTF-8.
#pragma once

#include <cstdint>

#include "base/check.h"

namespace i6::internal {

// Calls `write(uint8_t)` for each of its one to four bytes.
template <typename Write>
I6_INLINE void encode_utf8_sequence(char32_t point, Write&& write) {
  const int trailing = (point >= 0x80 ? 1 : 0) + (point >= 0x800 ? 1 : 0) + (point >= 0x10000 ? 1 : 0);
  const uint32_t lead = trailing == 0 ? 0 : 0xff80U >> trailing;
  write(static_cast<uint8_t>(lead | (point >> (6 * trailing))));
  for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6)
    write(static_cast<uint8_t>(0x80 | ((point >> shift) & 0x3f)));
}

}  // namespace i6::internal
