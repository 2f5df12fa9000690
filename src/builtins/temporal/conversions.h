// ToTemporalDate and its kin: from an object, a property bag or a string to a value that is in range.
//
// Those that `from` uses take its options, and read them at the point that the specification says.
#pragma once

#include "builtins/temporal/options.h"

namespace i6::internal::temporal {

Completion<Duration> to_duration(Isolate& isolate, Value item);
Completion<Nanoseconds> to_instant(Isolate& isolate, Value item);
Completion<PlainDate> to_date(Isolate& isolate, Value item, Value options);
Completion<PlainDateTime> to_date_time(Isolate& isolate, Value item, Value options);
Completion<PlainDate> to_month_day(Isolate& isolate, Value item, Value options);
Completion<TimeOfDay> to_time(Isolate& isolate, Value item, Value options);
Completion<PlainDate> to_year_month(Isolate& isolate, Value item, Value options);
Completion<ZonedDateTime> to_zoned_date_time(Isolate& isolate, Value item, Value options);

// ToTimeRecordOrMidnight
Completion<TimeOfDay> to_time_or_midnight(Isolate& isolate, Value item);
// GetTemporalRelativeToOption
Completion<std::optional<Origin>> read_relative_to(Isolate& isolate, const Options& options);

// The month or the day of the year that a date falls in.
Completion<PlainDate> year_month_of(Isolate& isolate, PlainDate day);
Completion<PlainDate> month_day_of(Isolate& isolate, PlainDate day);

// ISODateTimeWithinLimits
inline Completion<PlainDateTime> require_in_range(Isolate& isolate, const PlainDateTime& date_time) {
  TRY(or_throw(isolate, check_date_time(date_time.local())));
  return date_time;
}

// The options that say how a time on a zone's clocks is read.
struct ZonedOptions {
  Disambiguation disambiguation = Disambiguation::Compatible;
  OffsetConflict conflict = OffsetConflict::Reject;
  Overflow overflow = Overflow::Constrain;

  static Completion<ZonedOptions> read(Isolate& isolate, Value options, OffsetConflict default_conflict);
  Completion<ZonedDateTime> place(Isolate& isolate, const PlainDateTime& shown, GivenOffset offset,
                                  const Zone& zone) const;
};

// A date in a zone, at a time of day or else at its start.
Completion<ZonedDateTime> place_date(Isolate& isolate, PlainDate day, Value time, const Zone& zone);

}  // namespace i6::internal::temporal
