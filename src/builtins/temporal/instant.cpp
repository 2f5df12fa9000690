// Temporal.Instant.
#include "builtins/temporal/getters.h"
#include "runtime/numbers/bigint.h"

namespace i6::internal::temporal {
namespace {

Completion<Value> instant_constructor(Isolate& isolate, const Arguments& arguments) {
  TRY(require_new<JSInstant>(isolate, arguments));
  return construct<JSInstant>(isolate, arguments, TRY(to_epoch_nanoseconds(isolate, arguments[0])));
}

// This class has no options for it.
Completion<Nanoseconds> convert(Isolate& isolate, Value item, Value /*options*/) {
  return to_instant(isolate, item);
}

Completion<Value> from_epoch_milliseconds(Isolate& isolate, const Arguments& arguments) {
  return instant_from_milliseconds(isolate,
                                   TRY(to_integral_number(isolate, arguments[0], "number of milliseconds")));
}

Completion<Value> from_epoch_nanoseconds(Isolate& isolate, const Arguments& arguments) {
  return create<JSInstant>(isolate, TRY(to_epoch_nanoseconds(isolate, arguments[0])));
}

Completion<Value> get_epoch_milliseconds(Isolate& isolate, const Arguments& arguments) {
  return epoch_milliseconds_of(isolate, TRY(this_contents<JSInstant>(isolate, arguments)));
}

Completion<Value> get_epoch_nanoseconds(Isolate& isolate, const Arguments& arguments) {
  return bigint_from_int128(isolate, TRY(this_contents<JSInstant>(isolate, arguments)));
}

// AddDurationToInstant
template <Sign Which>
Completion<Value> add(Isolate& isolate, const Arguments& arguments) {
  const Nanoseconds instant = TRY(this_contents<JSInstant>(isolate, arguments));
  const Duration duration = with_sign(Which, TRY(to_duration(isolate, arguments[0])));
  if (is_date_unit(duration.largest_unit()))
    return throw_range_error(isolate, "Cannot add {} to an Instant, as it has no time zone",
                             spec_of(duration.largest_unit()).plural);
  return create<JSInstant>(isolate,
                           TRY(or_throw(isolate, check_instant(instant + duration.time_from(Unit::Hour)))));
}

// DifferenceTemporalInstant
template <Sign Which>
Completion<Value> difference(Isolate& isolate, const Arguments& arguments) {
  const Nanoseconds start = TRY(this_contents<JSInstant>(isolate, arguments));
  const Nanoseconds end = TRY(to_instant(isolate, arguments[0]));
  const Options options = TRY(Options::open(isolate, arguments[1]));
  const DifferenceSettings settings = TRY(options.difference_settings(Which, time_units, Unit::Second));
  return create_difference(isolate, Which, rounded_difference(end - start, settings));
}

Completion<Value> round(Isolate& isolate, const Arguments& arguments) {
  const Nanoseconds instant = TRY(this_contents<JSInstant>(isolate, arguments));
  const Options options = TRY(Options::open_or_shorthand(isolate, arguments[0], Key::SmallestUnit));
  return create<JSInstant>(isolate, round_instant(instant, TRY(options.instant_rounding())));
}

Completion<Value> in_zone(Isolate& isolate, const Arguments& arguments) {
  const Nanoseconds instant = TRY(this_contents<JSInstant>(isolate, arguments));
  return create<JSZonedDateTime>(isolate, {instant, TRY(to_zone(isolate, arguments[0]))});
}

Completion<Value> instant_to_string(Isolate& isolate, const Arguments& arguments) {
  const Nanoseconds instant = TRY(this_contents<JSInstant>(isolate, arguments));
  const Options options = TRY(Options::open(isolate, arguments[0]));
  const std::optional<int> digits = TRY(options.fractional_second_digits());
  const RoundingMode mode = TRY(options.rounding_mode(RoundingMode::Trunc));
  const GivenUnit smallest = TRY(options.unit(Key::SmallestUnit));
  const Value zone = TRY(options.get(Key::TimeZone));
  const SecondsStyle style = TRY(seconds_style(isolate, digits, mode, smallest));
  const Nanoseconds rounded = round_instant(instant, style.rounding);
  IsoWriter writer;
  if (zone.is_undefined()) return to_string_value(isolate, writer.instant(rounded, style.precision));
  writer.zoned_date_time({rounded, TRY(to_zone(isolate, zone))},
                         {.precision = style.precision, .zone = Show::Never});
  return to_string_value(isolate, writer);
}

constexpr BuiltinProperty constructor_properties[] = {
    method("from", from<JSInstant, convert>, 1),
    method("fromEpochMilliseconds", from_epoch_milliseconds, 1),
    method("fromEpochNanoseconds", from_epoch_nanoseconds, 1),
    method("compare", compare_two<JSInstant, convert>, 2),
};

constexpr std::array own_properties{
    link_to(names::constructor, Intrinsic::InstantConstructor),
    method("add", add<Sign::Plus>, 1),
    method("subtract", add<Sign::Minus>, 1),
    method("until", difference<Sign::Plus>, 1),
    method("since", difference<Sign::Minus>, 1),
    method("round", round, 1),
    method("equals", equals<JSInstant, convert>, 1),
    method("toZonedDateTimeISO", in_zone, 1),
    accessor("epochMilliseconds", get_epoch_milliseconds),
    accessor("epochNanoseconds", get_epoch_nanoseconds),
};

constexpr auto prototype_properties = join(own_properties, closing_properties<JSInstant>(instant_to_string));

}  // namespace

Completion<Value> instant_from_milliseconds(Isolate& isolate, double time) {
  constexpr int64_t limit = max_instant / ns_per_millisecond;
  if (std::isnan(time)) return throw_range_error(isolate, "Invalid time value");
  if (std::fabs(time) > limit) return throw_range_error(isolate, "{}", instant_out_of_range.reason);
  return create<JSInstant>(isolate, Nanoseconds{static_cast<int64_t>(time)} * ns_per_millisecond);
}

}  // namespace i6::internal::temporal

namespace i6::internal {

constinit const IntrinsicSpec instant_constructor_spec{.function = temporal::instant_constructor,
                                                       .name = "Instant",
                                                       .length = 1,
                                                       .prototype = Intrinsic::InstantPrototype,
                                                       .properties = temporal::constructor_properties};
constinit const IntrinsicSpec instant_prototype_spec{.properties = temporal::prototype_properties};

}  // namespace i6::internal
