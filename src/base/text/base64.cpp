#include "base/text/base64.h"

#include <climits>

#include "base/text/vector_loops.h"

namespace i6::internal::base64 {
namespace {

using Bytes = Vector<uint8_t>;
using Chunks = Vector<uint32_t>;  // The 24 bits of a chunk in each lane.

constexpr uint32_t digit_mask = (1U << digit_bits) - 1;
constexpr size_t block_chunks = vector_bytes / chunk_digits;
constexpr size_t block_bytes = block_chunks * chunk_bytes;

// The values at which each range of digits starts.
constexpr uint8_t first_lower_case = 26;
constexpr uint8_t first_decimal = 52;
constexpr uint8_t second_last = 62;
constexpr uint8_t last = 63;

// Returns the number of bytes that it has encoded.
I6_INLINE size_t encode_blocks(std::span<const uint8_t> bytes, const Alphabet* alphabet, uint8_t* output) {
  const auto second_last_digit = static_cast<uint8_t>(alphabet->digits[second_last]);
  const auto last_digit = static_cast<uint8_t>(alphabet->digits[last]);
  size_t offset = 0;
  for (; bytes.size() - offset >= vector_bytes; offset += block_bytes, output += vector_bytes) {
    Bytes block;
    load_vector(block, &bytes[offset]);
    // A chunk's first byte is its highest. The fourth byte of each lane is not used.
    const auto chunks =
        Chunks(__builtin_shufflevector(block, block,                                      //
                                       2, 1, 0, 0, 5, 4, 3, 3, 8, 7, 6, 6, 11, 10, 9, 9,  //
                                       14, 13, 12, 12, 17, 16, 15, 15, 20, 19, 18, 18, 23, 22, 21, 21));
    const Bytes values = Bytes(((chunks >> 18) & 0xff) | ((chunks >> 4) & 0xff00) |
                               ((chunks << 10) & 0xff0000) | (chunks << 24)) &
                         uint8_t{digit_mask};
    Bytes digits = values + 'A';
    digits = values >= first_lower_case ? values - first_lower_case + 'a' : digits;
    digits = values >= first_decimal ? values - first_decimal + '0' : digits;
    digits = values == second_last ? Bytes{} + second_last_digit : digits;
    digits = values == last ? Bytes{} + last_digit : digits;
    store_vector(output, digits);
  }
  return offset;
}

// Returns the number of chunks that it has decoded.
I6_INLINE size_t decode_blocks(std::span<const uint8_t> text, const Alphabet* alphabet, uint8_t* output) {
  const auto second_last_digit = static_cast<uint8_t>(alphabet->digits[second_last]);
  const auto last_digit = static_cast<uint8_t>(alphabet->digits[last]);
  size_t offset = 0;
  for (; text.size() - offset >= vector_bytes; offset += vector_bytes, output += block_bytes) {
    Bytes digits;
    load_vector(digits, &text[offset]);
    // Each value plus one, so that zero is left for what is no digit.
    Bytes values = Bytes(digits - 'A' <= 'Z' - 'A') & (digits - 'A' + 1);
    values |= Bytes(digits - 'a' <= 'z' - 'a') & (digits - 'a' + uint8_t{first_lower_case + 1});
    values |= Bytes(digits - '0' <= '9' - '0') & (digits - '0' + uint8_t{first_decimal + 1});
    values |= Bytes(digits == second_last_digit) & uint8_t{second_last + 1};
    values |= Bytes(digits == last_digit) & uint8_t{last + 1};
    if (has_any_bit(values == 0)) break;

    const auto digit_pairs = Vector<uint16_t>(values - 1);
    const auto halves = Chunks(((digit_pairs & digit_mask) << digit_bits) | (digit_pairs >> CHAR_BIT));
    const auto chunks = Bytes((halves << (2 * digit_bits)) | (halves >> 16));
    const Bytes packed = __builtin_shufflevector(chunks, chunks,                                  //
                                                 2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12,          //
                                                 18, 17, 16, 22, 21, 20, 26, 25, 24, 30, 29, 28,  //
                                                 -1, -1, -1, -1, -1, -1, -1, -1);
    std::memcpy(output, &packed, block_bytes);
  }
  return offset / chunk_digits;
}

// Writes one digit more than there are bytes.
I6_INLINE void encode_chunk(const uint8_t* bytes, size_t count, const char* digits, uint8_t* output) {
  uint32_t bits = 0;
  for (size_t index = 0; index < chunk_bytes; ++index)
    bits = (bits << CHAR_BIT) | (index < count ? bytes[index] : 0);
  for (size_t index = 0; index <= count; ++index)
    output[index] = static_cast<uint8_t>(digits[(bits >> ((chunk_bytes - index) * digit_bits)) & digit_mask]);
}

template <typename Unit>
I6_INLINE bool decode_chunk(const Unit* digits, const Alphabet& alphabet, uint8_t* output) {
  uint32_t bits = 0;
  uint8_t all_values = 0;
  for (size_t index = 0; index < chunk_digits; ++index) {
    const uint8_t value = alphabet.value_of(digits[index]);
    all_values |= value;
    bits = (bits << digit_bits) | value;
  }
  if (all_values == not_a_digit) return false;
  for (size_t index = 0; index < chunk_bytes; ++index)
    output[index] = static_cast<uint8_t>(bits >> ((chunk_bytes - 1 - index) * CHAR_BIT));
  return true;
}

}  // namespace

void encode(std::span<const uint8_t> bytes, const Alphabet& alphabet, uint8_t* output) {
  size_t offset = bytes.size() >= vector_bytes ? run_vector_loop<encode_blocks>(bytes, &alphabet, output) : 0;
  output += offset / chunk_bytes * chunk_digits;
  const char* digits = alphabet.digits.data();
  for (; bytes.size() - offset >= chunk_bytes; offset += chunk_bytes, output += chunk_digits)
    encode_chunk(&bytes[offset], chunk_bytes, digits, output);
  if (offset < bytes.size()) encode_chunk(&bytes[offset], bytes.size() - offset, digits, output);
}

size_t decode_chunks(Text text, const Alphabet& alphabet, uint8_t* output) {
  size_t count = 0;
  if (text.is_latin1() && text.length() >= vector_bytes)
    count = run_vector_loop<decode_blocks>(text.latin1(), &alphabet, output);
  return text.visit([&](auto units) {
    const size_t limit = units.size() / chunk_digits;
    while (count < limit &&
           decode_chunk(&units[count * chunk_digits], alphabet, output + (count * chunk_bytes)))
      ++count;
    return count;
  });
}

}  // namespace i6::internal::base64
