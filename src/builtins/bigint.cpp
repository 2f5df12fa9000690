// BigInt (ECMA-262, 21.2). The arithmetic is in runtime/numbers/bigint.h.
#include "runtime/numbers/bigint.h"

#include "builtins/intl/intl.h"
#include "builtins/primitives.h"

namespace i6::internal {
namespace {

Completion<Value> bigint_constructor(Isolate& isolate, const Arguments& arguments) {
  if (arguments.is_construct()) return throw_type_error(isolate, messages::not_a_constructor, "BigInt");
  if (arguments[0].is_smi()) return bigint_from_int64(isolate, arguments[0].to_smi());
  const Value primitive = TRY(to_primitive(isolate, arguments[0], PreferredType::Number));
  if (!is_number(isolate, primitive)) return to_bigint(isolate, primitive);
  const double number = number_value(isolate, primitive);
  if (!std::isfinite(number) || std::trunc(number) != number) {
    return throw_range_error(
        isolate, "The number {} cannot be converted to a BigInt because it is not an integer", primitive);
  }
  return bigint_from_double(isolate, number);
}

template <Signedness Kind>
Completion<Value> bigint_as_n_bits(Isolate& isolate, const Arguments& arguments) {
  const uint64_t bits =
      TRY(to_index(isolate, arguments[0], "Invalid value: not (convertible to) a safe integer"));
  return truncate_bigint(isolate, TRY(to_bigint(isolate, arguments[1])), bits, Kind);
}

Completion<BigInt*> this_bigint_value(Isolate& isolate, const Arguments& arguments, const char* method_name) {
  const Value value = unwrapped_receiver(isolate, arguments);
  if (value.is<BigInt>(isolate)) return value.as<BigInt>(isolate);
  return throw_type_error(isolate, "BigInt.prototype.{} requires that 'this' be a BigInt", method_name);
}

Completion<Value> bigint_to_locale_string(Isolate& isolate, const Arguments& arguments) {
  const BigInt* value = TRY(this_bigint_value(isolate, arguments, "toLocaleString"));
  return intl::format_numeric(isolate, value, arguments[0], arguments[1]);
}

Completion<Value> bigint_to_string_method(Isolate& isolate, const Arguments& arguments) {
  const BigInt* value = TRY(this_bigint_value(isolate, arguments, "toString"));
  return bigint_to_string(isolate, value, TRY(to_radix(isolate, arguments[0])));
}

Completion<Value> bigint_value_of(Isolate& isolate, const Arguments& arguments) {
  return this_bigint_value(isolate, arguments, "valueOf");
}

constexpr BuiltinProperty constructor_properties[] = {
    method("asUintN", bigint_as_n_bits<Signedness::Unsigned>, 2, Builtin::BigIntAsUintN),
    method("asIntN", bigint_as_n_bits<Signedness::Signed>, 2, Builtin::BigIntAsIntN),
};

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, Intrinsic::BigIntConstructor),
    method(names::to_locale_string, bigint_to_locale_string, 0),
    method(names::to_string, bigint_to_string_method, 0),
    method(names::value_of, bigint_value_of, 0),
    to_string_tag("BigInt"),
};

}  // namespace

const IntrinsicSpec bigint_constructor_spec{.function = bigint_constructor,
                                            .name = "BigInt",
                                            .length = 1,
                                            .prototype = Intrinsic::BigIntPrototype,
                                            .identity = Builtin::BigIntConstructor,
                                            .properties = constructor_properties};
const IntrinsicSpec bigint_prototype_spec{.properties = prototype_properties};

}  // namespace i6::internal
