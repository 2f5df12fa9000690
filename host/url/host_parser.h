// Hosts (URL, 3.5 and 3.6).
#pragma once

#include "../text_buffer.h"

namespace i6::host::url {

// Each appends the host as it is serialized, or returns false if it is not valid. The first is for a URL
// whose scheme is special.
bool parse_domain_or_address(std::string_view text, TextBuffer& output);
bool parse_opaque_host_or_address(std::string_view text, TextBuffer& output);

// The ASCII form of an internationalized domain name, by UTS #46 as URLs use it. Nothing if it is invalid.
Result<std::optional<std::string>> domain_to_ascii(std::string_view domain);

}  // namespace i6::host::url
