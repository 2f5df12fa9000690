// Bytecode as text.
#pragma once

#include <string>

#include "objects/function.h"

namespace i6::internal {

// As in `GetNamed r3, r2, "length"`.
std::string format_instruction(const Bytecode* bytecode, uint32_t offset);

// For --print-bytecode.
void print_bytecode(const SharedFunction* function);

}  // namespace i6::internal
