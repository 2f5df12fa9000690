// The shell, `i6`. It uses the public API only.
//
// A Host is one isolate, with packages, the web's globals, and the globals that scripts written for d8
// expect. To add one of the last, add a line to `define_globals` in globals.cpp. Objects are made when a
// script first asks for them, so that the shell starts quickly.
#pragma once

#include <i6/packages.h>
#include <i6/web.h>

#include "command_line.h"
#include "workers.h"

namespace i6::shell {

struct Host {
  explicit Host(const CommandLine& line) : command_line(line), js(line.options) {}
  Host(const CommandLine& line, const Snapshot& snapshot) : command_line(line), js(snapshot, line.options) {}

  // Runs jobs, timers and messages until there are none, or until `is_done` says so.
  Result<void> run_until_idle(std::function<bool()> is_done = {});
  Result<void> run_jobs() {
    return run_until_idle([] { return true; });
  }
  // The outcome of the top-level await of the script or module `name`.
  Result<Value> await(const Value& promise, std::string_view name);

  const CommandLine& command_line;
  Isolate js;
  Workers workers{*this};
};

// The name for the script in a file: the path as it was given, unless that leads through a symbolic link. Its
// source map is looked for beside the name.
std::string script_name_of(const std::string& path);

// Gives the isolate's first realm the shell's globals, except `arguments`.
Result<void> set_up(Host& host);
// That one comes later, since it must stay out of a snapshot.
Result<void> define_arguments(Host& host);
// Returns the global object of a new realm that has them all.
Result<Value> create_realm(Host& host);

// $262, through which test262 reaches the host.
Result<void> define_test262_object(Host& host);

Result<void> run_repl(Host& host);

// Runs a script of scripts/, such as "./realm.js", and calls the function that it exports with `functions`.
Result<Value> instantiate_script(Isolate& js, std::string_view name, const Value& functions);

}  // namespace i6::shell
