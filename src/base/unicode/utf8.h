// Whole texts to and from UTF-8. unicode.h reads single sequences.
//
// Each direction takes two passes, so that the result is made once, at its exact size: one to measure, and
// one to write. Writing never passes the end of its output, even if another thread has changed the input
// since it was measured, as it may in a shared buffer.
#pragma once

#include <span>
#include <string_view>

#include "base/text/text.h"

namespace i6::internal {

// Encoding. A lone surrogate becomes U+FFFD.

size_t utf8_size(Text text);

struct Utf8Progress {
  size_t read = 0;     // In code units.
  size_t written = 0;  // In bytes.
};

// Writes as many whole characters as fit, and leaves the rest of the output as it is.
Utf8Progress write_utf8(Text text, std::span<uint8_t> output);

// Decoding. Each sequence that is not valid becomes U+FFFD.

// What some bytes decode to.
struct Utf8Measure {
  size_t length = 0;  // In code units.
  bool fits_latin1 = true;
  bool is_valid = true;
};

Utf8Measure measure_utf8(std::string_view bytes);
// Writes `measure.length` units: char16_t, or uint8_t if they fit Latin-1.
template <typename Unit>
void read_utf8(std::string_view bytes, const Utf8Measure& measure, Unit* output);

// The first position from `position` on at which the bytes can be cut without changing what they decode to.
size_t next_utf8_boundary(std::string_view bytes, size_t position);

}  // namespace i6::internal
