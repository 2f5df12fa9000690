#include "builtins/temporal/fields.h"

namespace i6::internal::temporal {
namespace {

// ToMonthCode and ToOffsetString
template <typename Parser>
auto parse_primitive(Isolate& isolate, Value value, Key key, Parser parser)
    -> decltype(parse_string(isolate, value, "", parser)) {
  return parse_string(isolate, TRY(to_primitive(isolate, value, PreferredType::String)), name_of(key),
                      parser);
}

Thrown throw_missing(Isolate& isolate, const char* property) {
  return throw_type_error(isolate, "The property {} is required", property);
}

Unit unit_of_time_field(Key key) {
  switch (key) {
    case Key::Hour: return Unit::Hour;
    case Key::Minute: return Unit::Minute;
    case Key::Second: return Unit::Second;
    case Key::Millisecond: return Unit::Millisecond;
    case Key::Microsecond: return Unit::Microsecond;
    case Key::Nanosecond: return Unit::Nanosecond;
    default: I6_UNREACHABLE();
  }
}

}  // namespace

Completion<void> Fields::read_field(Isolate& isolate, JSObject* bag, Key key) {
  const Value value = TRY(get_property(isolate, bag, key));
  if (value.is_undefined()) return {};
  has_any_ = true;
  const char* name = name_of(key);
  switch (key) {
    case Key::Year: date_.year = TRY(to_truncated_integer(isolate, value, name)); break;
    case Key::Month: date_.month = TRY(to_positive_integer(isolate, value, name)); break;
    case Key::MonthCode:
      date_.month_code = TRY(parse_primitive(isolate, value, key, parse_month_code));
      break;
    case Key::Day: date_.day = TRY(to_positive_integer(isolate, value, name)); break;
    case Key::Era:
      era_ = find_era(calendar_, TRY(characters_of(isolate, TRY(to_string(isolate, value)), name)));
      break;
    case Key::EraYear: era_year_ = TRY(to_truncated_integer(isolate, value, name)); break;
    case Key::Offset:
      offset_ = {GivenOffset::Kind::Exact, TRY(parse_primitive(isolate, value, key, parse_offset))};
      break;
    case Key::TimeZone: zone_ = TRY(to_zone(isolate, value)); break;
    default: time_[unit_of_time_field(key)] = TRY(to_truncated_integer(isolate, value, name));
  }
  return {};
}

Completion<Fields> Fields::read(Isolate& isolate, JSObject* bag, Calendar calendar, Wanted wanted,
                                TimeOfDay time) {
  Fields fields;
  fields.calendar_ = calendar;
  if (time != 0) fields.time_ = TimeFields::of(time);
  const bool wants_era = wanted.year && has_eras(calendar);
  const std::pair<Key, bool> alphabetical[] = {
      {Key::Day, wanted.day},         {Key::Era, wants_era},           {Key::EraYear, wants_era},
      {Key::Hour, wanted.time},       {Key::Microsecond, wanted.time}, {Key::Millisecond, wanted.time},
      {Key::Minute, wanted.time},     {Key::Month, wanted.month},      {Key::MonthCode, wanted.month},
      {Key::Nanosecond, wanted.time}, {Key::Offset, wanted.offset},    {Key::Second, wanted.time},
      {Key::TimeZone, wanted.zone},   {Key::Year, wanted.year}};
  for (const auto& [key, is_wanted] : alphabetical) {
    if (is_wanted) TRY(fields.read_field(isolate, bag, key));
    if (key == Key::TimeZone && wanted.must_have_zone && !fields.zone_)
      return throw_missing(isolate, name_of(key));
  }
  return fields;
}

// The first part is GetTemporalCalendarIdentifierWithISODefault.
Completion<Fields> Fields::read_with_calendar(Isolate& isolate, JSObject* bag, Wanted wanted) {
  if (const std::optional<PlainDateTime> dated = wall_clock_if_dated(isolate, bag))
    return read(isolate, bag, dated->calendar, wanted);
  const Value calendar = TRY(get_property(isolate, bag, Key::Calendar));
  return read(isolate, bag, calendar.is_undefined() ? Calendar::Iso : TRY(to_calendar(isolate, calendar)),
              wanted);
}

Completion<Fields> Fields::read_changes(Isolate& isolate, Value changes, const PlainDateTime& original,
                                        Wanted wanted) {
  auto* bag = changes.try_as<JSObject>(isolate);
  if (bag == nullptr || wall_clock_if_dated(isolate, bag) || JSPlainTime::matches(bag))
    return throw_type_error(isolate, "The argument of with() must be a plain object, not {}", changes);
  for (const Key key : {Key::Calendar, Key::TimeZone}) {
    if (!TRY(get_property(isolate, bag, key)).is_undefined())
      return throw_type_error(isolate, "The {} cannot be changed by with()", name_of(key));
  }
  const Fields fields = TRY(read(isolate, bag, original.calendar, wanted, original.time));
  TRY(fields.require_any(isolate));
  return fields;
}

Completion<void> Fields::require_any(Isolate& isolate) const {
  if (has_any_) return {};
  return throw_type_error(isolate, "The object has none of the properties that are expected here");
}

void Fields::fill_in(const DateFields& original) {
  if (!date_.year && !era_ && !era_year_) date_.year = original.year;
  if (!date_.month && !date_.month_code) date_.month_code = original.month_code;
  if (!date_.day) date_.day = original.day;
}

// What is missing is reported before what is wrong.
Completion<DateFields> Fields::resolve(Isolate& isolate, Wanted required) const {
  if (era_.has_value() != era_year_.has_value())
    return throw_type_error(isolate, "The properties era and eraYear must be given together");
  if (required.year && !date_.year && !era_) return throw_missing(isolate, "year");
  if (required.day && !date_.day) return throw_missing(isolate, "day");
  if (!date_.month && !date_.month_code) return throw_missing(isolate, "month or monthCode");
  if (!era_) return date_;

  if (*era_ == nullptr)
    return throw_range_error(isolate, "The calendar {} has no such era", spec_of(calendar_).identifier);
  DateFields resolved = date_;
  resolved.year = (*era_)->year_of(*era_year_);
  if (date_.year && date_.year != resolved.year)
    return throw_range_error(isolate, "The year and the eraYear disagree");
  return resolved;
}

Completion<PlainDate> Fields::to_date(Isolate& isolate, Overflow overflow) const {
  const DateFields resolved = TRY(resolve(isolate, date_fields));
  return PlainDate{TRY(or_throw(isolate, date_from_fields(calendar_, resolved, overflow))), calendar_};
}

Completion<PlainDate> Fields::to_year_month(Isolate& isolate, Overflow overflow) const {
  const DateFields resolved = TRY(resolve(isolate, year_month_fields));
  return PlainDate{TRY(or_throw(isolate, year_month_from_fields(calendar_, resolved, overflow))), calendar_};
}

Completion<PlainDate> Fields::to_month_day(Isolate& isolate, Overflow overflow) const {
  // In other calendars, the number of a month may mean another one from year to year.
  const bool needs_year = calendar_ != Calendar::Iso && (date_.month || !date_.month_code);
  const DateFields resolved = TRY(resolve(isolate, {.year = needs_year, .day = true}));
  return PlainDate{TRY(or_throw(isolate, month_day_from_fields(calendar_, resolved, overflow))), calendar_};
}

Completion<TimeOfDay> Fields::to_time(Isolate& isolate, Overflow overflow) const {
  return or_throw(isolate, regulate_time(time_, overflow));
}

Completion<PlainDateTime> Fields::to_date_time(Isolate& isolate, Overflow overflow) const {
  const IsoDate date = TRY(to_date(isolate, overflow)).date;
  return PlainDateTime{date, calendar_, TRY(to_time(isolate, overflow))};
}

Completion<Duration> read_duration_fields(Isolate& isolate, JSObject* bag, Duration original) {
  static constexpr std::pair<Key, Unit> alphabetical[] = {{Key::Days, Unit::Day},
                                                          {Key::Hours, Unit::Hour},
                                                          {Key::Microseconds, Unit::Microsecond},
                                                          {Key::Milliseconds, Unit::Millisecond},
                                                          {Key::Minutes, Unit::Minute},
                                                          {Key::Months, Unit::Month},
                                                          {Key::Nanoseconds, Unit::Nanosecond},
                                                          {Key::Seconds, Unit::Second},
                                                          {Key::Weeks, Unit::Week},
                                                          {Key::Years, Unit::Year}};
  bool has_any = false;
  for (const auto& [key, unit] : alphabetical) {
    const Value value = TRY(get_property(isolate, bag, key));
    if (value.is_undefined()) continue;
    has_any = true;
    original[unit] = TRY(to_integral_number(isolate, value, name_of(key)));
  }
  if (!has_any)
    return throw_type_error(isolate, "A duration needs at least one unit, from years to nanoseconds");
  return or_throw(isolate, check_duration(original));
}

}  // namespace i6::internal::temporal
