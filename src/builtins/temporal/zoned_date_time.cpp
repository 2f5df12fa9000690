// Temporal.ZonedDateTime.
#include "builtins/temporal/getters.h"
#include "runtime/numbers/bigint.h"

namespace i6::internal::temporal {
namespace {

Completion<Value> zoned_date_time_constructor(Isolate& isolate, const Arguments& arguments) {
  TRY(require_new<JSZonedDateTime>(isolate, arguments));
  ZonedDateTime zoned;
  zoned.instant = TRY(to_epoch_nanoseconds(isolate, arguments[0]));
  zoned.zone =
      TRY(open_zone(isolate, TRY(parse_string(isolate, arguments[1], "time zone", parse_zone_identifier))));
  zoned.calendar = TRY(to_calendar_argument(isolate, arguments[2]));
  return construct<JSZonedDateTime>(isolate, arguments, zoned);
}

// Another instant in the same zone and calendar.
Completion<Value> create_moved(Isolate& isolate, const ZonedDateTime& original,
                               const Checked<Nanoseconds>& instant) {
  return create<JSZonedDateTime>(isolate,
                                 {TRY(or_throw(isolate, instant)), original.zone, original.calendar});
}

Completion<Value> get_time_zone_id(Isolate& isolate, const Arguments& arguments) {
  IsoWriter writer;
  return to_string_value(isolate, writer.zone(TRY(this_contents<JSZonedDateTime>(isolate, arguments)).zone));
}

Completion<Value> get_epoch_milliseconds(Isolate& isolate, const Arguments& arguments) {
  return epoch_milliseconds_of(isolate, TRY(this_object<JSZonedDateTime>(isolate, arguments))->instant);
}

Completion<Value> get_epoch_nanoseconds(Isolate& isolate, const Arguments& arguments) {
  return bigint_from_int128(isolate, TRY(this_object<JSZonedDateTime>(isolate, arguments))->instant);
}

Completion<Value> get_offset(Isolate& isolate, const Arguments& arguments) {
  IsoWriter writer;
  return to_string_value(isolate,
                         writer.offset(TRY(this_object<JSZonedDateTime>(isolate, arguments))->offset()));
}

Completion<Value> get_offset_nanoseconds(Isolate& isolate, const Arguments& arguments) {
  return make_integer(isolate, TRY(this_object<JSZonedDateTime>(isolate, arguments))->offset());
}

Completion<Value> get_hours_in_day(Isolate& isolate, const Arguments& arguments) {
  const ZonedDateTime zoned = TRY(this_contents<JSZonedDateTime>(isolate, arguments));
  const IsoDate today = zoned.local_time().date;
  const Nanoseconds start = TRY(or_throw(isolate, zoned.zone.start_of_day(today)));
  const Nanoseconds end = TRY(or_throw(isolate, zoned.zone.start_of_day(today.plus_days(1))));
  return make_number(isolate, divide_exactly(end - start, ns_per_hour));
}

// AddDurationToZonedDateTime
template <Sign Which>
Completion<Value> add(Isolate& isolate, const Arguments& arguments) {
  const ZonedDateTime zoned = TRY(this_contents<JSZonedDateTime>(isolate, arguments));
  const InternalDuration duration = with_sign(Which, TRY(to_duration(isolate, arguments[0]))).to_internal();
  return create_moved(isolate, zoned, zoned.plus(duration, TRY(read_overflow(isolate, arguments[1]))));
}

Completion<Value> with(Isolate& isolate, const Arguments& arguments) {
  const JSZonedDateTime* object = TRY(this_object<JSZonedDateTime>(isolate, arguments));
  const PlainDateTime shown = wall_clock_of(object);
  Wanted wanted = date_time_fields;
  wanted.offset = true;
  Fields fields = TRY(Fields::read_changes(isolate, arguments[0], shown, wanted));
  fields.fill_in(DateFields::of(shown.calendar, shown.date));
  const ZonedOptions choices = TRY(ZonedOptions::read(isolate, arguments[1], OffsetConflict::Prefer));
  const PlainDateTime changed = TRY(fields.to_date_time(isolate, choices.overflow));
  GivenOffset offset = fields.offset();
  if (offset.kind == GivenOffset::Kind::None) offset = {GivenOffset::Kind::Exact, object->offset()};
  const Zone zone = TRY(contents_of(isolate, object)).zone;
  return create<JSZonedDateTime>(isolate, TRY(choices.place(isolate, changed, offset, zone)));
}

Completion<Value> with_plain_time(Isolate& isolate, const Arguments& arguments) {
  const ZonedDateTime zoned = TRY(this_contents<JSZonedDateTime>(isolate, arguments));
  const PlainDate day{zoned.local_time().date, zoned.calendar};
  return create<JSZonedDateTime>(isolate, TRY(place_date(isolate, day, arguments[0], zoned.zone)));
}

Completion<Value> with_time_zone(Isolate& isolate, const Arguments& arguments) {
  const JSZonedDateTime* object = TRY(this_object<JSZonedDateTime>(isolate, arguments));
  const Zone zone = TRY(to_zone(isolate, arguments[0]));
  return create<JSZonedDateTime>(isolate, {object->instant, zone, object->calendar});
}

// DifferenceTemporalZonedDateTime
template <Sign Which>
Completion<Value> difference(Isolate& isolate, const Arguments& arguments) {
  const ZonedDateTime start = TRY(this_contents<JSZonedDateTime>(isolate, arguments));
  const ZonedDateTime end = TRY(to_same_class<JSZonedDateTime, to_zoned_date_time>(isolate, arguments[0]));
  TRY(require_same_calendar(isolate, start.calendar, end.calendar));
  const Options options = TRY(Options::open(isolate, arguments[1]));
  const DifferenceSettings settings = TRY(options.difference_settings(Which, all_units, Unit::Hour));
  if (!is_date_unit(settings.largest))
    return create_difference(isolate, Which, rounded_difference(end.instant - start.instant, settings));
  if (!start.zone.is_same_as(end.zone))
    return throw_range_error(isolate,
                             "Cannot count {} between two time zones, as their days may differ in length",
                             spec_of(settings.largest).plural);
  if (start.instant == end.instant) return create<JSDuration>(isolate, {});
  return create_difference(isolate, Which, rounded_difference(Origin::zoned(start), end.instant, settings));
}

Completion<Value> round(Isolate& isolate, const Arguments& arguments) {
  const ZonedDateTime zoned = TRY(this_contents<JSZonedDateTime>(isolate, arguments));
  const Options options = TRY(Options::open_or_shorthand(isolate, arguments[0], Key::SmallestUnit));
  return create_moved(isolate, zoned, zoned.rounded(TRY(options.clock_rounding(Unit::Day))));
}

Completion<Value> start_of_day(Isolate& isolate, const Arguments& arguments) {
  const ZonedDateTime zoned = TRY(this_contents<JSZonedDateTime>(isolate, arguments));
  return create_moved(isolate, zoned, zoned.zone.start_of_day(zoned.local_time().date));
}

Completion<Value> get_time_zone_transition(Isolate& isolate, const Arguments& arguments) {
  const ZonedDateTime zoned = TRY(this_contents<JSZonedDateTime>(isolate, arguments));
  const Direction direction =
      TRY(TRY(Options::open_or_shorthand(isolate, arguments[0], Key::Direction)).direction());
  const std::optional<Nanoseconds> transition = zoned.zone.find_transition(zoned.instant, direction);
  if (!transition) return Value::null();
  return create_moved(isolate, zoned, *transition);
}

Completion<Value> to_instant_object(Isolate& isolate, const Arguments& arguments) {
  return create<JSInstant>(isolate, TRY(this_object<JSZonedDateTime>(isolate, arguments))->instant);
}

Completion<Value> to_plain_date_time(Isolate& isolate, const Arguments& arguments) {
  return create<JSPlainDateTime>(isolate,
                                 wall_clock_of(TRY(this_object<JSZonedDateTime>(isolate, arguments))));
}

Completion<Value> zoned_to_string(Isolate& isolate, const Arguments& arguments) {
  ZonedDateTime zoned = TRY(this_contents<JSZonedDateTime>(isolate, arguments));
  const Options options = TRY(Options::open(isolate, arguments[0]));
  ZonedStyle style;
  style.calendar = TRY(options.show_calendar());
  const std::optional<int> digits = TRY(options.fractional_second_digits());
  style.offset = TRY(options.show_offset());
  const RoundingMode mode = TRY(options.rounding_mode(RoundingMode::Trunc));
  const GivenUnit smallest = TRY(options.unit(Key::SmallestUnit));
  style.zone = TRY(options.show_zone());
  const SecondsStyle seconds = TRY(seconds_style(isolate, digits, mode, smallest));
  style.precision = seconds.precision;
  zoned.instant = round_instant(zoned.instant, seconds.rounding);
  IsoWriter writer;
  return to_string_value(isolate, writer.zoned_date_time(zoned, style));
}

constexpr BuiltinProperty constructor_properties[] = {
    method("from", from<JSZonedDateTime, to_zoned_date_time>, 1),
    method("compare", compare_two<JSZonedDateTime, to_zoned_date_time>, 2),
};

constexpr std::array own_properties{
    link_to(names::constructor, Intrinsic::ZonedDateTimeConstructor),
    method("add", add<Sign::Plus>, 1),
    method("subtract", add<Sign::Minus>, 1),
    method("with", with, 1),
    method("withPlainTime", with_plain_time, 0),
    method("withTimeZone", with_time_zone, 1),
    method("withCalendar", with_calendar<JSZonedDateTime>, 1),
    method("until", difference<Sign::Plus>, 1),
    method("since", difference<Sign::Minus>, 1),
    method("round", round, 1),
    method("equals", equals<JSZonedDateTime, to_zoned_date_time>, 1),
    method("startOfDay", start_of_day, 0),
    method("getTimeZoneTransition", get_time_zone_transition, 1),
    method("toInstant", to_instant_object, 0),
    method("toPlainDate", to_plain_date<JSZonedDateTime>, 0),
    method("toPlainTime", to_plain_time<JSZonedDateTime>, 0),
    method("toPlainDateTime", to_plain_date_time, 0),
    accessor("timeZoneId", get_time_zone_id),
    accessor("epochMilliseconds", get_epoch_milliseconds),
    accessor("epochNanoseconds", get_epoch_nanoseconds),
    accessor("offset", get_offset),
    accessor("offsetNanoseconds", get_offset_nanoseconds),
    accessor("hoursInDay", get_hours_in_day),
};

constexpr auto prototype_properties =
    join(own_properties, date_getters<JSZonedDateTime>(), time_getters<JSZonedDateTime>(),
         closing_properties<JSZonedDateTime>(zoned_to_string));

}  // namespace
}  // namespace i6::internal::temporal

namespace i6::internal {

constinit const IntrinsicSpec zoned_date_time_constructor_spec{
    .function = temporal::zoned_date_time_constructor,
    .name = "ZonedDateTime",
    .length = 2,
    .prototype = Intrinsic::ZonedDateTimePrototype,
    .properties = temporal::constructor_properties};
constinit const IntrinsicSpec zoned_date_time_prototype_spec{.properties = temporal::prototype_properties};

}  // namespace i6::internal
