// Names code for people: in logs, traces and listings.
#pragma once

#include <string>

#include "objects/function.h"

namespace i6::internal {

// Its name, or the one inferred for it, or "<anonymous>".
std::string display_name(const SharedFunction* function);
// "file.js:3:12". It allocates nothing in the heap, so it may be called during a collection.
std::string describe_place(const SharedFunction* function, uint32_t offset);

// The same, and quicker from the second time on, since it may allocate.
std::string locate_place(const SharedFunction* function, uint32_t offset);

}  // namespace i6::internal
