// Compiled code as text, for tests of its quality and for reports of failures.
#pragma once

#include <string>
#include <vector>

#include "machine/machine.h"

namespace i6::internal::mir {

struct DecodedInstruction {
  uint32_t position;
  uint32_t size;
  std::string text;  // In Intel's syntax. A jump names the position of its target.
};

// Whether the Zydis library is installed. Without it, no instructions are found.
bool can_disassemble();
std::vector<DecodedInstruction> disassemble(const CompiledCode& code);

// The function's IR, and then its code.
std::string describe(const Function& function);

}  // namespace i6::internal::mir
