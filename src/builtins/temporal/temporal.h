// Temporal: dates, times, instants and durations.
//
// The arithmetic is in time/, on plain values. This folder reads a script's arguments into such values, in
// the order that the specification prescribes, and puts the results into objects. An object holds one value
// as raw bytes and refers to nothing, so it needs no finalizer and goes into a snapshot as it is.
//
//   state.h        What an isolate keeps: the keys of properties, and the time zones in use.
//   primitives.h   Numbers, strings, and the names of calendars and zones.
//   options.h      Options such as `overflow` and `smallestUnit`.
//   fields.h       Property bags such as `{year: 2024, month: 2}`.
//   conversions.h  From any argument to a value: ToTemporalDate and its kin.
//   methods.h      The methods that several classes share, and getters.h their getters.
//   text.h         From a value to its string.
//
// Each class has a file with the rest of its methods, and its tables.
#pragma once

#include "runtime/isolate.h"
#include "time/zoned_time.h"

namespace i6::internal::temporal {

// Also a month of a year and a day of a month, for which one date stands.
struct PlainDate {
  IsoDate date;
  Calendar calendar = Calendar::Iso;

  bool operator==(const PlainDate&) const = default;
};

// Unlike an IsoDateTime beside a calendar, it fits two registers.
struct PlainDateTime {
  IsoDate date;
  Calendar calendar = Calendar::Iso;
  TimeOfDay time = 0;

  static PlainDateTime of(IsoDateTime local, Calendar calendar) { return {local.date, calendar, local.time}; }
  IsoDateTime local() const { return {date, time}; }
  PlainDate day() const { return {date, calendar}; }
  bool operator==(const PlainDateTime&) const = default;
};

template <Type Which, Intrinsic Prototype, typename Stored>
struct TemporalObject : ObjectOf<Which> {
  using Contents = Stored;
  static constexpr Intrinsic default_prototype = Prototype;
  static constexpr uint32_t raw_bytes = sizeof(Unaligned<Stored>);

  Unaligned<Stored> contents;
};

struct JSDuration : TemporalObject<Type::Duration, Intrinsic::DurationPrototype, Duration> {
  static constexpr const char* class_name = "Temporal.Duration";
};

struct JSInstant : TemporalObject<Type::Instant, Intrinsic::InstantPrototype, Nanoseconds> {
  static constexpr const char* class_name = "Temporal.Instant";
};

struct JSPlainDate : TemporalObject<Type::PlainDate, Intrinsic::PlainDatePrototype, PlainDate> {
  static constexpr const char* class_name = "Temporal.PlainDate";
};

struct JSPlainDateTime
    : TemporalObject<Type::PlainDateTime, Intrinsic::PlainDateTimePrototype, PlainDateTime> {
  static constexpr const char* class_name = "Temporal.PlainDateTime";
};

struct JSPlainMonthDay : TemporalObject<Type::PlainMonthDay, Intrinsic::PlainMonthDayPrototype, PlainDate> {
  static constexpr const char* class_name = "Temporal.PlainMonthDay";
};

struct JSPlainTime : TemporalObject<Type::PlainTime, Intrinsic::PlainTimePrototype, TimeOfDay> {
  static constexpr const char* class_name = "Temporal.PlainTime";
};

struct JSPlainYearMonth
    : TemporalObject<Type::PlainYearMonth, Intrinsic::PlainYearMonthPrototype, PlainDate> {
  static constexpr const char* class_name = "Temporal.PlainYearMonth";
};

struct JSZonedDateTime : ObjectOf<Type::ZonedDateTime> {
  using Contents = ZonedDateTime;
  static constexpr const char* class_name = "Temporal.ZonedDateTime";
  static constexpr Intrinsic default_prototype = Intrinsic::ZonedDateTimePrototype;
  static constexpr uint32_t raw_bytes = sizeof(Nanoseconds) + (2 * word_size);
  static constexpr int16_t no_named_zone = -1;

  Unaligned<Nanoseconds> instant;
  int32_t offset_seconds;  // The zone's at that instant, so that the getters need not ask the zone.
  int16_t zone_number;     // See state.h. Without a named zone, the offset is fixed.
  Calendar calendar;

  int64_t offset() const { return offset_seconds * ns_per_second; }
};

// What a calendar and a clock show of an object. The part that a class lacks is left at its default.
template <typename T>
  requires std::is_same_v<typename T::Contents, PlainDate>
PlainDateTime wall_clock_of(const T* object) {
  const PlainDate day = object->contents;
  return {day.date, day.calendar};
}
inline PlainDateTime wall_clock_of(const JSPlainDateTime* object) { return object->contents; }
inline PlainDateTime wall_clock_of(const JSPlainTime* object) { return {.time = object->contents}; }
inline PlainDateTime wall_clock_of(const JSZonedDateTime* object) {
  return PlainDateTime::of(IsoDateTime::in_utc(object->instant.get() + object->offset()), object->calendar);
}

// The same for whichever of these classes the value belongs to. Nothing if it belongs to none.
template <typename First, typename... Others>
std::optional<PlainDateTime> wall_clock_if(const Heap& heap, Value value) {
  if (const auto* object = value.try_as<First>(heap)) return wall_clock_of(object);
  if constexpr (sizeof...(Others) != 0) return wall_clock_if<Others...>(heap, value);
  return std::nullopt;
}

inline std::optional<PlainDateTime> wall_clock_if_dated(const Heap& heap, Value value) {
  return wall_clock_if<JSPlainDate, JSPlainDateTime, JSZonedDateTime, JSPlainYearMonth, JSPlainMonthDay>(
      heap, value);
}

constexpr bool is_temporal(Type type) {
  switch (type) {
    case Type::Duration:
    case Type::Instant:
    case Type::PlainDate:
    case Type::PlainDateTime:
    case Type::PlainMonthDay:
    case Type::PlainTime:
    case Type::PlainYearMonth:
    case Type::ZonedDateTime: return true;
    default: return false;
  }
}

// Date.prototype.toTemporalInstant, for a time that may be NaN.
Completion<Value> instant_from_milliseconds(Isolate& isolate, double time);

}  // namespace i6::internal::temporal
