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
  Call,               // results, target, arguments
  Nothing,            // Anything.
  // The detail of these is a Comparison, and the type is that of its inputs.
  Select,  // result, left, right, value if it fails, value if it holds
  Check,   // left, right
  Branch,  // left, right
  Jump,
  Switch,  // register, two temporaries
  Return,  // value
  Exit,
  Trap,
};

// Their numbers in the opcode map.
enum class Arithmetic : uint8_t { Add = 0, Or = 1, And = 4, Subtract = 5, Xor = 6, Compare = 7 };
enum class Shift : uint8_t { RotateRight = 1, Left = 4, RightUnsigned = 5, Right = 7 };
enum class WideArithmetic : uint8_t { MultiplyUnsigned = 4, DivideUnsigned = 6, Divide = 7 };

namespace float_opcodes {
inline constexpr uint8_t square_root = 0x51;
inline constexpr uint8_t bit_and = 0x54;
inline constexpr uint8_t bit_or = 0x56;
inline constexpr uint8_t bit_xor = 0x57;
inline constexpr uint8_t add = 0x58;
inline constexpr uint8_t multiply = 0x59;
inline constexpr uint8_t convert = 0x5a;
inline constexpr uint8_t subtract = 0x5c;
inline constexpr uint8_t divide = 0x5e;
inline constexpr uint8_t add_lanes = 0xfe;
}  // namespace float_opcodes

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
