// The table that leads from an instruction to its place in the script.
//
// It has an entry wherever the place changes: the distance in units from the last entry, then the signed
// distance in the source. Both are written in groups of seven bits, so most entries take two bytes.
#pragma once

#include <vector>

#include "objects/function.h"

namespace i6::internal {

struct SourcePosition {
  uint32_t offset;
  uint32_t position;
};

// `entries` are in order of offset.
Completion<ByteArray*> encode_source_positions(Heap& heap, std::span<const SourcePosition> entries);

uint32_t find_source_position(const ByteArray* table, uint32_t offset);

}  // namespace i6::internal
