// The steps that the selector hands to the emitter, each with its operands. Private to this folder.
//
// A source is a register, a slot, an address, or where it says so an immediate or a literal. A step names its
// result apart from its inputs even where the CPU overwrites one, and the emitter adds a copy if they differ.
#pragma once

#include "machine/x64/assembler.h"

namespace i6::internal::mir::x64 {

enum class StepKind : uint8_t {
  Label,
  Move,                 // result, source or literal. The detail is an Access.
  ConstantAfterTest,    // result, literal. It leaves the flags alone.
  Store,                // address, register or immediate. The detail is an Access.
  LoadAddress,          // result, address
  Arithmetic,           // result, source, source or immediate. The detail is an Arithmetic.
  ArithmeticWithFlags,  // The same, with no `lea` in place of an `add`.
  CheckedArithmetic,
  Multiply,  // result, source, source or immediate
  CheckedMultiply,
  AndNot,             // result, register to invert, source
  Shift,              // result, source, count. The detail is a Shift.
  WideArithmetic,     // result, rax, source. The detail is a WideArithmetic.
  CountLeadingZeros,  // result, source, and a temporary without BMI
  ReverseBytes,       // result, register
  FloatArithmetic,    // result, register, source or literal. The detail is the opcode.
  VectorArithmetic,   // The same for all 128 bits.
  ChangeSign,         // result, register. The detail is the opcode that applies the mask.
  FloatUnary,         // result, register. The detail is the opcode, and the type is the input's.
  Round,              // result, register. The detail is a Rounding.
  IntegerToFloat,     // result, source. The type is the input's.
  FloatToInteger,     // result, source. The type is the input's.
  MoveToFloat,        // result, register
  MoveFromFloat,      // result, register
  Splat,              // result, register
  Call,               // results, size of the stack arguments, target, arguments
  Nothing,            // Anything.
  // The detail of these is a Comparison, and the type is that of its inputs.
  Select,  // result, left, right, value if it fails, value if it holds
  Check,   // left, right
  Branch,  // left, right
  Jump,
  Switch,    // register, two temporaries
  TailCall,  // As a call, without results.
  Return,    // value
  Exit,
  Trap,
};

struct Comparison {
  enum class Kind : uint8_t {
    None,  // The step before has set the flags, and there are no operands.
    Integers,
    Bytes,
    Bits,
    ByteBits,
    Floats,
    // Equal only if the parity flag is clear too.
    FloatEquality,
  };

  Kind kind : 4;
  Flags holds_if : 4;
};

}  // namespace i6::internal::mir::x64
