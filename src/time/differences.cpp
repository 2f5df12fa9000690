#include "time/differences.h"

#include <algorithm>

namespace i6::internal::temporal {
namespace {

// The origin's time of day on another date.
Checked<Nanoseconds> instant_on(const Origin& origin, IsoDate date) {
  const IsoDateTime local{date, origin.local.time};
  return origin.zone ? origin.zone->instant_of(local) : local.as_utc();
}

Checked<Nanoseconds> instant_after(const Origin& origin, const DateDuration& duration) {
  if (duration.sign() == 0) return origin.instant;
  return instant_on(origin, OR_REFUSE(add_to_date(origin.calendar, origin.local.date, duration)));
}

// DifferenceISODateTime
Checked<InternalDuration> plain_difference(const Origin& origin, Nanoseconds end, Unit largest) {
  const Nanoseconds time = end - origin.instant;
  if (time == 0) return InternalDuration{};
  OR_REFUSE(check_date_time(origin.local));
  OR_REFUSE(check_date_time(IsoDateTime::in_utc(end)));
  if (!is_date_unit(largest)) return InternalDuration{.time = time};
  const auto days = static_cast<int64_t>(divide(magnitude_of(time), ns_per_day).quotient) * sign_of(time);
  const IsoDate start = origin.local.date;
  return InternalDuration{date_until(origin.calendar, start, start.plus_days(days), largest),
                          time - (Nanoseconds{days} * ns_per_day)};
}

// DifferenceZonedDateTime
Checked<InternalDuration> zoned_difference(const Origin& origin, Nanoseconds end, Unit largest) {
  const IsoDateTime end_local = origin.zone->local_time_at(end);
  const int sign = sign_of(end - origin.instant);
  // Where clocks go back across midnight, the dates can be in the other order than the instants.
  const bool has_days = sign > 0 ? end_local.date > origin.local.date : end_local.date < origin.local.date;
  if (!has_days) return InternalDuration{.time = end - origin.instant};
  // The last date on which the origin's time of day does not lie beyond the end.
  IsoDate date = end_local.date.plus_days(sign_of(end_local.time - origin.local.time) == -sign ? -sign : 0);
  Nanoseconds time = end - OR_REFUSE(instant_on(origin, date));
  while (sign_of(time) == -sign) {
    date = date.plus_days(-sign);
    time = end - OR_REFUSE(instant_on(origin, date));
  }
  return InternalDuration{date_until(origin.calendar, origin.local.date, date, largest), time};
}

Checked<InternalDuration> difference(const Origin& origin, Nanoseconds end, Unit largest) {
  return origin.zone ? zoned_difference(origin, end, largest) : plain_difference(origin, end, largest);
}

bool has_irregular_length(Unit unit, const Origin& origin) {
  return is_calendar_unit(unit) || (origin.zone && unit == Unit::Day);
}

// A duration of zero is rounded as a positive one.
int direction_of(const InternalDuration& duration) { return duration.sign() < 0 ? -1 : 1; }

// The two multiples of a unit of irregular length that a duration lies between.
struct NudgeWindow {
  DateDuration inner;
  DateDuration outer;
  Nanoseconds inner_end = 0;
  Nanoseconds outer_end = 0;
  bool is_shifted = false;  // Whether even the inner one has more of the unit than the duration.
};

// ComputeNudgeWindow
Checked<NudgeWindow> nudge_window(const InternalDuration& duration, const Origin& origin, Nanoseconds end,
                                  const Rounding& rounding) {
  const int sign = direction_of(duration);
  const Unit unit = rounding.unit;
  NudgeWindow window{.inner = duration.date.down_to(unit)};
  if (unit == Unit::Week) window.inner.weeks += duration.date.days / gregorian::days_per_week;
  window.inner[unit] -= window.inner[unit] % rounding.increment;
  for (;;) {
    window.outer = window.inner;
    window.outer[unit] += sign * rounding.increment;
    window.inner_end = OR_REFUSE(instant_after(origin, window.inner));
    window.outer_end = OR_REFUSE(instant_after(origin, window.outer));
    // A month that is cut short, as from January 31, can end before the duration does.
    if (sign * (end - window.outer_end) <= 0 && window.outer_end != window.inner_end) return window;
    window.inner = window.outer;
    window.is_shifted = true;
  }
}

struct Nudge {
  InternalDuration duration;
  Nanoseconds end = 0;
  bool has_expanded = false;  // Whether it has gained a day or more, which may complete a larger unit.
};

// NudgeToCalendarUnit
Checked<Nudge> nudge_to_calendar_unit(const InternalDuration& duration, const Origin& origin, Nanoseconds end,
                                      const Rounding& rounding) {
  NudgeWindow window = OR_REFUSE(nudge_window(duration, origin, end, rounding));
  const Interval interval{.progress = magnitude_of(end - window.inner_end),
                          .span = magnitude_of(window.outer_end - window.inner_end),
                          .starts_odd = window.inner[rounding.unit] / rounding.increment % 2 != 0,
                          .sign = direction_of(duration)};
  if (rounds_away_from_zero(interval, rounding.mode)) return Nudge{{window.outer}, window.outer_end, true};
  return Nudge{{window.inner}, window.inner_end, window.is_shifted};
}

// NudgeToZonedTime
Checked<Nudge> nudge_to_zoned_time(InternalDuration duration, const Origin& origin,
                                   const Rounding& rounding) {
  const int sign = direction_of(duration);
  const IsoDate last_day = OR_REFUSE(add_to_date(origin.calendar, origin.local.date, duration.date));
  const Nanoseconds day_start = OR_REFUSE(instant_on(origin, last_day));
  const Nanoseconds day_end = OR_REFUSE(instant_on(origin, last_day.plus_days(sign)));
  duration.time = round_length(duration.time, rounding);
  const Nanoseconds beyond_day = duration.time - (day_end - day_start);
  if (sign_of(beyond_day) == -sign) return Nudge{duration, day_start + duration.time, false};
  duration.date.days += sign;
  duration.time = round_length(beyond_day, rounding);
  return Nudge{duration, day_end + duration.time, true};
}

// NudgeToDayOrTime
Checked<Nudge> nudge_to_day_or_time(const InternalDuration& duration, Nanoseconds end,
                                    const DifferenceSettings& settings) {
  InternalDuration result = duration.with_24_hour_days();
  const Nanoseconds exact = result.time;
  const Nanoseconds rounded = OR_REFUSE(check_time_duration(round_length(exact, settings.rounding)));
  const auto days = static_cast<int64_t>(rounded / ns_per_day);
  result.date.days = is_date_unit(settings.largest) ? days : 0;
  result.time = rounded - (Nanoseconds{result.date.days} * ns_per_day);
  return Nudge{result, end + rounded - exact, sign_of(days - (exact / ns_per_day)) == sign_of(exact)};
}

Checked<Nudge> nudge_to_multiple(const InternalDuration& duration, const Origin& origin, Nanoseconds end,
                                 const DifferenceSettings& settings) {
  const Rounding& rounding = settings.rounding;
  if (has_irregular_length(rounding.unit, origin))
    return nudge_to_calendar_unit(duration, origin, end, rounding);
  if (origin.zone) return nudge_to_zoned_time(duration, origin, rounding);
  return nudge_to_day_or_time(duration, end, settings);
}

// BubbleRelativeDuration: carries into each larger unit that rounding has completed.
Checked<InternalDuration> bubble(const Nudge& nudge, int sign, const Origin& origin, Unit smallest,
                                 Unit largest) {
  InternalDuration duration = nudge.duration;
  for (Unit unit = smallest; unit > largest;) {
    unit = next_larger(unit);
    if (unit == Unit::Week && largest != Unit::Week) continue;
    DateDuration carried = duration.date.down_to(unit);
    carried[unit] += sign;
    if (sign_of(nudge.end - OR_REFUSE(instant_after(origin, carried))) == -sign) break;
    duration = {carried};
  }
  return duration;
}

// RoundRelativeDuration, for a duration that leads from the origin to `end`.
Checked<InternalDuration> round_relative(const InternalDuration& duration, const Origin& origin,
                                         Nanoseconds end, const DifferenceSettings& settings) {
  const Rounding& rounding = settings.rounding;
  const Nudge nudge = OR_REFUSE(nudge_to_multiple(duration, origin, end, settings));
  if (!nudge.has_expanded || rounding.unit == Unit::Week) return nudge.duration;
  return bubble(nudge, direction_of(duration), origin, std::min(rounding.unit, Unit::Day), settings.largest);
}

}  // namespace

Checked<Nanoseconds> Origin::plus(const InternalDuration& duration) const {
  if (zone) return ZonedDateTime{instant, *zone, calendar}.plus(duration);
  return OR_REFUSE(add_to_date_time(calendar, local, duration)).as_utc();
}

Checked<Duration> rounded_difference(const Origin& origin, Nanoseconds end,
                                     const DifferenceSettings& settings) {
  if (origin.zone && !is_date_unit(settings.largest))
    return rounded_difference(end - origin.instant, settings);
  if (!origin.zone && end == origin.instant) return Duration{};
  InternalDuration duration = OR_REFUSE(difference(origin, end, settings.largest));
  if (!settings.rounding.keeps(Unit::Nanosecond))
    duration = OR_REFUSE(round_relative(duration, origin, end, settings));
  // In a zone, 24 hours need not make a day.
  return balance(duration, origin.zone ? Unit::Hour : settings.largest);
}

Checked<Duration> rounded_difference(Nanoseconds time, const DifferenceSettings& settings) {
  return balance({.time = OR_REFUSE(check_time_duration(round_length(time, settings.rounding)))},
                 settings.largest);
}

Checked<Duration> rounded_date_difference(Calendar calendar, IsoDate start, IsoDate end,
                                          const DifferenceSettings& settings, Unit precision) {
  if (start == end) return Duration{};
  InternalDuration duration{date_until(calendar, start, end, settings.largest)};
  if (!settings.rounding.keeps(precision))
    duration = OR_REFUSE(
        round_relative(duration, Origin::plain({start}, calendar), IsoDateTime{end}.as_utc(), settings));
  return balance(duration, Unit::Day);
}

Checked<double> total_difference(const Origin& origin, Nanoseconds end, Unit unit) {
  if (origin.zone && !is_date_unit(unit)) return divide_exactly(end - origin.instant, length_of(unit));
  if (!origin.zone && end == origin.instant) return 0.0;
  const InternalDuration duration = OR_REFUSE(difference(origin, end, unit));
  if (!has_irregular_length(unit, origin)) return divide_exactly(end - origin.instant, length_of(unit));
  NudgeWindow window = OR_REFUSE(nudge_window(duration, origin, end, {.unit = unit}));
  const Nanoseconds span = magnitude_of(window.outer_end - window.inner_end);
  return divide_exactly((window.inner[unit] * span) + end - window.inner_end, static_cast<int64_t>(span));
}

}  // namespace i6::internal::temporal
