// The objects Temporal and Temporal.Now.
#include "builtins/date/date.h"
#include "builtins/temporal/methods.h"

namespace i6::internal::temporal {
namespace {

// SystemUTCEpochNanoseconds. It is the clock of `Date.now`, so the two never disagree.
Nanoseconds current_instant() {
  return Nanoseconds{static_cast<int64_t>(date::current_time())} * ns_per_millisecond;
}

Completion<ZonedDateTime> now_in(Isolate& isolate, Value given_zone) {
  const Zone zone = TRY(given_zone.is_undefined() ? system_zone(isolate) : to_zone(isolate, given_zone));
  return ZonedDateTime{current_instant(), zone};
}

Completion<Value> now_instant(Isolate& isolate, const Arguments& /*arguments*/) {
  return create<JSInstant>(isolate, current_instant());
}

Completion<Value> now_time_zone_id(Isolate& isolate, const Arguments& /*arguments*/) {
  IsoWriter writer;
  return to_string_value(isolate, writer.zone(TRY(system_zone(isolate))));
}

Completion<Value> now_zoned_date_time(Isolate& isolate, const Arguments& arguments) {
  return create<JSZonedDateTime>(isolate, TRY(now_in(isolate, arguments[0])));
}

Completion<Value> now_plain_date_time(Isolate& isolate, const Arguments& arguments) {
  const IsoDateTime local = TRY(now_in(isolate, arguments[0])).local_time();
  return create<JSPlainDateTime>(isolate, PlainDateTime::of(local, Calendar::Iso));
}

Completion<Value> now_plain_date(Isolate& isolate, const Arguments& arguments) {
  return create<JSPlainDate>(isolate, {TRY(now_in(isolate, arguments[0])).local_time().date});
}

Completion<Value> now_plain_time(Isolate& isolate, const Arguments& arguments) {
  return create<JSPlainTime>(isolate, TRY(now_in(isolate, arguments[0])).local_time().time);
}

constexpr BuiltinProperty now_properties[] = {
    method("instant", now_instant, 0),
    method("timeZoneId", now_time_zone_id, 0),
    method("zonedDateTimeISO", now_zoned_date_time, 0),
    method("plainDateTimeISO", now_plain_date_time, 0),
    method("plainDateISO", now_plain_date, 0),
    method("plainTimeISO", now_plain_time, 0),
    to_string_tag("Temporal.Now"),
};

constexpr BuiltinProperty temporal_properties[] = {
    link_to("Now", Intrinsic::TemporalNow),
    link_to("PlainDate", Intrinsic::PlainDateConstructor),
    link_to("PlainTime", Intrinsic::PlainTimeConstructor),
    link_to("PlainDateTime", Intrinsic::PlainDateTimeConstructor),
    link_to("ZonedDateTime", Intrinsic::ZonedDateTimeConstructor),
    link_to("Duration", Intrinsic::DurationConstructor),
    link_to("Instant", Intrinsic::InstantConstructor),
    link_to("PlainYearMonth", Intrinsic::PlainYearMonthConstructor),
    link_to("PlainMonthDay", Intrinsic::PlainMonthDayConstructor),
    to_string_tag("Temporal"),
};

}  // namespace
}  // namespace i6::internal::temporal

namespace i6::internal {

constinit const IntrinsicSpec temporal_spec{.properties = temporal::temporal_properties};
constinit const IntrinsicSpec temporal_now_spec{.properties = temporal::now_properties};

}  // namespace i6::internal
