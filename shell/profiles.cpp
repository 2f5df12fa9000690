#include "profiles.h"

#include <fmt/core.h>
#include <i6/inspect.h>
#include <sys/stat.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "interrupts.h"
#include "io.h"
#include "standard_streams.h"

namespace i6::shell {
namespace {

Error cannot_write(const std::string& path) {
  return Error(fmt::format("Cannot write {}: {}", path, std::strerror(errno)));
}

// It creates a missing file, and leaves any other as it is. A pipe is not opened, as its reader would take
// the closing for the end.
Result<void> check_is_writable(const std::string& path) {
  if (struct stat status{}; stat(path.c_str(), &status) == 0 && S_ISFIFO(status.st_mode)) return {};
  std::FILE* file = std::fopen(path.c_str(), "a");
  if (file == nullptr) return cannot_write(path);
  std::fclose(file);
  return {};
}

Result<void> write_file(const std::string& path, std::string_view text) {
  // With --explain=/dev/stdout, what has been written there must stay.
  std::fflush(stdout);
  std::FILE* file = std::fopen(path.c_str(), is_standard_stream(path) ? "a" : "w");
  const bool is_written = file != nullptr && std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (file != nullptr && std::fclose(file) == 0 && is_written) return {};
  return cannot_write(path);
}

Result<std::string> produce(Isolate& js, const Output& output) {
  if (output.kind == FileKind::CpuProfile) return cpu_profile(js);
  if (output.kind == FileKind::HeapSnapshot) return heap_snapshot(js);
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

void write_outputs(Host& host) {
  std::signal(SIGINT, SIG_DFL);
  if (!stop_profiling(host.js)) note_failed_write();
  for (const Output& output : host.command_line.outputs) {
    const Result<void> outcome = write_output(host.js, output);
    if (outcome) continue;
    complain(plain_message(outcome.error()));
    note_failed_write();
  }
}

}  // namespace

Result<void> prepare_outputs(const CommandLine& line) {
  for (const Output& output : line.outputs) {
    if (!is_standard_stream(output.path)) I6_TRY(check_is_replaceable(output.path, output.kind));
  }
  for (const Output& output : line.outputs) {
    if (!output.path.empty()) I6_TRY(check_is_writable(output.path));
  }
  return {};
}

Result<void> start_profiles(Host& host) {
  const std::vector<Output>& outputs = host.command_line.outputs;
  if (outputs.empty()) return {};
  terminate_on_keyboard_interrupt(host.js);
  before_exit([&host] { write_outputs(host); });
  const auto needs_recording = [](const Output& output) { return output.kind != FileKind::HeapSnapshot; };
  return std::ranges::any_of(outputs, needs_recording) ? start_profiling(host.js) : Result<void>();
}

}  // namespace i6::shell
