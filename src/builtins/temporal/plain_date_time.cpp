// Temporal.PlainDateTime.
#include "builtins/temporal/getters.h"

namespace i6::internal::temporal {
namespace {

Completion<Value> plain_date_time_constructor(Isolate& isolate, const Arguments& arguments) {
  TRY(require_new<JSPlainDateTime>(isolate, arguments));
  const DateArguments date = TRY(DateArguments::read(isolate, arguments));
  const TimeFields time = TRY(read_time_arguments(isolate, arguments, 3));
  PlainDateTime shown;
  shown.calendar = TRY(to_calendar_argument(isolate, arguments[9]));
  shown.date = TRY(date.to_date(isolate));
  shown.time = TRY(or_throw(isolate, regulate_time(time, Overflow::Reject)));
  return construct<JSPlainDateTime>(isolate, arguments, TRY(require_in_range(isolate, shown)));
}

// CreateTemporalDateTime
Completion<Value> create_if_in_range(Isolate& isolate, const PlainDateTime& shown) {
  return create<JSPlainDateTime>(isolate, TRY(require_in_range(isolate, shown)));
}

// AddDurationToDateTime
template <Sign Which>
Completion<Value> add(Isolate& isolate, const Arguments& arguments) {
  const PlainDateTime start = TRY(this_contents<JSPlainDateTime>(isolate, arguments));
  const InternalDuration duration = with_sign(Which, TRY(to_duration(isolate, arguments[0]))).to_internal();
  const Overflow overflow = TRY(read_overflow(isolate, arguments[1]));
  const IsoDateTime end =
      TRY(or_throw(isolate, add_to_date_time(start.calendar, start.local(), duration, overflow)));
  return create_if_in_range(isolate, PlainDateTime::of(end, start.calendar));
}

Completion<Value> with(Isolate& isolate, const Arguments& arguments) {
  const PlainDateTime shown = TRY(this_contents<JSPlainDateTime>(isolate, arguments));
  Fields fields = TRY(Fields::read_changes(isolate, arguments[0], shown, date_time_fields));
  fields.fill_in(DateFields::of(shown.calendar, shown.date));
  return create_if_in_range(isolate,
                            TRY(fields.to_date_time(isolate, TRY(read_overflow(isolate, arguments[1])))));
}

Completion<Value> with_plain_time(Isolate& isolate, const Arguments& arguments) {
  PlainDateTime shown = TRY(this_contents<JSPlainDateTime>(isolate, arguments));
  shown.time = TRY(to_time_or_midnight(isolate, arguments[0]));
  return create_if_in_range(isolate, shown);
}

// DifferenceTemporalPlainDateTime
template <Sign Which>
Completion<Value> difference(Isolate& isolate, const Arguments& arguments) {
  const PlainDateTime start = TRY(this_contents<JSPlainDateTime>(isolate, arguments));
  const PlainDateTime end = TRY(to_same_class<JSPlainDateTime, to_date_time>(isolate, arguments[0]));
  TRY(require_same_calendar(isolate, start.calendar, end.calendar));
  const Options options = TRY(Options::open(isolate, arguments[1]));
  const DifferenceSettings settings = TRY(options.difference_settings(Which, all_units, Unit::Day));
  const Origin origin = Origin::plain(start.local(), start.calendar);
  return create_difference(isolate, Which, rounded_difference(origin, end.local().as_utc(), settings));
}

Completion<Value> round(Isolate& isolate, const Arguments& arguments) {
  const PlainDateTime shown = TRY(this_contents<JSPlainDateTime>(isolate, arguments));
  const Options options = TRY(Options::open_or_shorthand(isolate, arguments[0], Key::SmallestUnit));
  const Rounding rounding = TRY(options.clock_rounding(Unit::Day));
  return create_if_in_range(isolate, PlainDateTime::of(shown.local().rounded(rounding), shown.calendar));
}

Completion<Value> in_zone(Isolate& isolate, const Arguments& arguments) {
  const PlainDateTime shown = TRY(this_contents<JSPlainDateTime>(isolate, arguments));
  const Zone zone = TRY(to_zone(isolate, arguments[0]));
  const Disambiguation disambiguation = TRY(TRY(Options::open(isolate, arguments[1])).disambiguation());
  const Nanoseconds instant = TRY(or_throw(isolate, zone.instant_of(shown.local(), disambiguation)));
  return create<JSZonedDateTime>(isolate, {instant, zone, shown.calendar});
}

Completion<Value> date_time_to_string(Isolate& isolate, const Arguments& arguments) {
  const PlainDateTime shown = TRY(this_contents<JSPlainDateTime>(isolate, arguments));
  const Options options = TRY(Options::open(isolate, arguments[0]));
  const Show show = TRY(options.show_calendar());
  const SecondsStyle style = TRY(options.seconds_style());
  const IsoDateTime rounded = TRY(or_throw(isolate, check_date_time(shown.local().rounded(style.rounding))));
  IsoWriter writer;
  return to_string_value(
      isolate, writer.date_time(rounded, style.precision).calendar_annotation(shown.calendar, show));
}

constexpr BuiltinProperty constructor_properties[] = {
    method("from", from<JSPlainDateTime, to_date_time>, 1),
    method("compare", compare_two<JSPlainDateTime, to_date_time>, 2),
};

constexpr std::array own_properties{
    link_to(names::constructor, Intrinsic::PlainDateTimeConstructor),
    method("add", add<Sign::Plus>, 1),
    method("subtract", add<Sign::Minus>, 1),
    method("with", with, 1),
    method("withPlainTime", with_plain_time, 0),
    method("withCalendar", with_calendar<JSPlainDateTime>, 1),
    method("until", difference<Sign::Plus>, 1),
    method("since", difference<Sign::Minus>, 1),
    method("round", round, 1),
    method("equals", equals<JSPlainDateTime, to_date_time>, 1),
    method("toPlainDate", to_plain_date<JSPlainDateTime>, 0),
    method("toPlainTime", to_plain_time<JSPlainDateTime>, 0),
    method("toZonedDateTime", in_zone, 1),
};

constexpr auto prototype_properties =
    join(own_properties, date_getters<JSPlainDateTime>(), time_getters<JSPlainDateTime>(),
         closing_properties<JSPlainDateTime>(date_time_to_string));

}  // namespace
}  // namespace i6::internal::temporal

namespace i6::internal {

constinit const IntrinsicSpec plain_date_time_constructor_spec{
    .function = temporal::plain_date_time_constructor,
    .name = "PlainDateTime",
    .length = 3,
    .prototype = Intrinsic::PlainDateTimePrototype,
    .properties = temporal::constructor_properties};
constinit const IntrinsicSpec plain_date_time_prototype_spec{.properties = temporal::prototype_properties};

}  // namespace i6::internal
