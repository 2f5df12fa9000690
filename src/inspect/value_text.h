// The text of printed values: colours, literals, and how much room they take.
#pragma once

#include "inspect/value_format.h"

namespace i6::internal {

enum class Tone : uint8_t { Number, Text, Special, Undefined, Null, Date, RegExp, Module, Inherited };
std::string colored(std::string_view text, Tone tone);
// Coloured if the options say so.
std::string toned(std::string_view text, Tone tone, const FormatOptions& options);

// "1 more item", "2 more items"
std::string counted(uint64_t count, std::string_view noun);
// How many of so many things are shown under one of the options' limits.
uint64_t shown_of(uint64_t count, double limit);
// "1_234.567_8", for the digits of a number. One with an exponent stays as it is.
std::string with_separators(std::string_view number);

// Escapes what a literal in these quotes cannot hold, or cannot show.
Completion<std::string> escaped(Heap& heap, Text text, char quote);
// A string literal, in whichever quotes need no escapes.
Completion<std::string> quoted(Heap& heap, Text text);
// As `text.find(part)`, but in linear time.
size_t find_text(std::string_view text, std::string_view part);
// Indents every line but the first.
void append_indented(std::string& text, std::string_view lines, size_t indentation);

// Neither counts the escape sequences of colours. The first counts as `length` does for a string, and the
// second counts the columns of a terminal.
size_t length_of(std::string_view text);
size_t width_of(std::string_view text);

}  // namespace i6::internal
