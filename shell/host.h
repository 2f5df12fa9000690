// The shell, `i6`. It uses the public API only.
//
// A Host is one isolate with its event loop and the globals that the shell adds to the language's. Each
// family of globals has a file with one `define_` function, which works on the current realm. Objects are
// made when a script first asks for them, so that the shell starts quickly.
#pragma once

#include "command_line.h"
#include "event_loop.h"

namespace i6::shell {

struct Host {
  explicit Host(const CommandLine& line)
      : command_line(line),
        js(line.options),
        loop(js, line.is_test262 ? Rejections::AreIgnored : Rejections::AreErrors) {}

  const CommandLine& command_line;
  Isolate js;
  EventLoop loop;
};

// All of the shell's globals (globals.cpp).
Result<void> define_globals(Host& host);

Result<Value> make_console(Isolate& js);
// TextEncoder, TextDecoder, atob and btoa.
Result<void> define_text_codecs(Isolate& js);
// $262, through which test262 reaches the host.
Result<void> define_test262_object(Host& host);

ModuleLoader file_module_loader();
// Runs the event loop too, until the module has been evaluated.
Result<void> run_module(Host& host, std::string_view source, const std::string& path);

void run_repl(Host& host);

}  // namespace i6::shell
