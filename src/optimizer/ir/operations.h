// The operations of the optimizer's IR. Passes ask this table about effects.
//
// To add one, give it a row in its family, and a case in that family's file in lowering/.
#pragma once

#include <array>
#include <cstdint>

#include "optimizer/ir/operation_data.h"

namespace i6::internal::ir {

// How a value is held in the machine. A Word has 64 bits: an integer, or an address outside the heap.
enum class Form : uint8_t { None, Tagged, Int32, Uint32, Float64, Word };

// What an operation takes as one input.
enum class Input : uint8_t {
  Tagged,
  Int32,  // Or a Uint32.
  Float64,
  Word,
  CArgument,  // Tagged, or a Word.
  Any,        // The lowering looks at the form.
};

enum Effect : uint16_t {
  NoEffects = 0,
  Unscheduled = 1 << 0,    // In no block: it is evaluated at each use.
  Numbered = 1 << 1,       // Two with the same inputs, and the same memory if it reads any, are the same.
  Required = 1 << 2,       // Needed even if its value is not.
  CanDeoptimize = 1 << 3,  // To just after the last effect.
  Converts = 1 << 4,       // Gives its input in another form, and checks that it can.
  Stores = 1 << 5,         // Into its first input.
  Calls = 1 << 6,          // Overwrites most registers.
  CanThrow = 1 << 7,       // Or run script, and so deoptimize on its return.
  CanCollect = 1 << 8,
  Terminator = 1 << 9,  // The last node of a block.
};

// X(name, result, (inputs), data, effects). The last input stands for all further ones. Which regions of
// memory a node reads and writes is its own to say: see Node.
// clang-format off
#define I6_IR_OPERANDS(X) \
  X(Constant, Tagged, (), HeapConstant, Unscheduled) \
  X(IntConstant, Int32, (), Integer, Unscheduled) \
  X(FloatConstant, Float64, (), NoData, Unscheduled) \
  X(WordConstant, Word, (), Integer, Unscheduled) \
  X(FixedAddress, Word, (), CageOffset, Unscheduled) \
  X(FrameAddress, Word, (), NoData, Unscheduled) \
  X(FrameField, Tagged, (), FrameOffset, Unscheduled) \
  X(ListAddress, Word, (), NoData, Unscheduled)  /* Of a call's list of values. */

#define I6_IR_ENTRIES(X) \
  X(Argument, Tagged, (), Integer, NoEffects)  /* Number zero is `this`. */ \
  X(EnteredRegister, Tagged, (), FrameOffset, NoEffects)  /* Of the frame whose loop is entered. */ \
  X(Phi, Tagged, (Any), NoData, NoEffects)

#define I6_IR_CONVERSIONS(X) \
  X(ToInt32, Int32, (Any), Accepts, Numbered | Converts | CanDeoptimize) \
  X(Truncate, Int32, (Any), Accepts, Numbered | Converts | CanDeoptimize) \
  X(ToFloat64, Float64, (Any), Accepts, Numbered | Converts | CanDeoptimize) \
  X(ToSmi, Tagged, (Any), NoData, Numbered | Converts | CanDeoptimize) \
  X(ToTagged, Tagged, (Any), NoData, Numbered | Converts | CanCollect)

#define I6_IR_INTEGER_ARITHMETIC(X) \
  X(IntAdd, Int32, (Int32), NoData, Numbered) \
  X(IntSubtract, Int32, (Int32), NoData, Numbered) \
  X(IntMultiply, Int32, (Int32), NoData, Numbered) \
  X(IntAnd, Int32, (Int32), NoData, Numbered) \
  X(IntOr, Int32, (Int32), NoData, Numbered) \
  X(IntXor, Int32, (Int32), NoData, Numbered) \
  X(IntShiftLeft, Int32, (Int32), NoData, Numbered) \
  X(IntShiftRight, Int32, (Int32), NoData, Numbered) \
  X(IntShiftRightUnsigned, Uint32, (Int32), NoData, Numbered) \
  X(IntRemainder, Int32, (Int32), Signedness, Numbered)  /* Zero for a divisor of zero. */ \
  X(IntMinimum, Int32, (Int32), NoData, Numbered) \
  X(IntMaximum, Int32, (Int32), NoData, Numbered) \
  X(IntLeadingZeros, Int32, (Int32), NoData, Numbered) \
  X(IntClampToByte, Int32, (Any), NoData, Numbered) \
  X(CheckedAdd, Int32, (Int32), NoData, Numbered | CanDeoptimize) \
  X(CheckedSubtract, Int32, (Int32), NoData, Numbered | CanDeoptimize) \
  X(CheckedMultiply, Int32, (Int32), NegativeZero, Numbered | CanDeoptimize) \
  X(CheckedRemainder, Int32, (Int32), NoData, Numbered | CanDeoptimize)

#define I6_IR_FLOAT_ARITHMETIC(X) \
  X(FloatAdd, Float64, (Float64), NoData, Numbered) \
  X(FloatSubtract, Float64, (Float64), NoData, Numbered) \
  X(FloatMultiply, Float64, (Float64), NoData, Numbered) \
  X(FloatDivide, Float64, (Float64), NoData, Numbered) \
  X(FloatNegate, Float64, (Float64), NoData, Numbered) \
  X(FloatAbsolute, Float64, (Float64), NoData, Numbered) \
  X(FloatSquareRoot, Float64, (Float64), NoData, Numbered) \
  X(FloatRound, Float64, (Float64), Rounding, Numbered) \
  X(FloatRoundHalfUp, Float64, (Float64), NoData, Numbered)  /* Math.round */ \
  X(FloatToFloat32, Float64, (Float64), NoData, Numbered) \
  X(FloatMinimum, Float64, (Float64), NoData, Numbered) \
  X(FloatMaximum, Float64, (Float64), NoData, Numbered) \
  X(FloatCall, Float64, (Float64), CFunction, Numbered | Calls)  /* A function of two doubles. */

/* The low bits of BigInts, and exact products. They are never in a frame state. */
#define I6_IR_WORD_ARITHMETIC(X) \
  X(BigIntToWord, Word, (Tagged), NoData, Numbered) \
  X(IntToWord, Word, (Int32), NoData, Numbered) \
  X(WordToInt, Int32, (Word), NoData, Numbered) \
  X(WordOperation, Word, (Word), mir::Opcode, Numbered) \
  X(WordQuotient, Word, (Word), Integer, Numbered)  /* Of a natural number below 2^53, by the constant. */ \
  X(CheckExact, None, (Word), Integer, Numbered | CanDeoptimize | Required)  /* It is natural, and has at most so many bits. */

#define I6_IR_CHECKS(X) \
  X(ToReference, Tagged, (Tagged), NoData, Numbered | Converts | CanDeoptimize) \
  X(CheckMaps, None, (Tagged), NoData, Numbered | CanDeoptimize | Required)  /* The maps are the further inputs. */ \
  X(CheckSame, None, (Tagged), NoData, Numbered | CanDeoptimize | Required) \
  X(CheckNotHole, None, (Any), NoData, Numbered | CanDeoptimize | Required) \
  X(CheckAnswered, None, (Tagged), NoData, CanDeoptimize | Required)  /* The same for a helper's result, whose types leave the hole out. */ \
  X(Answered, Tagged, (Tagged), NoData, CanDeoptimize)  /* Gives that result. Unlike a check, it may die. */ \
  X(CheckType, None, (Tagged), TypeTest, Numbered | CanDeoptimize | Required) \
  X(CheckMapFlag, None, (Tagged), Map::Flag, Numbered | CanDeoptimize | Required) \
  X(CheckBounds, None, (Int32), NoData, Numbered | CanDeoptimize | Required) \
  /* What is left of a test that its inputs' ranges decided. It keeps the checks that those ranges come from. */ \
  X(RelyOn, None, (Any), NoData, CanDeoptimize | Required) \
  X(HasPrototype, Int32, (Tagged), NoData, CanDeoptimize)

#define I6_IR_FIELDS(X) \
  X(Allocate, Tagged, (Tagged), Allocation, CanCollect)  /* The map, and the item count if any. */ \
  /* In room that an earlier allocation reserved, at this distance from the first input. */ \
  X(AllocateAfter, Tagged, (Tagged), Integer, NoEffects) \
  X(LoadField, Tagged, (Tagged), FieldAccess, Numbered) \
  X(LoadRawField, Int32, (Tagged), FieldAccess, Numbered)  /* Or a Word. */ \
  X(StoreField, None, (Tagged), FieldAccess, Required | Stores) \
  /* By its number, if the map has ListsAllFields. Otherwise the hole. */ \
  X(LoadListedField, Tagged, (Tagged, Int32), NoData, CanCollect) \
  /* Through the data cache. It fails where that does, and reads maps and lengths as well as its own region. */ \
  X(LoadData, Tagged, (Tagged), NoData, Numbered | CanDeoptimize | Required | CanCollect) \
  /* For the map, which needs more than so many items. Gives the properties. */ \
  X(ReserveFields, Tagged, (Tagged), Integer, Required | CanCollect) \
  X(Migrate, None, (Tagged), NoData, Numbered | Required | CanCollect)  /* If its map is deprecated. */

/* Numbers in a MutableBox. Each is an Int32 or a Float64, as the representation in its FieldAccess says. */
#define I6_IR_BOXES(X) \
  X(LoadBoxedField, Float64, (Tagged), FieldAccess, Numbered) \
  X(StoreBoxedField, None, (Tagged, Any), FieldAccess, Required | Stores | CanCollect) \
  X(StoreBoxAfter, None, (Tagged, Any), FieldAccess, Required | Stores)  /* In room that has been reserved. */ \
  /* A variable may hold anything, so this checks. With Representation::Any it gives a tagged copy of a box. */ \
  X(LoadVariable, Float64, (Tagged), FieldAccess, Numbered | CanDeoptimize | CanCollect) \
  X(StoreVariable, None, (Tagged, Any), FieldAccess, Required | Stores | CanCollect) \
  X(CheckNotBox, None, (Tagged), NoData, Numbered | CanDeoptimize | Required)  /* Of a LoadField of a variable. */

#define I6_IR_TABLES(X) \
  X(FindEntry, Int32, (Tagged), TableAccess, Numbered)  /* In the table of a Map or a Set, by the key's bits. */

#define I6_IR_ELEMENTS(X) \
  X(LoadElement, Tagged, (Tagged, Int32), NoData, Numbered) \
  X(LoadDoubleElement, Float64, (Tagged, Int32), Holes, Numbered | CanDeoptimize) \
  X(StoreElement, None, (Tagged, Int32, Tagged), StoreMode, Required | Stores) \
  X(StoreDoubleElement, None, (Tagged, Int32, Float64), StoreMode, Required | Stores) \
  /* The data, the index, and the view, which is an input to keep the data alive. */ \
  X(LoadTyped, Int32, (Word, Int32, Tagged), TypedAccess, Numbered) \
  X(StoreTyped, None, (Word, Int32, Tagged, Any), TypedAccess, Required | Stores) \
  X(LoadView, Int32, (Word, Int32, Tagged), TypedAccess, Numbered)  /* The same at a byte offset. */ \
  X(StoreView, None, (Word, Int32, Tagged, Any), TypedAccess, Required | Stores) \
  X(ReserveElement, Tagged, (Tagged, Int32), Growth, Required | CanDeoptimize | CanCollect)  /* Gives the elements. */ \
  /* If the object has the first map, to the kind of the second. */ \
  X(ChangeElementsKind, None, (Tagged), Storage, Required | Stores | CanCollect)

#define I6_IR_STRINGS(X) \
  X(ToName, Tagged, (Tagged), NoData, Numbered | Converts | CanDeoptimize | CanCollect)  /* Interns a string. */ \
  X(LoadCharacter, Int32, (Tagged, Int32), NoData, Numbered | CanDeoptimize | CanCollect) \
  X(CharacterToString, Tagged, (Int32), NoData, Numbered | CanCollect) \
  /* A string of one of the lengths. Anything else stays as it is. */ \
  X(Intern, Tagged, (Tagged), InternedLengths, Numbered | CanCollect)

/* A call of JavaScript takes the callee, new.target, `this` and the arguments. */
#define I6_IR_CALLS(X) \
  X(Call, Tagged, (Tagged), KnownCallee, Required | Calls | CanThrow | CanCollect) \
  X(CallDirect, Tagged, (Tagged), DirectCall, Required | Calls | CanThrow | CanCollect) \
  X(CallNative, Tagged, (Tagged), CFunction, Required | Calls | CanThrow | CanCollect) \
  X(Construct, Tagged, (Tagged), NoData, Required | Calls | CanThrow | CanCollect)  /* Creates the receiver too. */ \
  X(CallCache, Tagged, (CArgument), Routine, Required | Calls | CanThrow | CanCollect) \
  X(CallRuntime, Tagged, (CArgument), RuntimeCall, Required | Calls | CanThrow | CanCollect) \
  X(CallHelper, Tagged, (CArgument), RuntimeCall, Calls | CanCollect) \
  X(CallChanging, Tagged, (CArgument), RuntimeCall, Required | Calls | CanCollect)  /* A helper that writes. */ \
  /* Follows its call at once. That has given `unboxed_result`, or else must have given a number. */ \
  X(UnboxResult, Float64, (Tagged), NoData, Required | CanDeoptimize) \
  X(Poll, None, (), PollKind, Required | CanDeoptimize | CanCollect)

/* A branch goes to its first successor if its test holds. */
#define I6_IR_CONTROL(X) \
  X(Goto, None, (), NoData, Required | Terminator) \
  X(BranchInt, None, (Int32), Condition, Required | Terminator) \
  X(BranchFloat, None, (Float64), Condition, Required | Terminator) \
  X(BranchSame, None, (Any), NoData, Required | Terminator) \
  X(BranchEqual, None, (Tagged), NoData, Required | Terminator | CanCollect)  /* `===` */ \
  X(BranchEqualsName, None, (Tagged), NoData, Required | Terminator | CanCollect)  /* With an interned constant. */ \
  X(BranchTruthy, None, (Any), NoData, Required | Terminator) \
  X(BranchType, None, (Any), TypeTest, Required | Terminator) \
  X(BranchSmi, None, (Tagged), NoData, Required | Terminator) \
  X(BranchObjectType, None, (Tagged), Type, Required | Terminator) \
  X(BranchMaps, None, (Tagged), NoData, Required | Terminator) \
  X(BranchDoubleHole, None, (Tagged, Int32), NoData, Required | Terminator) \
  X(BranchThrew, None, (Tagged), NoData, Required | Terminator)  /* Follows its call at once. */ \
  X(Switch, None, (Any), Integer, Required | Terminator)  /* The constant goes to the first successor, and so on. Else the last. */ \
  X(Return, None, (Tagged), NoData, Required | Terminator) \
  X(ReturnUnboxed, None, (Any), NoData, Required | Terminator)  /* An untagged number as `unboxed_result`. */ \
  X(Deoptimize, None, (), NoData, Required | CanDeoptimize | Terminator) \
  X(Unreachable, None, (), NoData, Required | Terminator)

#define I6_IR_OPERATIONS(X) \
  I6_IR_OPERANDS(X) I6_IR_ENTRIES(X) I6_IR_CONVERSIONS(X) I6_IR_INTEGER_ARITHMETIC(X) I6_IR_FLOAT_ARITHMETIC(X) \
  I6_IR_WORD_ARITHMETIC(X) I6_IR_CHECKS(X) I6_IR_FIELDS(X) I6_IR_BOXES(X) I6_IR_TABLES(X) I6_IR_ELEMENTS(X) \
  I6_IR_STRINGS(X) I6_IR_CALLS(X) I6_IR_CONTROL(X)
// clang-format on

enum class Op : uint8_t {
#define I6_DECLARE(name, ...) name,
  I6_IR_OPERATIONS(I6_DECLARE)
#undef I6_DECLARE
};

// For a `switch` that takes a whole family: I6_IR_CALLS(I6_IR_CASE).
#define I6_IR_CASE(name, ...) case ::i6::internal::ir::Op::name:

struct InputKinds {
  template <typename... Kinds>
  constexpr explicit InputKinds(Kinds... listed) : kinds{listed...}, count(sizeof...(listed)) {}

  constexpr Input operator[](size_t index) const { return kinds[std::min<size_t>(index, count - 1)]; }

  std::array<Input, 4> kinds;
  uint8_t count;
};

struct OperationInfo {
  const char* name;
  Form result;
  InputKinds inputs;
  uint16_t effects;
};

namespace table {
using enum Input;
inline constexpr OperationInfo operations[] = {
#define I6_DEFINE(name, result, inputs, data, effects) {#name, Form::result, InputKinds inputs, effects},
    I6_IR_OPERATIONS(I6_DEFINE)
#undef I6_DEFINE
};
}  // namespace table

constexpr const OperationInfo& info_of(Op op) { return table::operations[static_cast<size_t>(op)]; }

template <typename Data>
constexpr bool carries(Op op) {
  constexpr bool table[] = {
#define I6_COMPARE(name, result, inputs, data, effects) std::is_same_v<Data, data>,
      I6_IR_OPERATIONS(I6_COMPARE)
#undef I6_COMPARE
  };
  return table[static_cast<size_t>(op)];
}

// Those that look only at the low 32 bits of their inputs, and are what scripts truncate with.
constexpr bool is_bitwise(Op op) {
  return op == Op::IntAnd || op == Op::IntOr || op == Op::IntXor || op == Op::IntShiftLeft ||
         op == Op::IntShiftRight || op == Op::IntShiftRightUnsigned;
}

constexpr bool unboxes(Op op) { return carries<Accepts>(op); }

}  // namespace i6::internal::ir
