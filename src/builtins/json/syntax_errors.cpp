#include "builtins/json/syntax_errors.h"

#include "base/unicode/unicode.h"
#include "runtime/errors/errors.h"

namespace i6::internal {

Thrown throw_json_error(Isolate& isolate, Text source, uint32_t position, const char* problem) {
  uint32_t line = 1;
  uint32_t line_start = 0;
  for (uint32_t i = 0; i < position; ++i) {
    const bool is_half_of_break = source[i] == '\r' && i + 1 < position && source[i + 1] == '\n';
    if (is_half_of_break || (source[i] != '\r' && source[i] != '\n')) continue;
    ++line;
    line_start = i + 1;
  }
  return throw_syntax_error(isolate, "{} at position {} (line {} column {})", problem, position, line,
                            position - line_start + 1);
}

Thrown throw_unexpected_in_json(Isolate& isolate, Text source, uint32_t position) {
  if (position == source.length()) return throw_syntax_error(isolate, "Unexpected end of JSON input");
  const char16_t found = source[position];
  if (found == '"') return throw_json_error(isolate, source, position, "Unexpected string in JSON");
  if (found == '-' || is_decimal_digit(found))
    return throw_json_error(isolate, source, position, "Unexpected number in JSON");

  // These come from passing something that was no string.
  for (const char* converted : {"undefined", "NaN", "Infinity", "[object Object]"}) {
    if (source == Text(converted)) return throw_syntax_error(isolate, "\"{}\" is not valid JSON", converted);
  }

  constexpr uint32_t context = 10;
  const bool is_long = source.length() > 2 * context;
  const bool cuts_start = is_long && position >= context;
  const bool cuts_end = is_long && position < source.length() - context;
  const Text excerpt =
      source.slice(cuts_start ? position - context : 0, cuts_end ? position + context : source.length());
  return throw_syntax_error(isolate, "Unexpected token '{}', {}\"{}\"{} is not valid JSON",
                            source.slice(position, position + 1).to_utf8(), cuts_start ? "..." : "",
                            excerpt.to_utf8(), cuts_end ? "..." : "");
}

}  // namespace i6::internal
