// The getters of what a calendar or a clock shows, for the classes that have either.
#pragma once

#include "builtins/temporal/methods.h"

namespace i6::internal::temporal {

Value calendar_id_of(Heap& heap, PlainDate day);
Value era_name_of(Heap& heap, PlainDate day);
Value era_year_of(Heap& heap, PlainDate day);
inline Value year_of(Heap& /*heap*/, PlainDate day) {
  return Value::smi(calendar_date(day.calendar, day.date).year);
}
inline Value month_of(Heap& /*heap*/, PlainDate day) {
  return Value::smi(calendar_date(day.calendar, day.date).month);
}
Value month_code_of(Heap& heap, PlainDate day);
inline Value day_of(Heap& /*heap*/, PlainDate day) {
  return Value::smi(calendar_date(day.calendar, day.date).day);
}
Value day_of_week(Heap& heap, PlainDate day);
Value day_of_year(Heap& heap, PlainDate day);
Value week_of_year(Heap& heap, PlainDate day);
Value year_of_week(Heap& heap, PlainDate day);
Value days_in_week(Heap& heap, PlainDate day);
Value days_in_month(Heap& heap, PlainDate day);
Value days_in_year(Heap& heap, PlainDate day);
Value months_in_year(Heap& heap, PlainDate day);
Value in_leap_year(Heap& heap, PlainDate day);

template <typename T, Value (*Read)(Heap&, PlainDate)>
Completion<Value> get_of_date(Isolate& isolate, const Arguments& arguments) {
  return Read(isolate, wall_clock_of(TRY(this_object<T>(isolate, arguments))).day());
}

template <typename T, Unit Which>
Completion<Value> get_of_time(Isolate& isolate, const Arguments& arguments) {
  return Value::smi(time_field(wall_clock_of(TRY(this_object<T>(isolate, arguments))).time, Which));
}

template <typename T>
constexpr auto year_month_getters() {
  return std::array{
      accessor("calendarId", get_of_date<T, calendar_id_of>),
      accessor("era", get_of_date<T, era_name_of>),
      accessor("eraYear", get_of_date<T, era_year_of>),
      accessor("year", get_of_date<T, year_of>),
      accessor("month", get_of_date<T, month_of>),
      accessor("monthCode", get_of_date<T, month_code_of>),
      accessor("daysInMonth", get_of_date<T, days_in_month>),
      accessor("daysInYear", get_of_date<T, days_in_year>),
      accessor("monthsInYear", get_of_date<T, months_in_year>),
      accessor("inLeapYear", get_of_date<T, in_leap_year>),
  };
}

template <typename T>
constexpr auto date_getters() {
  const std::array day_getters{
      accessor("day", get_of_date<T, day_of>),
      accessor("dayOfWeek", get_of_date<T, day_of_week>),
      accessor("dayOfYear", get_of_date<T, day_of_year>),
      accessor("weekOfYear", get_of_date<T, week_of_year>),
      accessor("yearOfWeek", get_of_date<T, year_of_week>),
      accessor("daysInWeek", get_of_date<T, days_in_week>),
  };
  return join(year_month_getters<T>(), day_getters);
}

template <typename T>
constexpr auto time_getters() {
  return std::array{
      accessor("hour", get_of_time<T, Unit::Hour>),
      accessor("minute", get_of_time<T, Unit::Minute>),
      accessor("second", get_of_time<T, Unit::Second>),
      accessor("millisecond", get_of_time<T, Unit::Millisecond>),
      accessor("microsecond", get_of_time<T, Unit::Microsecond>),
      accessor("nanosecond", get_of_time<T, Unit::Nanosecond>),
  };
}

Value epoch_milliseconds_of(Heap& heap, Nanoseconds instant);

}  // namespace i6::internal::temporal
