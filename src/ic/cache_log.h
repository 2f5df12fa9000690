// --log-ic
#pragma once

#include <string>

#include "ic/inline_cache.h"

namespace i6::internal {

// For the running instruction.
void log_state_change(Isolate& isolate, const char* kind, Value name, CacheState before, CacheState after);
void log_site_update(Isolate& isolate, const PropertySite& site, CacheState before, const AccessCase* added);
void log_cleaned_site(const Bytecode* bytecode, const PropertySite& site, CacheState before);

// "load (in-object, smi)"
std::string describe(AccessShape shape);

}  // namespace i6::internal
