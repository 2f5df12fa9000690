// The identifiers of time zones: IANA's names, and offsets such as "+05:30".
#pragma once

#include "builtins/intl/icu_calls.h"

namespace i6::internal::intl {

// The identifier in its proper case and form, or else an empty string. An alias stays an alias.
std::string normalize_time_zone(std::string_view name);
// Empty if `TZ` spells out rules, or names a zone that is newer than ICU.
const std::string& system_zone_name();
// That name, or else the present offset.
std::string system_time_zone(Isolate& isolate);
// How ICU spells a normalized identifier.
std::u16string icu_time_zone(std::string_view identifier);
// Sorted. A null region stands for the whole world.
Names primary_time_zones(const char* region);

}  // namespace i6::internal::intl
