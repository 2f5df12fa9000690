#include "builtins/temporal/getters.h"

namespace i6::internal::temporal {
namespace {

CalendarDate parts_of(PlainDate day) { return calendar_date(day.calendar, day.date); }
YearLayout year_around(PlainDate day) { return layout_of(day.calendar, parts_of(day).year); }

}  // namespace

Value calendar_id_of(Heap& heap, PlainDate day) {
  return String::intern(heap, spec_of(day.calendar).identifier);
}

Value era_name_of(Heap& heap, PlainDate day) {
  const Era* era = era_of(day.calendar, day.date);
  return era != nullptr ? String::intern(heap, era->name) : Value::undefined();
}

Value era_year_of(Heap& /*heap*/, PlainDate day) {
  const Era* era = era_of(day.calendar, day.date);
  return era != nullptr ? Value::smi(era->era_year_of(parts_of(day).year)) : Value::undefined();
}

Value month_code_of(Heap& heap, PlainDate day) {
  IsoWriter writer;
  return to_string_value(heap, writer.month_code(parts_of(day).month_code));
}

Value day_of_week(Heap& /*heap*/, PlainDate day) { return Value::smi(day.date.day_of_week()); }

Value day_of_year(Heap& /*heap*/, PlainDate day) {
  return Value::smi(day.date.epoch_day() - year_around(day).first_day + 1);
}

// Only the ISO calendar numbers its weeks.
Value week_of_year(Heap& /*heap*/, PlainDate day) {
  return day.calendar == Calendar::Iso ? Value::smi(iso_week_of(day.date).week) : Value::undefined();
}

Value year_of_week(Heap& /*heap*/, PlainDate day) {
  return day.calendar == Calendar::Iso ? Value::smi(iso_week_of(day.date).year) : Value::undefined();
}

Value days_in_week(Heap& /*heap*/, PlainDate /*day*/) { return Value::smi(gregorian::days_per_week); }

Value days_in_month(Heap& /*heap*/, PlainDate day) {
  return Value::smi(year_around(day).days_in_month(parts_of(day).month));
}

Value days_in_year(Heap& /*heap*/, PlainDate day) { return Value::smi(year_around(day).day_count()); }

Value months_in_year(Heap& /*heap*/, PlainDate day) { return Value::smi(year_around(day).month_count); }

Value in_leap_year(Heap& /*heap*/, PlainDate day) {
  return Value::boolean(is_leap_year(day.calendar, parts_of(day).year));
}

Value epoch_milliseconds_of(Heap& heap, Nanoseconds instant) {
  return make_integer(heap, static_cast<int64_t>(divide(instant, ns_per_millisecond).quotient));
}

}  // namespace i6::internal::temporal
