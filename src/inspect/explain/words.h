// Numbers and lists, as a report says them.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace i6::internal::explain {

// "12,345"
std::string with_commas(uint64_t number);
// "1 call", "12,345 calls"
std::string counted(uint64_t number, std::string_view noun);
std::string in_milliseconds(double time);
std::string in_bytes(uint64_t bytes);
// "a, b, c and 2 more"
std::string listed(std::span<const std::string> items, size_t max_shown = 6);
// Whether a byte of UTF-8 is not the first of its character.
inline bool is_continuation(char byte) { return (static_cast<uint8_t>(byte) & 0xc0) == 0x80; }
// UTF-8, with an ellipsis if it is cut.
std::string clipped(std::string text, size_t max_size);

}  // namespace i6::internal::explain
