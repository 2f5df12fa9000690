// Files and the standard streams.
#pragma once

#include <i6/i6.h>

#include <cstdio>

namespace i6::shell {

enum class ExitCode : uint8_t { Success, UncaughtError, Usage, Limit };

Result<std::string> read_file(const std::string& path);
// The next line of standard input, without its line break. Nothing at the end.
std::optional<std::string> read_line();
// Writes at once, so that output keeps its order across streams and survives a crash.
void write_text(FILE* stream, std::string_view text);
// Whether the stream is a terminal, and the user has not asked for plain text.
bool wants_colors(FILE* stream);
// The message of an error that the shell made, less its type.
std::string_view plain_message(const Error& error);

// Leaves without destroying isolates or waiting for threads, which would only take time.
[[noreturn]] void exit_now(int code);

}  // namespace i6::shell
