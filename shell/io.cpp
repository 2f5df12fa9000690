#include "io.h"

#include <fmt/core.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace i6::shell {
namespace {

thread_local std::vector<std::function<void()>> last_actions;
std::atomic<bool> has_write_failed;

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

void note_failed_write() { has_write_failed = true; }

void before_exit(std::function<void()> action) { last_actions.push_back(std::move(action)); }

void exit_now(int code) {
  for (; !last_actions.empty(); last_actions.pop_back()) last_actions.back()();
  std::fflush(nullptr);
  std::_Exit(code == 0 && has_write_failed ? static_cast<int>(ExitCode::Usage) : code);
}

void refuse_to_run(const Error& error) {
  complain(plain_message(error));
  exit_now(static_cast<int>(ExitCode::Usage));
}

}  // namespace i6::shell
