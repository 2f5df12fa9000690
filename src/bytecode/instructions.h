// The instruction set: a register machine.
//
// This table is the one description of it. The structs with named operands, the encoder, the decoder,
// liveness, the printer and each tier's dispatch derive from it. To add an instruction, add a row and a
// handler in each tier. Anything rare is better a runtime function (runtime_functions.h), which needs no
// handlers.
//
// An instruction is an opcode and its operands, one unit each. Units are 16 bits in nearly every function,
// and 32 bits in all of a function where something does not fit. So there are no width prefixes or variants.
//
// Register 0 holds the function's context, register 1 `this`, and the parameters follow. An instruction reads
// all its inputs before it writes an output, and writes none if it throws. Only Loop jumps backward, and a
// loop is entered only at its header, so control flow is reducible and can be compiled in one pass.
#pragma once

#include <cstdint>
#include <span>

namespace i6::internal {

inline constexpr int32_t context_register = 0;
inline constexpr int32_t this_register = 1;
inline constexpr int32_t first_parameter_register = 2;

enum class OperandKind : uint8_t {
  Out,       // A register that is written.
  Register,  // A register that is read.
  InOut,     // Both.
  In,        // A register that is read or, if negative, a constant.
  Constant,  // Negative: see Bytecode::constant.
  Number,
  Site,     // The index of the first word of a site in the feedback array: see feedback.h.
  Hints,    // Zero at first. Execution adds the Hint bits of what it has seen.
  Target,   // The distance to an instruction, from the start of this one.
  List,     // A count, and then as many In operands.
  Targets,  // A count, and then as many Target operands.
};

// clang-format off
#define I6_BINARY_OPERATIONS(X, ...) \
  X(Add, __VA_ARGS__) X(Subtract, __VA_ARGS__) X(Multiply, __VA_ARGS__) X(Divide, __VA_ARGS__) \
  X(Remainder, __VA_ARGS__) X(Power, __VA_ARGS__) X(BitAnd, __VA_ARGS__) X(BitOr, __VA_ARGS__) \
  X(BitXor, __VA_ARGS__) X(ShiftLeft, __VA_ARGS__) X(ShiftRight, __VA_ARGS__) X(ShiftRightUnsigned, __VA_ARGS__)

#define I6_UNARY_OPERATIONS(X, ...) \
  X(Negate, __VA_ARGS__) X(BitNot, __VA_ARGS__) X(Increment, __VA_ARGS__) X(Decrement, __VA_ARGS__) \
  X(ToNumber, __VA_ARGS__) X(ToNumeric, __VA_ARGS__)

#define I6_COMPARISONS(X, ...) \
  X(JumpIfEqual, __VA_ARGS__) X(JumpIfStrictEqual, __VA_ARGS__) X(JumpIfLess, __VA_ARGS__) \
  X(JumpIfLessOrEqual, __VA_ARGS__) X(JumpIfGreater, __VA_ARGS__) X(JumpIfGreaterOrEqual, __VA_ARGS__)

// X(name, operands), where each operand is O(kind, name).
#define I6_INSTRUCTIONS(X, O) \
  X(Move, O(Out, result) O(In, source)) \
  X(LoadCallee, O(Out, result)) \
  X(LoadNewTarget, O(Out, result)) \
  /* A sloppy function's `this`: the global object for null and undefined, a wrapper for a primitive. */ \
  X(CoerceThis, O(InOut, receiver)) \
  \
  I6_BINARY_OPERATIONS(X, O(Out, result) O(In, left) O(In, right) O(Hints, hints)) \
  I6_UNARY_OPERATIONS(X, O(Out, result) O(In, source) O(Hints, hints)) \
  X(TypeOf, O(Out, result) O(In, source)) \
  X(ToString, O(Out, result) O(In, source)) \
  /* Converts only an object: other keys can be converted twice unnoticed. */ \
  X(ToPropertyKey, O(Out, result) O(In, source)) \
  \
  /* A conditional jump is taken if its test equals `sense`, 0 or 1. Booleans are made with jumps too. */ \
  X(Jump, O(Target, target)) \
  X(Loop, O(Target, target)) \
  I6_COMPARISONS(X, O(In, left) O(In, right) O(Hints, hints) O(Number, sense) O(Target, target)) \
  X(JumpIfTruthy, O(Register, source) O(Number, sense) O(Target, target)) \
  /* The same bits: `===` against undefined, null, a boolean, the hole, or a Smi other than 0 (see -0). */ \
  X(JumpIfSame, O(Register, source) O(Constant, other) O(Number, sense) O(Target, target)) \
  X(JumpIfType, O(Register, source) O(Number, test) O(Number, sense) O(Target, target)) \
  /* Goes to target number `source - first`, or on if the source is no Smi in that range. */ \
  X(Switch, O(Register, source) O(Constant, first) O(Targets, count)) \
  X(Return, O(In, source)) \
  X(Throw, O(In, source) O(Number, is_rethrow)) \
  /* Only as the first instruction of a handler. Nothing jumps or falls into it. Its hints say whether it has run. */ \
  X(Catch, O(Out, result) O(Hints, hints)) \
  \
  X(CreateContext, O(Out, result) O(Register, parent) O(Number, slot_count) O(Number, hole_count)) \
  X(CloneContext, O(Out, result) O(Register, context)) \
  /* An immutable slot never changes once it holds something other than undefined or the hole. */ \
  X(LoadSlot, O(Out, result) O(Register, context) O(Number, depth) O(Number, slot) O(Number, is_immutable)) \
  /* For a variable that is assigned. Optimized code may have given it a MutableBox, which this and */ \
  /* LoadGlobal copy. Their hints say which boxed numbers they have met. A store drops the box. */ \
  X(LoadAssignedSlot, O(Out, result) O(Register, context) O(Number, depth) O(Number, slot) O(Hints, hints)) \
  X(StoreSlot, O(Register, context) O(Number, depth) O(Number, slot) O(In, source)) \
  /* Throws if the source is the hole. The name is undefined for a derived constructor's `this`. */ \
  X(CheckInitialized, O(Register, source) O(Constant, name)) \
  X(LoadGlobal, O(Out, result) O(Constant, name) O(Site, site) O(Number, is_for_typeof) O(Hints, hints)) \
  X(StoreGlobal, O(Constant, name) O(In, source) O(Site, site) O(Number, is_strict)) \
  \
  /* A name is a symbol, or an interned string that spells no index. A key is any value. With a private */ \
  /* symbol as its key, a Get or Set throws if the property is absent, and a Define if it is present. */ \
  X(GetNamed, O(Out, result) O(Register, object) O(Constant, name) O(Site, site)) \
  /* The same, where the result will be called: its inline cache expects an inherited property. */ \
  X(GetMethod, O(Out, result) O(Register, object) O(Constant, name) O(Site, site)) \
  X(GetKeyed, O(Out, result) O(Register, object) O(In, key) O(Site, site)) \
  /* `start` is the home object's prototype. */ \
  X(GetSuper, O(Out, result) O(Register, start) O(In, key) O(Register, receiver) O(Site, site)) \
  X(SetNamed, O(Register, object) O(Constant, name) O(In, source) O(Site, site) O(Number, is_strict)) \
  X(SetKeyed, O(Register, object) O(In, key) O(In, source) O(Site, site) O(Number, is_strict)) \
  /* CreateDataPropertyOrThrow, for literals and class fields. */ \
  X(DefineKeyed, O(Register, object) O(In, key) O(In, source) O(Site, site)) \
  X(In, O(Out, result) O(Register, object) O(In, key) O(Site, site)) \
  X(InstanceOf, O(Out, result) O(In, source) O(Register, constructor) O(Site, site)) \
  X(LoadPrototype, O(Out, result) O(Register, object)) \
  \
  X(CreateClosure, O(Out, result) O(Register, context) O(Constant, shared)) \
  /* `keys` is a FixedArray of as many distinct names as the list has values, at most max_literal_fields. */ \
  /* The object has room for `spare` more properties. */ \
  X(CreateObject, O(Out, result) O(Constant, keys) O(Number, spare) O(Site, site) O(List, count)) \
  /* Spread in an object literal. */ \
  X(CopyProperties, O(Register, object) O(In, source) O(Site, site)) \
  /* An elision is the hole. */ \
  X(CreateArray, O(Out, result) O(Site, site) O(List, count)) \
  X(CreateRegExp, O(Out, result) O(Constant, pattern) O(Constant, flags) O(Site, site)) \
  /* `kind` is an ArgumentsKind. A mapped one needs `slots`, a FixedArray with each parameter's slot in */ \
  /* `context`, or the hole for a parameter whose name a later one repeats. */ \
  X(CreateArguments, O(Out, result) O(Number, kind) O(Register, context) O(Constant, slots)) \
  X(CreateRest, O(Out, result) O(Number, first)) \
  \
  /* The list starts with `this`. For Construct, that entry is ignored. */ \
  X(Call, O(Out, result) O(Register, callee) O(Site, site) O(List, count)) \
  X(Construct, O(Out, result) O(Register, callee) O(Register, new_target) O(Site, site) O(List, count)) \
  X(CallRuntime, O(Out, result) O(Number, function) O(List, count)) \
  \
  /* Shortcuts in front of the iterator protocol. Each falls through to the protocol, spelled out in other */ \
  /* instructions, where it does not apply. For an unmodified array, `iterator` is the array itself and */ \
  /* `next` the index, as a Smi; a `next` method that is a number must not get into that register. */ \
  X(OpenIterator, O(Out, iterator) O(Out, next) O(Register, source) O(Hints, hints) O(Target, opened)) \
  X(StepIterator, O(Out, result) O(Register, iterator) O(InOut, next) O(Site, site) O(Target, stepped) O(Target, done)) \
  /* Jumps if closing would do nothing. Otherwise leaves a real iterator in `iterator`. */ \
  X(SkipIteratorClose, O(InOut, iterator) O(Register, next) O(Target, target)) \
  /* `object` is converted in place; the caller has ruled out null and undefined. `index` starts as zero. */ \
  X(OpenForIn, O(InOut, object) O(Out, keys) O(Out, guard)) \
  X(StepForIn, O(Out, result) O(Register, object) O(Register, keys) O(Register, guard) O(InOut, index) O(Target, done)) \
  \
  /* A generator is resumed by calling its function with the JSGenerator as new.target. Its prologue then */ \
  /* runs Resume, which loads the saved registers and the point to Switch on. Each point's code comes right */ \
  /* after its Suspend, which saves those of [0, count) that are live (saved_registers.h), and returns `source`. */ \
  X(Resume, O(Out, point) O(Register, generator) O(Number, count)) \
  X(Suspend, O(Register, generator) O(Number, point) O(Number, count) O(In, source)) \
  X(LoadResumed, O(Out, value) O(Out, mode) O(Register, generator))
// clang-format on

enum class Opcode : uint8_t {
#define I6_DECLARE(name, operands) name,
  I6_INSTRUCTIONS(I6_DECLARE, I6_IGNORE)
#undef I6_DECLARE
};

// What JumpIfType tests. Those up to Function are the results of `typeof`.
enum class TypeTest : uint8_t {
  Undefined,
  Object,
  Boolean,
  Number,
  BigInt,
  String,
  Symbol,
  Function,
  IsNullish,      // For `??` and `?.`.
  IsLooselyNull,  // For `== null`.
  IsReceiver,     // Any object.
};

enum class ArgumentsKind : uint8_t {
  Strict,
  Sloppy,  // With `callee`, but nothing to alias.
  Mapped,
};

inline constexpr uint32_t max_literal_fields = 128;

// op::Add<Unit> and the rest overlay an encoded instruction. A List or Targets follows its struct.
namespace op {
#define I6_MEMBER(kind, name) Unit name;
#define I6_DEFINE(name, operands)              \
  template <typename Unit = int32_t>           \
  struct name {                                \
    static constexpr Opcode id = Opcode::name; \
    Unit opcode;                               \
    operands                                   \
  };
I6_INSTRUCTIONS(I6_DEFINE, I6_MEMBER)
#undef I6_DEFINE
#undef I6_MEMBER
}  // namespace op

struct OperandInfo {
  OperandKind kind;
  const char* name;
};

struct InstructionInfo {
  const char* name;
  std::span<const OperandInfo> operands;
};

const InstructionInfo& info_of(Opcode opcode);

// Whether execution can go on with the next instruction.
constexpr bool falls_through(Opcode opcode) {
  return opcode != Opcode::Jump && opcode != Opcode::Loop && opcode != Opcode::Return &&
         opcode != Opcode::Throw && opcode != Opcode::Suspend;
}

}  // namespace i6::internal
