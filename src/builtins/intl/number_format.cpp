// Intl.NumberFormat (ECMA-402, 16), and toLocaleString for numbers.
#include "builtins/intl/cache.h"
#include "builtins/intl/intl.h"
#include "builtins/intl/number_formatter.h"

namespace i6::internal::intl {
namespace {

using enum Option;
constexpr Option shown[] = {Locale,
                            NumberingSystem,
                            Style,
                            Currency,
                            CurrencyDisplay,
                            CurrencySign,
                            Unit,
                            UnitDisplay,
                            MinimumIntegerDigits,
                            MinimumFractionDigits,
                            MaximumFractionDigits,
                            MinimumSignificantDigits,
                            MaximumSignificantDigits,
                            UseGrouping,
                            Notation,
                            CompactDisplay,
                            SignDisplay,
                            RoundingIncrement,
                            RoundingMode,
                            RoundingPriority,
                            TrailingZeroDisplay};
constexpr ServiceSpec service{.name = "NumberFormat",
                              .constructor = Intrinsic::NumberFormatConstructor,
                              .prototype = Intrinsic::NumberFormatPrototype,
                              .plain_call = PlainCall::ConstructsOrInitializes,
                              .primitive_options = PrimitiveOptions::Wrap,
                              .read_options = read_number_options,
                              .relevant_keywords = numbering_system_only,
                              .open = open_formatter<NumberFormatter>,
                              .shown = shown};

template <typename... Source>
Completion<Value> format_to_string(Isolate& isolate, Value value, Source... source) {
  const Amount amount = TRY(to_amount(isolate, value));
  Status status;
  return finish(isolate,
                TRY(formatter_as<NumberFormatter>(isolate, service, source...))->format(amount, status),
                status);
}

Completion<Value> bound_format(Isolate& isolate, const Arguments& arguments) {
  return format_to_string(isolate, arguments[0], arguments.captured(isolate).as<JSIntl>(isolate));
}

Completion<void> require_room_for_parts(Isolate& isolate, size_t digits) {
  return require_room(isolate, digits * sizeof(Part));
}

Completion<Value> format_to_parts(Isolate& isolate, const Arguments& arguments) {
  JSIntl* object = TRY(this_service(isolate, arguments, service));
  const Amount amount = TRY(to_amount(isolate, arguments[0]));
  TRY(require_room_for_parts(isolate, amount.decimal.size()));
  auto* formatter = TRY(formatter_as<NumberFormatter>(isolate, service, object));
  Status status;
  return finish(isolate, formatter->partition(amount, status), Output::Parts, status);
}

template <Output As>
Completion<Value> format_range(Isolate& isolate, const Arguments& arguments) {
  JSIntl* object = TRY(this_service(isolate, arguments, service));
  const auto [start, end] = TRY(to_amount_range(isolate, arguments));
  TRY(require_room_for_parts(isolate, start.decimal.size() + end.decimal.size()));
  auto* formatter = TRY(formatter_as<NumberFormatter>(isolate, service, object));
  Status status;
  return finish(isolate, formatter->partition_range(start, end, status), As, status);
}

constexpr BuiltinProperty prototype_properties[] = {
    link_to(names::constructor, service.constructor),
    resolved_options_method<service>(),
    method("formatToParts", format_to_parts, 1),
    accessor("format", get_bound_method<service, bound_format, 1>),
    method("formatRange", format_range<Output::String>, 2),
    method("formatRangeToParts", format_range<Output::Parts>, 2),
    to_string_tag("Intl.NumberFormat"),
};

}  // namespace

Completion<Value> format_numeric(Isolate& isolate, Value numeric, Value locales, Value options) {
  return format_to_string(isolate, numeric, locales, options);
}

}  // namespace i6::internal::intl

namespace i6::internal {

constinit const IntrinsicSpec number_format_constructor_spec = intl::service_constructor<intl::service>();
constinit const IntrinsicSpec number_format_prototype_spec{.properties = intl::prototype_properties};

}  // namespace i6::internal
