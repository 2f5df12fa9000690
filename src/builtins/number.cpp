// Number (ECMA-262, 21.1), parseInt and parseFloat.
#include <double-conversion/double-to-string.h>

#include <algorithm>
#include <limits>

#include "builtins/intl/intl.h"
#include "builtins/primitives.h"
#include "objects/long_work.h"
#include "runtime/numbers/bigint.h"
#include "runtime/numbers/number_text.h"

namespace i6::internal {
namespace {

using Converter = double_conversion::DoubleToStringConverter;
using Limits = std::numeric_limits<double>;

constexpr int max_requested_digits = 100;

Completion<Value> number_constructor(Isolate& isolate, const Arguments& arguments) {
  Value number = arguments.size() == 0 ? Value::smi(0) : TRY(to_numeric(isolate, arguments[0]));
  if (number.is<BigInt>(isolate)) number = make_number(isolate, bigint_to_double(number.as<BigInt>(isolate)));
  if (!arguments.is_construct()) return number;
  auto* wrapper = TRY(
      create_from_constructor<JSPrimitiveWrapper>(isolate, arguments.new_target, Intrinsic::NumberPrototype));
  wrapper->value = number;
  return wrapper;
}

bool is_finite(double number) { return std::isfinite(number); }
bool is_nan(double number) { return std::isnan(number); }
bool is_integer(double number) { return std::isfinite(number) && std::trunc(number) == number; }
bool is_safe_integer(double number) { return is_integer(number) && std::fabs(number) <= max_safe_integer; }

template <bool (*Predicate)(double)>
Completion<Value> test_number(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(is_number(isolate, arguments[0]) && Predicate(number_value(isolate, arguments[0])));
}

Completion<double> this_number_value(Isolate& isolate, const Arguments& arguments, const char* method_name) {
  const Value value = unwrapped_receiver(isolate, arguments);
  if (is_number(isolate, value)) return number_value(isolate, value);
  return throw_type_error(isolate, "Number.prototype.{} requires that 'this' be a Number", method_name);
}

Completion<Value> number_value_of(Isolate& isolate, const Arguments& arguments) {
  TRY(this_number_value(isolate, arguments, "valueOf"));
  return unwrapped_receiver(isolate, arguments);
}

Completion<Value> number_to_string_method(Isolate& isolate, const Arguments& arguments) {
  const double number = TRY(this_number_value(isolate, arguments, "toString"));
  const uint32_t radix = TRY(to_radix(isolate, arguments[0]));
  if (radix == 10) return number_to_string(isolate, number);
  return String::create(isolate, Text(format_number_in_radix(number, radix)));
}

// `format` is one of the converter's methods.
Value format_digits(Heap& heap,
                    bool (Converter::*format)(double, int, double_conversion::StringBuilder*) const,
                    double number, int digits) {
  char buffer[Converter::kMaxFixedDigitsBeforePoint + max_requested_digits + 8];
  double_conversion::StringBuilder builder(buffer, sizeof(buffer));
  I6_CHECK((Converter::EcmaScriptConverter().*format)(number, digits, &builder));
  return String::create(heap, builder.Finalize());
}

Completion<Value> number_to_fixed(Isolate& isolate, const Arguments& arguments) {
  constexpr double first_exponential = 1e21;
  const double number = TRY(this_number_value(isolate, arguments, "toFixed"));
  const double digits = TRY(to_integer_or_infinity(isolate, arguments[0]));
  if (digits < 0 || digits > max_requested_digits) {
    return throw_range_error(isolate, "toFixed() digits argument must be between 0 and 100");
  }
  if (!(std::fabs(number) < first_exponential)) return number_to_string(isolate, number);
  return format_digits(isolate, &Converter::ToFixed, number, static_cast<int>(digits));
}

Completion<Value> number_to_exponential(Isolate& isolate, const Arguments& arguments) {
  constexpr int as_many_as_needed = -1;
  const double number = TRY(this_number_value(isolate, arguments, "toExponential"));
  const double digits = TRY(to_integer_or_infinity(isolate, arguments[0]));
  if (!std::isfinite(number)) return number_to_string(isolate, number);
  if (digits < 0 || digits > max_requested_digits) {
    return throw_range_error(isolate, "toExponential() argument must be between 0 and 100");
  }
  return format_digits(isolate, &Converter::ToExponential, number,
                       arguments[0].is_undefined() ? as_many_as_needed : static_cast<int>(digits));
}

Completion<Value> number_to_precision(Isolate& isolate, const Arguments& arguments) {
  const double number = TRY(this_number_value(isolate, arguments, "toPrecision"));
  const double digits = TRY(to_integer_or_infinity(isolate, arguments[0]));
  if (arguments[0].is_undefined() || !std::isfinite(number)) return number_to_string(isolate, number);
  if (digits < 1 || digits > max_requested_digits) {
    return throw_range_error(isolate, "toPrecision() argument must be between 1 and 100");
  }
  return format_digits(isolate, &Converter::ToPrecision, number, static_cast<int>(digits));
}

Completion<Value> number_to_locale_string(Isolate& isolate, const Arguments& arguments) {
  TRY(this_number_value(isolate, arguments, "toLocaleString"));
  return intl::format_numeric(isolate, unwrapped_receiver(isolate, arguments), arguments[0], arguments[1]);
}

Completion<Value> parse_float(Isolate& isolate, const Arguments& arguments) {
  const Text text = TRY(to_flat_string(isolate, arguments[0]))->text();
  return make_number(isolate, parse_decimal_prefix(trim_number_text(text)).value);
}

// The value of a few decimal digits with nothing around them.
std::optional<uint32_t> parse_plain_digits(Text text) {
  constexpr uint32_t max_length = 9;
  if (!text.is_latin1() || text.empty() || text.length() > max_length) return std::nullopt;
  uint32_t value = 0;
  for (uint32_t index = 0; index < text.length(); ++index) {
    const uint32_t digit = text[index] - uint32_t{'0'};
    if (digit > 9) return std::nullopt;
    value = (value * 10) + digit;
  }
  return value;
}

Completion<Value> parse_int(Isolate& isolate, const Arguments& arguments) {
  const bool is_decimal = arguments[1].is_undefined() || arguments[1] == Value::smi(10);
  if (is_decimal && arguments[0].is_smi()) return arguments[0];
  if (is_decimal && is_number(isolate, arguments[0])) {
    // These print without an exponent, so their whole part is what would be read back.
    const double number = number_value(isolate, arguments[0]);
    if (std::fabs(number) >= 1 && std::fabs(number) <= max_safe_integer)
      return make_number(isolate, std::trunc(number));
  }

  String* string = TRY(to_flat_string(isolate, arguments[0]));
  if (const auto plain = is_decimal ? parse_plain_digits(string->text()) : std::nullopt)
    return make_number(isolate, *plain);
  uint32_t radix = TRY(to_uint32(isolate, arguments[1]));
  if (radix == 1 || radix > max_radix) return nan_value;
  Text text = trim_number_text(string->text());
  const bool is_negative = !text.empty() && text[0] == '-';
  if (is_negative || (!text.empty() && text[0] == '+')) text = text.slice(1, text.length());
  if ((radix == 0 || radix == 16) && radix_of_prefix(text) == 16) {
    radix = 16;
    text = text.slice(2, text.length());
  }
  // So many digits after the leading zeros make Infinity in any radix.
  constexpr uint32_t decisive_digits = 1100;
  if (I6_UNLIKELY(text.length() > decisive_digits)) {
    const auto zeros = static_cast<uint32_t>(
        TRY(find_in_chunks(isolate, 0, text.length(), [&](size_t index) { return text[index] != '0'; })));
    text = text.slice(zeros == 0 ? 0 : zeros - 1, std::min(text.length(), zeros + decisive_digits));
  }
  const double magnitude = parse_integer_prefix(text, radix == 0 ? 10 : radix).value;
  return make_number(isolate, is_negative ? -magnitude : magnitude);
}

JSObject* create_number_prototype(Isolate& isolate, JSObject* parent) {
  // The slot starts as the Smi zero, which is the value that it should hold.
  return JSObject::create(isolate, Map::create_root(isolate, parent, instance_spec<JSPrimitiveWrapper>()));
}

constexpr BuiltinProperty constructor_properties[] = {
    method("isFinite", test_number<is_finite>, 1, Builtin::NumberIsFinite),
    method("isInteger", test_number<is_integer>, 1, Builtin::NumberIsInteger),
    method("isNaN", test_number<is_nan>, 1, Builtin::NumberIsNaN),
    method("isSafeInteger", test_number<is_safe_integer>, 1),
    link_to("parseFloat", Intrinsic::ParseFloat),
    link_to("parseInt", Intrinsic::ParseInt),
    constant("MAX_VALUE", Limits::max()),
    constant("MIN_VALUE", Limits::denorm_min()),
    constant(names::nan, Limits::quiet_NaN()),
    constant("NEGATIVE_INFINITY", -Limits::infinity()),
    constant("POSITIVE_INFINITY", Limits::infinity()),
    constant("MAX_SAFE_INTEGER", double{max_safe_integer}),
    constant("MIN_SAFE_INTEGER", -double{max_safe_integer}),
    constant("EPSILON", Limits::epsilon()),
};

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::NumberConstructor),
    method("toExponential", number_to_exponential, 1),
    method("toFixed", number_to_fixed, 1),
    method("toPrecision", number_to_precision, 1),
    method(names::to_string, number_to_string_method, 1),
    method(names::value_of, number_value_of, 0),
    method(names::to_locale_string, number_to_locale_string, 0),
};

}  // namespace

Completion<uint32_t> to_radix(Isolate& isolate, Value value) {
  const double radix = value.is_undefined() ? 10 : TRY(to_integer_or_infinity(isolate, value));
  if (radix < min_radix || radix > max_radix)
    return throw_range_error(isolate, "toString() radix argument must be between 2 and 36");
  return static_cast<uint32_t>(radix);
}

const IntrinsicSpec number_constructor_spec{.function = number_constructor,
                                            .name = "Number",
                                            .length = 1,
                                            .prototype = Intrinsic::NumberPrototype,
                                            .identity = Builtin::NumberConstructor,
                                            .properties = constructor_properties};
const IntrinsicSpec number_prototype_spec{.properties = prototype_properties,
                                          .create = create_number_prototype};
const IntrinsicSpec parse_float_spec{.function = parse_float, .name = "parseFloat", .length = 1};
const IntrinsicSpec parse_int_spec{
    .function = parse_int, .name = "parseInt", .length = 2, .identity = Builtin::ParseInt};

}  // namespace i6::internal
