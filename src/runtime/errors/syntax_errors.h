// Syntax errors, which know the text that they are about.
#pragma once

#include <optional>
#include <string>

#include "runtime/isolate.h"

namespace i6::internal {

struct ErrorPlace {
  Script* script;
  uint32_t start;
  uint32_t end;
  bool is_incomplete = false;  // More text might mend the error: a REPL should read on.
};

// `message` is UTF-8.
Thrown throw_syntax_error_at(Isolate& isolate, ErrorPlace place, const std::string& message);

// Nothing for a value that the function above did not throw.
std::optional<ErrorPlace> syntax_error_place(const Heap& heap, Value thrown);

}  // namespace i6::internal
