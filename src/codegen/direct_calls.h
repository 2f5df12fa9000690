// Between the two calling conventions of runtime/calls/frame.h.
#pragma once

#include "codegen/value_assembler.h"

namespace i6::internal {

// From the direct convention to the general one: SharedFunction::adapter_entry.
void assemble_adapter(ValueAssembler& code);

// The other way. It runs on into whatever follows its bytes, whose number is a multiple of `code_alignment`.
struct GeneralEntry {
  std::vector<uint8_t> bytes;
  uint32_t position;  // Where calls go.
};
GeneralEntry assemble_general_entry(uint32_t parameter_count);

}  // namespace i6::internal
