#include "preload.h"

#include <fmt/core.h>

#include <set>

#include "io.h"

namespace i6::shell {
namespace {

// A label is fields that each end in a zero byte: the settings, then a path and a hash for each file.
constexpr char terminator = '\0';

std::string describe_settings(const CommandLine& line) {
  std::string text = fmt::format("{} test262={}", line.engine_flags, line.is_test262);
  for (const Input& input : line.preloads)
    text += fmt::format("\n{}\n{}", input.text, module_name_of(input.text));
  return text;
}

std::string hash_of(std::string_view bytes) {
  return fmt::format("{} {:x}", bytes.size(), std::hash<std::string_view>()(bytes));
}

std::string_view take_field(std::string_view& label) {
  const std::string_view field = label.substr(0, label.find(terminator));
  label.remove_prefix(std::min(field.size() + 1, label.size()));
  return field;
}

}  // namespace

std::optional<Snapshot> find_snapshot(const CommandLine& line) {
  if (line.snapshot_path.empty()) return std::nullopt;
  const Result<Snapshot> snapshot = Snapshot::load(line.snapshot_path);
  if (!snapshot) return std::nullopt;
  std::string_view label = snapshot->label();
  if (take_field(label) != describe_settings(line)) return std::nullopt;
  while (!label.empty()) {
    const Result<std::string> bytes = read_file(std::string(take_field(label)));
    if (!bytes || hash_of(*bytes) != take_field(label)) return std::nullopt;
  }
  return *snapshot;
}

Result<void> preload(Host& host, const std::function<Result<void>()>& run_preloads) {
  const CommandLine& line = host.command_line;
  if (line.snapshot_path.empty()) return run_preloads();
  if (const Result<void> check = check_is_replaceable(line.snapshot_path, FileKind::Snapshot); !check)
    refuse_to_run(check.error());
  std::string label = describe_settings(line) + terminator;
  std::set<std::string> seen;
  {
    const FileObserver observer([&](const std::string& path, std::string_view bytes) {
      if (seen.insert(path).second) label += path + terminator + hash_of(bytes) + terminator;
    });
    I6_TRY(run_preloads());
  }
  const Result<Snapshot> snapshot = host.js.take_snapshot(label);
  // If the path is a symbolic link, that stays, and its target is replaced.
  const Result<void> saved = snapshot ? snapshot->save(module_name_of(line.snapshot_path)) : snapshot.error();
  if (saved) return {};
  // It is only a cache, so the run goes on.
  complain(saved.error().message());
  note_failed_write();
  return {};
}

}  // namespace i6::shell
