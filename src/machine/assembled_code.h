// Machine code that is not yet installed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace i6::internal {

inline constexpr uint32_t code_alignment = 32;

// A 32-bit distance in the code that must lead to other code.
struct Relocation {
  uint32_t position;
  int32_t target;  // From the base pointer.
};

struct AssembledCode {
  std::vector<uint8_t> bytes;
  std::vector<Relocation> relocations;
  uint32_t data_size = 0;  // So many of the last bytes are tables and literals.
};

// For a disassembly.
struct CodeComment {
  uint32_t position;
  std::string text;
};

}  // namespace i6::internal
