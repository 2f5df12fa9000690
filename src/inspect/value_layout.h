// The text side of value_format.h: colours, quoting, and breaking lists into lines, as Node does.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/text.h"

namespace i6::internal {

enum class Tone : uint8_t { Number, Text, Special, Undefined, Null, Date, RegExp };
std::string colored(std::string_view text, Tone tone);

// A string literal, in whichever quotes need no escapes.
std::string quoted(Text text);
// A literal for each line of a long text, joined with `+`.
std::vector<Text> split_if_long(Text text, size_t indentation);

// An object's parts, each already formatted.
struct Listing {
  std::string base;  // What the object shows as without properties: "[Function: f]", a date, a stack.
  std::string open = "{";
  std::string close = "}";
  std::vector<std::string> entries;
  // Elements come first among the entries, and may be set in columns.
  bool is_array = false;
  bool is_numeric = false;
  bool has_overflow_note = false;  // The last entry says how many more there are.
};

// `nesting` is the number of levels of objects inside this one.
std::string lay_out(const Listing& listing, size_t indentation, uint32_t nesting);

}  // namespace i6::internal
