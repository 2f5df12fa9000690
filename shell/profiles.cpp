#include "profiles.h"

#include <fmt/core.h>
#include <i6/inspect.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <thread>

#include "interrupts.h"
#include "io.h"

namespace i6::shell {
namespace {

Result<void> write_file(const std::string& path, std::string_view text) {
  std::FILE* file = std::fopen(path.c_str(), "w");
  const bool is_written = file != nullptr && std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (file != nullptr && std::fclose(file) == 0 && is_written) return {};
  return Error(fmt::format("Cannot write {}: {}", path, std::strerror(errno)));
}

Result<std::string> produce(Isolate& js, const Output& output) {
  if (output.kind == Output::Kind::CpuProfile) return cpu_profile(js);
  if (output.kind == Output::Kind::HeapSnapshot) return heap_snapshot(js);
  ExplainOptions options{.read_file = [&js](const std::string& path) { return read_file_for(js, path); }};
  if (output.path.ends_with(".json")) options.format = ReportFormat::Json;
  if (output.path.ends_with(".html")) options.format = ReportFormat::Html;
  return explain(js, options);
}

Result<void> write_output(Isolate& js, const Output& output) {
  const std::string text = I6_TRY(produce(js, output));
  if (!output.path.empty()) return write_file(output.path, text);
  write_to_stream(Stream::Errors, "\ni6 --explain: " + text);
  return {};
}

// Returns whether all were written.
bool write_outputs(Host& host) {
  std::signal(SIGINT, SIG_DFL);
  bool is_complete = static_cast<bool>(stop_profiling(host.js));
  for (const Output& output : host.command_line.outputs) {
    const Result<void> outcome = write_output(host.js, output);
    if (!outcome) complain(plain_message(outcome.error()));
    is_complete = is_complete && outcome;
  }
  return is_complete;
}

}  // namespace

Result<void> start_profiles(Host& host) {
  const std::vector<Output>& outputs = host.command_line.outputs;
  if (outputs.empty()) return {};
  // Better to find out now than after a long run.
  for (const Output& output : outputs) {
    const Result<void> created = output.path.empty() ? Result<void>() : write_file(output.path, "");
    if (created) continue;
    complain(plain_message(created.error()));
    exit_now(static_cast<int>(ExitCode::Usage));
  }
  terminate_on_keyboard_interrupt(host.js);
  // A worker that quits does so on its own thread, while this isolate goes on running.
  before_exit([&host, thread = std::this_thread::get_id()](int code) {
    const bool has_failed = thread == std::this_thread::get_id() && !write_outputs(host);
    return has_failed && code == 0 ? static_cast<int>(ExitCode::Usage) : code;
  });
  const auto needs_recording = [](const Output& output) { return output.kind != Output::Kind::HeapSnapshot; };
  return std::ranges::any_of(outputs, needs_recording) ? start_profiling(host.js) : Result<void>();
}

}  // namespace i6::shell
