#include "heap/image.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "base/system/system_memory.h"
#include "heap/collectors.h"

namespace i6::internal {
namespace {

// A page that is mapped costs a fault when it is used, which takes as long as copying ten.
constexpr size_t max_copied_bytes = size_t{3} * cage::megabyte;

// From the block's start to the end of its last cell.
Run used_part(const Spaces& spaces, uint32_t index) {
  const BlockInfo& block = spaces.blocks[index];
  const Run whole = block_run(index);
  if (block.kind == BlockKind::Static) return {undetectable_offset, whole.end};
  uint32_t last = block.is_large() ? spaces.large_cell_in(index) : 0;
  if (block.has_small_old_cells()) last = spaces.live.last_at_or_before(whole.end - word_size);
  return last == 0 ? Run() : Run{whole.begin, last + spaces.cell_at(last)->size()};
}

}  // namespace

HeapImage HeapImage::save(Heap& heap, ImageWriter& writer) {
  const Spaces& spaces = heap.spaces();
  I6_CHECK(spaces.young_blocks.empty() && spaces.marker == nullptr);
  std::vector<BlockInfo> blocks(spaces.blocks, spaces.blocks + spaces.block_count);
  while (blocks.back().kind == BlockKind::Free) blocks.pop_back();
  const auto block_count = static_cast<uint32_t>(blocks.size());

  HeapImage image{.pages = writer.reserve(block_start(block_count)),
                  .old_bytes = spaces.old_bytes,
                  .major_collections = spaces.major_collections,
                  .hash_seed = heap.hash_seed,
                  .hash_state = heap.hash_state,
                  .next_map_id = heap.next_map_id};
  std::vector<Run> runs;
  for (uint32_t index = 0; index < block_count; ++index) {
    blocks[index].is_dirty = true;
    const Run run = used_part(spaces, index);
    if (run.size() == 0) continue;
    runs.push_back(run);
    spaces.unpoison_run(run);
    writer.write(image.pages.position + run.begin, {heap.at<std::byte>(run.begin), run.size()});
  }
  image.runs = writer.append(std::span(runs));
  image.blocks = writer.append(std::span(blocks));
  image.live_bits = writer.append(std::span(spaces.live.of_block(0), spaces.live.of_block(block_count)));
  std::ranges::copy(heap.roots, image.roots);
  return image;
}

bool HeapImage::restore(Heap& heap, const ImageFile& file) const {
  Spaces& spaces = heap.spaces();
  const std::span<const BlockInfo> block_table = file.view<BlockInfo>(blocks);
  if (old_bytes > spaces.limit || !spaces.extend_to(static_cast<uint32_t>(block_table.size()))) return false;
  std::ranges::copy(block_table, spaces.blocks);

  const auto copy = [&](Run run) {
    std::memcpy(heap.at<std::byte>(run.begin), &file.view(pages)[run.begin], run.size());
  };
  if (old_bytes <= max_copied_bytes || system_page_size() > cage::block_size) {
    std::ranges::for_each(file.view<Run>(runs), copy);
    std::ranges::copy(file.view<uint64_t>(live_bits), spaces.live.of_block(0));
  } else {
    // The first block holds the Heap itself.
    spaces.mapped_blocks = spaces.kept_blocks = spaces.block_count;
    copy(file.view<Run>(runs)[0]);
    const Section rest{pages.position + cage::block_size, pages.size - cage::block_size};
    if (!file.map(rest, heap.at<std::byte>(cage::block_size), PROT_READ | PROT_WRITE) ||
        !file.map(live_bits, spaces.live.of_block(0), PROT_READ | PROT_WRITE))
      return false;
  }

  spaces.old_bytes = old_bytes;
  spaces.major_collections = major_collections;
  set_thresholds(spaces);
  heap.hash_seed = hash_seed;
  heap.hash_state = hash_state;
  heap.next_map_id = next_map_id;
  std::ranges::copy(roots, heap.roots);
  return true;
}

}  // namespace i6::internal
