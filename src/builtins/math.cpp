// Math (ECMA-262, 21.3). The transcendental functions are the C library's, which round correctly more often
// than V8's and so can differ from them in the last bit.
#include <algorithm>
#include <limits>
#include <numbers>
#include <vector>

#include "builtins/builtin.h"
#include "runtime/buffers/buffers.h"
#include "runtime/numbers/bigint.h"
#include "runtime/numbers/random.h"
#include "runtime/operations/iteration.h"
#include "runtime/operations/operators.h"

namespace i6::internal {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

template <double (*Function)(double)>
Completion<Value> unary(Isolate& isolate, const Arguments& arguments) {
  return make_number(isolate, Function(TRY(to_number(isolate, arguments[0]))));
}

template <double (*Function)(double, double)>
Completion<Value> binary(Isolate& isolate, const Arguments& arguments) {
  const double first = TRY(to_number(isolate, arguments[0]));
  return make_number(isolate, Function(first, TRY(to_number(isolate, arguments[1]))));
}

// A function that leaves integers as they are.
template <double (*Function)(double)>
Completion<Value> rounding(Isolate& isolate, const Arguments& arguments) {
  return arguments[0].is_smi() ? arguments[0] : unary<Function>(isolate, arguments);
}

// Adding one half first would round twice, and lose the sign of zero.
double round_half_up(double number) {
  const double ceiling = std::ceil(number);
  return ceiling - 0.5 > number ? ceiling - 1 : ceiling;
}

// The C library's is wrong in the last place for half of all doubles, some perfect cubes among them.
double cube_root(double number) { return static_cast<double>(std::cbrt(static_cast<long double>(number))); }

double sign_of(double number) { return number > 0 ? 1 : number < 0 ? -1 : number; }
double round_to_float(double number) { return static_cast<float>(number); }
double count_leading_zeros(double number) {
  return std::countl_zero(static_cast<uint32_t>(double_to_int32(number)));
}

Completion<Value> math_imul(Isolate& isolate, const Arguments& arguments) {
  const uint32_t first = TRY(to_uint32(isolate, arguments[0]));
  return make_integer(isolate, static_cast<int32_t>(first * TRY(to_uint32(isolate, arguments[1]))));
}

Completion<Value> math_f16round(Isolate& isolate, const Arguments& arguments) {
  uint8_t half[sizeof(uint16_t)];
  store_element(isolate, ElementsKind::Float16, half,
                TRY(to_element(isolate, ElementsKind::Float16, arguments[0])));
  return load_element(isolate, ElementsKind::Float16, half);
}

// The maximum if `Sign` is 1, and the minimum if it is -1.
template <int Sign>
Completion<Value> extremum(Isolate& isolate, const Arguments& arguments) {
  if (arguments.size() == 2 && arguments[0].is_smi() && arguments[1].is_smi()) {
    return arguments[0].to_smi() * Sign > arguments[1].to_smi() * Sign ? arguments[0] : arguments[1];
  }
  double best = -infinity;
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    const double number = TRY(to_number(isolate, arguments[i])) * Sign;
    if (number > best || std::isnan(number) || (number == best && !std::signbit(number))) best = number;
  }
  return make_number(isolate, best * Sign);
}

Completion<Value> math_hypot(Isolate& isolate, const Arguments& arguments) {
  constexpr uint32_t few = 4;
  double few_sides[few];
  std::vector<double> many_sides(arguments.size() > few ? arguments.size() : 0);
  const std::span<double> sides(arguments.size() > few ? many_sides.data() : few_sides, arguments.size());
  double longest = 0;
  bool has_nan = false;
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    sides[i] = std::fabs(TRY(to_number(isolate, arguments[i])));
    has_nan |= std::isnan(sides[i]);
    longest = std::max(longest, sides[i]);
  }
  if (has_nan && longest != infinity) return nan_value;
  if (longest == 0 || longest == infinity) return make_number(isolate, longest);

  // Scaling avoids overflow, and Kahan's summation keeps the bits that each addition drops.
  double sum = 0;
  double excess = 0;
  for (const double side : sides) {
    const double term = ((side / longest) * (side / longest)) - excess;
    const double next = sum + term;
    excess = (next - sum) - term;
    sum = next;
  }
  return make_number(isolate, std::sqrt(sum) * longest);
}

Completion<Value> math_random(Isolate& isolate, const Arguments& /*arguments*/) {
  return make_number(isolate, next_random(isolate));
}

// A sum of doubles without rounding: a two's-complement integer that counts the smallest subnormal.
class ExactSum {
 public:
  void add(double number) {
    if (number != 0 || !std::signbit(number)) is_negative_zero_ = false;
    if (!std::isfinite(number)) {
      non_finite_ += number;
      return;
    }
    const auto bits = std::bit_cast<uint64_t>(std::fabs(number));
    const uint64_t exponent = bits >> fraction_bits;
    const uint64_t shift = exponent == 0 ? 0 : exponent - 1;
    const __int128 magnitude = static_cast<__int128>(bits - (shift << fraction_bits)) << (shift % 64);
    add_at(shift / 64, number < 0 ? -magnitude : magnitude);
  }

  double rounded() {
    if (non_finite_ != 0) return non_finite_;
    if (is_negative_zero_) return -0.0;
    if (static_cast<int64_t>(limbs_.back()) >= 0) return limbs_to_double(limbs_, smallest_exponent);
    for (uint64_t& limb : limbs_) limb = ~limb;
    add_at(0, 1);
    return -limbs_to_double(limbs_, smallest_exponent);
  }

 private:
  static constexpr int fraction_bits = 52;
  static constexpr int smallest_exponent = -1074;

  void add_at(size_t index, __int128 carry) {
    for (; carry != 0 && index < limbs_.size(); ++index, carry >>= 64) {
      carry += limbs_[index];
      limbs_[index] = static_cast<uint64_t>(carry);
    }
  }

  std::array<uint64_t, 34> limbs_{};  // The 2,098 bits of a double's range, and room for 2^53 terms.
  double non_finite_ = 0;
  bool is_negative_zero_ = true;
};

Completion<Value> math_sum_precise(Isolate& isolate, const Arguments& arguments) {
  ExactSum sum;
  TRY(iterate(isolate, TRY(get_iterator(isolate, arguments[0])), [&](Value value) -> Completion<void> {
    if (!is_number(isolate, value))
      return throw_type_error(isolate, "Iterator value {} is not a number", value);
    sum.add(number_value(isolate, value));
    return isolate.check_stack();
  }));
  return make_number(isolate, sum.rounded());
}

constexpr BuiltinProperty math_properties[] = {
    method("abs", unary<std::fabs>, 1, Builtin::MathAbs),
    method("acos", unary<std::acos>, 1),
    method("acosh", unary<std::acosh>, 1),
    method("asin", unary<std::asin>, 1),
    method("asinh", unary<std::asinh>, 1),
    method("atan", unary<std::atan>, 1),
    method("atanh", unary<std::atanh>, 1),
    method("atan2", binary<std::atan2>, 2, Builtin::MathAtan2),
    method("ceil", rounding<std::ceil>, 1, Builtin::MathCeil),
    method("cbrt", unary<cube_root>, 1),
    method("expm1", unary<std::expm1>, 1),
    method("clz32", unary<count_leading_zeros>, 1, Builtin::MathClz32),
    method("cos", unary<std::cos>, 1, Builtin::MathCos),
    method("cosh", unary<std::cosh>, 1),
    method("exp", unary<std::exp>, 1, Builtin::MathExp),
    method("floor", rounding<std::floor>, 1, Builtin::MathFloor),
    method("fround", unary<round_to_float>, 1, Builtin::MathFround),
    method("hypot", math_hypot, 2),
    method("imul", math_imul, 2, Builtin::MathImul),
    method("log", unary<std::log>, 1, Builtin::MathLog),
    method("log1p", unary<std::log1p>, 1),
    method("log2", unary<std::log2>, 1),
    method("log10", unary<std::log10>, 1),
    method("max", extremum<1>, 2, Builtin::MathMax),
    method("min", extremum<-1>, 2, Builtin::MathMin),
    method("pow", binary<exponentiate>, 2, Builtin::MathPow),
    method("random", math_random, 0, Builtin::MathRandom),
    method("round", rounding<round_half_up>, 1, Builtin::MathRound),
    method("sign", unary<sign_of>, 1, Builtin::MathSign),
    method("sin", unary<std::sin>, 1, Builtin::MathSin),
    method("sinh", unary<std::sinh>, 1),
    method("sqrt", unary<std::sqrt>, 1, Builtin::MathSqrt),
    method("tan", unary<std::tan>, 1, Builtin::MathTan),
    method("tanh", unary<std::tanh>, 1),
    method("trunc", rounding<std::trunc>, 1, Builtin::MathTrunc),
    constant("E", std::numbers::e),
    constant("LN10", std::numbers::ln10),
    constant("LN2", std::numbers::ln2),
    constant("LOG10E", std::numbers::log10e),
    constant("LOG2E", std::numbers::log2e),
    constant("PI", std::numbers::pi),
    constant("SQRT1_2", std::numbers::sqrt2 / 2),
    constant("SQRT2", std::numbers::sqrt2),
    method("f16round", math_f16round, 1),
    method("sumPrecise", math_sum_precise, 1),
    to_string_tag("Math"),
};

}  // namespace

const IntrinsicSpec math_spec{.properties = math_properties};

}  // namespace i6::internal
