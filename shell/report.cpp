#include "report.h"

#include <fmt/core.h>

#include <algorithm>

namespace i6::shell {
namespace {

// Of a long line, as in minified code, only this many bytes on each side of the caret are shown.
constexpr size_t context_bytes = 80;

// One `mark` for each character, but tabs stay, so that the result lines up with the text.
std::string underlay(std::string_view text, char mark) {
  std::string marks;
  for (const char byte : text) {
    if (!is_continuation_byte(byte)) marks += byte == '\t' ? '\t' : mark;
  }
  return marks;
}

std::string show_source(const SourceLocation& location) {
  const std::string_view line = location.line_text;
  size_t first = location.begin - std::min(location.begin, context_bytes);
  size_t last = std::min(line.size(), location.begin + context_bytes);
  while (first > 0 && is_continuation_byte(line[first])) --first;
  while (last < line.size() && is_continuation_byte(line[last])) ++last;

  const std::string before =
      fmt::format("{}{}", first > 0 ? "..." : "", line.substr(first, location.begin - first));
  const std::string carets =
      underlay(line.substr(location.begin, std::min(location.end, last) - location.begin), '^');
  return fmt::format("{}:{}:{}\n{}{}{}\n{}{}\n", location.source_name, location.line, location.column, before,
                     line.substr(location.begin, last - location.begin), last < line.size() ? "..." : "",
                     underlay(before, ' '), carets.empty() ? "^" : carets);
}

}  // namespace

ExitCode report_error(const Error& error) {
  if (error.kind() == Error::Kind::HeapLimit) {
    complain(error.message() + ". --max-heap-size=MB sets it.");
    return ExitCode::Limit;
  }
  if (error.kind() == Error::Kind::Terminated) {
    complain("Interrupted.");
    return ExitCode::Interrupted;
  }
  if (error.kind() == Error::Kind::TimeLimit) {
    complain(error.message() + ". --timeout=SECONDS sets it.");
    return ExitCode::Limit;
  }

  std::string report = error.location() ? show_source(*error.location()) : "";
  report += error.message();
  // The stack starts with the message as it was when the error was created.
  const std::string stack = error.stack();
  const size_t frames =
      stack.find("\n    at ", stack.starts_with(error.message()) ? error.message().size() : 0);
  if (frames != std::string::npos) report.append(stack, frames);
  write_to_stream(Stream::Errors, report + "\n");
  return ExitCode::UncaughtError;
}

}  // namespace i6::shell
