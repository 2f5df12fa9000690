// Standard input, complaints, and leaving.
#pragma once

#include <i6/web.h>

namespace i6::shell {

enum class ExitCode : uint8_t { Success, UncaughtError, Usage, Limit, Interrupted = 130 };

// The next line of standard input, without its line break. Nothing at the end.
std::optional<std::string> read_line();
inline bool is_continuation_byte(char byte) { return (static_cast<uint8_t>(byte) & 0xc0) == 0x80; }
// Writes a line from the shell itself to standard error.
void complain(std::string_view text);
// The error's message, less the "Error: " that the shell's own errors start with.
std::string_view plain_message(const Error& error);

// The run goes on, but can no longer end in success.
void note_failed_write();
// Has `exit_now` call this first, and before what was added earlier; but only on this thread. A worker that
// quits does so on its own, while the main isolate goes on running.
void before_exit(std::function<void()> action);
// Leaves without destroying isolates or waiting for threads, which would only take time.
[[noreturn]] void exit_now(int code);
// Complains, and leaves with ExitCode::Usage.
[[noreturn]] void refuse_to_run(const Error& error);

}  // namespace i6::shell
