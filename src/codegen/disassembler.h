#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace i6::internal {

struct CodeComment {
  uint32_t position;
  std::string text;
};

// `comments` are in order of position.
void print_machine_code(std::span<const uint8_t> bytes, std::span<const CodeComment> comments = {});

}  // namespace i6::internal
