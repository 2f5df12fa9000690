// The identifiers of time zones: IANA's names, and offsets such as "+05:30".
#pragma once

#include "builtins/intl/icu_calls.h"
#include "time/time_zone.h"

namespace i6::internal::intl {

// The identifier in its proper case and form, or else an empty string. An alias stays an alias.
std::string normalize_time_zone(std::string_view name);
// Takes a normalized identifier.
ZoneResult open_time_zone(const std::string& identifier);
// SystemTimeZoneIdentifier. A local zone that has no name goes by its present offset.
std::string local_time_zone(Isolate& isolate);
// "+05:30", or "+00:19:32" if there are odd seconds.
std::string offset_identifier(Seconds offset);
// Sorted. An empty region stands for the whole world.
Names primary_time_zones(const std::string& region);

}  // namespace i6::internal::intl
