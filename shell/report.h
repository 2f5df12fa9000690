// How errors look on standard error.
#pragma once

#include "io.h"

namespace i6::shell {

// Prints the place, the source line with a caret, the message and the stack.
ExitCode report_error(const Error& error);

}  // namespace i6::shell
