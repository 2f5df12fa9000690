// Makes sure that nothing written to standard output or standard error is lost in silence.
//
// `print`, `console` and the engine's traces all write to C's `stdout` and `stderr`, and none of them has a
// way to fail. So the check is beneath them, in streams that take the place of those two.
#pragma once

#include <string>

namespace i6::shell {

// From now on, a failed write to standard output ends the shell at once, as a closed pipe does. One to
// standard error only changes the exit code, since no one could be told why the shell has ended.
void guard_standard_streams();

// Whether standard output or standard error goes to this file.
bool is_standard_stream(const std::string& path);

}  // namespace i6::shell
