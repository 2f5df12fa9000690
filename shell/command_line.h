// The shell's options, and the engine's flags.
#pragma once

#include <i6/i6.h>

#include "written_files.h"

namespace i6::shell {

struct Input {
  enum class Kind : uint8_t {
    File,  // Its package.json or its syntax decides which of the next three it is.
    Script,
    Module,
    CommonJs,
    Code,
  };

  Kind kind;
  std::string text;  // A path, or the code itself.
};

// What to write when the shell exits.
struct Output {
  FileKind kind;     // A report, a CPU profile or a heap snapshot.
  std::string path;  // Empty for a report on standard error.
};

struct CommandLine {
  enum class Action : uint8_t { Run, ShowHelp, ShowVersion };

  Action action = Action::Run;
  std::vector<Input> preloads;
  std::vector<Input> inputs;
  std::vector<Output> outputs;
  std::string snapshot_path;
  std::string engine_flags;  // As text, to tell a snapshot that was made with others.
  std::vector<std::string> script_arguments;
  Options options{.stack_size = size_t{7} << 20, .allows_background_work = true};
  bool is_interactive = false;
  bool caches_all_sources = false;
  bool is_test262 = false;
};

// An error's message, after its type, is for the user.
Result<CommandLine> parse_command_line(std::span<char*> arguments);
std::string help_text();

}  // namespace i6::shell
