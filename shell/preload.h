// --preload and --snapshot.
//
// The snapshot's label lists what it was made from: the settings, and each file that was read with a hash of
// its contents. It is used only while all of that is still so.
#pragma once

#include "host.h"

namespace i6::shell {

// Nothing if there is no snapshot that matches.
std::optional<Snapshot> find_snapshot(const CommandLine& line);
// Calls `run_preloads`, and then writes the snapshot if one is asked for. It exits at once if that
// would replace a file of another kind.
Result<void> preload(Host& host, const std::function<Result<void>()>& run_preloads);

}  // namespace i6::shell
