#include <algorithm>

#include "base/text/text_copy.h"
#include "base/text/vector_loops.h"
#include "base/unicode/unicode.h"
#include "base/unicode/utf8.h"

namespace i6::internal {
namespace {

// The lowest first byte of each length of sequence.
constexpr uint8_t lead_of_two = 0xc0;
constexpr uint8_t lead_of_three = 0xe0;
constexpr uint8_t lead_of_four = 0xf0;
constexpr uint8_t first_lead_beyond_latin1 = 0xc4;
constexpr size_t max_continuations = 3;

constexpr bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

// As `decode_utf8_sequence`, with no call for ASCII.
I6_INLINE Utf8Sequence first_sequence(std::string_view bytes) {
  const auto lead = static_cast<uint8_t>(bytes[0]);
  return lead <= max_ascii ? Utf8Sequence{lead, 1, true} : decode_utf8_sequence(bytes);
}

I6_INLINE bool are_all_ascii(std::string_view bytes) {
  Vector<uint8_t> bits{};
  Vector<uint8_t> block;
#pragma GCC unroll 4
  for (size_t offset = 0; offset + vector_bytes < bytes.size(); offset += vector_bytes) {
    load_vector(block, &bytes[offset]);
    bits |= block;
  }
  load_vector(block, &bytes[bytes.size() - vector_bytes]);
  return !has_any_bit((bits | block) & 0x80);
}

// Measuring.

Utf8Measure measure_sequences(std::string_view bytes) {
  Utf8Measure measure;
  while (!bytes.empty()) {
    const Utf8Sequence sequence = first_sequence(bytes);
    measure.length += utf16_length(sequence.point);
    measure.fits_latin1 &= sequence.point <= max_latin1;
    measure.is_valid &= sequence.is_valid;
    bytes.remove_prefix(sequence.length);
  }
  return measure;
}

// Whether a byte is right depends only on the three before it, so each lane can judge its own.
class BlockMeasurer {
 public:
  // `window` starts with the three bytes before the block.
  I6_INLINE void add(const char* window) {
    Bytes third_last;
    Bytes second_last;
    Bytes last;
    Bytes bytes;
    load_vector(third_last, window);
    load_vector(second_last, window + 1);
    load_vector(last, window + 2);
    load_vector(bytes, window + 3);

    const auto continues = (bytes & 0xc0) == 0x80;
    const auto must_continue =
        (last >= lead_of_two) | (second_last >= lead_of_three) | (third_last >= lead_of_four);
    const auto is_never_used = ((bytes & 0xfe) == 0xc0) | (bytes > 0xf4);
    // After these, one half of the continuations is overlong, a surrogate or past U+10FFFF.
    const auto is_bad_third = bytes < 0xa0 ? last == 0xe0 : last == 0xed;
    const auto is_bad_fourth = bytes < 0x90 ? last == 0xf0 : last == 0xf4;
    errors_ |= Bytes((continues ^ must_continue) | is_never_used | is_bad_third | is_bad_fourth);
    highest_ = bytes > highest_ ? bytes : highest_;
    // Each first byte gives a unit, and that of four bytes gives another. A true lane is -1.
    unit_counts_ -= Bytes(~continues) + Bytes(bytes >= lead_of_four);
    if (++pending_blocks_ == UINT8_MAX / 2) add_up_counts();
  }

  // The length is right only if the bytes are valid.
  I6_INLINE Utf8Measure finish() {
    add_up_counts();
    return {length_, !has_any_bit(highest_ >= first_lead_beyond_latin1), !has_any_bit(errors_)};
  }

 private:
  using Bytes = Vector<uint8_t>;

  I6_INLINE void add_up_counts() {
    uint32_t total = 0;
    for (size_t lane = 0; lane < vector_bytes; ++lane) total += unit_counts_[lane];
    length_ += total;
    unit_counts_ = Bytes{};
    pending_blocks_ = 0;
  }

  Bytes errors_{};
  Bytes highest_{};
  Bytes unit_counts_{};
  size_t pending_blocks_ = 0;  // In `unit_counts_`, whose lanes must not overflow.
  size_t length_ = 0;
};

// Zeros stand in for what lies before the bytes and after them, which shows an unfinished last sequence too.
I6_INLINE Utf8Measure measure_blocks(std::string_view bytes) {
  I6_ASSERT(bytes.size() >= vector_bytes);
  BlockMeasurer measurer;
  char first[max_continuations + vector_bytes] = {};
  std::memcpy(first + max_continuations, bytes.data(), vector_bytes);
  measurer.add(first);
  size_t offset = vector_bytes;
  for (; bytes.size() - offset >= vector_bytes; offset += vector_bytes)
    measurer.add(&bytes[offset - max_continuations]);
  char last[max_continuations + vector_bytes] = {};
  const size_t rest = bytes.size() - offset;
  std::memcpy(last, &bytes[offset - max_continuations], max_continuations + rest);
  measurer.add(last);

  Utf8Measure measure = measurer.finish();
  measure.length -= vector_bytes - rest;
  return measure;
}

// Reading.

// Returns the number of units that it has written.
template <typename Unit>
size_t read_sequences(std::string_view bytes, std::span<Unit> output) {
  size_t written = 0;
  while (!bytes.empty()) {
    const Utf8Sequence sequence = first_sequence(bytes);
    if (written + utf16_length(sequence.point) > output.size()) break;
    if (sequence.point > max_code_unit) {
      output[written++] = static_cast<Unit>(lead_surrogate(sequence.point));
      output[written++] = static_cast<Unit>(trail_surrogate(sequence.point));
    } else {
      output[written++] = static_cast<Unit>(sequence.point);
    }
    bytes.remove_prefix(sequence.length);
  }
  return written;
}

// The vector loop takes this many bytes at a step, each in a lane of 16 bits.
constexpr size_t block_size = 16;
using Block = Vector<uint16_t, block_size>;

I6_INLINE void load_block(Block& block, const char* bytes) {
  Vector<uint8_t, block_size> lanes;
  load_vector(lanes, bytes);
  block = __builtin_convertvector(lanes, Block);
}

// Reads the sequences of up to three bytes that start in a block. Each lane works out the character that
// would start at its byte, and those of continuations are then dropped.
template <typename Unit>
I6_INLINE Unit* read_block(const char* bytes, Unit* output) {
  Block first;
  Block second;
  Block third;
  load_block(first, bytes);
  load_block(second, bytes + 1);
  load_block(third, bytes + 2);
  const Block of_two = ((first & 0x1f) << 6) | (second & 0x3f);
  const Block of_three = (of_two << 6) | (third & 0x3f);
  const Block points = first >= lead_of_three ? of_three : (first >= lead_of_two ? of_two : first);
  Unit units[group_length + sizeof(Group)] = {};
  store_vector(units, __builtin_convertvector(points, Vector<Unit, block_size>));

  Vector<uint8_t, block_size> narrow;
  load_vector(narrow, bytes);
  uint64_t are_first[2];
  store_vector(are_first, ((narrow & 0xc0) != 0x80) & 1);
  return append_kept(units + group_length, are_first[1], append_kept(units, are_first[0], output));
}

template <typename Unit>
I6_INLINE void read_valid(std::string_view bytes, std::span<Unit> output) {
  constexpr size_t reach = block_size + max_continuations;
  constexpr ptrdiff_t needed_room = group_length + sizeof(Group);
  Unit* next = output.data();
  const Unit* const end = next + output.size();
  size_t offset = 0;
  // A block may start inside a sequence, which the block before it has read.
  const auto take_sequences_before = [&](size_t limit) {
    const size_t begin = next_utf8_boundary(bytes, offset);
    return bytes.substr(begin, next_utf8_boundary(bytes, limit) - begin);
  };
  for (; bytes.size() - offset >= reach && end - next >= needed_room; offset += block_size) {
    Vector<uint8_t, block_size> block;
    load_vector(block, &bytes[offset]);
    if (!has_any_bit(block & 0x80)) {
      store_vector(next, __builtin_convertvector(block, Vector<Unit, block_size>));
      next += block_size;
    } else if (!has_any_bit(block >= lead_of_four)) {
      next = read_block(&bytes[offset], next);
    } else {
      next += read_sequences(take_sequences_before(offset + block_size), std::span(next, reach));
    }
  }
  read_sequences(take_sequences_before(bytes.size()), output.subspan(next - output.data()));
}

}  // namespace

Utf8Sequence decode_utf8_sequence(std::string_view bytes) {
  const auto lead = static_cast<uint8_t>(bytes[0]);
  if (lead <= max_ascii) return {lead, 1, true};
  if (lead < 0xc2 || lead > 0xf4) return {replacement_character, 1, false};

  const uint8_t length = 2 + (lead >= 0xe0 ? 1 : 0) + (lead >= 0xf0 ? 1 : 0);
  // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
  uint8_t low = 0x80;
  uint8_t high = 0xbf;
  switch (lead) {
    case 0xe0: low = 0xa0; break;
    case 0xed: high = 0x9f; break;
    case 0xf0: low = 0x90; break;
    case 0xf4: high = 0x8f; break;
    default: break;
  }
  char32_t point = lead & (0x7fU >> length);
  for (uint8_t i = 1; i < length; ++i) {
    const uint8_t byte = i < bytes.size() ? static_cast<uint8_t>(bytes[i]) : 0;
    if (byte < low || byte > high) return {replacement_character, i, false};
    point = (point << 6) | (byte & 0x3fU);
    low = 0x80;
    high = 0xbf;
  }
  return {point, length, true};
}

bool is_ascii(std::string_view bytes) {
  if (bytes.size() >= vector_bytes) return run_vector_loop<are_all_ascii>(bytes);
  uint64_t bits = 0;
  if (bytes.size() < sizeof(bits)) {
    for (const char byte : bytes) bits |= static_cast<uint8_t>(byte);
  } else {
    for (size_t offset = 0; offset < vector_bytes; offset += sizeof(bits)) {
      uint64_t word;
      std::memcpy(&word, &bytes[std::min(offset, bytes.size() - sizeof(word))], sizeof(word));
      bits |= word;
    }
  }
  return (bits & 0x8080808080808080) == 0;
}

size_t next_utf8_boundary(std::string_view bytes, size_t position) {
  const size_t limit = std::min(bytes.size(), position + max_continuations);
  while (position < limit && is_continuation(bytes[position])) ++position;
  return position;
}

Utf8Measure measure_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return {.length = bytes.size()};
  if (bytes.size() >= vector_bytes) {
    if (const Utf8Measure measure = run_vector_loop<measure_blocks>(bytes); measure.is_valid) return measure;
  }
  return measure_sequences(bytes);
}

template <typename Unit>
void read_utf8(std::string_view bytes, const Utf8Measure& measure, Unit* output) {
  I6_ASSERT(sizeof(Unit) == 2 || measure.fits_latin1);
  if (!measure.is_valid) {
    read_sequences(bytes, std::span(output, measure.length));
  } else if (measure.length == bytes.size()) {
    copy_text(Text(bytes), output);
  } else {
    run_vector_loop<read_valid<Unit>>(bytes, std::span(output, measure.length));
  }
}
template void read_utf8(std::string_view, const Utf8Measure&, uint8_t*);
template void read_utf8(std::string_view, const Utf8Measure&, char16_t*);

}  // namespace i6::internal
