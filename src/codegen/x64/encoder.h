// The macro assembler for x86-64 chooses instructions, and the back end's assembler encodes them. It needs
// SSE4.2, and uses AVX and BMI2 where it finds them. Private to this folder.
#pragma once

#include <bit>

#include "codegen/macro_assembler.h"
#include "machine/x64/assembler.h"
#include "machine/x64/features.h"

namespace i6::internal {

namespace x64 = mir::x64;
namespace encodings = x64::encodings;

// The two types have one layout, because converting field by field would slow the baseline compiler.
constexpr x64::Argument to_argument(Operand operand) { return std::bit_cast<x64::Argument>(operand); }
static_assert(to_argument(x64::rcx).kind == x64::Argument::Kind::Register);
static_assert(to_argument(1).kind == x64::Argument::Kind::Immediate && to_argument(1).number == 1);
static_assert([] {
  const x64::Argument place = to_argument(Address{x64::rcx, 4, x64::rdx, 3});
  return place.kind == x64::Argument::Kind::Memory && place.base == x64::rcx && place.index == x64::rdx &&
         place.shift == 3;
}());

constexpr x64::Label to_x64(Label label) { return static_cast<x64::Label>(label); }

constexpr x64::Size size_for(Width width) {
  if (width == Width::Pointer) return x64::Size::Wide;
  return width == Width::Byte ? x64::Size::Byte : x64::Size::Default;
}

class MacroAssembler::Encoder : public x64::Assembler {
 public:
  using Assembler::Assembler;
  using Assembler::emit;

  void emit(x64::Encoding encoding, Register reg, Operand place, Width width = Width::Word) {
    emit(encoding, size_for(width), reg, to_argument(place));
  }

  // Returns the flags that mean that the condition holds.
  x64::Flags compare(Operand left, Condition condition, Operand right, Width width);
  void copy_vector(Register target, Register source);
  // With AVX this is one instruction. Without it, inputs are copied as needed.
  void emit_with_three_registers(x64::Encoding encoding, Register target, Register left, Register right);
};

}  // namespace i6::internal
