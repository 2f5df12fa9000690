// Reads the strings of ISO 8601 and RFC 9557 that Temporal accepts. A refusal says what is wrong with the
// text, in words that follow a colon. The views in a result point into the text.
#pragma once

#include "time/zoned_time.h"

namespace i6::internal::temporal {

// What a string is meant to describe.
enum class Goal : uint8_t {
  DateTime,
  ZonedDateTime,
  RelativeTo,  // Either of those two.
  Instant,
  Time,
  YearMonth,
  MonthDay,
  Any,
};

// A name, which need not be that of any zone, or else an offset.
struct ZoneIdentifier {
  std::string_view name;
  int32_t offset_minutes = 0;
};

struct ParsedIso {
  IsoDate date;  // A missing year is the reference year, and a missing day is 1.
  std::optional<TimeOfDay> time;
  GivenOffset offset;
  std::optional<ZoneIdentifier> zone;
  std::string_view calendar;  // Empty if there is none.

  std::string_view calendar_or_iso() const {
    return calendar.empty() ? spec_of(Calendar::Iso).identifier : calendar;
  }
  IsoDateTime date_time() const { return {date, time.value_or(0)}; }
};

// ParseISODateTime
Checked<ParsedIso> parse_iso(std::string_view text, Goal goal);
// ParseTemporalDurationString, but for its check of the range.
Checked<Duration> parse_duration(std::string_view text);
// ParseDateTimeUTCOffset
Checked<int64_t> parse_offset(std::string_view text);
// ParseTimeZoneIdentifier
Checked<ZoneIdentifier> parse_zone_identifier(std::string_view text);
// ParseTemporalTimeZoneString: an identifier, or a date and time that has one.
Checked<ZoneIdentifier> parse_zone(std::string_view text);
// ParseMonthCode
Checked<MonthCode> parse_month_code(std::string_view text);

}  // namespace i6::internal::temporal
