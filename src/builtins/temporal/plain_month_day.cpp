// Temporal.PlainMonthDay.
#include "builtins/temporal/getters.h"

namespace i6::internal::temporal {
namespace {

Completion<Value> plain_month_day_constructor(Isolate& isolate, const Arguments& arguments) {
  TRY(require_new<JSPlainMonthDay>(isolate, arguments));
  DateArguments given{.year = reference_year};
  given.month = TRY(to_truncated_integer(isolate, arguments[0], "month"));
  given.day = TRY(to_truncated_integer(isolate, arguments[1], "day"));
  const Calendar calendar = TRY(to_calendar_argument(isolate, arguments[2]));
  if (!arguments[3].is_undefined()) given.year = TRY(to_truncated_integer(isolate, arguments[3], "year"));
  return construct<JSPlainMonthDay>(isolate, arguments, {TRY(given.to_date(isolate)), calendar});
}

constexpr BuiltinProperty constructor_properties[] = {
    method("from", from<JSPlainMonthDay, to_month_day>, 1),
};

constexpr std::array own_properties{
    link_to(names::constructor, Intrinsic::PlainMonthDayConstructor),
    method("with", date_with<JSPlainMonthDay, date_fields, &Fields::to_month_day>, 1),
    method("equals", equals<JSPlainMonthDay, to_month_day>, 1),
    method("toPlainDate", complete_date<JSPlainMonthDay, Wanted{.year = true}>, 1),
    accessor("calendarId", get_of_date<JSPlainMonthDay, calendar_id_of>),
    accessor("monthCode", get_of_date<JSPlainMonthDay, month_code_of>),
    accessor("day", get_of_date<JSPlainMonthDay, day_of>),
};

constexpr auto prototype_properties =
    join(own_properties,
         closing_properties<JSPlainMonthDay>(date_to_string<JSPlainMonthDay, &IsoWriter::plain_month_day>));

}  // namespace
}  // namespace i6::internal::temporal

namespace i6::internal {

constinit const IntrinsicSpec plain_month_day_constructor_spec{
    .function = temporal::plain_month_day_constructor,
    .name = "PlainMonthDay",
    .length = 2,
    .prototype = Intrinsic::PlainMonthDayPrototype,
    .properties = temporal::constructor_properties};
constinit const IntrinsicSpec plain_month_day_prototype_spec{.properties = temporal::prototype_properties};

}  // namespace i6::internal
