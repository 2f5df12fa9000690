#include "time/time_zone.h"

#include "base/check.h"

namespace i6::internal {
namespace {

class FixedZone final : public TimeZone {
 public:
  FixedZone(Seconds offset, std::string_view abbreviation) : offset_(offset), abbreviation_(abbreviation) {}

  Period period_at(Seconds /*instant*/) const override {
    return {.type = {.offset = offset_, .abbreviation = abbreviation_}};
  }

 private:
  Seconds offset_;
  std::string abbreviation_;
};

// Whether it is short enough to be part of a yearly cycle. Such a period has both its neighbours.
bool is_seasonal(const Period& period) { return period.end - period.begin <= 366 * seconds_per_day; }

}  // namespace

Seconds TimeZone::instant_of(Seconds local_time) const {
  // No offset is as large as a day, so the instant does not lie before this period.
  Period period = period_at(local_time - seconds_per_day);
  while (local_time - period.type.offset >= period.end) {
    const Period next = period_at(period.end);
    I6_ASSERT(next.contains(period.end));
    const bool is_skipped = local_time - next.type.offset < next.begin;
    if (is_skipped) break;
    period = next;
  }
  return local_time - period.type.offset;
}

bool TimeZone::has_negative_dst(const Period& period) const {
  const auto is_later_standard_time = [&](Seconds instant) {
    const LocalTimeType type = period_at(instant).type;
    return !type.is_dst && type.offset > period.type.offset;
  };
  return period.type.is_dst && is_seasonal(period) && is_later_standard_time(period.begin - 1) &&
         is_later_standard_time(period.end);
}

bool TimeZone::is_summer_time(const Period& period) const {
  if (period.type.is_dst) return !has_negative_dst(period);
  if (!is_seasonal(period)) return false;
  return has_negative_dst(period_at(period.end)) || has_negative_dst(period_at(period.begin - 1));
}

ZonePointer make_fixed_zone(Seconds offset, std::string_view abbreviation) {
  I6_ASSERT(is_valid_offset(offset));
  return std::make_shared<FixedZone>(offset, abbreviation);
}

}  // namespace i6::internal
