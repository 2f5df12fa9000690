// SHA-256, from Nettle, which is loaded on first use.
#pragma once

#include <nettle/sha2.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace i6::internal {

class Sha256 {
 public:
  using Digest = std::array<uint8_t, SHA256_DIGEST_SIZE>;

  // False if the library is missing. Nothing else here may then be used.
  static bool is_available();

  Sha256();
  void add(std::span<const std::byte> bytes);
  Digest finish();

 private:
  sha256_ctx state_{};
};

}  // namespace i6::internal
