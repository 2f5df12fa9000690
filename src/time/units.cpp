#include "time/units.h"

#include <bit>
#include <cmath>

namespace i6::internal::temporal {

double divide_exactly(Nanoseconds dividend, int64_t divisor) {
  I6_ASSERT(divisor > 0);
  constexpr int64_t max_exact = int64_t{1} << 53;
  const Nanoseconds magnitude = magnitude_of(dividend);
  if (magnitude <= max_exact && divisor <= max_exact)
    return static_cast<double>(static_cast<int64_t>(dividend)) / static_cast<double>(divisor);

  // With the dividend at the top of its word, the quotient has over 60 bits. Its last one is then free to say
  // that there is a remainder, so that it is rounded only once.
  const int shift = std::countl_zero(static_cast<uint64_t>(magnitude >> 64)) - 1;
  const int further_shift = magnitude >> 64 == 0 ? std::countl_zero(static_cast<uint64_t>(magnitude)) : 0;
  const Division scaled = divide(magnitude << (shift + further_shift), divisor);
  const auto rounded = static_cast<double>(scaled.quotient | (scaled.remainder != 0 ? 1 : 0));
  return sign_of(dividend) * std::ldexp(rounded, -(shift + further_shift));
}

RoundingMode negated(RoundingMode mode) {
  using enum RoundingMode;
  switch (mode) {
    case Ceil: return Floor;
    case Floor: return Ceil;
    case HalfCeil: return HalfFloor;
    case HalfFloor: return HalfCeil;
    default: return mode;
  }
}

bool rounds_away_from_zero(const Interval& interval, RoundingMode mode) {
  using enum RoundingMode;
  if (interval.progress == 0) return false;
  if (interval.progress == interval.span) return true;
  const bool is_to_nearest = mode >= HalfCeil;
  if (is_to_nearest && 2 * interval.progress != interval.span) return 2 * interval.progress > interval.span;
  switch (mode) {
    case Ceil:
    case HalfCeil: return interval.sign > 0;
    case Floor:
    case HalfFloor: return interval.sign < 0;
    case Expand:
    case HalfExpand: return true;
    case Trunc:
    case HalfTrunc: return false;
    case HalfEven: return interval.starts_odd;
  }
  I6_UNREACHABLE();
}

Nanoseconds round_to_multiple(Nanoseconds time, Nanoseconds increment, RoundingMode mode) {
  const Nanoseconds count = magnitude_of(time) / increment;
  const Interval interval{magnitude_of(time) - (count * increment), increment, (count & 1) != 0,
                          sign_of(time)};
  return interval.sign * (count + (rounds_away_from_zero(interval, mode) ? 1 : 0)) * increment;
}

Nanoseconds round_instant(Nanoseconds instant, const Rounding& rounding) {
  if (rounding.keeps(Unit::Nanosecond)) return instant;
  const auto step = static_cast<int64_t>(rounding.step());
  const auto [count, remainder] = divide(instant, step);
  const bool rounds_up = rounds_away_from_zero({remainder, step, (count & 1) != 0, 1}, rounding.mode);
  return instant - remainder + (rounds_up ? step : 0);
}

}  // namespace i6::internal::temporal
