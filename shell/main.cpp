#include <fmt/core.h>

#include <csignal>

#include "code_cache.h"
#include "host.h"
#include "interrupts.h"
#include "preload.h"
#include "profiles.h"
#include "report.h"
#include "standard_streams.h"

namespace i6::shell {
namespace {

[[noreturn]] void finish(ExitCode code) { exit_now(static_cast<int>(code)); }
[[noreturn]] void finish(const Result<void>& outcome) {
  finish(outcome ? ExitCode::Success : report_error(outcome.error()));
}

std::string source_of(const Input& input) {
  if (input.kind == Input::Kind::Code) return input.text;
  Result<std::string> bytes = read_file(input.text);
  if (!bytes) refuse_to_run(bytes.error());
  return *std::move(bytes);
}

enum class Role : uint8_t { Preload, Main };

Result<void> run_module(Host& host, std::string_view source, const std::string& path, Role role) {
  const std::string name = module_name_of(path);
  if (role == Role::Main) I6_TRY(mark_as_main_module(host.js, name));
  const Value promise = I6_TRY(host.js.eval_module(source, name));
  I6_TRY(host.await(promise, path));
  return {};
}

// A realm has one module for each name.
std::string next_eval_module_name() {
  static int count = 0;
  ++count;
  return count == 1 ? "<eval>" : fmt::format("<eval {}>", count);
}

// A file stays of the kind File if only its syntax can tell.
Result<Input::Kind> kind_of(Host& host, const Input& input) {
  if (input.kind != Input::Kind::File || host.command_line.is_test262) return input.kind;
  const ModuleFormat format = I6_TRY(declared_format(host.js, input.text));
  if (format == ModuleFormat::Undeclared) return Input::Kind::File;
  return format == ModuleFormat::EsModule ? Input::Kind::Module : Input::Kind::CommonJs;
}

Result<void> run_input(Host& host, const Input& input, Role role) {
  std::string source = source_of(input);
  const Input::Kind kind = I6_TRY(kind_of(host, input));
  if (kind == Input::Kind::Module) return run_module(host, source, input.text, role);
  if (kind == Input::Kind::CommonJs) {
    I6_TRY(run_common_js(host.js, input.text));
    return host.run_jobs();
  }
  const std::string name = kind == Input::Kind::Code ? "<eval>" : script_name_of(input.text);
  const Result<Script> script = host.js.compile(source, name);
  // test262 has scripts that must fail for their `import`.
  const bool may_be_module = kind != Input::Kind::Script && !host.command_line.is_test262;
  if (!script && may_be_module && is_module_syntax_error(script.error(), name))
    return run_module(host, source, kind == Input::Kind::Code ? next_eval_module_name() : name, role);
  if (!script) return script.error();
  std::string().swap(source);  // The isolate has its own copy, and a bundle takes megabytes.
  I6_TRY(script->run());
  return host.run_jobs();
}

Result<void> run_inputs(Host& host, std::span<const Input> inputs, Role role) {
  for (const Input& input : inputs) I6_TRY(run_input(host, input, role));
  return {};
}

enum class Start : uint8_t { Afresh, FromSnapshot };

Result<void> run(Host& host, Start start) {
  const CommandLine& line = host.command_line;
  I6_TRY(use_code_cache(host));
  I6_TRY(set_up(host));
  if (start == Start::Afresh)
    I6_TRY(preload(host, [&] { return run_inputs(host, line.preloads, Role::Preload); }));
  I6_TRY(define_arguments(host));
  I6_TRY(start_profiles(host));
  I6_TRY(run_inputs(host, line.inputs, Role::Main));
  I6_TRY(host.run_until_idle());
  return line.inputs.empty() || line.is_interactive ? run_repl(host) : Result<void>();
}

[[noreturn]] void start(std::span<char*> arguments) {
  // A parent that ignores this signal passes that on, and the shell would go on writing to a closed pipe.
  std::signal(SIGPIPE, SIG_DFL);
  guard_standard_streams();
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
  if (const Result<void> prepared = prepare_outputs(*line); !prepared) refuse_to_run(prepared.error());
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
