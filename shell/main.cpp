#include <fmt/core.h>

#include <csignal>

#include "host.h"
#include "interrupts.h"
#include "preload.h"
#include "profiles.h"
#include "report.h"

namespace i6::shell {
namespace {

[[noreturn]] void finish(ExitCode code) { exit_now(static_cast<int>(code)); }
[[noreturn]] void finish(const Result<void>& outcome) {
  finish(outcome ? ExitCode::Success : report_error(outcome.error()));
}

std::string source_of(const Input& input) {
  if (input.kind == Input::Kind::Code) return input.text;
  Result<std::string> bytes = read_file(input.text);
  if (bytes) return *std::move(bytes);
  complain(plain_message(bytes.error()));
  finish(ExitCode::Usage);
}

Result<void> run_module(Host& host, std::string_view source, const std::string& path) {
  const Value promise = I6_TRY(host.js.eval_module(source, module_name_of(path)));
  I6_TRY(host.await(promise, path));
  return {};
}

Result<void> run_input(Host& host, const Input& input) {
  std::string source = source_of(input);
  if (input.kind == Input::Kind::Module) return run_module(host, source, input.text);
  const std::string name = input.kind == Input::Kind::Code ? "<eval>" : input.text;
  if (input.kind == Input::Kind::CommonJs) {
    I6_TRY(run_common_js(host.js, name));
    return host.run_jobs();
  }
  const Result<Script> script = host.js.compile(source, name);
  // test262 has scripts that must fail for their `import`.
  if (!script && !host.command_line.is_test262 && is_module_syntax_error(script.error(), name))
    return run_module(host, source, name);
  if (!script) return script.error();
  std::string().swap(source);  // The isolate has its own copy, and a bundle takes megabytes.
  I6_TRY(script->run());
  return host.run_jobs();
}

Result<void> run_inputs(Host& host, std::span<const Input> inputs) {
  for (const Input& input : inputs) I6_TRY(run_input(host, input));
  return {};
}

enum class Start : uint8_t { Afresh, FromSnapshot };

Result<void> run(Host& host, Start start) {
  const CommandLine& line = host.command_line;
  I6_TRY(set_up(host));
  if (start == Start::Afresh) I6_TRY(preload(host, [&] { return run_inputs(host, line.preloads); }));
  I6_TRY(define_arguments(host));
  I6_TRY(start_profiles(host));
  I6_TRY(run_inputs(host, line.inputs));
  I6_TRY(host.run_until_idle());
  return line.inputs.empty() || line.is_interactive ? run_repl(host) : Result<void>();
}

[[noreturn]] void start(std::span<char*> arguments) {
  // A parent that ignores this signal passes that on, and the shell would go on writing to a closed pipe.
  std::signal(SIGPIPE, SIG_DFL);
  const Result<CommandLine> line = parse_command_line(arguments);
  if (!line) {
    complain(fmt::format("{}\nTry 'i6 --help'.", plain_message(line.error())));
    finish(ExitCode::Usage);
  }
  if (line->action != CommandLine::Action::Run) {
    write_to_stream(Stream::Output, line->action == CommandLine::Action::ShowHelp
                                        ? help_text()
                                        : fmt::format("Inline6 {}\n", version()));
    finish(ExitCode::Success);
  }
  if (line->options.deadline != TimePoint::max()) interrupt_reading_after(line->options.deadline);
  if (const std::optional<Snapshot> snapshot = find_snapshot(*line)) {
    Host host(*line, *snapshot);
    if (host.js.status()) finish(run(host, Start::FromSnapshot));
  }
  Host host(*line);
  finish(run(host, Start::Afresh));
}

}  // namespace
}  // namespace i6::shell

int main(int argument_count, char** arguments) {
  i6::shell::start({arguments, static_cast<size_t>(argument_count)});
}
