// The zones that are built into ICU. They stand in where the system has no zone files.
#pragma once

#include <vector>

#include "time/time_zone.h"

namespace i6::internal {

enum class Aliases : uint8_t { Include, Exclude };
// Empty without ICU. `region` is a code such as "MX", or empty for the whole world.
std::vector<std::string> icu_zone_names(Aliases aliases, const std::string& region = {});

// Null without ICU, or if it does not know the name. The zone has no abbreviations.
ZonePointer open_icu_zone(std::string_view name);

}  // namespace i6::internal
