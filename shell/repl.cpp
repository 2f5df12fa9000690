// Reads, evaluates and prints, statement by statement.
#include <fmt/core.h>
#include <i6/hosting.h>
#include <unistd.h>

#include "host.h"
#include "interrupts.h"
#include "line_editor.h"
#include "report.h"

namespace i6::shell {
namespace {

constexpr std::string_view source_name = "<repl>";
constexpr std::string_view blanks = " \t\n";

// Whether the error only says that the input has not ended yet.
bool wants_more_input(const Error& error) {
  return error.location() && error.location()->source_name == source_name && error.location()->is_incomplete;
}

// As in Node, input that could be a block or an object is an object. The error says that it is unfinished.
Result<std::string> with_object_in_parentheses(Isolate& js, const std::string& source) {
  if (source[source.find_first_not_of(blanks)] != '{') return source;
  // These are compiled and never run.
  const std::string opened = "async () => (" + source;
  if (compile_common_js(js, opened + ")", source_name)) return "(" + source + ")";
  const Result<Value> trial = compile_common_js(js, opened, source_name);
  if (!trial && wants_more_input(trial.error())) return trial.error();
  return source;
}

class Repl {
 public:
  Repl(Host& host, Value helpers) : host_(host), js_(host.js), helpers_(std::move(helpers)) {
    if (isatty(STDIN_FILENO) == 0) return;
    write_to_stream(Stream::Output, fmt::format("Inline6 {}. Press Ctrl-D to leave.\n", version()));
    terminate_on_keyboard_interrupt(js_);
    editor_.emplace([this](std::string_view line) {
      Result<Completions> completions = complete(line);
      return completions ? *std::move(completions) : Completions();
    });
  }

  void run() {
    while (step()) {
    }
    if (editor_) write_to_stream(Stream::Output, "\n");
  }

 private:
  // Handles one line. Returns false at the end of the input.
  bool step() {
    const std::optional<std::string> line =
        editor_ ? editor_->read(source_.empty() ? "> " : "... ") : read_line();
    const bool is_interrupted = take_keyboard_interrupt();
    // A signal that arrived while reading has left its termination pending.
    const Result<void> pending = js_.run_jobs();
    if (is_interrupted) {
      write_to_stream(Stream::Output, "\n");
      source_.clear();
      return true;
    }
    if (!pending) report(pending.error());

    if (line == ".exit") return false;
    if (line) source_ += *line + "\n";
    if (source_.find_first_not_of(blanks) != std::string::npos) {
      const Result<void> outcome = evaluate_and_print();
      if (!outcome && line && wants_more_input(outcome.error())) return true;
      if (!outcome) report(outcome.error());
    }
    source_.clear();
    return line.has_value();
  }

  Result<void> evaluate_and_print() {
    const std::string source = I6_TRY(with_object_in_parentheses(js_, source_));
    const InteractiveResult result = I6_TRY(eval_interactive(js_, source, source_name));
    const Value value = result.is_promised ? I6_TRY(host_.await(result.value, source_name)) : result.value;
    I6_TRY(helpers_.call_method("remember", "_", value));
    write_to_stream(Stream::Output, value.inspect({.colors = stream_has_colors(Stream::Output)}) + "\n");
    return host_.run_until_idle();
  }

  void report(const Error& error) {
    if (error.kind() == Error::Kind::Terminated && take_keyboard_interrupt()) {
      // A second Ctrl-C may stop this too.
      while (!cancel_tasks(js_) && take_keyboard_interrupt()) {
      }
      write_to_stream(Stream::Errors, "\nInterrupted\n");
      return;
    }
    const ExitCode code = report_error(error);
    if (error.kind() == Error::Kind::TimeLimit) exit_now(static_cast<int>(code));
    helpers_.call_method("remember", "_error", error.value());
  }

  Result<Completions> complete(std::string_view line) {
    const std::string lines = I6_TRY(helpers_.call_method<std::string>("complete", line));
    Completions completions{.start = lines.substr(0, lines.find('\n'))};
    for (size_t end = completions.start.size(); end < lines.size();) {
      const size_t begin = end + 1;
      end = lines.find('\n', begin);
      completions.names.push_back(lines.substr(begin, end - begin));
    }
    return completions;
  }

  Host& host_;
  Isolate& js_;
  Value helpers_;                     // What scripts/repl.js gives.
  std::optional<LineEditor> editor_;  // On a terminal.
  std::string source_;                // The lines of an unfinished statement.
};

}  // namespace

Result<void> run_repl(Host& host) {
  Isolate& js = host.js;
  const Value functions = I6_TRY(js.make_object());
  I6_TRY(functions.set("lexicalNames", [&js] { return global_lexical_names(js); }));
  Repl(host, I6_TRY(instantiate_script(js, "./repl.js", functions))).run();
  return {};
}

}  // namespace i6::shell
