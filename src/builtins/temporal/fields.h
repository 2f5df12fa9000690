// Property bags: objects such as `{year: 2024, month: 2, day: 29}`, and the dates and times that they mean.
#pragma once

#include "builtins/temporal/primitives.h"

namespace i6::internal::temporal {

// Which properties are read.
struct Wanted {
  bool year = false;   // With `era` and `eraYear`, if the calendar has eras.
  bool month = false;  // With `monthCode`.
  bool day = false;
  bool time = false;  // From `hour` to `nanosecond`.
  bool offset = false;
  bool zone = false;
  bool must_have_zone = false;
};

inline constexpr Wanted year_month_fields{.year = true, .month = true};
inline constexpr Wanted date_fields{.year = true, .month = true, .day = true};
inline constexpr Wanted date_time_fields{.year = true, .month = true, .day = true, .time = true};

// A Calendar Fields Record.
class Fields {
 public:
  Fields() = default;
  // PrepareCalendarFields. The units of time that the bag lacks are taken from `time`.
  static Completion<Fields> read(Isolate& isolate, JSObject* bag, Calendar calendar, Wanted wanted,
                                 TimeOfDay time = 0);
  // The same for a bag that names its own calendar.
  static Completion<Fields> read_with_calendar(Isolate& isolate, JSObject* bag, Wanted wanted);
  // The argument of `with`: IsPartialTemporalObject, then the fields, of which there must be one.
  static Completion<Fields> read_changes(Isolate& isolate, Value changes, const PlainDateTime& original,
                                         Wanted wanted);

  // CalendarMergeFields: what the bag has not said is taken from these.
  void fill_in(const DateFields& original);

  // CalendarResolveFields, then CalendarDateFromFields and its kin.
  Completion<PlainDate> to_date(Isolate& isolate, Overflow overflow) const;
  Completion<PlainDate> to_year_month(Isolate& isolate, Overflow overflow) const;
  Completion<PlainDate> to_month_day(Isolate& isolate, Overflow overflow) const;
  // Throws a TypeError if the bag had none of the wanted properties.
  Completion<void> require_any(Isolate& isolate) const;
  Completion<TimeOfDay> to_time(Isolate& isolate, Overflow overflow) const;
  // InterpretTemporalDateTimeFields
  Completion<PlainDateTime> to_date_time(Isolate& isolate, Overflow overflow) const;

  GivenOffset offset() const { return offset_; }
  const std::optional<Zone>& zone() const { return zone_; }

 private:
  Completion<void> read_field(Isolate& isolate, JSObject* bag, Key key);
  Completion<DateFields> resolve(Isolate& isolate, Wanted required) const;

  Calendar calendar_ = Calendar::Iso;
  bool has_any_ = false;
  DateFields date_;
  std::optional<const Era*> era_;  // Null for a name that the calendar lacks, which is reported later.
  std::optional<int64_t> era_year_;
  TimeFields time_;
  GivenOffset offset_;
  std::optional<Zone> zone_;
};

// ToTemporalPartialDurationRecord. The units that the bag lacks are taken from `original`.
Completion<Duration> read_duration_fields(Isolate& isolate, JSObject* bag, Duration original = {});

}  // namespace i6::internal::temporal
