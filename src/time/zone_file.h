// Zone files, in the Time Zone Information Format (TZif) of RFC 8536. One lists a zone's transitions up to
// some year, and ends with a POSIX rule for all later ones.
#pragma once

#include "time/time_zone.h"

namespace i6::internal {

ZoneResult parse_zone_file(std::string_view bytes);

}  // namespace i6::internal
