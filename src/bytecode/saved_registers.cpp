#include "bytecode/saved_registers.h"

#include <optional>

#include "bytecode/liveness.h"

namespace i6::internal {

bool SavedRegisters::compute(Bytecode* bytecode, uint32_t point_count) {
  const size_t row_size = row_size_for(bytecode);
  const Completion<ByteArray*> table =
      ByteArray::try_create(bytecode->heap(), (point_count + 1) * row_size, Generation::Old);
  if (table.threw()) return false;
  bytecode->saved_registers = table.value();
  uint8_t* rows = table.value()->data();

  // Without the analysis, all the registers that are in use are saved.
  std::optional<Liveness> liveness;
  if (point_count != 0 && Liveness::is_affordable(bytecode)) liveness.emplace(bytecode);
  for (Decoder at(bytecode); !at.done(); at.advance()) {
    if (at.opcode() != Opcode::Suspend) continue;
    const auto& suspend = at.as<op::Suspend>();
    for (int32_t reg = 0; reg < suspend.count; ++reg) {
      if (liveness && !liveness->is_live(at.next_offset(), reg)) continue;
      const auto bit = static_cast<uint8_t>(1 << (reg % 8));
      rows[reg / 8] |= bit;
      rows[((suspend.point + 1) * row_size) + (reg / 8)] |= bit;
    }
  }
  return true;
}

}  // namespace i6::internal
