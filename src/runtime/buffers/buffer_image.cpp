#include "runtime/buffers/buffer_image.h"

#include <algorithm>
#include <utility>

#include "runtime/buffers/buffers.h"

namespace i6::internal {
namespace {

struct SavedBuffer {
  uint32_t cell;
  uint32_t has_own_store;  // Or else shares that of the one before.
  uint64_t length;
  uint64_t max_length;
};

}  // namespace

BufferImage BufferImage::save(Isolate& isolate, ImageWriter& writer) {
  std::vector<const JSArrayBuffer*> cells;
  std::vector<uint32_t> view_offsets;
  size_t total = 0;
  isolate.for_each_cell([&](Cell* cell) {
    const Value value = cell;
    // An object whose constructor threw half-way has nothing to mend.
    if (const auto* buffer = value.try_as<JSArrayBuffer>(isolate);
        buffer != nullptr && buffer->store != nullptr) {
      cells.push_back(buffer);
      total += byte_length_of(buffer);
    } else if (value.is<JSTypedArray>(isolate) || value.is<JSDataView>(isolate)) {
      if (value.as<JSArrayBufferView>(isolate)->buffer != nullptr) view_offsets.push_back(cell->offset());
    }
  });
  std::ranges::sort(cells, {}, [](const JSArrayBuffer* buffer) { return buffer->store.get(); });

  BufferImage image{.views = writer.append(std::span(view_offsets)), .bytes = writer.reserve(total)};
  std::vector<SavedBuffer> saved;
  uint64_t position = image.bytes.position;
  const BackingStore* store = nullptr;
  for (const JSArrayBuffer* buffer : cells) {
    const bool has_own_store = std::exchange(store, buffer->store) != buffer->store;
    const size_t length = store->byte_length();
    saved.push_back({buffer->offset(), has_own_store ? 1U : 0U, length, store->max_byte_length()});
    if (has_own_store)
      writer.write(std::exchange(position, position + length),
                   std::as_bytes(std::span(store->data(), length)));
  }
  image.buffers = writer.append(std::span(saved));
  return image;
}

bool BufferImage::restore(Isolate& isolate, const ImageFile& file) const {
  if (bytes.size > isolate.room()) return false;
  const uint8_t* source = file.view<uint8_t>(bytes).data();
  BackingStore* store = nullptr;
  for (const SavedBuffer& saved : file.view<SavedBuffer>(buffers)) {
    auto* buffer = isolate.at<JSArrayBuffer>(saved.cell);
    if (saved.has_own_store == 0) {
      store->retain();
      adopt_store(buffer, store);
      continue;
    }
    store = BackingStore::create(saved.length,
                                 buffer->is_resizable ? std::optional(saved.max_length) : std::nullopt,
                                 buffer->is_shared ? Sharing::Shared : Sharing::Unshared);
    if (store == nullptr) return false;
    std::copy_n(std::exchange(source, source + saved.length), saved.length, store->data());
    isolate.count_external(saved.length);
    adopt_new_store(buffer, store);
  }
  for (const uint32_t offset : file.view<uint32_t>(views))
    restore_view(isolate.at<JSArrayBufferView>(offset));
  return true;
}

}  // namespace i6::internal
