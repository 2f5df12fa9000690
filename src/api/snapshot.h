// What a snapshot's file holds: each layer saves and restores its own part.
#pragma once

#include "codegen/code_space.h"
#include "heap/image.h"
#include "runtime/buffers/buffer_image.h"

namespace i6::detail {

struct SnapshotContents {
  internal::HeapImage heap;
  internal::CodeImage code;
  internal::BufferImage buffers;
  internal::Section label;
  uint32_t host_function_count;
};

struct SnapshotData {
  std::unique_ptr<internal::ImageFile> file;

  const SnapshotContents& contents() const { return file->view<SnapshotContents>(file->root())[0]; }
};

}  // namespace i6::detail
