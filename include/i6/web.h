// The web's globals, and the event loop behind its timers. docs/packages.md lists them.
//
//   i6::Isolate js;
//   i6::define_web_globals(js);
//   js.eval("setTimeout(() => console.log(new URL('b', 'https://a.example/').href))");
//   i6::run_event_loop(js);
//
// None of them reaches a file or a socket. Each is created when a script first names it.
#pragma once

#include <i6/i6.h>

namespace i6 {

enum class Stream : uint8_t { Output, Errors };

// Writes to standard output or standard error at once.
I6_EXPORT void write_to_stream(Stream stream, std::string_view text);
// Whether that stream is a terminal, and NO_COLOR is not set.
I6_EXPORT bool stream_has_colors(Stream stream);

struct WebOptions {
  // Takes what `console` prints, without colors. By default it goes to the standard streams.
  std::function<void(Stream, std::string_view text)> write = {};
};

// Defines them in the current realm.
I6_EXPORT Result<void> define_web_globals(Isolate& js, WebOptions options = {});

enum class Rejections : uint8_t { AreErrors, AreIgnored };

// Events of the host's own, such as messages from other threads.
class I6_EXPORT EventSource {
 public:
  virtual ~EventSource() = default;
  // Whether an event is there, or may still come.
  virtual bool is_active() = 0;
  // Handles one event. If there is none, it first waits for at most this long.
  virtual Result<void> handle_event(double milliseconds) = 0;
};

struct EventLoopOptions {
  // What becomes of a rejection that is still unhandled when the jobs have run.
  Rejections rejections = Rejections::AreErrors;
  // Asked after the jobs of each task. It ends the loop early.
  std::function<bool()> is_done = {};
  EventSource* source = nullptr;
};

// Runs the jobs, timers and messages of all realms until none are left, or until one throws.
I6_EXPORT Result<void> run_event_loop(Isolate& js, const EventLoopOptions& options = {});
// Drops every timer and undelivered message.
I6_EXPORT Result<void> cancel_tasks(Isolate& js);

// The clock of `performance.now()`: milliseconds since the process started.
I6_EXPORT double elapsed_milliseconds();

}  // namespace i6
