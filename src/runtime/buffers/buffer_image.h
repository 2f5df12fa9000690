// The array buffers of a snapshot. Their bytes are outside the cage, so they are saved beside it, and each
// isolate that starts from the snapshot gets a copy of its own: of shared and of borrowed ones too.
#pragma once

#include "base/system/image_file.h"
#include "runtime/isolate.h"

namespace i6::internal {

struct BufferImage {
  Section buffers;
  Section views;
  Section bytes;

  static BufferImage save(Isolate& isolate, ImageWriter& writer);
  // Mends the addresses in a restored heap. Returns false if there is no memory.
  [[nodiscard]] bool restore(Isolate& isolate, const ImageFile& file) const;
};

}  // namespace i6::internal
