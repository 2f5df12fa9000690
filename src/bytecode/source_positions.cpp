#include "bytecode/source_positions.h"

namespace i6::internal {
namespace {

constexpr uint32_t group_bits = 7;
constexpr uint32_t more_groups = 1U << group_bits;

void write_number(std::vector<uint8_t>& bytes, uint32_t number) {
  for (; number >= more_groups; number >>= group_bits)
    bytes.push_back(static_cast<uint8_t>(number | more_groups));
  bytes.push_back(static_cast<uint8_t>(number));
}

uint32_t read_number(const uint8_t*& next) {
  uint32_t number = 0;
  for (uint32_t shift = 0;; shift += group_bits) {
    const uint32_t group = *next++;
    number |= (group & (more_groups - 1)) << shift;
    if (group < more_groups) return number;
  }
}

}  // namespace

Completion<ByteArray*> encode_source_positions(Heap& heap, std::span<const SourcePosition> entries) {
  std::vector<uint8_t> bytes;
  bytes.reserve(entries.size() * 3);
  SourcePosition last{};
  for (const SourcePosition& entry : entries) {
    I6_ASSERT(entry.offset >= last.offset);
    write_number(bytes, entry.offset - last.offset);
    // The sign is the lowest bit.
    write_number(bytes, entry.position >= last.position ? (entry.position - last.position) << 1
                                                        : ((last.position - entry.position) << 1) | 1);
    last = entry;
  }
  return ByteArray::try_of(heap, std::span(bytes));
}

uint32_t find_source_position(const ByteArray* table, uint32_t offset) {
  const uint8_t* next = table->data();
  const uint8_t* end = next + table->length();
  SourcePosition found{};
  while (next != end) {
    found.offset += read_number(next);
    if (found.offset > offset) break;
    const uint32_t distance = read_number(next);
    found.position =
        (distance & 1) == 0 ? found.position + (distance >> 1) : found.position - (distance >> 1);
  }
  return found.position;
}

}  // namespace i6::internal
