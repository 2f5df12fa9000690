// Temporal.PlainTime.
#include "builtins/temporal/getters.h"

namespace i6::internal::temporal {
namespace {

Completion<Value> plain_time_constructor(Isolate& isolate, const Arguments& arguments) {
  TRY(require_new<JSPlainTime>(isolate, arguments));
  const TimeFields fields = TRY(read_time_arguments(isolate, arguments, 0));
  return construct<JSPlainTime>(isolate, arguments,
                                TRY(or_throw(isolate, regulate_time(fields, Overflow::Reject))));
}

// A clock starts over at midnight.
TimeOfDay wrapped(Nanoseconds time) { return divide(time, ns_per_day).remainder; }

// AddDurationToTime
template <Sign Which>
Completion<Value> add(Isolate& isolate, const Arguments& arguments) {
  const TimeOfDay time = TRY(this_contents<JSPlainTime>(isolate, arguments));
  const Duration duration = with_sign(Which, TRY(to_duration(isolate, arguments[0])));
  return create<JSPlainTime>(isolate, wrapped(time + duration.time_from(Unit::Hour)));
}

Completion<Value> with(Isolate& isolate, const Arguments& arguments) {
  const PlainDateTime shown = wall_clock_of(TRY(this_object<JSPlainTime>(isolate, arguments)));
  const Fields fields = TRY(Fields::read_changes(isolate, arguments[0], shown, {.time = true}));
  return create<JSPlainTime>(isolate,
                             TRY(fields.to_time(isolate, TRY(read_overflow(isolate, arguments[1])))));
}

// DifferenceTemporalPlainTime
template <Sign Which>
Completion<Value> difference(Isolate& isolate, const Arguments& arguments) {
  const TimeOfDay start = TRY(this_contents<JSPlainTime>(isolate, arguments));
  const TimeOfDay end = TRY(to_same_class<JSPlainTime, to_time>(isolate, arguments[0]));
  const Options options = TRY(Options::open(isolate, arguments[1]));
  const DifferenceSettings settings = TRY(options.difference_settings(Which, time_units, Unit::Hour));
  return create_difference(isolate, Which, rounded_difference(end - start, settings));
}

Completion<Value> round(Isolate& isolate, const Arguments& arguments) {
  const TimeOfDay time = TRY(this_contents<JSPlainTime>(isolate, arguments));
  const Options options = TRY(Options::open_or_shorthand(isolate, arguments[0], Key::SmallestUnit));
  return create<JSPlainTime>(isolate, wrapped(round_time(time, TRY(options.clock_rounding(Unit::Hour)))));
}

Completion<Value> time_to_string(Isolate& isolate, const Arguments& arguments) {
  const TimeOfDay time = TRY(this_contents<JSPlainTime>(isolate, arguments));
  const SecondsStyle style = TRY(TRY(Options::open(isolate, arguments[0])).seconds_style());
  IsoWriter writer;
  return to_string_value(isolate, writer.time(wrapped(round_time(time, style.rounding)), style.precision));
}

constexpr BuiltinProperty constructor_properties[] = {
    method("from", from<JSPlainTime, to_time>, 1),
    method("compare", compare_two<JSPlainTime, to_time>, 2),
};

constexpr std::array own_properties{
    link_to(names::constructor, Intrinsic::PlainTimeConstructor),
    method("add", add<Sign::Plus>, 1),
    method("subtract", add<Sign::Minus>, 1),
    method("with", with, 1),
    method("until", difference<Sign::Plus>, 1),
    method("since", difference<Sign::Minus>, 1),
    method("round", round, 1),
    method("equals", equals<JSPlainTime, to_time>, 1),
};

constexpr auto prototype_properties =
    join(own_properties, time_getters<JSPlainTime>(), closing_properties<JSPlainTime>(time_to_string));

}  // namespace
}  // namespace i6::internal::temporal

namespace i6::internal {

constinit const IntrinsicSpec plain_time_constructor_spec{.function = temporal::plain_time_constructor,
                                                          .name = "PlainTime",
                                                          .length = 0,
                                                          .prototype = Intrinsic::PlainTimePrototype,
                                                          .properties = temporal::constructor_properties};
constinit const IntrinsicSpec plain_time_prototype_spec{.properties = temporal::prototype_properties};

}  // namespace i6::internal
