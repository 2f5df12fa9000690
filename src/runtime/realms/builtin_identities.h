// The built-in functions that caches and compilers treat specially. A row of a built-in table claims one.
#pragma once

#include "objects/function.h"

namespace i6::internal {

enum class Builtin : uint16_t {  // NOLINT(performance-enum-size)
  None,
  BoundFunction,
  ExportGetter,
  FunctionCall,
  FunctionApply,
  FunctionBind,
  FunctionHasInstance,
  ObjectConstructor,
  ObjectHasOwn,
  ObjectHasOwnProperty,
  ObjectGetPrototypeOf,
  ParseInt,
  BooleanConstructor,
  NumberConstructor,
  StringConstructor,
  StringValueOf,
  ObjectIs,
  ArrayConstructor,
  ArrayIsArray,
  ArrayPush,
  ArrayPop,
  ArrayIndexOf,
  ArrayIncludes,
  // Those that call back for each element.
  ArrayForEach,
  ArrayMap,
  ArrayFilter,
  ArrayEvery,
  ArraySome,
  ArrayFind,
  ArrayFindIndex,
  ArrayReduce,
  ArrayFindLast,
  ArrayFindLastIndex,
  ArrayReduceRight,
  ArrayIteratorNext,
  MapIteratorNext,
  SetIteratorNext,
  StringIteratorNext,
  GeneratorNext,
  IteratorHelperNext,
  IteratorItself,
  StringFromCharCode,
  StringCharAt,
  StringCharCodeAt,
  StringCodePointAt,
  StringFromCodePoint,
  StringStartsWith,
  StringEndsWith,
  StringSlice,
  StringSubstring,
  BigIntConstructor,
  BigIntAsIntN,
  BigIntAsUintN,
  MapGet,
  MapHas,
  MapSet,
  MapSize,
  SetHas,
  SetAdd,
  SetSize,
  TypedArrayLength,
  GlobalIsFinite,
  GlobalIsNaN,
  NumberIsFinite,
  NumberIsNaN,
  NumberIsInteger,
  MathAbs,
  MathSign,
  MathFloor,
  MathCeil,
  MathRound,
  MathTrunc,
  MathSqrt,
  MathMin,
  MathMax,
  MathImul,
  MathClz32,
  MathFround,
  MathPow,
  MathRandom,
  MathSin,
  MathCos,
  MathTan,
  MathExp,
  MathLog,
  MathAtan2,
  // A getter and a setter for each ElementsKind of typed arrays follow.
  FirstDataViewMethod,
};

constexpr Builtin data_view_getter(ElementsKind kind) {
  return static_cast<Builtin>(static_cast<int>(Builtin::FirstDataViewMethod) +
                              (2 * (static_cast<int>(kind) - static_cast<int>(ElementsKind::Int8))));
}
constexpr Builtin data_view_setter(ElementsKind kind) {
  return static_cast<Builtin>(static_cast<int>(data_view_getter(kind)) + 1);
}

inline Builtin builtin_of(const Heap& heap, Value value) {
  const auto* function = value.try_as<JSFunction>(heap);
  return function != nullptr && function->shared->is(SharedFunction::IsNative) ? function->shared->builtin
                                                                               : Builtin::None;
}

}  // namespace i6::internal
