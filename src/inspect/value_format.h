// Values as Node's `util.inspect` prints them, for `console.log` and the REPL.
//
// Formatting reads storage directly, and calls no getter or proxy trap of the objects that it lists. Script
// can run only for the text of an error's stack or of a regular expression, and in the method that a class
// offers for the purpose (custom_inspection.h).
#pragma once

#include <string>

#include "runtime/isolate.h"

namespace i6::internal {

struct FormatOptions {
  uint32_t depth = 2;
  bool colors = false;
};

Completion<void> format_value(Isolate& isolate, Value value, const FormatOptions& options, std::string& text);
// For the values that need no heap.
std::string format_oddball(Value oddball, const FormatOptions& options);
std::string format_double(double number, const FormatOptions& options);

// One line about a thrown value: "TypeError: x is not a function", or "Uncaught 42". It runs no script.
std::string summarize_exception(Isolate& isolate, Value thrown);

}  // namespace i6::internal
