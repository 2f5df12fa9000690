// --explain, --cpu-prof and --heap-snapshot.
#pragma once

#include "host.h"

namespace i6::shell {

// Finds out whether the files may and can be written, before a long run rather than after it.
Result<void> prepare_outputs(const CommandLine& line);
// Has the reports and profiles that the command line asks for written when the shell exits, however the
// script ends.
Result<void> start_profiles(Host& host);

}  // namespace i6::shell
