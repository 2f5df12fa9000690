// The operations of the optimizer's IR. Passes ask this table about effects.
#pragma once

#include <cstdint>
#include <string_view>

namespace i6::internal::ir {

// How a value is held in the machine.
enum class Form : uint8_t { None, Tagged, Int32, Uint32, Float64, Pointer };

enum Trait : uint8_t {
  Floats = 1 << 0,     // In no block: it is an operand, evaluated at each use.
  Numbered = 1 << 1,   // Two with the same inputs, and the same memory if it reads any, give the same value.
  Stays = 1 << 2,      // Needed even if its value is not.
  Checks = 1 << 3,     // May deoptimize, to before the last effect's successor.
  Calls = 1 << 4,      // Overwrites every register.
  Throws = 1 << 5,     // May throw or run script, and so deoptimize on its return.
  Allocates = 1 << 6,  // May collect.
  Ends = 1 << 7,       // The last node of a block.
};

// X(name, result, inputs, traits). An input is t(agged; a pointer passes too), i(nt32), f(loat64), p(ointer),
// or a(ny form, which the lowering looks at). The last letter stands for all further inputs. `immediate` and
// `option` are the node's own.
// clang-format off
#define I6_IR_OPERATIONS(X) \
  X(Constant, Tagged, "", Floats)  /* immediate: its bits, if it never moves; option: its index in the table */ \
  X(IntConstant, Int32, "", Floats) \
  X(FloatConstant, Float64, "", Floats) \
  X(RawConstant, Pointer, "", Floats)  /* An argument for C++ that is no Value. */ \
  X(FixedAddress, Pointer, "", Floats)  /* immediate: an offset in the cage */ \
  X(FrameAddress, Pointer, "", Floats) \
  X(FrameField, Tagged, "", Floats)  /* immediate: an offset in the FrameHeader */ \
  X(ListAddress, Pointer, "", Floats)  /* Of a call's list of values. */ \
  X(Incoming, Pointer, "", Stays)  /* The arguments, or the frame whose loop is entered. */ \
  X(LoadIncoming, Tagged, "p", 0) \
  X(ClearIncoming, None, "p", Stays)  /* The registers from `immediate` on, once all are loaded. */ \
  X(Phi, Tagged, "a", 0) \
  \
  /* Conversions. `option` is the Accepts for a tagged input. */ \
  X(ToInt32, Int32, "a", Numbered | Checks) \
  X(Truncate, Int32, "a", Numbered | Checks) \
  X(ToFloat64, Float64, "a", Numbered | Checks) \
  X(ToSmi, Tagged, "a", Numbered | Checks) \
  X(ToTagged, Tagged, "a", Numbered | Allocates) \
  X(ToReference, Tagged, "t", Numbered | Checks) \
  X(ToName, Tagged, "t", Numbered | Checks)  /* An interned string or a symbol. */ \
  \
  X(IntAdd, Int32, "i", Numbered) \
  X(IntSubtract, Int32, "i", Numbered) \
  X(IntMultiply, Int32, "i", Numbered) \
  X(IntAnd, Int32, "i", Numbered) \
  X(IntOr, Int32, "i", Numbered) \
  X(IntXor, Int32, "i", Numbered) \
  X(IntShiftLeft, Int32, "i", Numbered) \
  X(IntShiftRight, Int32, "i", Numbered) \
  X(IntShiftRightUnsigned, Uint32, "i", Numbered) \
  X(IntRemainder, Int32, "i", Numbered)  /* option: the Signedness. Zero for a divisor of zero. */ \
  X(IntSelect, Int32, "i", Numbered)  /* The first if the Condition in `option` holds between them. */ \
  X(IntLeadingZeros, Int32, "i", Numbered) \
  X(IntClampToByte, Int32, "a", Numbered) \
  X(CheckedAdd, Int32, "i", Numbered | Checks) \
  X(CheckedSubtract, Int32, "i", Numbered | Checks) \
  X(CheckedMultiply, Int32, "i", Numbered | Checks)  /* option: 1 if it cannot be negative zero */ \
  X(CheckedRemainder, Int32, "i", Numbered | Checks) \
  X(FloatAdd, Float64, "f", Numbered) \
  X(FloatSubtract, Float64, "f", Numbered) \
  X(FloatMultiply, Float64, "f", Numbered) \
  X(FloatDivide, Float64, "f", Numbered) \
  X(FloatNegate, Float64, "f", Numbered) \
  X(FloatAbsolute, Float64, "f", Numbered) \
  X(FloatSquareRoot, Float64, "f", Numbered) \
  X(FloatRound, Float64, "f", Numbered)  /* option: the Rounding; Nearest is Math.round's */ \
  X(FloatToFloat32, Float64, "f", Numbered) \
  X(FloatSelect, Float64, "f", Numbered)  /* Math.min for the `option` Below, or Math.max. */ \
  X(FloatCall, Float64, "f", Numbered | Calls)  /* immediate: a C function of doubles, anchored */ \
  \
  /* 64-bit integers: the low bits of BigInts, and exact products. They are never in a frame state. */ \
  X(BigIntToWord, Pointer, "t", Numbered) \
  X(IntToWord, Pointer, "i", Numbered) \
  X(WordToInt, Int32, "p", Numbered) \
  X(WordQuotient, Pointer, "p", Numbered)  /* Of a natural number below 2^53, by `immediate`. */ \
  X(CheckExact, None, "p", Numbered | Checks | Stays)  /* That it is natural, and below 2^option. */ \
  X(WordOperation, Pointer, "p", Numbered)  /* option: the Opcode. immediate: the count of a shift */ \
  X(Answered, Tagged, "t", Checks)  /* A helper's result, unless it is the hole. Unlike a check, it may die. */ \
  \
  X(CheckMaps, None, "t", Numbered | Checks | Stays)  /* The maps are the further inputs. */ \
  X(CheckSame, None, "t", Numbered | Checks | Stays) \
  X(CheckNotHole, None, "a", Numbered | Checks | Stays) \
  X(CheckAnswered, None, "t", Checks | Stays)  /* The same for a helper's result, whose types leave the hole out. */ \
  X(CheckType, None, "t", Numbered | Checks | Stays)  /* option: the TypeTest */ \
  X(CheckMapFlag, None, "t", Numbered | Checks | Stays)  /* option: the Map::Flag */ \
  X(CheckBounds, None, "i", Numbered | Checks | Stays) \
  /* What is left of a test that its inputs' ranges decided. It keeps the checks that those ranges come from. */ \
  X(RelyOn, None, "a", Checks | Stays) \
  \
  /* Memory. `immediate` is a byte offset. */ \
  /* The option is twice the instruction's offset, plus one for a pretenured site. */ \
  X(Allocate, Tagged, "t", Allocates)  /* The map, and the item count if any. immediate: the size */ \
  /* In room that an earlier allocation reserved, at this distance from the first input. */ \
  X(AllocateAfter, Tagged, "t", 0) \
  X(StoreBoxAfter, None, "tf", Stays)  /* option: the distance */ \
  X(LoadField, Tagged, "t", Numbered) \
  X(LoadRawField, Int32, "t", Numbered)  /* In any untagged form. */ \
  X(LoadBoxedField, Float64, "t", Numbered)  /* Of the Double representation. */ \
  X(StoreField, None, "t", Stays)  /* option: StoreOptions */ \
  X(StoreBoxedField, None, "tf", Stays | Allocates) \
  /* By its number, if the map has ListsAllFields. Otherwise the hole. */ \
  X(LoadListedField, Tagged, "ti", Allocates) \
  X(LoadElement, Tagged, "ti", Numbered) \
  X(LoadDoubleElement, Float64, "ti", Numbered | Checks)  /* option: 1 if it may be a hole */ \
  X(StoreElement, None, "tit", Stays) \
  X(StoreDoubleElement, None, "tif", Stays) \
  X(LoadTyped, Int32, "pit", Numbered)  /* option: the ElementsKind. The view is an input to keep it alive. */ \
  X(StoreTyped, None, "pita", Stays) \
  X(LoadView, Int32, "pit", Numbered)  /* The same at a byte offset. immediate: 1 if big-endian */ \
  X(StoreView, None, "pita", Stays) \
  X(LoadCharacter, Int32, "ti", Numbered | Checks | Allocates) \
  X(CharacterToString, Tagged, "i", Numbered | Allocates) \
  X(ReserveFields, Tagged, "t", Stays | Allocates)  /* For the map. Gives the properties. */ \
  X(ReserveElement, Tagged, "ti", Stays | Checks | Allocates)  /* option: the AccessShape. Gives the elements. */ \
  X(ChangeElementsKind, None, "t", Stays | Allocates)  /* If it has the first map, to that of the second. */ \
  X(Migrate, None, "t", Numbered | Stays | Allocates)  /* If its map is deprecated. */ \
  X(HasPrototype, Int32, "t", Checks) \
  /* A string whose length has its bit in `immediate`. Anything else stays as it is. option: 1 if it mostly has work */ \
  X(Intern, Tagged, "t", Numbered | Allocates) \
  /* Through the data cache. It fails where that does, and reads maps and lengths as well as its own region. */ \
  X(LoadData, Tagged, "t", Numbered | Checks | Stays | Allocates) \
  \
  /* Calls. A call of JavaScript takes the callee, new.target, and then its values. */ \
  X(Call, Tagged, "t", Stays | Calls | Throws | Allocates)  /* If known, immediate: the offset of its entry; option: its C++ */ \
  X(Construct, Tagged, "t", Stays | Calls | Throws | Allocates) \
  X(CallCache, Tagged, "t", Stays | Calls | Throws | Allocates)  /* immediate: the routine */ \
  /* immediate: a C++ function, anchored. option: how many inputs follow the isolate; the rest are a list. */ \
  X(CallRuntime, Tagged, "t", Stays | Calls | Throws | Allocates) \
  X(CallHelper, Tagged, "t", Calls | Allocates) \
  X(CallChanging, Tagged, "t", Stays | Calls | Allocates)  /* A helper that writes. */ \
  \
  /* A branch goes to its first successor if its test holds. */ \
  X(Goto, None, "", Stays | Ends)  /* Along a back edge, it polls for interrupts. */ \
  X(BranchInt, None, "i", Stays | Ends)  /* option: the Condition */ \
  X(BranchFloat, None, "f", Stays | Ends)  /* option: the Condition, as for unsigned integers */ \
  X(BranchSame, None, "a", Stays | Ends) \
  X(BranchEqual, None, "t", Stays | Ends | Allocates)  /* `===`. option: 1 if the second is an interned string */ \
  X(BranchTruthy, None, "a", Stays | Ends) \
  X(BranchType, None, "a", Stays | Ends)  /* option: the TypeTest */ \
  X(BranchSmi, None, "t", Stays | Ends) \
  X(BranchObjectType, None, "t", Stays | Ends)  /* option: the Type */ \
  X(BranchMaps, None, "t", Stays | Ends) \
  X(BranchDoubleHole, None, "ti", Stays | Ends) \
  X(Switch, None, "a", Stays | Ends)  /* To successor number `input - immediate`, or else the last. */ \
  X(Return, None, "t", Stays | Ends) \
  X(Deoptimize, None, "", Stays | Checks | Ends) \
  X(Unreachable, None, "", Stays | Ends)
// clang-format on

enum class Op : uint8_t {
#define I6_DECLARE(name, result, inputs, traits) name,
  I6_IR_OPERATIONS(I6_DECLARE)
#undef I6_DECLARE
};

struct OperationInfo {
  const char* name;
  Form result;
  std::string_view inputs;
  uint8_t traits;

  constexpr char input(size_t index) const {
    return inputs[index < inputs.size() ? index : inputs.size() - 1];
  }
};

inline constexpr OperationInfo operation_infos[] = {
#define I6_DEFINE(name, result, inputs, traits) {#name, Form::result, inputs, traits},
    I6_IR_OPERATIONS(I6_DEFINE)
#undef I6_DEFINE
};

constexpr const OperationInfo& info_of(Op op) { return operation_infos[static_cast<size_t>(op)]; }

// What a conversion takes without deoptimizing.
enum class Accepts : uint8_t { Smi, Number, NumberOrOddball };

enum StoreOption : uint8_t {
  Initializes = 1 << 0,  // Nothing can have read the field before.
  SkipsBarrier = 1 << 1,
};

// The values that a node can have, as a set.
using Types = uint16_t;
namespace types {
inline constexpr Types smi = 1 << 0;
inline constexpr Types boxed_number = 1 << 1;
inline constexpr Types string = 1 << 2;
inline constexpr Types symbol = 1 << 3;
inline constexpr Types bigint = 1 << 4;
inline constexpr Types undefined = 1 << 5;
inline constexpr Types null = 1 << 6;
inline constexpr Types true_value = 1 << 7;
inline constexpr Types false_value = 1 << 8;
inline constexpr Types plain_object = 1 << 9;  // Not callable.
inline constexpr Types function = 1 << 10;
inline constexpr Types undetectable = 1 << 11;
inline constexpr Types hole = 1 << 12;
inline constexpr Types internal = 1 << 13;

inline constexpr Types number = smi | boxed_number;
inline constexpr Types boolean = true_value | false_value;
inline constexpr Types nullish = undefined | null;
inline constexpr Types object = plain_object | function | undetectable;
// Equal only to themselves.
inline constexpr Types unique = object | nullish | boolean | symbol | hole | internal;
inline constexpr Types any = unique | number | string | bigint;
inline constexpr Types value = any & ~(hole | internal);
}  // namespace types

// Memory is divided into regions that cannot overlap. A node reads at most one, and writes a set.
enum class Region : uint8_t {
  None,  // It reads nothing that changes.
  ArrayMap,
  ObjectMap,
  AnyMap,
  Properties,
  Elements,
  Length,
  TaggedItems,
  DoubleItems,
  TypedItems,
  Other,
  // Then some for fields by name, context slots by number, and cells by address.
};
using Regions = uint64_t;
inline constexpr uint32_t region_count = 64;
inline constexpr Regions all_regions = ~Regions{1};

constexpr Regions set_of(Region region) { return Regions{1} << static_cast<int>(region); }
constexpr Region field_region(uint32_t name_hash) { return static_cast<Region>(11 + (name_hash % 29)); }
constexpr Region slot_region(uint32_t slot) { return static_cast<Region>(40 + (slot % 16)); }
constexpr Region cell_region(uint32_t offset) { return static_cast<Region>(56 + (offset / 16 % 8)); }

}  // namespace i6::internal::ir
