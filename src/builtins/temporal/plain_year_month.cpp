// Temporal.PlainYearMonth.
#include "builtins/temporal/getters.h"

namespace i6::internal::temporal {
namespace {

Completion<Value> plain_year_month_constructor(Isolate& isolate, const Arguments& arguments) {
  TRY(require_new<JSPlainYearMonth>(isolate, arguments));
  const int64_t year = TRY(to_truncated_integer(isolate, arguments[0], "year"));
  const int64_t month = TRY(to_truncated_integer(isolate, arguments[1], "month"));
  const Calendar calendar = TRY(to_calendar_argument(isolate, arguments[2]));
  const int64_t day =
      arguments[3].is_undefined() ? 1 : TRY(to_truncated_integer(isolate, arguments[3], "day"));
  const IsoDate date = TRY(or_throw(isolate, regulate_iso_date(year, month, day, Overflow::Reject)));
  return construct<JSPlainYearMonth>(isolate, arguments,
                                     {TRY(or_throw(isolate, check_year_month(date))), calendar});
}

Completion<IsoDate> first_day_of(Isolate& isolate, PlainDate month) {
  DateFields fields = DateFields::of(month.calendar, month.date);
  fields.day = 1;
  return or_throw(isolate, date_from_fields(month.calendar, fields, Overflow::Constrain));
}

// AddDurationToYearMonth
template <Sign Which>
Completion<Value> add(Isolate& isolate, const Arguments& arguments) {
  const PlainDate month = TRY(this_contents<JSPlainYearMonth>(isolate, arguments));
  const InternalDuration duration = with_sign(Which, TRY(to_duration(isolate, arguments[0]))).to_internal();
  const Overflow overflow = TRY(read_overflow(isolate, arguments[1]));
  if (duration.date.weeks != 0 || duration.date.days != 0 || duration.time != 0)
    return throw_range_error(isolate, "Only years and months can be added to a PlainYearMonth");
  const IsoDate start = TRY(first_day_of(isolate, month));
  const IsoDate end = TRY(or_throw(isolate, add_to_date(month.calendar, start, duration.date, overflow)));
  return create<JSPlainYearMonth>(isolate, TRY(year_month_of(isolate, {end, month.calendar})));
}

// DifferenceTemporalPlainYearMonth
template <Sign Which>
Completion<Value> difference(Isolate& isolate, const Arguments& arguments) {
  const PlainDate start = TRY(this_contents<JSPlainYearMonth>(isolate, arguments));
  const PlainDate end = TRY(to_year_month(isolate, arguments[0], Value::undefined()));
  TRY(require_same_calendar(isolate, start.calendar, end.calendar));
  const Options options = TRY(Options::open(isolate, arguments[1]));
  const DifferenceSettings settings =
      TRY(options.difference_settings(Which, {Unit::Year, Unit::Month}, Unit::Year));
  if (start == end) return create<JSDuration>(isolate, {});
  const IsoDate first = TRY(first_day_of(isolate, start));
  const IsoDate last = TRY(first_day_of(isolate, end));
  return create_difference(isolate, Which,
                           rounded_date_difference(start.calendar, first, last, settings, Unit::Month));
}

constexpr BuiltinProperty constructor_properties[] = {
    method("from", from<JSPlainYearMonth, to_year_month>, 1),
    method("compare", compare_two<JSPlainYearMonth, to_year_month>, 2),
};

constexpr std::array own_properties{
    link_to(names::constructor, Intrinsic::PlainYearMonthConstructor),
    method("add", add<Sign::Plus>, 1),
    method("subtract", add<Sign::Minus>, 1),
    method("with", date_with<JSPlainYearMonth, year_month_fields, &Fields::to_year_month>, 1),
    method("until", difference<Sign::Plus>, 1),
    method("since", difference<Sign::Minus>, 1),
    method("equals", equals<JSPlainYearMonth, to_year_month>, 1),
    method("toPlainDate", complete_date<JSPlainYearMonth, Wanted{.day = true}>, 1),
};

constexpr auto prototype_properties = join(
    own_properties, year_month_getters<JSPlainYearMonth>(),
    closing_properties<JSPlainYearMonth>(date_to_string<JSPlainYearMonth, &IsoWriter::plain_year_month>));

}  // namespace
}  // namespace i6::internal::temporal

namespace i6::internal {

constinit const IntrinsicSpec plain_year_month_constructor_spec{
    .function = temporal::plain_year_month_constructor,
    .name = "PlainYearMonth",
    .length = 2,
    .prototype = Intrinsic::PlainYearMonthPrototype,
    .properties = temporal::constructor_properties};
constinit const IntrinsicSpec plain_year_month_prototype_spec{.properties = temporal::prototype_properties};

}  // namespace i6::internal
