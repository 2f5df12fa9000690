// The time from one point to another, and rounding it.
//
// Months and, in a time zone, days have no fixed length. So a duration is rounded by adding the two nearest
// multiples to the point where it starts, and seeing where its end lies between them.
#pragma once

#include "time/zoned_time.h"

namespace i6::internal::temporal {

// The point where a duration starts: a plain date and time, or one in a zone.
struct Origin {
  IsoDateTime local;
  Nanoseconds instant = 0;  // Without a zone, as if the local time were UTC.
  Calendar calendar = Calendar::Iso;
  std::optional<Zone> zone;

  static Origin plain(IsoDateTime local, Calendar calendar) { return {local, local.as_utc(), calendar}; }
  static Origin zoned(const ZonedDateTime& start) {
    return {start.local_time(), start.instant, start.calendar, start.zone};
  }

  // Where a duration ends, counted as `instant` is.
  Checked<Nanoseconds> plus(const InternalDuration& duration) const;
};

struct DifferenceSettings {
  Unit largest = Unit::Day;
  Rounding rounding;
};

// DifferencePlainDateTimeWithRounding or DifferenceZonedDateTimeWithRounding, then balanced.
Checked<Duration> rounded_difference(const Origin& origin, Nanoseconds end,
                                     const DifferenceSettings& settings);
// The same for a difference that needs no origin, as its days have 24 hours.
Checked<Duration> rounded_difference(Nanoseconds time, const DifferenceSettings& settings);
// The same between dates, which are known to be a whole number of the unit `precision` apart.
Checked<Duration> rounded_date_difference(Calendar calendar, IsoDate start, IsoDate end,
                                          const DifferenceSettings& settings, Unit precision);
// DifferencePlainDateTimeWithTotal or DifferenceZonedDateTimeWithTotal
Checked<double> total_difference(const Origin& origin, Nanoseconds end, Unit unit);

}  // namespace i6::internal::temporal
