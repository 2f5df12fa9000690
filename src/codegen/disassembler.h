#pragma once

#include <cstdint>
#include <span>

#include "machine/assembled_code.h"

namespace i6::internal {

// `comments` are in order of position.
void print_machine_code(std::span<const uint8_t> bytes, std::span<const CodeComment> comments = {});

}  // namespace i6::internal
