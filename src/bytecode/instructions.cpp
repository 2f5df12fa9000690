#include "bytecode/instructions.h"

#include <array>

namespace i6::internal {
namespace {

#define I6_OPERAND(kind, name) {OperandKind::kind, #name},
#define I6_DEFINE(name, ...) constexpr OperandInfo operands_of_##name[] = {__VA_ARGS__};
I6_INSTRUCTIONS(I6_DEFINE, I6_OPERAND)
#undef I6_DEFINE
#undef I6_OPERAND

constexpr InstructionInfo infos[] = {
#define I6_DEFINE(name, operands) {#name, operands_of_##name},
    I6_INSTRUCTIONS(I6_DEFINE, I6_IGNORE)
#undef I6_DEFINE
};

}  // namespace

const InstructionInfo& info_of(Opcode opcode) { return infos[static_cast<size_t>(opcode)]; }

}  // namespace i6::internal
