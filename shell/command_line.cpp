#include "command_line.h"

#include <fmt/core.h>
#include <getopt.h>
#include <i6/packages.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <filesystem>
#include <numeric>

#include "standard_streams.h"

namespace i6::shell {
namespace {

constexpr double kilobyte = 1 << 10;
constexpr double megabyte = 1 << 20;

constexpr const char* empty_name = "the name of a file to write is empty";

Result<double> parse_amount(std::string_view text, double minimum, double maximum) {
  double amount = 0;
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), amount);
  if (error == std::errc() && stop == text.end() && amount >= minimum && amount <= maximum) return amount;
  return Error(fmt::format("'{}' is not a number from {} to {}", text, minimum, maximum));
}

Result<void> set_heap_limit(CommandLine& line, const char* value) {
  line.options.heap_limit = static_cast<size_t>(I6_TRY(parse_amount(value, 1, 3072)) * megabyte);
  return {};
}

Result<void> set_stack_size(CommandLine& line, const char* value) {
  line.options.stack_size = static_cast<size_t>(I6_TRY(parse_amount(value, 64, 1 << 22)) * kilobyte);
  return {};
}

Result<void> set_timeout(CommandLine& line, const char* value) {
  const std::chrono::duration<double> seconds(I6_TRY(parse_amount(value, 0.001, 1e9)));
  line.options.deadline = TimePoint::clock::now() + std::chrono::duration_cast<Duration>(seconds);
  return {};
}

Input::Kind kind_of_file(std::string_view path) {
  if (path.ends_with(".mjs")) return Input::Kind::Module;
  return path.ends_with(".cjs") ? Input::Kind::CommonJs : Input::Kind::File;
}

Result<void> add_preload(CommandLine& line, const char* value) {
  line.preloads.push_back({kind_of_file(value), value});
  return {};
}

Result<void> set_snapshot(CommandLine& line, const char* value) {
  if (*value == '\0') return Error(empty_name);
  line.snapshot_path = value;
  return {};
}

template <FileKind Kind>
Result<void> add_output(CommandLine& line, const char* value) {
  if (value != nullptr && *value == '\0') return Error(empty_name);
  const char* default_path = Kind == FileKind::CpuProfile ? "i6.cpuprofile" : "";
  line.outputs.push_back({Kind, value != nullptr ? value : default_path});
  return {};
}

// The same for all paths that lead to one file, even if it does not exist yet.
std::string identify(const std::string& path) {
  std::error_code error;
  const std::filesystem::path real =
      std::filesystem::weakly_canonical(std::filesystem::path(".") / path, error);
  return error ? path : real.string();
}

// What the names alone show. `check_is_replaceable` looks into the files.
Result<void> check_written_paths(const CommandLine& line) {
  if (!line.snapshot_path.empty() && line.preloads.empty()) return Error("--snapshot needs --preload");
  std::vector<std::string> paths;
  if (!line.snapshot_path.empty()) paths.push_back(line.snapshot_path);
  for (const Output& output : line.outputs) {
    if (!output.path.empty()) paths.push_back(output.path);
  }
  std::vector<std::string> written;
  for (const std::string& path : paths) {
    const std::string file = identify(path);
    const auto is_same = [&](const Input& input) {
      return input.kind != Input::Kind::Code && identify(input.text) == file;
    };
    if (std::ranges::any_of(line.preloads, is_same) || std::ranges::any_of(line.inputs, is_same))
      return Error(fmt::format("that would overwrite the script {}", path));
    if (path.ends_with(".js") || path.ends_with(".mjs") || path.ends_with(".cjs"))
      return Error(fmt::format("{} is the name of a script, not of a snapshot, a report or a profile", path));
    if (std::ranges::find(written, file) != written.end() && !is_standard_stream(path))
      return Error(fmt::format("two options would write {}", path));
    if (!file.starts_with("/dev/")) written.push_back(file);
  }
  return {};
}

template <Input::Kind Kind>
Result<void> add_input(CommandLine& line, const char* value) {
  line.inputs.push_back({Kind, value});
  return {};
}

template <auto Member, auto Setting>
Result<void> assign(CommandLine& line, const char* /*value*/) {
  line.*Member = Setting;
  return {};
}

struct ShellOption {
  EngineFlags::Description description;
  Result<void> (*apply)(CommandLine&, const char* value);
  char letter = '\0';
};

constexpr ShellOption shell_options[] = {
    {{"eval", "CODE", "run CODE as a script"}, add_input<Input::Kind::Code>, 'e'},
    {{"module", "FILE", "run FILE as a module, whatever its name"}, add_input<Input::Kind::Module>},
    {{"script", "FILE", "run FILE as a script, whatever its name or its package.json"},
     add_input<Input::Kind::Script>},
    {{"interactive", "", "enter the REPL after the files"}, assign<&CommandLine::is_interactive, true>, 'i'},
    {{"preload", "FILE", "run FILE before the others"}, add_preload},
    {{"snapshot", "FILE", "keep the state after the preloads in FILE, and start from it"}, set_snapshot},
    {{"always_cache", "", "use the code cache even for a small program"},
     assign<&CommandLine::caches_all_sources, true>},
    {{"explain", "[FILE]", "say what made the run slow; FILE.json and FILE.html say more"},
     add_output<FileKind::Report>},
    {{"cpu_prof", "[FILE]", "write a profile for DevTools (default: i6.cpuprofile)"},
     add_output<FileKind::CpuProfile>},
    {{"heap_snapshot", "FILE", "write the heap at the end, for DevTools"},
     add_output<FileKind::HeapSnapshot>},
    {{"timeout", "SECONDS", "stop after this much time"}, set_timeout},
    {{"max_heap_size", "MB", "stop if the heap needs more than this (default: 2048)"}, set_heap_limit},
    {{"stack_size", "KB", "throw a RangeError beyond this much stack (default: 7168)"}, set_stack_size},
    {{"test262", "", "define $262, and ignore unhandled rejections"}, assign<&CommandLine::is_test262, true>},
    {{"no_can_block", "", "make Atomics.wait throw"},
     [](CommandLine& line, const char*) {
       line.options.can_block = false;
       return Result<void>();
     }},
    {{"help", "", "print this text"}, assign<&CommandLine::action, CommandLine::Action::ShowHelp>, 'h'},
    {{"version", "", "print the version"},
     assign<&CommandLine::action, CommandLine::Action::ShowVersion>,
     'v'},
};

// d8's names for options that are here under another, or, without one, for what is always so here.
struct Alias {
  std::string_view name;
  std::string_view meaning = {};
};

constexpr Alias aliases[] = {
    {"always-sparkplug", "always-baseline"},
    {"always-turbofan", "always-opt"},
    {"max-old-space-size", "max-heap-size"},
    {"no-concurrent-recompilation", "single-threaded"},
    {"no-turbofan", "no-opt"},
    {"noopt", "no-opt"},
    {"predictable", "single-threaded"},
    {"print-baseline-code", "print-code"},
    {"shell", "interactive"},
    {"trace-ic", "log-ic"},
    {"trace-maps", "log-maps"},
    {"trace-turbo-inlining", "trace-inlining"},
    {"harmony"},
    {"opt"},
    {"sparkplug"},
    {"turbofan"},
};

std::string with_dashes(std::string_view name) {
  std::string spelling(name);
  std::replace(spelling.begin(), spelling.end(), '_', '-');
  return spelling;
}

size_t edit_distance(std::string_view first, std::string_view second) {
  std::vector<size_t> row(second.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : first) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t best =
          std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == second[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

// What getopt_long needs to know: the shell's options, the engine's flags and the aliases.
class OptionTable {
 public:
  // getopt_long returns this plus the option's index.
  static constexpr int first_code = 256;
  static constexpr int code_without_effect = first_code - 1;

  OptionTable() {
    names_.reserve(std::size(shell_options) + EngineFlags::table().size() + std::size(aliases));
    for (const ShellOption& shell_option : shell_options) add(shell_option.description);
    for (const EngineFlags::Description& flag : EngineFlags::table()) add(flag);
    for (const Alias& alias : aliases) add(alias);
    options_.push_back({});
  }

  const option* options() const { return options_.data(); }

  Error unknown_option(std::string_view argument) const {
    const std::string_view given = argument.substr(0, argument.find('='));
    const std::string name = with_dashes(given.substr(std::min(given.find_first_not_of('-'), given.size())));
    const auto distance = [&](const std::string& known) { return edit_distance(name, known); };
    const std::string& closest = *std::min_element(
        names_.begin(), names_.end(),
        [&](const auto& first, const auto& second) { return distance(first) < distance(second); });
    if (closest == name && given != argument) return Error(fmt::format("{} takes no value", given));
    const bool is_close = distance(closest) <= closest.size() / 3;
    return Error(fmt::format("unknown option {}{}", given,
                             is_close ? fmt::format(" (did you mean --{}?)", closest) : ""));
  }

 private:
  void add(const EngineFlags::Description& description) {
    const int code = first_code + static_cast<int>(names_.size());
    int argument = description.placeholder.empty() ? no_argument : required_argument;
    if (description.placeholder.starts_with('[')) argument = optional_argument;
    options_.push_back({names_.emplace_back(with_dashes(description.name)).c_str(), argument, nullptr, code});
  }

  void add(const Alias& alias) {
    const auto meant = static_cast<size_t>(std::ranges::find(names_, alias.meaning) - names_.begin());
    option entry = alias.meaning.empty() ? option{.val = code_without_effect} : options_.at(meant);
    entry.name = names_.emplace_back(alias.name).c_str();
    options_.push_back(entry);
  }

  std::vector<std::string> names_;
  std::vector<option> options_;
};

Result<void> apply_option(CommandLine& line, int code, const char* value) {
  if (code == OptionTable::code_without_effect) return {};
  for (const ShellOption& shell_option : shell_options) {
    if (code == shell_option.letter || code == OptionTable::first_code + (&shell_option - shell_options)) {
      return shell_option.apply(line, value);
    }
  }
  const EngineFlags::Description& flag =
      EngineFlags::table()[code - OptionTable::first_code - std::size(shell_options)];
  std::string text = value == nullptr ? "" : value;
  // d8's seeds have a sign.
  int32_t seed = 0;
  if (flag.name == "random_seed" &&
      std::from_chars(text.data(), text.data() + text.size(), seed).ptr == text.data() + text.size() &&
      seed < 0)
    text = std::to_string(static_cast<uint32_t>(seed));
  line.engine_flags += fmt::format(" {}={}", flag.name, value == nullptr ? "" : value);
  if (line.options.flags.set(flag.name, text)) return {};
  return Error(fmt::format("'{}' is not a value for --{}", value, with_dashes(flag.name)));
}

std::string help_line(const EngineFlags::Description& description, char letter) {
  std::string value(description.placeholder);
  if (!value.empty()) value.insert(value.starts_with('[') ? 1 : 0, "=");
  const std::string usage = fmt::format("{}--{}{}", letter == '\0' ? "" : fmt::format("-{}, ", letter),
                                        with_dashes(description.name), value);
  return fmt::format("  {:<27}{}\n", usage, description.help);
}

}  // namespace

Result<CommandLine> parse_command_line(std::span<char*> arguments) {
  // The dash has files returned in their place among the options, as code 1. The colon tells a missing value
  // from an unknown option.
  constexpr const char* short_options = "-:e:ihv";
  constexpr int file_code = 1;
  CommandLine line;
  I6_TRY(line.options.flags.set("text_imports"));
  // With files alone, which is the common case, the shell starts sooner without the table.
  const auto is_file = [](const char* argument) { return *argument != '-'; };
  if (!arguments.empty() && std::ranges::all_of(arguments.subspan(1), is_file)) {
    for (const char* path : arguments.subspan(1)) line.inputs.push_back({kind_of_file(path), path});
    return line;
  }
  const OptionTable table;
  while (true) {
    const char* argument = static_cast<size_t>(optind) < arguments.size() ? arguments[optind] : "";
    if (std::string_view(argument).starts_with("--"))
      std::replace(arguments[optind], arguments[optind] + std::strcspn(argument, "="), '_', '-');
    const int code = getopt_long(static_cast<int>(arguments.size()), arguments.data(), short_options,
                                 table.options(), nullptr);
    if (code == -1) break;
    if (code == '?') return table.unknown_option(argument);
    if (code == ':') return Error(fmt::format("{} needs a value", argument));
    if (code == file_code) {
      line.inputs.push_back({kind_of_file(optarg), optarg});
    } else {
      I6_TRY(apply_option(line, code, optarg));
    }
  }
  line.script_arguments.assign(arguments.begin() + optind, arguments.end());
  I6_TRY(check_written_paths(line));
  return line;
}

std::string help_text() {
  std::string text =
      "Usage: i6 [OPTION...] [FILE...] [-- ARGUMENT...]\n\n"
      "Runs the files in order, in one realm; those named *.mjs as modules, and *.cjs as CommonJS.\n"
      "The \"type\" of a package.json decides for the other files below it. With no file, starts a REPL.\n\n"
      "Options:\n";
  for (const ShellOption& shell_option : shell_options)
    text += help_line(shell_option.description, shell_option.letter);
  text +=
      "\nCompiled code is kept in ~/.cache/inline6, or in the folder that I6_CACHE names; if that is empty, "
      "in none.\n";
  text += "\nEngine flags:\n";
  for (const EngineFlags::Description& flag : EngineFlags::table()) text += help_line(flag, '\0');
  text += "\nd8's spellings:\n";
  for (const Alias& alias : aliases) {
    text += fmt::format("  --{:<29}{}{}\n", alias.name, alias.meaning.empty() ? "always so" : "--",
                        alias.meaning);
  }
  return text +
         "\nExit codes: 0 for success, 1 for an uncaught error, 2 for a wrong command line or an unreadable "
         "file,\n"
         "3 for a limit on time or memory, 130 for Ctrl-C while profiling.\n";
}

}  // namespace i6::shell
