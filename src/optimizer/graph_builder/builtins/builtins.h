// The built-ins that become IR.
//
// To add one, give it an identity in runtime/realms/builtin_identities.h and a row here, and define its
// reducer in the file above that row:
//
//   Reduction reduce_boolean_constructor(Core& core, const BuiltinCall& call) {
//     if (call.count() == 0) return Reduction::Declined;
//     core.finish_with_boolean(core.split(Op::BranchTruthy, {call.argument(0)}));
//     return Reduction::Reduced;
//   }
//
// A reducer declines before it emits anything. Once it has reduced, any path that it has left reachable gets
// the plain call: see core/reduction.h. It may guess at its arguments, as shared/conversions.h does. If a
// guess fails, the deoptimizer marks the site's history, and the next compilation makes a plain call.
#pragma once

#include "optimizer/graph_builder/core/reduction.h"
#include "optimizer/graph_builder/shared/calls.h"
#include "runtime/realms/builtin_identities.h"

namespace i6::internal::ir::graph_builder {

struct BuiltinCall {
  Builtin builtin;
  Node* callee;
  Node* new_target;     // Null, but for `new Array`.
  const Nodes& values;  // `this`, then the arguments.

  Node* receiver() const { return values[0]; }
  size_t count() const { return values.size() - 1; }
  Node* argument(size_t index) const { return values[index + 1]; }
  std::span<Node* const> arguments() const { return std::span(values).subspan(1); }
};

using BuiltinReducer = Reduction(Core& core, const BuiltinCall& call);

// X(built-in, reducer)
// clang-format off
#define I6_BUILTIN_REDUCERS(X) \
  /* functions.cpp */ \
  X(FunctionCall, reduce_function_call) \
  X(FunctionApply, reduce_function_apply) \
  X(FunctionBind, reduce_function_bind) \
  X(BoundFunction, reduce_bound_function) \
  X(ExportGetter, reduce_export_getter) \
  /* values.cpp */ \
  X(BooleanConstructor, reduce_boolean_constructor) \
  X(NumberConstructor, reduce_number_constructor) \
  X(StringConstructor, reduce_string_constructor) \
  X(ObjectConstructor, reduce_object_constructor) \
  X(StringValueOf, reduce_string_value_of) \
  X(ParseInt, reduce_parse_int) \
  X(GlobalIsNaN, reduce_global_number_test) \
  X(GlobalIsFinite, reduce_global_number_test) \
  X(NumberIsNaN, reduce_number_test) \
  X(NumberIsFinite, reduce_number_test) \
  X(NumberIsInteger, reduce_number_test) \
  X(ObjectIs, reduce_object_is) \
  X(ObjectGetPrototypeOf, reduce_get_prototype_of) \
  X(ObjectHasOwn, reduce_has_own) \
  X(ObjectHasOwnProperty, reduce_has_own_property) \
  /* math.cpp */ \
  X(MathAbs, reduce_unary_math) \
  X(MathSign, reduce_sign) \
  X(MathFloor, reduce_unary_math) \
  X(MathCeil, reduce_unary_math) \
  X(MathRound, reduce_unary_math) \
  X(MathTrunc, reduce_unary_math) \
  X(MathSqrt, reduce_unary_math) \
  X(MathFround, reduce_unary_math) \
  X(MathClz32, reduce_unary_math) \
  X(MathSin, reduce_unary_math) \
  X(MathCos, reduce_unary_math) \
  X(MathTan, reduce_unary_math) \
  X(MathExp, reduce_unary_math) \
  X(MathLog, reduce_unary_math) \
  X(MathMin, reduce_binary_math) \
  X(MathMax, reduce_binary_math) \
  X(MathPow, reduce_binary_math) \
  X(MathAtan2, reduce_binary_math) \
  X(MathImul, reduce_imul) \
  /* bigints.cpp */ \
  X(BigIntConstructor, reduce_bigint_constructor) \
  X(BigIntAsIntN, reduce_bigint_cut) \
  X(BigIntAsUintN, reduce_bigint_cut) \
  /* strings.cpp */ \
  X(StringFromCharCode, reduce_from_char_code) \
  X(StringFromCodePoint, reduce_from_code_point) \
  X(StringCharAt, reduce_char_at) \
  X(StringCharCodeAt, reduce_char_code_at) \
  X(StringCodePointAt, reduce_code_point_at) \
  X(StringStartsWith, reduce_affix_test) \
  X(StringEndsWith, reduce_affix_test) \
  X(StringSlice, reduce_substring) \
  X(StringSubstring, reduce_substring) \
  /* arrays.cpp */ \
  X(ArrayConstructor, reduce_array_constructor) \
  X(ArrayIsArray, reduce_is_array) \
  X(ArrayPush, reduce_array_push) \
  X(ArrayPop, reduce_array_pop) \
  X(ArrayIndexOf, reduce_array_search) \
  X(ArrayIncludes, reduce_array_search) \
  /* array_loops.cpp */ \
  X(ArrayForEach, reduce_array_loop) \
  X(ArrayMap, reduce_array_loop) \
  X(ArrayFilter, reduce_array_loop) \
  X(ArrayEvery, reduce_array_loop) \
  X(ArraySome, reduce_array_loop) \
  X(ArrayFind, reduce_array_loop) \
  X(ArrayFindIndex, reduce_array_loop) \
  X(ArrayFindLast, reduce_array_loop) \
  X(ArrayFindLastIndex, reduce_array_loop) \
  X(ArrayReduce, reduce_array_loop) \
  X(ArrayReduceRight, reduce_array_loop) \
  /* collections.cpp */ \
  X(MapGet, reduce_map_get) \
  X(MapHas, reduce_map_has) \
  X(MapSet, reduce_map_set) \
  X(MapSize, reduce_map_size) \
  X(SetHas, reduce_set_has) \
  X(SetAdd, reduce_set_add) \
  X(SetSize, reduce_set_size) \
  /* iterators.cpp */ \
  X(IteratorItself, reduce_iterator_itself) \
  X(ArrayIteratorNext, reduce_array_iterator_next) \
  X(GeneratorNext, reduce_generator_next)
// clang-format on

#define I6_DECLARE(builtin, reducer) BuiltinReducer reducer;
I6_BUILTIN_REDUCERS(I6_DECLARE)
#undef I6_DECLARE

// views.cpp. The methods of DataView have computed identities, and so no rows.
bool is_inlined_view_method(Builtin builtin);
BuiltinReducer reduce_view_method;

// Runs the built-in's reducer, if it has one and the site's history allows. What is still reachable
// afterwards needs the plain call.
void attempt_builtin(Core& core, const Invocation& call, Builtin builtin);

}  // namespace i6::internal::ir::graph_builder
