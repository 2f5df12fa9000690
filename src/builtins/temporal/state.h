// What an isolate keeps for Temporal. None of it exists until it is first needed.
//
// An object names its time zone by a number: its place in a list of names, which is in the heap and so goes
// into a snapshot. The zones' rules are outside the heap, and are read again where a snapshot is restored.
// The list only grows, but no further than the database has names.
#pragma once

#include "builtins/temporal/temporal.h"
#include "time/iso_parser.h"

namespace i6::internal::temporal {

// The properties that Temporal reads. They are not among the static names, which every heap pays for.
#define I6_TEMPORAL_KEYS(X)                           \
  X(Calendar, "calendar")                             \
  X(CalendarName, "calendarName")                     \
  X(Day, "day")                                       \
  X(Days, "days")                                     \
  X(Direction, "direction")                           \
  X(Disambiguation, "disambiguation")                 \
  X(Era, "era")                                       \
  X(EraYear, "eraYear")                               \
  X(FractionalSecondDigits, "fractionalSecondDigits") \
  X(Hour, "hour")                                     \
  X(Hours, "hours")                                   \
  X(LargestUnit, "largestUnit")                       \
  X(Microsecond, "microsecond")                       \
  X(Microseconds, "microseconds")                     \
  X(Millisecond, "millisecond")                       \
  X(Milliseconds, "milliseconds")                     \
  X(Minute, "minute")                                 \
  X(Minutes, "minutes")                               \
  X(Month, "month")                                   \
  X(MonthCode, "monthCode")                           \
  X(Months, "months")                                 \
  X(Nanosecond, "nanosecond")                         \
  X(Nanoseconds, "nanoseconds")                       \
  X(Offset, "offset")                                 \
  X(Overflow, "overflow")                             \
  X(PlainTime, "plainTime")                           \
  X(RelativeTo, "relativeTo")                         \
  X(RoundingIncrement, "roundingIncrement")           \
  X(RoundingMode, "roundingMode")                     \
  X(Second, "second")                                 \
  X(Seconds, "seconds")                               \
  X(SmallestUnit, "smallestUnit")                     \
  X(TimeZone, "timeZone")                             \
  X(TimeZoneName, "timeZoneName")                     \
  X(Unit, "unit")                                     \
  X(Weeks, "weeks")                                   \
  X(Year, "year")                                     \
  X(Years, "years")

enum class Key : uint8_t {
#define I6_DECLARE(name, text) name,
  I6_TEMPORAL_KEYS(I6_DECLARE)
#undef I6_DECLARE
      Count,
};

const char* name_of(Key key);
// Get
Completion<Value> get_property(Isolate& isolate, JSObject* object, Key key);

// Throws a RangeError if no zone has the name, or if its rules cannot be read.
Completion<Zone> open_zone(Isolate& isolate, const ZoneIdentifier& identifier);
// SystemTimeZoneIdentifier
Completion<Zone> system_zone(Isolate& isolate);
// Empty for a fixed offset. It is in the heap.
std::string_view zone_name_of(const JSZonedDateTime* object);

// Moving a value into an object, and out of it.
template <typename T>
void set_contents(T* object, const typename T::Contents& contents) {
  object->contents = contents;
}
template <typename T>
Completion<typename T::Contents> contents_of(Isolate& /*isolate*/, const T* object) {
  return object->contents.get();
}
void set_contents(JSZonedDateTime* object, const ZonedDateTime& contents);
// It fails only after a snapshot has been restored on a system that lacks the zone.
Completion<ZonedDateTime> contents_of(Isolate& isolate, const JSZonedDateTime* object);

}  // namespace i6::internal::temporal
