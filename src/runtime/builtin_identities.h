// The built-in functions that caches and compilers treat specially. A row of a built-in table claims one.
#pragma once

#include "objects/function.h"

namespace i6::internal {

enum class Builtin : uint16_t {  // NOLINT(performance-enum-size)
  None,
  BoundFunction,
  FunctionCall,
  FunctionApply,
  FunctionHasInstance,
  ObjectHasOwnProperty,
  ObjectIs,
  ArrayConstructor,
  ArrayIsArray,
  ArrayPush,
  ArrayPop,
  ArrayIteratorNext,
  MapIteratorNext,
  SetIteratorNext,
  StringIteratorNext,
  GeneratorNext,
  IteratorHelperNext,
  StringFromCharCode,
  StringCharAt,
  StringCharCodeAt,
  StringCodePointAt,
  StringSlice,
  StringSubstring,
  MapGet,
  MapHas,
  MapSet,
  MapSize,
  SetHas,
  SetAdd,
  SetSize,
  TypedArrayLength,
  GlobalIsNaN,
  NumberIsNaN,
  NumberIsInteger,
  MathAbs,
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
};

inline Builtin builtin_of(const Heap& heap, Value value) {
  const auto* function = value.try_as<JSFunction>(heap);
  return function != nullptr && function->shared->is(SharedFunction::IsNative) ? function->shared->builtin
                                                                               : Builtin::None;
}

}  // namespace i6::internal
