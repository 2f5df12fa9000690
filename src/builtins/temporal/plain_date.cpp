// Temporal.PlainDate.
#include "builtins/temporal/getters.h"

namespace i6::internal::temporal {
namespace {

Completion<Value> plain_date_constructor(Isolate& isolate, const Arguments& arguments) {
  TRY(require_new<JSPlainDate>(isolate, arguments));
  const DateArguments given = TRY(DateArguments::read(isolate, arguments));
  const Calendar calendar = TRY(to_calendar_argument(isolate, arguments[3]));
  return construct<JSPlainDate>(isolate, arguments, {TRY(given.to_date(isolate)), calendar});
}

// AddDurationToDate
template <Sign Which>
Completion<Value> add(Isolate& isolate, const Arguments& arguments) {
  PlainDate day = TRY(this_contents<JSPlainDate>(isolate, arguments));
  const DateDuration duration = with_sign(Which, TRY(to_duration(isolate, arguments[0]))).without_time();
  const Overflow overflow = TRY(read_overflow(isolate, arguments[1]));
  day.date = TRY(or_throw(isolate, add_to_date(day.calendar, day.date, duration, overflow)));
  return create<JSPlainDate>(isolate, day);
}

// DifferenceTemporalPlainDate
template <Sign Which>
Completion<Value> difference(Isolate& isolate, const Arguments& arguments) {
  const PlainDate start = TRY(this_contents<JSPlainDate>(isolate, arguments));
  const PlainDate end = TRY(to_same_class<JSPlainDate, to_date>(isolate, arguments[0]));
  TRY(require_same_calendar(isolate, start.calendar, end.calendar));
  const Options options = TRY(Options::open(isolate, arguments[1]));
  const DifferenceSettings settings = TRY(options.difference_settings(Which, date_units, Unit::Day));
  return create_difference(
      isolate, Which, rounded_date_difference(start.calendar, start.date, end.date, settings, Unit::Day));
}

Completion<Value> to_plain_year_month(Isolate& isolate, const Arguments& arguments) {
  return create<JSPlainYearMonth>(
      isolate, TRY(year_month_of(isolate, TRY(this_contents<JSPlainDate>(isolate, arguments)))));
}

Completion<Value> to_plain_month_day(Isolate& isolate, const Arguments& arguments) {
  return create<JSPlainMonthDay>(
      isolate, TRY(month_day_of(isolate, TRY(this_contents<JSPlainDate>(isolate, arguments)))));
}

Completion<Value> to_plain_date_time(Isolate& isolate, const Arguments& arguments) {
  PlainDateTime shown = wall_clock_of(TRY(this_object<JSPlainDate>(isolate, arguments)));
  shown.time = TRY(to_time_or_midnight(isolate, arguments[0]));
  return create<JSPlainDateTime>(isolate, TRY(require_in_range(isolate, shown)));
}

// The argument is a zone, or else a bag with one and perhaps a time.
Completion<Value> in_zone(Isolate& isolate, const Arguments& arguments) {
  const PlainDate day = TRY(this_contents<JSPlainDate>(isolate, arguments));
  auto* bag = arguments[0].try_as<JSObject>(isolate);
  const Value inner_zone =
      bag != nullptr ? TRY(get_property(isolate, bag, Key::TimeZone)) : Value::undefined();
  const bool is_bag = !inner_zone.is_undefined();
  const Zone zone = TRY(to_zone(isolate, is_bag ? inner_zone : arguments[0]));
  const Value time = is_bag ? TRY(get_property(isolate, bag, Key::PlainTime)) : Value::undefined();
  return create<JSZonedDateTime>(isolate, TRY(place_date(isolate, day, time, zone)));
}

constexpr BuiltinProperty constructor_properties[] = {
    method("from", from<JSPlainDate, to_date>, 1),
    method("compare", compare_two<JSPlainDate, to_date>, 2),
};

constexpr std::array own_properties{
    link_to(names::constructor, Intrinsic::PlainDateConstructor),
    method("add", add<Sign::Plus>, 1),
    method("subtract", add<Sign::Minus>, 1),
    method("with", date_with<JSPlainDate, date_fields, &Fields::to_date>, 1),
    method("withCalendar", with_calendar<JSPlainDate>, 1),
    method("until", difference<Sign::Plus>, 1),
    method("since", difference<Sign::Minus>, 1),
    method("equals", equals<JSPlainDate, to_date>, 1),
    method("toPlainYearMonth", to_plain_year_month, 0),
    method("toPlainMonthDay", to_plain_month_day, 0),
    method("toPlainDateTime", to_plain_date_time, 0),
    method("toZonedDateTime", in_zone, 1),
};

constexpr auto prototype_properties =
    join(own_properties, date_getters<JSPlainDate>(),
         closing_properties<JSPlainDate>(date_to_string<JSPlainDate, &IsoWriter::plain_date>));

}  // namespace
}  // namespace i6::internal::temporal

namespace i6::internal {

constinit const IntrinsicSpec plain_date_constructor_spec{.function = temporal::plain_date_constructor,
                                                          .name = "PlainDate",
                                                          .length = 3,
                                                          .prototype = Intrinsic::PlainDatePrototype,
                                                          .properties = temporal::constructor_properties};
constinit const IntrinsicSpec plain_date_prototype_spec{.properties = temporal::prototype_properties};

}  // namespace i6::internal
