#include "bytecode/decoder.h"

namespace i6::internal {

void Decoder::seek(uint32_t offset) {
  offset_ = offset;
  units_.clear();
  if (done()) return;
  const auto read = [&](int32_t bias) {
    const size_t index = offset + units_.size();
    const int32_t unit = bytecode_->is_wide ? reinterpret_cast<const int32_t*>(bytecode_->units())[index]
                                            : reinterpret_cast<const int16_t*>(bytecode_->units())[index];
    units_.push_back(unit + bias);
    return unit;
  };
  const auto here = static_cast<int32_t>(offset);
  read(0);
  for (const OperandInfo& operand : info_of(opcode()).operands) {
    const int32_t unit = read(operand.kind == OperandKind::Target ? here : 0);
    if (operand.kind != OperandKind::List && operand.kind != OperandKind::Targets) continue;
    for (int32_t i = 0; i < unit; ++i) read(operand.kind == OperandKind::Targets ? here : 0);
  }
}

uint8_t* Decoder::hints_address() const {
  size_t index = 0;
  while (info_of(opcode()).operands[index].kind != OperandKind::Hints) ++index;
  return bytecode_->units() + ((offset_ + index + 1) * (bytecode_->is_wide ? 4 : 2));
}

}  // namespace i6::internal
