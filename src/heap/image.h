// A heap in a snapshot: its pages as they are. Nothing in them depends on where the cage is, so there is no
// deserializer. A small image is copied into the new cage, and a large one is mapped.
#pragma once

#include "base/system/image_file.h"
#include "heap/heap.h"

namespace i6::internal {

struct HeapImage {
  Section pages;  // With holes: a byte's place in it is its offset in the cage.
  Section runs;   // The parts that are not holes.
  Section blocks;
  Section live_bits;
  uint64_t old_bytes;
  uint64_t major_collections;
  uint32_t hash_seed;
  uint32_t hash_state;
  uint32_t next_map_id;
  Value roots[Heap::root_count];

  // The young generation must be empty. Finalizers are not saved.
  static HeapImage save(Heap& heap, ImageWriter& writer);
  // Into a heap with no cells. Returns false if it does not fit under the limit, or cannot be mapped.
  [[nodiscard]] bool restore(Heap& heap, const ImageFile& file) const;
};

}  // namespace i6::internal
