// `Math`. Most work on doubles here. A later pass returns those whose inputs turn out to be integers to
// integers.
#include <cmath>

#include "optimizer/graph_builder/builtins/builtins.h"
#include "optimizer/graph_builder/shared/conversions.h"
#include "optimizer/graph_builder/shared/exact_products.h"
#include "runtime/operations/operators.h"

namespace i6::internal::ir::graph_builder {
namespace {

template <double (*Function)(double)>
double ignoring_second(double first, double /*second*/) {
  return Function(first);
}

double arc_tangent(double y, double x) { return std::atan2(y, x); }

// This leaves the choice between integers and doubles to the hints of its users.
Node* often_integer(Node* result) {
  result->is_often_integer = true;
  return result;
}

Node* on_double(Core& core, Op operation, Node* value) {
  return core.emit(operation, {to_float64(core, value)});
}

Node* rounded(Core& core, Node* value, Rounding rounding) {
  // An exact quotient is not negative, so these two agree.
  if (rounding == Rounding::Down || rounding == Rounding::TowardZero) {
    if (Node* exact = floor_exactly(core, value)) return exact;
  }
  return often_integer(core.emit(Op::FloatRound, {to_float64(core, value)}, rounding));
}

template <double (*Function)(double)>
Node* by_call(Core& core, Node* value) {
  Node* number = to_float64(core, value);
  return float_call(core, ignoring_second<Function>, number, to_float64(core, value));
}

Node* count_leading_zeros(Core& core, Node* value) {
  Node* count = core.emit(Op::IntLeadingZeros, {truncate(core, value)});
  count->range = {0, 32};
  return count;
}

Node* unary_function(Core& core, Builtin builtin, Node* value) {
  switch (builtin) {
    case Builtin::MathAbs: return often_integer(on_double(core, Op::FloatAbsolute, value));
    case Builtin::MathFloor: return rounded(core, value, Rounding::Down);
    case Builtin::MathCeil: return rounded(core, value, Rounding::Up);
    case Builtin::MathTrunc: return rounded(core, value, Rounding::TowardZero);
    case Builtin::MathRound: return often_integer(on_double(core, Op::FloatRoundHalfUp, value));
    case Builtin::MathSqrt: return on_double(core, Op::FloatSquareRoot, value);
    case Builtin::MathFround: return on_double(core, Op::FloatToFloat32, value);
    case Builtin::MathClz32: return count_leading_zeros(core, value);
    case Builtin::MathSin: return by_call<std::sin>(core, value);
    case Builtin::MathCos: return by_call<std::cos>(core, value);
    case Builtin::MathTan: return by_call<std::tan>(core, value);
    case Builtin::MathExp: return by_call<std::exp>(core, value);
    case Builtin::MathLog: return by_call<std::log>(core, value);
    default: I6_UNREACHABLE();
  }
}

Node* binary_function(Core& core, Builtin builtin, Node* left, Node* right) {
  switch (builtin) {
    case Builtin::MathMin: return often_integer(core.emit(Op::FloatMinimum, {left, right}));
    case Builtin::MathMax: return often_integer(core.emit(Op::FloatMaximum, {left, right}));
    case Builtin::MathPow: return float_call(core, exponentiate, left, right);
    case Builtin::MathAtan2: return float_call(core, arc_tangent, left, right);
    default: I6_UNREACHABLE();
  }
}

}  // namespace

Reduction reduce_unary_math(Core& core, const BuiltinCall& call) {
  if (call.count() != 1) return Reduction::Declined;
  core.finish(unary_function(core, call.builtin, call.argument(0)));
  return Reduction::Reduced;
}

Reduction reduce_binary_math(Core& core, const BuiltinCall& call) {
  if (call.count() != 2) return Reduction::Declined;
  Node* left = to_float64(core, call.argument(0));
  Node* right = to_float64(core, call.argument(1));
  core.finish(binary_function(core, call.builtin, left, right));
  return Reduction::Reduced;
}

Reduction reduce_sign(Core& core, const BuiltinCall& call) {
  if (call.count() != 1) return Reduction::Declined;
  Node* number = to_float64(core, call.argument(0));
  Node* zero = core.graph().float_constant(0);
  Path other = core.split(Op::BranchFloat, {zero, number}, Condition::FloatLess);
  core.finish(core.integer(1));
  core.resume(std::move(other));
  other = core.split(Op::BranchFloat, {number, zero}, Condition::FloatLess);
  core.finish(core.integer(-1));
  // Both zeros, and NaN, are their own signs.
  if (core.resume(std::move(other))) core.finish(call.argument(0));
  return Reduction::Reduced;
}

Reduction reduce_imul(Core& core, const BuiltinCall& call) {
  if (call.count() != 2) return Reduction::Declined;
  Node* left = truncate(core, call.argument(0));
  Node* right = truncate(core, call.argument(1));
  core.finish(core.emit(Op::IntMultiply, {left, right}));
  return Reduction::Reduced;
}

}  // namespace i6::internal::ir::graph_builder
