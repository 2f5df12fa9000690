// Time zones. This folder says what the clocks of a zone show at any instant. It knows no heap.
//
// A zone cuts time into *periods*, in each of which its offset from UTC stays the same. A *transition* is the
// instant at which one period ends and the next begins. So one question, `period_at`, gives the offset and
// both neighbouring transitions, and everything else is built on it.
//
// Zones come from the system's zone files (zone_file.h), from rules in the notation of POSIX (posix_rule.h),
// or from ICU (icu_zones.h). zone_database.h finds one by its name, and local_zone.h finds the one that the
// environment asks for. ICU is the last resort because its rules are as old as the library, while the files
// are updated whenever a law changes. The C library is not used, since it has one zone for the whole process.
//
// To add a source of zones, derive from TimeZone and implement `period_at`.
//
// The namespace `temporal` has the arithmetic of Temporal, each file building on those before it: units.h,
// iso_date_time.h, duration.h, calendar.h, zoned_time.h and differences.h. iso_parser.h and iso_writer.h turn
// its values into text and back.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace i6::internal {

// An instant counts these from the start of 1970 in UTC, without leap seconds. A local time counts them from
// the start of 1970 on the zone's clocks.
using Seconds = int64_t;

inline constexpr Seconds seconds_per_minute = 60;
inline constexpr Seconds seconds_per_hour = 60 * seconds_per_minute;
inline constexpr Seconds seconds_per_day = 24 * seconds_per_hour;

// These bound the periods that have no transition on one side. They leave room for arithmetic.
inline constexpr Seconds end_of_time = Seconds{1} << 60;
inline constexpr Seconds beginning_of_time = -end_of_time;

// ECMA-262 requires this of every zone.
constexpr bool is_valid_offset(Seconds offset) {
  return -seconds_per_day < offset && offset < seconds_per_day;
}

// How clocks are set, under RFC 8536's name for it.
struct LocalTimeType {
  Seconds offset = 0;  // Local time minus UTC.
  bool is_dst = false;
  std::string_view abbreviation;  // "CEST". It may be empty, and lives as long as the zone.

  bool operator==(const LocalTimeType&) const = default;
};

// Its neighbours can have the same offset, as when a country makes summer time its standard.
struct Period {
  Seconds begin = beginning_of_time;
  Seconds end = end_of_time;  // The first instant of the next period.
  LocalTimeType type;

  bool contains(Seconds instant) const { return begin <= instant && instant < end; }
  bool is_forever() const { return begin == beginning_of_time && end == end_of_time; }
};

// One thread at a time may use a zone.
class TimeZone {
 public:
  TimeZone() = default;
  TimeZone(const TimeZone&) = delete;
  TimeZone& operator=(const TimeZone&) = delete;
  virtual ~TimeZone() = default;

  virtual Period period_at(Seconds instant) const = 0;

  // When the clocks show this time. One that a transition repeats or skips is read with the earlier offset.
  Seconds instant_of(Seconds local_time) const;
  // Whether the clocks are put forward in this period of the zone, which decides the name that it goes by.
  // That differs from `is_dst` in Ireland and Morocco, whose laws make the later time the standard one.
  bool is_summer_time(const Period& period) const;

 private:
  bool has_negative_dst(const Period& period) const;
};

using ZonePointer = std::shared_ptr<const TimeZone>;

// A zone, or else the reason why there is none.
struct ZoneResult {
  ZonePointer zone;
  std::string error;

  static ZoneResult failure(std::string reason) { return {nullptr, std::move(reason)}; }
};

ZonePointer make_fixed_zone(Seconds offset, std::string_view abbreviation = {});

}  // namespace i6::internal
