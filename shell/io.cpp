#include "io.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

namespace i6::shell {
namespace {

std::function<int(int)> last_action;

}  // namespace

std::optional<std::string> read_line() {
  std::string line;
  int byte = 0;
  std::clearerr(stdin);  // A signal may have cut the last call short.
  while ((byte = std::getchar()) != EOF && byte != '\n') line += static_cast<char>(byte);
  if (byte == EOF && line.empty()) return std::nullopt;
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

void complain(std::string_view text) { write_to_stream(Stream::Errors, fmt::format("i6: {}\n", text)); }

std::string_view plain_message(const Error& error) {
  constexpr std::string_view prefix = "Error: ";
  const std::string_view message = error.message();
  return message.starts_with(prefix) ? message.substr(prefix.size()) : message;
}

void before_exit(std::function<int(int)> action) { last_action = std::move(action); }

void exit_now(int code) {
  if (last_action) code = last_action(code);
  std::fflush(nullptr);
  std::_Exit(code);
}

}  // namespace i6::shell
