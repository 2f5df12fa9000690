#include "time/zoned_time.h"

#include <algorithm>
#include <cstdlib>

#include "time/zone_database.h"

namespace i6::internal::temporal {
namespace {

// The two instants that a local time can mean. They are the same unless a transition repeats or skips it.
struct Readings {
  Nanoseconds earlier = 0;
  Nanoseconds later = 0;
  std::optional<Seconds> skipped_at;  // The transition.
};

Seconds whole_seconds(Nanoseconds time) { return static_cast<Seconds>(divide(time, ns_per_second).quotient); }

Readings read_in(const NamedZone& zone, Nanoseconds local) {
  const Seconds shown = whole_seconds(local);
  const auto read_with = [&](Seconds offset) { return local - (offset * ns_per_second); };
  std::optional<Readings> found;
  Readings skipped;
  // No offset is as large as a day, so only the periods within a day matter.
  Period period = zone.period_at(shown - seconds_per_day);
  for (;;) {
    const Seconds offset = period.type.offset;
    if (period.contains(shown - offset))
      found = {found ? found->earlier : read_with(offset), read_with(offset)};
    if (period.end > shown + seconds_per_day) return found.value_or(skipped);
    period = zone.period_at(period.end);
    if (period.begin + offset <= shown && shown < period.begin + period.type.offset)
      skipped = {read_with(period.type.offset), read_with(offset), period.begin};
  }
}

// GetPossibleEpochNanoseconds
Checked<Readings> read_in(const Zone& zone, IsoDateTime local) {
  const Nanoseconds fixed = local.as_utc() - (zone.offset_minutes * ns_per_minute);
  const Readings readings =
      zone.named != nullptr ? read_in(*zone.named, local.as_utc()) : Readings{fixed, fixed};
  OR_REFUSE(check_instant(readings.earlier));
  OR_REFUSE(check_instant(readings.later));
  return readings;
}

// DisambiguatePossibleEpochNanoseconds
Checked<Nanoseconds> choose(const Readings& readings, Disambiguation disambiguation) {
  switch (disambiguation) {
    case Disambiguation::Compatible: return readings.skipped_at ? readings.later : readings.earlier;
    case Disambiguation::Earlier: return readings.earlier;
    case Disambiguation::Later: return readings.later;
    case Disambiguation::Reject:
      if (readings.skipped_at) return Refusal{"The clocks of the time zone skip this time"};
      if (readings.earlier != readings.later)
        return Refusal{"The clocks of the time zone show this time twice"};
      return readings.earlier;
  }
  I6_UNREACHABLE();
}

}  // namespace

Checked<Nanoseconds> Zone::instant_of(IsoDateTime local, Disambiguation disambiguation) const {
  return choose(OR_REFUSE(read_in(*this, local)), disambiguation);
}

Checked<Nanoseconds> Zone::instant_of(IsoDateTime local, GivenOffset offset, OffsetConflict conflict,
                                      Disambiguation disambiguation) const {
  using enum GivenOffset::Kind;
  if (offset.kind == Utc) return check_instant(local.as_utc());
  if (offset.kind == None || conflict == OffsetConflict::Ignore) return instant_of(local, disambiguation);
  if (conflict == OffsetConflict::Use) return check_instant(local.as_utc() - offset.nanoseconds);

  if (std::abs(local.date.epoch_day()) > max_days) return date_out_of_range;
  const Readings readings = OR_REFUSE(read_in(*this, local));
  for (const Nanoseconds candidate : {readings.earlier, readings.later}) {
    const auto actual = static_cast<int64_t>(local.as_utc() - candidate);
    const int64_t compared = offset.kind == Minutes ? round_offset_to_minutes(actual) : actual;
    if (!readings.skipped_at && compared == offset.nanoseconds) return candidate;
  }
  if (conflict == OffsetConflict::Reject)
    return Refusal{"The time zone does not have this offset at this time"};
  return choose(readings, disambiguation);
}

Checked<Nanoseconds> Zone::start_of_day(IsoDate date) const {
  const Readings readings = OR_REFUSE(read_in(*this, {date}));
  return readings.skipped_at ? Nanoseconds{*readings.skipped_at} * ns_per_second : readings.earlier;
}

std::optional<Nanoseconds> Zone::find_transition(Nanoseconds instant, Direction direction) const {
  if (named == nullptr) return std::nullopt;
  const bool is_next = direction == Direction::Next;
  Period period = named->period_at(whole_seconds(is_next ? instant : instant - 1));
  const Seconds offset = period.type.offset;
  for (;;) {
    const Seconds boundary = is_next ? period.end : period.begin;
    if (std::abs(boundary) > max_days * seconds_per_day) return std::nullopt;
    period = named->period_at(is_next ? boundary : boundary - 1);
    if (period.type.offset != offset) return Nanoseconds{boundary} * ns_per_second;
  }
}

bool Zone::is_same_as(const Zone& other) const {
  if (named == other.named) return offset_minutes == other.offset_minutes;
  if (named == nullptr || other.named == nullptr) return false;
  const ZoneDatabase& database = ZoneDatabase::system();
  return database.primary_name(named->name()) == database.primary_name(other.named->name());
}

Checked<Nanoseconds> ZonedDateTime::plus(const InternalDuration& duration, Overflow overflow) const {
  if (duration.date.sign() == 0) return check_instant(instant + duration.time);
  IsoDateTime local = local_time();
  local.date = OR_REFUSE(add_to_date(calendar, local.date, duration.date, overflow));
  return check_instant(OR_REFUSE(zone.instant_of(local)) + duration.time);
}

Checked<Nanoseconds> ZonedDateTime::rounded(const Rounding& rounding) const {
  if (rounding.keeps(Unit::Nanosecond)) return instant;
  const IsoDateTime local = local_time();
  if (rounding.unit != Unit::Day) {
    const GivenOffset offset{GivenOffset::Kind::Exact, zone.offset_at(instant)};
    return zone.instant_of(local.rounded(rounding), offset, OffsetConflict::Prefer);
  }
  const Nanoseconds start = OR_REFUSE(zone.start_of_day(local.date));
  const Nanoseconds length = OR_REFUSE(zone.start_of_day(local.date.plus_days(1))) - start;
  // Where clocks go back across midnight, a date comes back after the next one has started.
  return start + round_to_multiple(std::min(instant - start, length - 1), length, rounding.mode);
}

}  // namespace i6::internal::temporal
