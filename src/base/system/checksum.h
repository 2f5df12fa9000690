// How stored data is known to be undamaged, and to come from this very build.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace i6::internal {

// It guards against accidents, not against attackers.
uint64_t checksum_of(std::span<const std::byte> bytes, uint64_t seed = 0);

uint64_t build_identity();

}  // namespace i6::internal
