// Reads, evaluates and prints, line by line.
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>

#include "host.h"
#include "interrupts.h"
#include "report.h"

namespace i6::shell {
namespace {

constexpr std::string_view source_name = "<repl>";

// Whether the error only says that the input has not ended yet.
bool wants_more_input(const Error& error) {
  return error.location() && error.location()->source_name == source_name && error.location()->is_incomplete;
}

Result<void> evaluate_and_print(Host& host, const std::string& source) {
  const Value value = I6_TRY(host.js.eval(source, source_name));
  I6_TRY(host.js.set("_", value));
  write_to_stream(Stream::Output, value.inspect({.colors = stream_has_colors(Stream::Output)}) + "\n");
  return host.run_until_idle();
}

void report_in_repl(Host& host, const Error& error) {
  if (take_keyboard_interrupt()) {
    cancel_tasks(host.js);
    write_to_stream(Stream::Errors, "\nInterrupted\n");
    return;
  }
  const ExitCode code = report_error(error);
  if (error.kind() == Error::Kind::Terminated) exit_now(static_cast<int>(code));
}

}  // namespace

void run_repl(Host& host) {
  const bool is_terminal = isatty(STDIN_FILENO) != 0;
  if (is_terminal) {
    write_to_stream(Stream::Output, fmt::format("Inline6 {}. Press Ctrl-D to leave.\n", version()));
    terminate_on_signal(host.js, SIGINT);
  }

  std::string source;
  while (true) {
    if (is_terminal) write_to_stream(Stream::Output, source.empty() ? "> " : "... ");
    const std::optional<std::string> line = read_line();
    // A signal that arrived while reading has left its termination pending.
    if (const Result<void> outcome = host.js.run_jobs(); !outcome) {
      report_in_repl(host, outcome.error());
      std::clearerr(stdin);
      source.clear();
      continue;
    }
    if (line) source += *line + "\n";
    if (source.find_first_not_of(" \t\n") != std::string::npos) {
      const Result<void> outcome = evaluate_and_print(host, source);
      if (!outcome && line && wants_more_input(outcome.error())) continue;
      if (!outcome) report_in_repl(host, outcome.error());
    }
    source.clear();
    if (!line) break;
  }
  if (is_terminal) write_to_stream(Stream::Output, "\n");
}

}  // namespace i6::shell
