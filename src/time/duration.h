// Lengths of time, in the two forms that Temporal has for them.
#pragma once

#include <array>

#include "time/checked.h"
#include "time/units.h"

namespace i6::internal::temporal {

// The part of a duration whose length depends on where it starts.
struct DateDuration {
  int64_t years = 0;
  int64_t months = 0;
  int64_t weeks = 0;
  int64_t days = 0;

  int sign() const { return sign_of(years != 0 ? years : months != 0 ? months : weeks != 0 ? weeks : days); }
  int64_t& operator[](Unit unit);
  // Without the units that are smaller than this one.
  DateDuration down_to(Unit unit) const;
};

// The form for arithmetic, in which the units of time are one exact number.
struct InternalDuration {
  DateDuration date;
  Nanoseconds time = 0;

  int sign() const { return date.sign() != 0 ? date.sign() : sign_of(time); }
  // With the days moved into the time, at 24 hours each.
  InternalDuration with_24_hour_days() const {
    return {date.down_to(Unit::Week), time + (Nanoseconds{date.days} * ns_per_day)};
  }
};

// The form that scripts see: an integer for each unit, not balanced, and never negative zero. Unless a
// function says otherwise, it takes a duration that `check_duration` has passed.
struct Duration {
  std::array<double, unit_count> fields{};

  double& operator[](Unit unit) { return fields[index_of(unit)]; }
  double operator[](Unit unit) const { return fields[index_of(unit)]; }
  bool operator==(const Duration&) const = default;

  // DefaultTemporalLargestUnit
  Unit largest_unit() const;
  int sign() const { return sign_of((*this)[largest_unit()]); }
  Duration negated() const;
  // The sum of this unit and the smaller ones.
  Nanoseconds time_from(Unit largest) const;
  // ToInternalDurationRecord
  InternalDuration to_internal() const;
  // ToDateDurationRecordWithoutTime: each whole 24 hours count as a day.
  DateDuration without_time() const;
};

inline constexpr Refusal time_too_long{"The days and time of a duration must be less than 2^53 seconds"};

// IsValidDuration. The fields may be any integers, or infinite.
Checked<Duration> check_duration(const Duration& duration);
Checked<Nanoseconds> check_time_duration(Nanoseconds time);
// TemporalDurationFromInternal: spreads the time over the units up to `largest`, but not beyond days.
Checked<Duration> balance(const InternalDuration& duration, Unit largest);

}  // namespace i6::internal::temporal
