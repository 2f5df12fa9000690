// What the engine needs from ICU. The library is loaded on first use, since linking it would add a
// millisecond to every start. Each function returns nothing if ICU is not installed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/text.h"

namespace i6::internal::icu {

enum class NormalForm : uint8_t { Nfc, Nfd, Nfkc, Nfkd };
std::optional<std::u16string> normalize(Text text, NormalForm form);

// Orders two texts as en-US does: -1, 0 or 1.
std::optional<int> collate(Text first, Text second);

enum class Season : uint8_t { Standard, Daylight };
// The English name of the system's time zone, such as "Central European Summer Time".
std::optional<std::u16string> local_time_zone_name(Season season);

}  // namespace i6::internal::icu
