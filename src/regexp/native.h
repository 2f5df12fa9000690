// Translates a program into machine code, instruction by instruction.
#pragma once

#include <vector>

#include "regexp/program.h"

namespace i6::internal::regexp {

// The code is a `MatchFunction` that starts at its first byte and works at any address. It is empty if the
// program is too large to be worth it.
std::vector<uint8_t> compile_to_native(const Program& program);

}  // namespace i6::internal::regexp
