#include "io.h"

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

std::string_view plain_message(const Error& error) {
  constexpr std::string_view separator = ": ";
  return std::string_view(error.message()).substr(error.message().find(separator) + separator.size());
}

void before_exit(std::function<int(int)> action) { last_action = std::move(action); }

void exit_now(int code) {
  if (last_action) code = last_action(code);
  std::fflush(nullptr);
  std::_Exit(code);
}

}  // namespace i6::shell
