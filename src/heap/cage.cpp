#include "heap/cage.h"

#include <sys/mman.h>

namespace i6::internal::cage {
namespace {

constexpr size_t prefix_size = -code_offset;
// Huge pages make first touches several times cheaper, but would make every small heap cost 2 MB.
constexpr size_t small_pages_size = size_t{4} * megabyte;

}  // namespace

std::byte* reserve(size_t size) {
  const size_t padded_size = prefix_size + size + alignment;
  void* mapping =
      mmap(nullptr, padded_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  auto* begin = static_cast<std::byte*>(mapping);
  std::byte* end = begin + padded_size;
  auto* base = reinterpret_cast<std::byte*>(base_of(end - size));
  munmap(begin, base - prefix_size - begin);
  munmap(base + size, end - (base + size));
  madvise(base - prefix_size, prefix_size + small_pages_size, MADV_NOHUGEPAGE);
  madvise(base + small_pages_size, size - small_pages_size, MADV_HUGEPAGE);
  return base;
}

void release(std::byte* base, size_t size) { munmap(base - prefix_size, prefix_size + size); }

void discard(std::byte* address, size_t size) { madvise(address, size, MADV_DONTNEED); }

}  // namespace i6::internal::cage
