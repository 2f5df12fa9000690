#include "builtins/temporal/conversions.h"

#include "builtins/temporal/fields.h"

namespace i6::internal::temporal {
namespace {

constexpr Wanted relative_fields{
    .year = true, .month = true, .day = true, .time = true, .offset = true, .zone = true};

Completion<ParsedIso> parse(Isolate& isolate, Value item, const char* what, Goal goal) {
  if (!item.is<String>(isolate))
    return throw_type_error(isolate, "Invalid {}: {} is neither an object nor a string", what, item);
  return parse_string(isolate, item, what, [&](std::string_view text) { return parse_iso(text, goal); });
}

Completion<PlainDateTime> wall_clock_of(Isolate& isolate, const ParsedIso& parsed) {
  const Calendar calendar =
      parsed.calendar.empty() ? Calendar::Iso : TRY(canonicalize_calendar(isolate, parsed.calendar));
  return PlainDateTime::of(parsed.date_time(), calendar);
}

// The steps that the plain classes with a calendar share, for a string. The option has no effect on it.
Completion<PlainDateTime> parse_plain(Isolate& isolate, Value item, Value options, const char* what,
                                      Goal goal) {
  const PlainDateTime shown = TRY(wall_clock_of(isolate, TRY(parse(isolate, item, what, goal))));
  TRY(read_overflow(isolate, options));
  return shown;
}

Completion<PlainDate> require_date_in_range(Isolate& isolate, PlainDate day) {
  TRY(or_throw(isolate, check_date(day.date)));
  return day;
}

std::optional<PlainDateTime> wall_clock_if_whole_date(const Heap& heap, Value item) {
  return wall_clock_if<JSPlainDate, JSPlainDateTime, JSZonedDateTime>(heap, item);
}

Completion<ZonedDateTime> place_parsed(Isolate& isolate, const ParsedIso& parsed, Value options) {
  const Zone zone = TRY(open_zone(isolate, *parsed.zone));
  const PlainDateTime shown = TRY(wall_clock_of(isolate, parsed));
  const ZonedOptions choices = TRY(ZonedOptions::read(isolate, options, OffsetConflict::Reject));
  if (!parsed.time) return place_date(isolate, shown.day(), Value::undefined(), zone);
  return choices.place(isolate, shown, parsed.offset, zone);
}

Completion<Origin> plain_origin(Isolate& isolate, PlainDate day) {
  return Origin::plain({TRY(or_throw(isolate, check_date(day.date)))}, day.calendar);
}

Completion<Origin> to_origin(Isolate& isolate, Value item) {
  if (const auto* zoned = item.try_as<JSZonedDateTime>(isolate))
    return Origin::zoned(TRY(contents_of(isolate, zoned)));
  if (const std::optional<PlainDateTime> shown = wall_clock_if_whole_date(isolate, item))
    return plain_origin(isolate, shown->day());
  if (auto* bag = item.try_as<JSObject>(isolate)) {
    const Fields fields = TRY(Fields::read_with_calendar(isolate, bag, relative_fields));
    const PlainDateTime shown = TRY(fields.to_date_time(isolate, Overflow::Constrain));
    if (!fields.zone()) return plain_origin(isolate, shown.day());
    return Origin::zoned(TRY(ZonedOptions().place(isolate, shown, fields.offset(), *fields.zone())));
  }
  const ParsedIso parsed = TRY(parse(isolate, item, name_of(Key::RelativeTo), Goal::RelativeTo));
  if (!parsed.zone) return plain_origin(isolate, TRY(wall_clock_of(isolate, parsed)).day());
  return Origin::zoned(TRY(place_parsed(isolate, parsed, Value::undefined())));
}

}  // namespace

Completion<Duration> to_duration(Isolate& isolate, Value item) {
  if (const auto* duration = item.try_as<JSDuration>(isolate)) return duration->contents.get();
  if (auto* bag = item.try_as<JSObject>(isolate)) return read_duration_fields(isolate, bag);
  return or_throw(isolate, check_duration(TRY(parse_string(isolate, item, "duration", parse_duration))));
}

Completion<Nanoseconds> to_instant(Isolate& isolate, Value item) {
  if (const auto* instant = item.try_as<JSInstant>(isolate)) return instant->contents.get();
  if (const auto* zoned = item.try_as<JSZonedDateTime>(isolate)) return zoned->instant.get();
  const Value text = TRY(to_primitive(isolate, item, PreferredType::String));
  const ParsedIso parsed = TRY(parse(isolate, text, "instant", Goal::Instant));
  return or_throw(isolate, check_instant(parsed.date_time().as_utc() - parsed.offset.nanoseconds));
}

Completion<PlainDate> to_date(Isolate& isolate, Value item, Value options) {
  if (const std::optional<PlainDateTime> shown = wall_clock_if_whole_date(isolate, item)) {
    TRY(read_overflow(isolate, options));
    return shown->day();
  }
  if (auto* bag = item.try_as<JSObject>(isolate)) {
    const Fields fields = TRY(Fields::read_with_calendar(isolate, bag, date_fields));
    return fields.to_date(isolate, TRY(read_overflow(isolate, options)));
  }
  return require_date_in_range(isolate,
                               TRY(parse_plain(isolate, item, options, "date", Goal::DateTime)).day());
}

Completion<PlainDateTime> to_date_time(Isolate& isolate, Value item, Value options) {
  if (const std::optional<PlainDateTime> shown = wall_clock_if_whole_date(isolate, item)) {
    TRY(read_overflow(isolate, options));
    return require_in_range(isolate, *shown);
  }
  if (auto* bag = item.try_as<JSObject>(isolate)) {
    const Fields fields = TRY(Fields::read_with_calendar(isolate, bag, date_time_fields));
    return require_in_range(isolate, TRY(fields.to_date_time(isolate, TRY(read_overflow(isolate, options)))));
  }
  return require_in_range(isolate, TRY(parse_plain(isolate, item, options, "date and time", Goal::DateTime)));
}

Completion<PlainDate> to_month_day(Isolate& isolate, Value item, Value options) {
  if (const auto* month_day = item.try_as<JSPlainMonthDay>(isolate)) {
    TRY(read_overflow(isolate, options));
    return month_day->contents.get();
  }
  if (auto* bag = item.try_as<JSObject>(isolate)) {
    const Fields fields = TRY(Fields::read_with_calendar(isolate, bag, date_fields));
    return fields.to_month_day(isolate, TRY(read_overflow(isolate, options)));
  }
  const PlainDate day = TRY(parse_plain(isolate, item, options, "month and day", Goal::MonthDay)).day();
  if (day.calendar != Calendar::Iso) TRY(require_date_in_range(isolate, day));
  return month_day_of(isolate, day);
}

Completion<TimeOfDay> to_time(Isolate& isolate, Value item, Value options) {
  if (const auto shown = wall_clock_if<JSPlainTime, JSPlainDateTime, JSZonedDateTime>(isolate, item)) {
    TRY(read_overflow(isolate, options));
    return shown->time;
  }
  if (auto* bag = item.try_as<JSObject>(isolate)) {
    const Fields fields = TRY(Fields::read(isolate, bag, Calendar::Iso, {.time = true}));
    TRY(fields.require_any(isolate));
    return fields.to_time(isolate, TRY(read_overflow(isolate, options)));
  }
  const TimeOfDay time = *TRY(parse(isolate, item, "time", Goal::Time)).time;
  TRY(read_overflow(isolate, options));
  return time;
}

Completion<PlainDate> to_year_month(Isolate& isolate, Value item, Value options) {
  if (const auto* year_month = item.try_as<JSPlainYearMonth>(isolate)) {
    TRY(read_overflow(isolate, options));
    return year_month->contents.get();
  }
  if (auto* bag = item.try_as<JSObject>(isolate)) {
    const Fields fields = TRY(Fields::read_with_calendar(isolate, bag, year_month_fields));
    return fields.to_year_month(isolate, TRY(read_overflow(isolate, options)));
  }
  const PlainDate day = TRY(parse_plain(isolate, item, options, "year and month", Goal::YearMonth)).day();
  TRY(or_throw(isolate, check_year_month(day.date)));
  return year_month_of(isolate, day);
}

Completion<ZonedDateTime> to_zoned_date_time(Isolate& isolate, Value item, Value options) {
  if (const auto* zoned = item.try_as<JSZonedDateTime>(isolate)) {
    TRY(ZonedOptions::read(isolate, options, OffsetConflict::Reject));
    return contents_of(isolate, zoned);
  }
  if (auto* bag = item.try_as<JSObject>(isolate)) {
    Wanted wanted = relative_fields;
    wanted.must_have_zone = true;
    const Fields fields = TRY(Fields::read_with_calendar(isolate, bag, wanted));
    const ZonedOptions choices = TRY(ZonedOptions::read(isolate, options, OffsetConflict::Reject));
    return choices.place(isolate, TRY(fields.to_date_time(isolate, choices.overflow)), fields.offset(),
                         *fields.zone());
  }
  return place_parsed(isolate, TRY(parse(isolate, item, "zoned date and time", Goal::ZonedDateTime)),
                      options);
}

Completion<TimeOfDay> to_time_or_midnight(Isolate& isolate, Value item) {
  if (item.is_undefined()) return 0;
  return to_time(isolate, item, Value::undefined());
}

Completion<std::optional<Origin>> read_relative_to(Isolate& isolate, const Options& options) {
  const Value item = TRY(options.get(Key::RelativeTo));
  if (item.is_undefined()) return std::optional<Origin>();
  return std::optional(TRY(to_origin(isolate, item)));
}

Completion<PlainDate> year_month_of(Isolate& isolate, PlainDate day) {
  const DateFields fields = DateFields::of(day.calendar, day.date);
  return PlainDate{TRY(or_throw(isolate, year_month_from_fields(day.calendar, fields, Overflow::Constrain))),
                   day.calendar};
}

Completion<PlainDate> month_day_of(Isolate& isolate, PlainDate day) {
  DateFields fields = DateFields::of(day.calendar, day.date);
  fields.year.reset();
  return PlainDate{TRY(or_throw(isolate, month_day_from_fields(day.calendar, fields, Overflow::Constrain))),
                   day.calendar};
}

Completion<ZonedOptions> ZonedOptions::read(Isolate& isolate, Value options,
                                            OffsetConflict default_conflict) {
  if (options.is_undefined()) return ZonedOptions{.conflict = default_conflict};
  const Options given = TRY(Options::open(isolate, options));
  ZonedOptions choices;
  choices.disambiguation = TRY(given.disambiguation());
  choices.conflict = TRY(given.offset_conflict(default_conflict));
  choices.overflow = TRY(given.overflow());
  return choices;
}

Completion<ZonedDateTime> ZonedOptions::place(Isolate& isolate, const PlainDateTime& shown,
                                              GivenOffset offset, const Zone& zone) const {
  const Nanoseconds instant =
      TRY(or_throw(isolate, zone.instant_of(shown.local(), offset, conflict, disambiguation)));
  return ZonedDateTime{instant, zone, shown.calendar};
}

Completion<ZonedDateTime> place_date(Isolate& isolate, PlainDate day, Value time, const Zone& zone) {
  if (time.is_undefined())
    return ZonedDateTime{TRY(or_throw(isolate, zone.start_of_day(day.date))), zone, day.calendar};
  return ZonedOptions().place(
      isolate, {day.date, day.calendar, TRY(to_time(isolate, time, Value::undefined()))}, {}, zone);
}

}  // namespace i6::internal::temporal
