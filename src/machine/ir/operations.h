// The types, operations and conditions of the machine IR.
#pragma once

#include <cstddef>
#include <cstdint>

namespace i6::internal::mir {

enum class Type : uint8_t {
  None,
  I32,
  I64,
  F32,
  F64,
  V128,
  Tagged,         // An I32 that the collector must be told about.
  TaggedAddress,  // An I64 whose lower half is such a value.
};

constexpr bool is_float(Type type) { return type == Type::F32 || type == Type::F64; }
constexpr bool is_tagged(Type type) { return type == Type::Tagged || type == Type::TaggedAddress; }
constexpr bool is_wide(Type type) {
  return type == Type::I64 || type == Type::TaggedAddress || type == Type::F64;
}
constexpr bool is_integer(Type type) { return type == Type::I32 || type == Type::I64 || is_tagged(type); }
constexpr int bit_count(Type type) {
  if (type == Type::V128) return 128;
  return is_wide(type) ? 64 : 32;
}

enum class Effect : uint8_t {
  Unplaced,  // In no block's code: it is there wherever it is used.
  Pure,      // Removed if nothing uses its value.
  Reads,     // The same, but its value depends on memory.
  Writes,
  MayExit,  // May leave the function.
  Ends,     // The last instruction of a block.
};

// X(name, effect)
//
// Integer operations wrap around, take their counts modulo the width, and work on the width of their type. No
// operation traps: a division is defined only if its divisor is not zero and its quotient fits.
// clang-format off
#define I6_MACHINE_OPERATIONS(X) \
  X(Constant, Unplaced) \
  X(Parameter, Unplaced)  /* Of a block. Each edge into the block gives it a value. */ \
  X(BasePointer, Unplaced)  /* What the code's one pinned register holds. */ \
  X(FramePointer, Unplaced) \
  X(StackPointer, Unplaced) \
  \
  /* For integers and floats. And, Or and Xor take vectors too. */ \
  X(Add, Pure) X(Subtract, Pure) X(Multiply, Pure) X(Divide, Pure) X(And, Pure) X(Or, Pure) X(Xor, Pure) \
  /* For integers. */ \
  X(DivideUnsigned, Pure) X(Remainder, Pure) X(RemainderUnsigned, Pure) X(MultiplyHighUnsigned, Pure) \
  X(ShiftLeft, Pure) X(ShiftRight, Pure) X(ShiftRightUnsigned, Pure) X(RotateRight, Pure) \
  X(CountLeadingZeros, Pure) X(ReverseBytes, Pure) \
  X(AddWithOverflow, Pure)  /* Comes just before the one test of Overflowed. */ \
  X(CheckedAdd, MayExit) X(CheckedSubtract, MayExit) X(CheckedMultiply, MayExit)  /* They exit on overflow. */ \
  /* For floats. */ \
  X(Negate, Pure) X(Absolute, Pure) X(SquareRoot, Pure) X(Round, Pure) \
  /* For vectors of four I32s. */ \
  X(Splat, Pure) X(FirstLane, Pure) X(AddLanes, Pure) \
  \
  X(Extend, Pure)  /* The low bits of an integer, as its Access says. To I32 with Access::Whole, it truncates. */ \
  X(Reinterpret, Pure)  /* The same bits, between an integer and a float. */ \
  X(IntegerToFloat, Pure) \
  X(FloatToInteger, Pure)  /* Toward zero. Out of range or for a NaN, the result is the least integer or is Saturated. */ \
  X(ConvertFloat, Pure) \
  X(Select, Pure)  /* The third input if the test holds, and otherwise the fourth. */ \
  \
  X(Load, Reads) X(Store, Writes) \
  X(Call, Writes) \
  X(Result, Unplaced)  /* One of the results of a call. */ \
  X(KeepAlive, Writes)  /* The collector sees its input up to here. */ \
  X(Check, MayExit)  /* Exits if the test holds. */ \
  \
  X(Jump, Ends) \
  X(Branch, Ends)  /* Along the first edge if the test holds, and otherwise along the second. */ \
  X(Switch, Ends)  /* Along the edge with the input's number, or else the last. */ \
  X(TailCall, Ends)  /* The callee takes over the place of the frame, and returns to the caller. */ \
  X(Return, Ends) X(Exit, Ends) X(Trap, Ends)
// clang-format on

enum class Opcode : uint8_t {
#define I6_DECLARE(name, effect) name,
  I6_MACHINE_OPERATIONS(I6_DECLARE)
#undef I6_DECLARE
};

constexpr Effect effect_of(Opcode opcode) {
#define I6_EFFECT(name, effect) Effect::effect,
  constexpr Effect effects[] = {I6_MACHINE_OPERATIONS(I6_EFFECT)};
#undef I6_EFFECT
  return effects[static_cast<size_t>(opcode)];
}

// Whether it is a constant or one of the three pointers, and so is the same throughout a run of the function.
constexpr bool is_invariant(Opcode opcode) {
  return effect_of(opcode) == Effect::Unplaced && opcode != Opcode::Parameter && opcode != Opcode::Result;
}

constexpr bool is_call(Opcode opcode) { return opcode == Opcode::Call || opcode == Opcode::TailCall; }

// X(condition, its opposite)
// clang-format off
#define I6_MACHINE_CONDITIONS(X) \
  X(Equal, NotEqual) \
  X(Less, GreaterOrEqual) X(Greater, LessOrEqual) \
  X(Below, AboveOrEqual) X(Above, BelowOrEqual)  /* Unsigned. */ \
  X(ShareBits, ShareNoBits) \
  X(Overflowed, NotOverflowed)  /* Of the AddWithOverflow that is the left input. */ \
  X(Saturated, NotSaturated)  /* Of a FloatToInteger that is the left input: it may have been out of range. */ \
  /* Each first one is false if either input is a NaN. */ \
  X(FloatEqual, FloatNotEqual) X(FloatLess, FloatNotLess) X(FloatLessOrEqual, FloatNotLessOrEqual) \
  X(Ordered, Unordered)
// clang-format on

enum class Condition : uint8_t {
#define I6_DECLARE(condition, opposite) condition, opposite,
  I6_MACHINE_CONDITIONS(I6_DECLARE)
#undef I6_DECLARE
};

constexpr Condition negated(Condition condition) {
  return static_cast<Condition>(static_cast<uint8_t>(condition) ^ 1);
}

// For integers: the condition that holds for (b, a) when this one does for (a, b).
constexpr Condition swapped(Condition condition) {
  switch (condition) {
    case Condition::Less: return Condition::Greater;
    case Condition::Greater: return Condition::Less;
    case Condition::LessOrEqual: return Condition::GreaterOrEqual;
    case Condition::GreaterOrEqual: return Condition::LessOrEqual;
    case Condition::Below: return Condition::Above;
    case Condition::Above: return Condition::Below;
    case Condition::BelowOrEqual: return Condition::AboveOrEqual;
    case Condition::AboveOrEqual: return Condition::BelowOrEqual;
    default: return condition;
  }
}

// How much of an integer is loaded, stored or extended.
enum class Access : uint8_t { Whole, Signed8, Unsigned8, Signed16, Unsigned16, Signed32, Unsigned32 };

enum class Rounding : uint8_t { NearestEven, Down, Up, TowardZero };

// Accesses in different regions never overlap, unless one of them is in `any_region`.
enum class Region : uint8_t {};
inline constexpr Region any_region{0};

const char* name_of(Opcode opcode);
const char* name_of(Condition condition);
const char* name_of(Type type);

}  // namespace i6::internal::mir
