// The two files that Chrome DevTools opens.
#pragma once

#include "inspect/profile/recording.h"

namespace i6::internal::profile {

// A `.cpuprofile`: the Profile type of the DevTools protocol.
std::string write_cpu_profile(Isolate& isolate, const Recording& recording);

// A `.heapsnapshot` of all that is reachable. It collects garbage first.
std::string write_heap_snapshot(Isolate& isolate);

}  // namespace i6::internal::profile
