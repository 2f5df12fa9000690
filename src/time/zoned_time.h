// Between instants and the clocks of a zone, to the nanosecond and with Temporal's choices for times that a
// transition repeats or skips.
#pragma once

#include <optional>
#include <string>

#include "time/calendar.h"
#include "time/time_zone.h"

namespace i6::internal::temporal {

// A zone of the database. It remembers the period that it was last asked for, which is usually the next too.
class NamedZone {
 public:
  NamedZone(std::string name, ZonePointer rules) : name_(std::move(name)), rules_(std::move(rules)) {}

  const std::string& name() const { return name_; }
  const Period& period_at(Seconds instant) const {
    if (!last_period_.contains(instant)) last_period_ = rules_->period_at(instant);
    return last_period_;
  }

 private:
  std::string name_;
  ZonePointer rules_;
  mutable Period last_period_{.begin = 0, .end = 0};
};

enum class Disambiguation : uint8_t { Compatible, Earlier, Later, Reject };
enum class Direction : uint8_t { Next, Previous };

// An offset from UTC that was given along with a time.
struct GivenOffset {
  enum class Kind : uint8_t {
    None,
    Utc,      // "Z": the instant is known, and the zone's offset is not.
    Minutes,  // Text without seconds, which matches an offset that rounds to it.
    Exact,
  };

  Kind kind = Kind::None;
  int64_t nanoseconds = 0;
};

// What happens if the zone does not have that offset at that time.
enum class OffsetConflict : uint8_t { Prefer, Use, Ignore, Reject };

// A named zone, or else a fixed offset.
struct Zone {
  const NamedZone* named = nullptr;
  int32_t offset_minutes = 0;

  // GetOffsetNanosecondsFor
  int64_t offset_at(Nanoseconds instant) const {
    if (named == nullptr) return offset_minutes * ns_per_minute;
    return named->period_at(static_cast<Seconds>(divide(instant, ns_per_second).quotient)).type.offset *
           ns_per_second;
  }
  // GetISODateTimeFor
  IsoDateTime local_time_at(Nanoseconds instant) const {
    return IsoDateTime::in_utc(instant + offset_at(instant));
  }

  // GetEpochNanosecondsFor
  Checked<Nanoseconds> instant_of(IsoDateTime local,
                                  Disambiguation disambiguation = Disambiguation::Compatible) const;
  // InterpretISODateTimeOffset
  Checked<Nanoseconds> instant_of(IsoDateTime local, GivenOffset offset, OffsetConflict conflict,
                                  Disambiguation disambiguation = Disambiguation::Compatible) const;
  // GetStartOfDay
  Checked<Nanoseconds> start_of_day(IsoDate date) const;
  // The nearest change of offset that is strictly after or before the instant, and in range.
  std::optional<Nanoseconds> find_transition(Nanoseconds instant, Direction direction) const;
  // TimeZoneEquals
  bool is_same_as(const Zone& other) const;
};

struct ZonedDateTime {
  Nanoseconds instant = 0;
  Zone zone;
  Calendar calendar = Calendar::Iso;

  IsoDateTime local_time() const { return zone.local_time_at(instant); }
  bool operator==(const ZonedDateTime& other) const {
    return instant == other.instant && calendar == other.calendar && zone.is_same_as(other.zone);
  }
  // AddZonedDateTime
  Checked<Nanoseconds> plus(const InternalDuration& duration, Overflow overflow = Overflow::Constrain) const;
  Checked<Nanoseconds> rounded(const Rounding& rounding) const;
};

inline int64_t round_offset_to_minutes(int64_t offset) {
  if (offset % ns_per_minute == 0) return offset;
  return static_cast<int64_t>(round_to_multiple(offset, ns_per_minute, RoundingMode::HalfExpand));
}

}  // namespace i6::internal::temporal
