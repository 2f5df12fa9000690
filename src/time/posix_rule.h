// A zone that is spelled out in the notation of POSIX, as in `TZ` and at the end of a zone file.
//
// "CET-1CEST,M3.5.0,M10.5.0/3" names standard time and its hours *behind* UTC. Then it names daylight saving
// time, which starts in month 3 on the 5th (or last) Sunday, and ends on the last Sunday of October at 3:00.
#pragma once

#include "time/time_zone.h"

namespace i6::internal {

// Accepts the extensions of RFC 8536, 3.3.1.
ZoneResult parse_posix_rule(std::string_view text);

}  // namespace i6::internal
