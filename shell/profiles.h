// --explain, --cpu-prof and --heap-snapshot.
#pragma once

#include "host.h"

namespace i6::shell {

// Has the reports and profiles that the command line asks for written when the shell exits, however the
// script ends. It exits at once if one of their files cannot be created.
Result<void> start_profiles(Host& host);

}  // namespace i6::shell
