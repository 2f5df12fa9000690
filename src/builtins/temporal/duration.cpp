// Temporal.Duration.
#include "builtins/temporal/methods.h"

namespace i6::internal::temporal {
namespace {

Completion<Value> duration_constructor(Isolate& isolate, const Arguments& arguments) {
  TRY(require_new<JSDuration>(isolate, arguments));
  Duration duration;
  for (const UnitSpec& spec : unit_specs) {
    const Value given = arguments[index_of(spec.unit)];
    if (!given.is_undefined())
      duration[spec.unit] = TRY(to_integral_number(isolate, given, spec.plural.data()));
  }
  return construct<JSDuration>(isolate, arguments, TRY(or_throw(isolate, check_duration(duration))));
}

Completion<Value> create_checked(Isolate& isolate, const Checked<Duration>& duration) {
  return create<JSDuration>(isolate, TRY(or_throw(isolate, duration)));
}

Completion<void> require_fixed_length(Isolate& isolate, Unit unit) {
  if (!is_calendar_unit(unit)) return {};
  return throw_range_error(isolate, "The option relativeTo is required, as {} have no fixed length",
                           spec_of(unit).plural);
}

Completion<Value> duration_from(Isolate& isolate, const Arguments& arguments) {
  return create<JSDuration>(isolate, TRY(to_duration(isolate, arguments[0])));
}

// The exact length of a duration that starts at a plain date, or anywhere if it has no calendar unit.
Completion<Nanoseconds> plain_length(Isolate& isolate, const Duration& duration,
                                     const std::optional<Origin>& origin) {
  const InternalDuration exact = duration.to_internal().with_24_hour_days();
  if (exact.date.sign() == 0) return exact.time;
  const IsoDate start = origin->local.date;
  const IsoDate end = TRY(or_throw(isolate, add_to_date(origin->calendar, start, exact.date)));
  return or_throw(isolate, check_time_duration(
                               exact.time + (Nanoseconds{end.epoch_day() - start.epoch_day()} * ns_per_day)));
}

Completion<Value> duration_compare(Isolate& isolate, const Arguments& arguments) {
  const Duration first = TRY(to_duration(isolate, arguments[0]));
  const Duration second = TRY(to_duration(isolate, arguments[1]));
  const std::optional<Origin> origin =
      TRY(read_relative_to(isolate, TRY(Options::open(isolate, arguments[2]))));
  if (first == second) return Value::smi(0);
  const Unit largest = std::min(first.largest_unit(), second.largest_unit());
  if (!origin) TRY(require_fixed_length(isolate, largest));
  const auto measure = [&](const Duration& duration) {
    if (origin && origin->zone && is_date_unit(largest))
      return or_throw(isolate, origin->plus(duration.to_internal()));
    return plain_length(isolate, duration, origin);
  };
  const Nanoseconds first_measure = TRY(measure(first));
  return order_of(first_measure, TRY(measure(second)));
}

template <Unit Which>
Completion<Value> get_unit(Isolate& isolate, const Arguments& arguments) {
  return make_number(isolate, TRY(this_contents<JSDuration>(isolate, arguments))[Which]);
}

template <Unit Which>
constexpr BuiltinProperty unit_getter() {
  return accessor(spec_of(Which).plural.data(), get_unit<Which>);
}

Completion<Value> get_sign(Isolate& isolate, const Arguments& arguments) {
  return Value::smi(TRY(this_contents<JSDuration>(isolate, arguments)).sign());
}

Completion<Value> get_blank(Isolate& isolate, const Arguments& arguments) {
  return Value::boolean(TRY(this_contents<JSDuration>(isolate, arguments)).sign() == 0);
}

Completion<Value> with(Isolate& isolate, const Arguments& arguments) {
  const Duration duration = TRY(this_contents<JSDuration>(isolate, arguments));
  auto* bag = arguments[0].try_as<JSObject>(isolate);
  if (bag == nullptr) return throw_type_error(isolate, messages::not_an_object, arguments[0]);
  return create<JSDuration>(isolate, TRY(read_duration_fields(isolate, bag, duration)));
}

Completion<Value> negate(Isolate& isolate, const Arguments& arguments) {
  return create<JSDuration>(isolate, TRY(this_contents<JSDuration>(isolate, arguments)).negated());
}

Completion<Value> absolute(Isolate& isolate, const Arguments& arguments) {
  const Duration duration = TRY(this_contents<JSDuration>(isolate, arguments));
  return create<JSDuration>(isolate, duration.sign() < 0 ? duration.negated() : duration);
}

// AddDurations
template <Sign Which>
Completion<Value> add(Isolate& isolate, const Arguments& arguments) {
  const Duration first = TRY(this_contents<JSDuration>(isolate, arguments));
  const Duration second = with_sign(Which, TRY(to_duration(isolate, arguments[0])));
  const Unit largest = std::min(first.largest_unit(), second.largest_unit());
  if (is_calendar_unit(largest))
    return throw_range_error(isolate,
                             "Cannot add durations with {}, which have no fixed length. Add them to a date",
                             spec_of(largest).plural);
  return create_checked(
      isolate, rounded_difference(first.time_from(Unit::Day) + second.time_from(Unit::Day), {largest}));
}

Completion<Value> round(Isolate& isolate, const Arguments& arguments) {
  const Duration duration = TRY(this_contents<JSDuration>(isolate, arguments));
  const Options options = TRY(Options::open_or_shorthand(isolate, arguments[0], Key::SmallestUnit));
  const GivenUnit largest = TRY(options.unit(Key::LargestUnit));
  const std::optional<Origin> origin = TRY(read_relative_to(isolate, options));
  Rounding rounding;
  rounding.increment = TRY(options.rounding_increment());
  rounding.mode = TRY(options.rounding_mode(RoundingMode::HalfExpand));
  const std::optional<Unit> smallest =
      TRY(check_unit(isolate, TRY(options.unit(Key::SmallestUnit)), all_units));
  if (!smallest && !largest.unit && !largest.is_auto)
    return throw_range_error(isolate, "The option smallestUnit or largestUnit is required");
  rounding.unit = smallest.value_or(Unit::Nanosecond);
  const DifferenceSettings settings{largest.unit.value_or(std::min(duration.largest_unit(), rounding.unit)),
                                    rounding};
  TRY(check_difference_settings(isolate, settings));
  if (rounding.increment > 1 && is_date_unit(rounding.unit) && settings.largest != rounding.unit)
    return throw_range_error(isolate, "To round to several {}, they must be the largestUnit too",
                             spec_of(rounding.unit).plural);

  if (origin) {
    const Nanoseconds end = TRY(or_throw(isolate, origin->plus(duration.to_internal())));
    return create_checked(isolate, rounded_difference(*origin, end, settings));
  }
  TRY(require_fixed_length(isolate, std::min(duration.largest_unit(), settings.largest)));
  return create_checked(isolate, rounded_difference(duration.time_from(Unit::Day), settings));
}

Completion<Value> total(Isolate& isolate, const Arguments& arguments) {
  const Duration duration = TRY(this_contents<JSDuration>(isolate, arguments));
  const Options options = TRY(Options::open_or_shorthand(isolate, arguments[0], Key::Unit));
  const std::optional<Origin> origin = TRY(read_relative_to(isolate, options));
  const Unit unit = TRY(require_unit(isolate, TRY(options.unit(Key::Unit)), all_units));
  if (origin) {
    const Nanoseconds end = TRY(or_throw(isolate, origin->plus(duration.to_internal())));
    return make_number(isolate, TRY(or_throw(isolate, total_difference(*origin, end, unit))));
  }
  TRY(require_fixed_length(isolate, std::min(duration.largest_unit(), unit)));
  return make_number(isolate, divide_exactly(duration.time_from(Unit::Day), length_of(unit)));
}

Completion<Value> duration_to_string(Isolate& isolate, const Arguments& arguments) {
  Duration duration = TRY(this_contents<JSDuration>(isolate, arguments));
  const SecondsStyle style = TRY(TRY(Options::open(isolate, arguments[0])).seconds_style(Unit::Second));
  if (!style.rounding.keeps(Unit::Nanosecond)) {
    InternalDuration rounded = duration.to_internal();
    rounded.time = round_length(rounded.time, style.rounding);
    duration = TRY(or_throw(isolate, balance(rounded, std::min(duration.largest_unit(), Unit::Second))));
  }
  IsoWriter writer;
  return to_string_value(isolate, writer.duration(duration, style.precision));
}

constexpr BuiltinProperty constructor_properties[] = {
    method("from", duration_from, 1),
    method("compare", duration_compare, 2),
};

constexpr std::array own_properties{
    link_to(names::constructor, Intrinsic::DurationConstructor),
    method("add", add<Sign::Plus>, 1),
    method("subtract", add<Sign::Minus>, 1),
    method("with", with, 1),
    method("negated", negate, 0),
    method("abs", absolute, 0),
    method("round", round, 1),
    method("total", total, 1),
    unit_getter<Unit::Year>(),
    unit_getter<Unit::Month>(),
    unit_getter<Unit::Week>(),
    unit_getter<Unit::Day>(),
    unit_getter<Unit::Hour>(),
    unit_getter<Unit::Minute>(),
    unit_getter<Unit::Second>(),
    unit_getter<Unit::Millisecond>(),
    unit_getter<Unit::Microsecond>(),
    unit_getter<Unit::Nanosecond>(),
    accessor("sign", get_sign),
    accessor("blank", get_blank),
};

constexpr auto prototype_properties =
    join(own_properties, closing_properties<JSDuration>(duration_to_string));

}  // namespace
}  // namespace i6::internal::temporal

namespace i6::internal {

constinit const IntrinsicSpec duration_constructor_spec{.function = temporal::duration_constructor,
                                                        .name = "Duration",
                                                        .length = 0,
                                                        .prototype = Intrinsic::DurationPrototype,
                                                        .properties = temporal::constructor_properties};
constinit const IntrinsicSpec duration_prototype_spec{.properties = temporal::prototype_properties};

}  // namespace i6::internal
