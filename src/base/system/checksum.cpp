#include "base/system/checksum.h"

#include <link.h>

#include <algorithm>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/system/anchor.h"

namespace i6::internal {

uint64_t checksum_of(std::span<const std::byte> bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

// The heap names C++ functions by their place in the linked program or library, so the build ID of that is
// what has to match. The notes hold it. The library's link options ask for one.
uint64_t build_identity() {
  uint64_t identity = 0;
  const auto visit = [](dl_phdr_info* module, size_t /*size*/, void* result) {
    const std::span segments(module->dlpi_phdr, module->dlpi_phnum);
    const auto has_anchor = [&](const ElfW(Phdr) & segment) {
      return segment.p_type == PT_LOAD &&
             anchor_address() - (module->dlpi_addr + segment.p_vaddr) < segment.p_memsz;
    };
    if (std::ranges::none_of(segments, has_anchor)) return 0;
    uint64_t hash = checksum_of(std::as_bytes(segments));
    for (const ElfW(Phdr) & segment : segments) {
      if (segment.p_type != PT_NOTE) continue;
      hash = checksum_of(
          {reinterpret_cast<const std::byte*>(module->dlpi_addr + segment.p_vaddr), segment.p_memsz}, hash);
    }
    *static_cast<uint64_t*>(result) = hash;
    return 1;
  };
  dl_iterate_phdr(visit, &identity);
  return identity;
}

}  // namespace i6::internal
