#include <algorithm>

#include "base/text/text_copy.h"
#include "base/text/vector_loops.h"
#include "base/unicode/unicode.h"
#include "base/unicode/utf8.h"
#include "base/unicode/utf8_encoding.h"

namespace i6::internal {
namespace {

constexpr char16_t max_two_byte_point = 0x7ff;
constexpr size_t max_sequence_size = 4;

// The vector loops take this many units at a step, each in a lane of 16 bits.
constexpr size_t block_length = 16;
using Block = Vector<uint16_t, block_length>;

template <typename Unit>
I6_INLINE void load_block(Block& block, const Unit* units) {
  Vector<Unit, block_length> lanes;
  load_vector(lanes, units);
  block = __builtin_convertvector(lanes, Block);
}

// The bytes that a unit takes beyond its first. The two halves of a pair take four bytes together.
I6_INLINE uint16_t extra_size(char16_t unit, char16_t next) {
  const bool is_pair = is_lead_surrogate(unit) && is_trail_surrogate(next);
  return (unit > max_ascii ? 1 : 0) + (unit > max_two_byte_point ? 1 : 0) - (is_pair ? 2 : 0);
}

template <typename Unit>
I6_INLINE size_t size_of_units(std::span<const Unit> units) {
  // So many extra sizes add up in 16 bits, which lets the compiler take the most at a step.
  constexpr size_t batch_length = 1 << 14;
  if (units.empty()) return 0;
  size_t size = units.size() + extra_size(units.back(), 0);
  for (size_t begin = 0; begin < units.size() - 1; begin += batch_length) {
    const size_t end = std::min(begin + batch_length, units.size() - 1);
    uint16_t extra = 0;
    for (size_t index = begin; index < end; ++index) extra += extra_size(units[index], units[index + 1]);
    size += extra;
  }
  return size;
}

constexpr size_t max_excess = max_sequence_size - 1;

// Writes a block without surrogates, and up to `max_excess` bytes more. Text that mixes lengths would
// mispredict any branch, so each unit's sequence is worked out in the lanes, and stored as four bytes, which
// the next store partly overwrites.
I6_INLINE uint8_t* write_block(const Block& units, uint8_t* output) {
  const Block has_second = Block(units > uint16_t{max_ascii});
  const Block has_third = Block(units > uint16_t{max_two_byte_point});
  const Block last_byte = 0x80 | (units & 0x3f);
  const Block start_of_two = (0xc0 | (units >> 6)) | (last_byte << 8);
  const Block start_of_three = (0xe0 | (units >> 12)) | ((0x80 | ((units >> 6) & 0x3f)) << 8);
  const Block start = has_third ? start_of_three : (has_second ? start_of_two : units);

  using Sequences = Vector<uint32_t, block_length>;
  uint32_t sequences[block_length];
  uint16_t sizes[block_length];
  store_vector(sequences, __builtin_convertvector(start, Sequences) |
                              (__builtin_convertvector(last_byte, Sequences) << 16));
  store_vector(sizes, 1 - has_second - has_third);
  // Otherwise the compiler takes each lane out of its register, which is slower than a load.
  asm("" : "+m"(sequences), "+m"(sizes));
#pragma GCC unroll 16
  for (size_t lane = 0; lane < block_length; ++lane) {
    std::memcpy(output, &sequences[lane], sizeof(uint32_t));
    output += sizes[lane];
  }
  return output;
}

// Writes the characters that start before `end`, one by one, up to the first that does not fit.
template <typename Unit>
I6_INLINE void write_characters(std::span<const Unit> units, size_t end, std::span<uint8_t> output,
                                Utf8Progress& progress) {
  const Text text(units.data(), static_cast<uint32_t>(units.size()));
  while (progress.read < end) {
    if (units[progress.read] <= max_ascii && progress.written < output.size()) {
      output[progress.written++] = static_cast<uint8_t>(units[progress.read++]);
      continue;
    }
    char32_t point = code_point_at(text, static_cast<uint32_t>(progress.read));
    if (is_surrogate(point)) point = replacement_character;
    const size_t size =
        point > max_code_unit ? max_sequence_size : 1 + extra_size(static_cast<char16_t>(point), 0);
    if (output.size() - progress.written < size) return;
    encode_utf8_sequence(point, [&](uint8_t byte) { output[progress.written++] = byte; });
    progress.read += utf16_length(point);
  }
}

template <typename Unit>
I6_INLINE Utf8Progress write_units(std::span<const Unit> units, std::span<uint8_t> output) {
  // What a block writes in excess must be overwritten by the characters that follow it.
  constexpr size_t needed_units = block_length + max_excess;
  constexpr size_t needed_room = needed_units * max_sequence_size;
  Utf8Progress progress;
  while (units.size() - progress.read >= needed_units && output.size() - progress.written >= needed_room) {
    Block block;
    load_block(block, &units[progress.read]);
    uint8_t* start = &output[progress.written];
    if (!has_any_bit(block > uint16_t{max_ascii})) {
      store_vector(start, __builtin_convertvector(block, Vector<uint8_t, block_length>));
      progress = {progress.read + block_length, progress.written + block_length};
    } else if (sizeof(Unit) == 1 || !has_any_bit((block & 0xf800) == uint16_t{first_lead_surrogate})) {
      const uint8_t* end = write_block(block, start);
      progress = {progress.read + block_length, progress.written + (end - start)};
    } else {
      write_characters(units, progress.read + block_length, output, progress);
    }
  }
  write_characters(units, units.size(), output, progress);
  return progress;
}

bool is_stored_as_ascii(Text text) {
  return text.is_latin1() && is_ascii({static_cast<const char*>(text.data()), text.length()});
}

}  // namespace

size_t utf8_size(Text text) {
  if (is_stored_as_ascii(text)) return text.length();
  return text.visit(
      []<typename Unit>(std::span<const Unit> units) { return run_vector_loop<size_of_units<Unit>>(units); });
}

Utf8Progress write_utf8(Text text, std::span<uint8_t> output) {
  const auto most = static_cast<uint32_t>(std::min<size_t>(text.length(), output.size()));
  if (is_stored_as_ascii(text.slice(0, most))) {
    move_bytes(output.data(), text.data(), most);
    return {most, most};
  }
  return text.visit([&]<typename Unit>(std::span<const Unit> units) {
    return run_vector_loop<write_units<Unit>>(units, output);
  });
}

std::string Text::to_utf8() const {
  if (is_stored_as_ascii(*this)) return {static_cast<const char*>(data_), length_};
  std::string bytes(utf8_size(*this), '\0');
  write_utf8(*this, {reinterpret_cast<uint8_t*>(bytes.data()), bytes.size()});
  return bytes;
}

}  // namespace i6::internal
